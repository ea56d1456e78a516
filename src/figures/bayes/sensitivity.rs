//! How much the answer depends on the choices made.

use super::latent::{Latent, bp};
use crate::figures::{Figure, Spec, Table};
use crate::report::{Analysis, Report};
use crate::settings::Outcome;
use crate::words;

pub const SPEC: Spec = Spec::new("sensitivity", "How much the choices matter", |a| Box::pin(build(a)))
    .panel()
    .printed_by(Report::Validate, 1);

async fn build(analysis: &Analysis<'_>) -> Outcome<Figure> {
    let latent = Latent::of(analysis).await?;
    let rows = analysis.sensitivities().await?;
    let tenor = latent.sample.tenors[latent.sample.benchmark()];
    let moves = || rows.iter().map(|row| row.move_bp);
    let title = format!(
        "Other choices put the {tenor} yield's 1-in-200 rise between {} and {}",
        words::fixed(moves().fold(f64::INFINITY, f64::min), 0),
        bp(moves().fold(0.0, f64::max))
    );
    let caption = "Each row changes one choice, and keeps the rest as they are set. No interval on this tab allows for \
        these: they are the modeller's to make and to defend. A logarithm scales the moves of near-zero yields up to \
        today's level, which can make its rows far too large. A choice that these data refuse is left out.";
    let mut table = Table::new("One change at a time").text("Choice", rows.iter().map(|row| &row.choice)).numbers(
        format!("{tenor} rise, bp"),
        0,
        moves(),
    );
    if rows[0].capital.is_some() {
        table = table.numbers(analysis.money().axis("1-in-200 loss"), 0, rows.iter().filter_map(|row| row.capital));
    }
    Ok(latent.figure(title, caption).show(table))
}
