//! The tenors that stand away from the fitted curve.

use crate::curve::Tenor;
use crate::figures::chart::{Across, Chart, Ink, Mark, Pane, Shape};
use crate::figures::{Figure, Spec, Stat, Table, phrases};
use crate::math::largest;
use crate::report::{Analysis, Report};
use crate::risk::{RichCheap, Standing};
use crate::settings::Notice;
use crate::settings::Outcome;
use crate::settings::keys::{FACTORS, FLY};
use crate::words;

pub const SPEC: Spec = Spec::new("rich-cheap", "Rich and cheap tenors", |a| Box::pin(async { build(a) }))
    .moved_by(&[FACTORS.key])
    .own_controls(&[FLY.key])
    .printed_by(Report::Risk, 2);

/// Yields are quoted to a basis point, so a smaller residual than this may be rounding.
const SMALLEST_BP: f64 = 0.5;
/// A z-score stands out past this size, or if some tenor reached it on less than this share of the curves. The latest
/// of several tenors is often the most extreme: walked forward on Treasuries, each rule fires on about 1 day in 20.
const LARGE_Z: f64 = 3.5;
const RARE: f64 = 0.01;

fn build(analysis: &Analysis) -> Outcome<Figure> {
    let model = analysis.rich_cheap()?;
    let tenors = analysis.tenors()?;
    let latest = model.latest();
    let date = model.dates[model.dates.len() - 1];
    let (residuals, scores): (Vec<f64>, Vec<f64>) = latest.iter().map(|tenor| (tenor.bp, tenor.z)).unzip();
    let title = headline(&model, tenors);
    let caption = format!(
        "How far each yield is from the curve that {} of recent yield levels would draw. Above it, a bond is cheap; \
         below, rich. The z-score sets that against the tenor's own past residuals. It describes, and promises no \
         return to zero. The butterfly's DV01 weights leave no exposure to this fit's first two factors, and it is \
         rich or cheap by its own spread against that spread's mean.",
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
    let figure = Figure::new(title, caption, basis)
        .chart(
            Chart::default()
                .row(170.0, [bars("Residual", "bp, cheap is up", &residuals), bars("Z-score", "Deviations", &scores)]),
        )
        .fold(
            Table::new("Residuals")
                .text("Tenor", tenors)
                .numbers("Residual, bp", 2, residuals)
                .numbers("Z-score", 2, scores),
        );
    let Ok(legs) = <[usize; 3]>::try_from(analysis.butterfly()?.value) else { return Ok(figure) };
    let Some(fly) = model.butterfly(legs) else {
        let text = "This butterfly's wings move too much alike to offset its belly. Choose wings further apart.";
        return Ok(figure.warn([Notice::new(text).about(FLY.key)]));
    };
    let legs = legs.map(|leg| tenors[leg]);
    let weights = fly.weights.map(|weight| words::fixed(weight, 2)).join(" : ");
    let stat =
        Stat::new(format!("{} butterfly", words::commas(legs).replace(',', "/")), weights, standing(fly.standing));
    let table = Table::new("Factor-neutral butterfly").text("Tenor", legs).numbers("DV01 weight", 3, fly.weights);
    Ok(figure.stats([stat]).fold(table))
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
