//! The tenors that stand away from the fitted curve.

use super::butterflies;
use crate::curve::Tenor;
use crate::figures::chart::{Across, Chart, Ink, Mark, Pane, Shape};
use crate::figures::{Action, Figure, Spec, Stat, Table, phrases};
use crate::math::largest;
use crate::report::{Analysis, Report};
use crate::risk::{ENTRY_Z, RichCheap, Standing};
use crate::settings::keys::{COST, FACTORS, FLY};
use crate::settings::{Notice, Outcome};
use crate::words;

pub const SPEC: Spec = Spec::new("rich-cheap", "Rich and cheap, with evidence", |a| Box::pin(build(a)))
    .moved_by(&[FACTORS.key])
    .own_controls(&[FLY.key, COST.key])
    .printed_by(Report::Risk, 3);

/// Yields are quoted to a basis point, so a smaller residual than this may be rounding.
const SMALLEST_BP: f64 = 0.5;
/// A z-score stands out past this size, or if some tenor reached it on less than this share of the curves. The latest
/// of several tenors is often the most extreme: walked forward on Treasuries, each rule fires on about 1 day in 20.
const LARGE_Z: f64 = 3.5;
const RARE: f64 = 0.01;
const MOST_RANKED: usize = 5;

async fn build(analysis: &Analysis<'_>) -> Outcome<Figure> {
    let model = analysis.rich_cheap()?;
    let tenors = analysis.tenors()?;
    let latest = model.latest();
    let date = model.dates[model.dates.len() - 1];
    let (residuals, scores): (Vec<f64>, Vec<f64>) = latest.iter().map(|tenor| (tenor.bp, tenor.z)).unzip();
    let title = headline(&model, tenors);
    let caption = format!(
        "How far each yield is from the curve that {} of recent yield levels would draw. Above it, a bond is cheap; \
         below, rich. The z-score sets that against the tenor's own past residuals. It describes, and promises no \
         return to zero. A butterfly owns a belly against two wings, with DV01 weights that leave no exposure to the \
         first two factors. Its half-life is how long a gap from its mean has taken to halve. Fading it means betting \
         on that return: a trade opens at a z-score of {ENTRY_Z}, with the weights and mean known that day, and closes \
         at the mean or after three months. Earnings are in basis points of the belly's DV01, without carry. Published \
         curves are smoothed and rounded, so part of any gain could not have been traded.",
        phrases::spelled(analysis.fit()?.factors().len(), "factor")
    );
    let bars = |title: &str, unit: &str, values: &[f64]| {
        let inks = values.iter().map(|&value| if value > 0.0 { Ink::Accent } else { Ink::Contrast });
        let bars = Mark::new(Shape::Bars, title, Ink::Accent, values.to_vec()).inks(inks).unlisted();
        Pane::new(title, Across::labels(tenors), unit).marks([bars])
    };
    let span = phrases::span(model.dates[0], date, tenors);
    let basis = format!(
        "{} Fitted to {}, {span}.",
        phrases::latest_curve(analysis, date),
        words::plural(model.dates.len(), "curve")
    );
    let chart = Chart::default()
        .row(130.0, [bars("Residual", "bp, cheap is up", &residuals), bars("Z-score", "Deviations", &scores)]);
    let by_tenor = Table::new("Residuals")
        .text("Tenor", tenors)
        .numbers("Residual, bp", 2, residuals)
        .numbers("Z-score", 2, scores);
    let mut figure = Figure::new(title, caption, basis).fold(by_tenor);
    let Ok(legs) = <[usize; 3]>::try_from(analysis.butterfly()?.value) else { return Ok(figure.chart(chart)) };
    let ranked = analysis.butterflies()?;
    let best = &ranked[..ranked.len().min(MOST_RANKED)];
    figure = figure.show(butterflies::ranking("The butterflies furthest from their means", best));
    for fly in best {
        figure = figure
            .button(format!("Show {}", butterflies::name(fly.tenors)), Action::Set(vec![FLY.to(fly.tenors.into())]));
    }
    let Some(fly) = model.butterfly(legs) else {
        let text = "This butterfly's wings move too much alike to offset its belly. Choose wings further apart.";
        return Ok(figure.chart(chart).warn([Notice::new(text).about(FLY.key)]));
    };
    let fading = analysis.fading(legs).await?;
    let cost = analysis.value(COST);
    let legs = legs.map(|leg| tenors[leg]);
    let weights = fly.weights.map(|weight| words::fixed(weight, 2)).join(" : ");
    let panes = [butterflies::spread(&fly, &model.dates, legs)].into_iter().chain(butterflies::earnings(&fading, cost));
    Ok(figure
        .chart(chart.row(150.0, panes))
        .stats([Stat::new(format!("{} butterfly", butterflies::name(legs)), weights, standing(fly.standing))])
        .stats(butterflies::verdict(&fading, cost))
        .fold(Table::new("Factor-neutral butterfly").text("Tenor", legs).numbers("DV01 weight", 3, fly.weights))
        .fold(butterflies::trades(&fading, cost))
        .fold(butterflies::ranking("Every butterfly", &ranked)))
}

fn headline(model: &RichCheap, tenors: &[Tenor]) -> String {
    let latest = model.latest();
    let size = |standing: &Standing| if standing.bp.abs() < SMALLEST_BP { 0.0 } else { standing.z.abs() };
    let most = largest(latest.iter().map(size));
    if size(&latest[most]) == 0.0 {
        return format!("Nothing stands out: every yield is within {SMALLEST_BP} bp of the fitted curve");
    }
    match model.share_reaching(latest[most].z) {
        share if share < RARE || latest[most].z.abs() > LARGE_Z => {
            format!("The {} yield stands out: {}", tenors[most], standing(latest[most]))
        }
        share => format!(
            "Nothing stands out: the {} yield's z-score is {}, which some tenor reached on {} of recent curves",
            tenors[most],
            words::fixed(latest[most].z, 1),
            words::percent(share, 0)
        ),
    }
}

fn standing(Standing { bp, z }: Standing) -> String {
    let size = words::fixed(bp.abs(), 1);
    match size == words::fixed(0.0, 1) {
        true => "neither rich nor cheap".into(),
        false => format!("{size} bp {}, a z-score of {}", if bp > 0.0 { "cheap" } else { "rich" }, words::fixed(z, 1)),
    }
}
