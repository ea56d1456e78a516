//! What the ladder stands to lose from each factor.

use super::wording::decimals;
use crate::figures::chart::{Across, Chart, Ink, Mark, Pane, Shape};
use crate::figures::{Figure, Spec, Stat, Table, phrases};
use crate::report::{Analysis, Report};
use crate::settings::Outcome;
use crate::settings::keys::DV01;
use crate::words;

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
    let title = format!(
        "The hedge takes exposure to {} from {} to {} thousand",
        phrases::lower(&factors[most].name),
        words::fixed(before[most], places),
        words::fixed(after[most], places)
    );
    let caption = "Exposure is what the ladder loses when a factor's score rises by one. It is a generalized duration: \
        ordinary duration prices one parallel shift, and this prices each shape in which the curve has moved. The \
        match is algebraic and in sample. A real hedge must also face the choice of futures or swaps, convexity, \
        carry, basis, liquidity and costs.";
    let names = || factors.iter().map(|factor| &factor.name);
    let pane = Pane::new("", Across::labels(names()), "Thousand per unit of score")
        .reaching([-0.05 * before[most].abs(), 0.05 * before[most].abs()])
        .marks([
            Mark::new(Shape::Bars, "Before, in each factor's colour", Ink::Muted, before.iter().copied())
                .inks((0..factors.len()).map(Ink::Factor)),
            Mark::new(Shape::Points, "After the hedge", Ink::Strong, after.iter().copied()),
        ]);
    let stats = factors.iter().map(|factor| {
        let detail = format!("from {}", words::fixed(before[factor.index], places));
        Stat::new(&factor.name, words::fixed(after[factor.index], places), detail).ink(Ink::Factor(factor.index))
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
