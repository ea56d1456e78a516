use super::decimals;
use crate::figures::chart::{Across, Chart, Ink, Mark, Pane, Shape};
use crate::figures::{Figure, Spec, Stat, Table, phrases};
use crate::report::Analysis;
use crate::{Result, words};

pub const SPEC: Spec =
    Spec::new("exposure", "Factor exposure before and after", |a| Box::pin(async { build(a) })).moved_by(&["dv01"]);

fn build(analysis: &Analysis) -> Result<Figure> {
    let ((changes, fit, factors), hedger, hedge) = (analysis.fitted()?, analysis.hedger()?, analysis.hedge()?);
    let (before, after) = (fit.moves(factors) * &hedger.dv01, fit.moves(factors) * &hedge.hedged);
    let (most, places) = (before.iamax(), decimals(&before) + 1);
    let title = format!(
        "The hedge takes exposure to {} from {} to {} thousand",
        phrases::lower(&fit.name(most)),
        words::fixed(before[most], places),
        words::fixed(after[most], places)
    );
    let caption = "Exposure is what the ladder loses when a factor's score rises by one. It is a generalized duration: ordinary \
        duration prices one parallel shift, and this prices each shape in which the curve has moved. The match is \
        algebraic and in sample. A real hedge must also face the choice of futures or swaps, convexity, carry, basis, \
        liquidity and costs.";
    let names = || (0..factors).map(|k| fit.name(k));
    let pane = Pane::new("", Across::labels(names()), "Thousand per unit of score")
        .reaching([-0.05 * before[most].abs(), 0.05 * before[most].abs()])
        .marks([
            Mark::new(Shape::Bars, "Before, in each factor's colour", Ink::Muted, before.iter().copied())
                .inks((0..factors).map(Ink::Factor)),
            Mark::new(Shape::Points, "After the hedge", Ink::Strong, after.iter().copied()),
        ]);
    let stats = (0..factors).map(|k| {
        Stat::new(fit.name(k), words::fixed(after[k], places), format!("from {}", words::fixed(before[k], places)))
            .ink(Ink::Factor(k))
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
