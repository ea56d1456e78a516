//! What the ladder stands to lose from each factor.

use super::wording::decimals;
use crate::figures::chart::{Across, Chart, Ink, Mark, Pane, Shape};
use crate::figures::phrases::{self, in_units};
use crate::figures::{Figure, Spec, Stat, Table};
use crate::report::{Analysis, Report};
use crate::settings::Outcome;
use crate::settings::keys::DV01;

pub const SPEC: Spec = Spec::new("exposure", "Factor exposure before and after", |a| Box::pin(async { build(a) }))
    .moved_by(&[DV01.key])
    .printed_by(Report::Pca, 1);

fn build(analysis: &Analysis) -> Outcome<Figure> {
    let changes = analysis.changes()?;
    let fit = analysis.fit()?;
    let factors = fit.factors();
    let hedger = analysis.hedger()?;
    let hedge = analysis.hedge()?;
    let before = fit.moves() * &hedger.dv01;
    let after = fit.moves() * &hedge.after;
    let most = before.iamax();
    let places = decimals(&before) + 1;
    let money = analysis.money().beside(before[most]);
    let title = format!(
        "The hedge takes exposure to {} from {} to {}",
        phrases::lower(&factors[most].name),
        money.thousands(before[most]),
        money.thousands(after[most])
    );
    let caption = "Exposure is what the ladder loses when a factor's score rises by one. It is a generalized duration: \
        ordinary duration prices one parallel shift, and this prices each shape in which the curve has moved. The \
        match is algebraic and in sample. A real hedge must also face the choice of futures or swaps, convexity, \
        carry, basis, liquidity and costs.";
    let names = || factors.iter().map(|factor| &factor.name);
    let pane = Pane::new("", Across::labels(names()), money.axis("Loss per unit of score"))
        .reaching(in_units(&[-0.05 * before[most], 0.05 * before[most]]))
        .marks([
            Mark::new(Shape::Bars, "Before, in each factor's colour", Ink::Muted, in_units(&before))
                .inks((0..factors.len()).map(Ink::Factor)),
            Mark::new(Shape::Points, "After the hedge", Ink::Strong, in_units(&after)),
        ]);
    let stats = factors.iter().map(|factor| {
        let detail = format!("from {}", money.thousands(before[factor.index]));
        Stat::new(&factor.name, money.thousands(after[factor.index]), detail).ink(Ink::Factor(factor.index))
    });
    let table = Table::new("Exposure, thousand per unit of score")
        .text("Factor", names())
        .numbers("Before", places, before.iter().copied())
        .numbers("After", places, after.iter().copied());
    Ok(Figure::new(title, caption, phrases::basis(&changes))
        .stats(stats)
        .warn(analysis.unmeasured_warning()?)
        .chart(Chart::default().row(190.0, [pane]))
        .fold(table))
}
