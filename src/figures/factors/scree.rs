//! How much each component explains.

use crate::figures::chart::{Across, Chart, Ink, Mark, Pane, Shape};
use crate::figures::{Figure, Spec, Table, phrases};
use crate::math::running_totals;
use crate::report::{Analysis, Report};
use crate::settings::Outcome;
use crate::settings::keys::{FACTORS, MATRIX};

pub const SPEC: Spec = Spec::new("scree", "Variance by component", |a| Box::pin(async { build(a) }))
    .moved_by(&[FACTORS.key, MATRIX.key])
    .printed_by(Report::Pca, 1);

const MOST_SHOWN: usize = 12;

fn build(analysis: &Analysis) -> Outcome<Figure> {
    let changes = analysis.changes()?;
    let fit = analysis.fit()?;
    let factors = fit.factors();
    let shares: Vec<f64> = fit.shares().iter().map(|share| 100.0 * share).collect();
    let totals = running_totals(&shares);
    let shown = shares.len().min(MOST_SHOWN);
    let needed = |goal: f64| totals.partition_point(|&total| total < goal) + 1;
    let first = phrases::spelled(needed(95.0), "component");
    let title = match needed(99.0) {
        same if same == needed(95.0) => format!("It takes only {first} to pass 99% of the variance"),
        more => format!("It takes {first} to pass 95% of the variance, and {} to pass 99%", phrases::number(more)),
    };
    let caption = "Each bar is one component's share of the variance, and the line is their running total. A few tend \
        to suffice for a curve, because neighbouring yields are averages over much the same future short rates. \
        Equities need far more: each company has news of its own.";
    let across = || Across::labels(1..=shown);
    let inks = (0..shown).map(|k| if k < factors.len() { Ink::Factor(k) } else { Ink::Muted });
    let bars = Mark::new(Shape::Bars, "Share", Ink::Muted, shares[..shown].to_vec()).inks(inks).unlisted();
    let each = Pane::new("Share of each component", across(), "% of variance").marks([bars]);
    let running = Pane::new("Running total", across(), "% of variance").marks([
        Mark::new(Shape::Dotted, "95%", Ink::Muted, vec![95.0; shown]),
        Mark::new(Shape::Dotted, "99%", Ink::Accent, vec![99.0; shown]),
        Mark::new(Shape::Marked, "Running total", Ink::Strong, totals[..shown].to_vec()),
    ]);
    let table = Table::new("Variance by component")
        .text("Component", (0..shares.len()).map(|k| fit.components.name(k)))
        .numbers("Share, %", 2, shares)
        .numbers("Running total, %", 2, totals);
    Ok(Figure::new(title, caption, phrases::basis(&changes))
        .chart(Chart::default().row(190.0, [each, running]))
        .fold(table))
}
