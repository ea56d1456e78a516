//! History beside histories that the model made.

use super::latent::Latent;
use crate::bayes::{Check, Statistic};
use crate::figures::chart::{Across, Chart, Ink, Mark, Pane, Shape};
use crate::figures::{Figure, Spec, Table};
use crate::math::binned;
use crate::report::{Analysis, Report};
use crate::settings::Outcome;
use crate::settings::keys::{FACTORS, MONTHS, TRANSFORM, VOLATILITY};
use crate::words;

pub const SPEC: Spec = Spec::new("checks", "History against the model's own histories", |a| Box::pin(build(a)))
    .moved_by(&[MONTHS.key, FACTORS.key, TRANSFORM.key, VOLATILITY.key])
    .diagnostic()
    .printed_by(Report::Bayes, 1);

const BINS: usize = 14;

async fn build(analysis: &Analysis<'_>) -> Outcome<Figure> {
    let latent = Latent::of(analysis).await?;
    let checked = analysis.checks().await?;
    let checks = &checked.checks;
    let missed: Vec<String> = checks
        .iter()
        .filter(|check| check.missed)
        .map(|check| format!("the {}", check.statistic.name().to_lowercase()))
        .collect();
    let title = match missed.is_empty() {
        true => "The model passes these checks against history".into(),
        false => format!("The model misses {}", words::list(missed)),
    };
    let some = if checked.tenors.len() < latent.sample.tenors.len() {
        format!(", at {} evenly spaced tenors", checked.tenors.len())
    } else {
        String::new()
    };
    let caption = format!(
        "Bars count {} histories that the model replicated, of the same length and overlap{some}; the line is the real \
         one. Far to the right of the bars, tails are fatter than the model's and its stress is too small. Kurtosis \
         measures how fat they are. Residuals that move together mean shapes that the kept factors leave out.",
        words::count(checks.first().map_or(0, |check| check.replicated.len()))
    );
    let table = Table::new("Observed and replicated")
        .text("Check", checks.iter().map(|check| check.statistic.name()))
        .numbers("Observed", 2, checks.iter().map(|check| check.observed))
        .numbers("Replicated low", 2, checks.iter().map(|check| check.summary.low))
        .numbers("Replicated high", 2, checks.iter().map(|check| check.summary.high))
        .numbers("Replicated at or above, %", 1, checks.iter().map(|check| 100.0 * check.share_above))
        .text("Verdict", checks.iter().map(|check| if check.missed { "missed" } else { "held" }));
    Ok(latent.figure(title, caption).chart(Chart::default().row(100.0, checks.iter().map(histogram))).fold(table))
}

fn unit(check: &Check) -> &'static str {
    match check.statistic {
        Statistic::LargestRise | Statistic::LargestFall => "Standard deviations",
        Statistic::Kurtosis => "3 for a normal",
        Statistic::ResidualCorrelation => "Between neighbouring tenors",
    }
}

fn histogram(check: &Check) -> Pane {
    let values = &check.replicated;
    let (middles, counts) = binned(values, [values[0], values[values.len() - 1]], BINS);
    let tallest = counts.iter().copied().fold(0.0, f64::max);
    let (label, ink) = if check.missed { ("Observed, and missed", Ink::Warning) } else { ("Observed", Ink::Strong) };
    Pane::new(check.statistic.name(), Across::Numbers(unit(check)), "Histories").marks([
        Mark::new(Shape::Bars, "Replicated", Ink::Muted, counts).at(middles),
        Mark::new(Shape::Line, label, ink, [0.0, tallest]).at([check.observed; 2]),
    ])
}
