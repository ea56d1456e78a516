//! Each factor's shape, and its credible band.

use super::latent::Latent;
use crate::bayes::Posterior;
use crate::figures::chart::{Across, Chart, Ink, Mark, Pane, Shape};
use crate::figures::{Figure, Spec, Table, phrases};
use crate::math::{Interval, largest, mean};
use crate::report::{Analysis, Report};
use crate::settings::Outcome;
use crate::settings::keys::{FACTORS, MONTHS};
use crate::words;

pub const SPEC: Spec = Spec::new("posterior-loadings", "The factors and their credible bands", |a| Box::pin(build(a)))
    .moved_by(&[MONTHS.key, FACTORS.key])
    .printed_by(Report::Bayes, 1);

async fn build(analysis: &Analysis<'_>) -> Outcome<Figure> {
    let latent = Latent::of(analysis).await?;
    let alone = analysis.fitted_without_views().await?.map(|alone| alone.posterior);
    let sample = &latent.sample;
    let posterior = &latent.posterior;
    let band = |k: usize| posterior.loadings_of(k).iter().map(|loading| loading.summary.interval());
    let medians =
        |run: &Posterior, k: usize| run.loadings_of(k).iter().map(|loading| loading.summary.median).collect::<Vec<_>>();
    let widths: Vec<f64> =
        (0..posterior.factors).map(|k| mean(&band(k).map(Interval::width).collect::<Vec<_>>())).collect();
    let widest = largest(widths.clone());
    let name = phrases::lower(&latent.name(widest));
    let margin = words::fixed(widths[widest] / 2.0, 3);
    let title = match posterior.factors {
        1 => format!("The loadings of {name} are known to ±{margin} on average"),
        _ => format!("The least certain shape is {name}: its loadings are known to ±{margin} on average"),
    };
    let caption = format!(
        "Each factor of {} changes, with its posterior median and 95% credible band over the classical loading. The ± \
         is half the band's mean width. A factor whose variance is close to its neighbour's blends with it, and both \
         bands widen.",
        latent.horizon()
    );
    let panes = (0..posterior.factors).map(|k| {
        Pane::new(latent.name(k), Across::Maturity(sample.tenors.clone()), "Loading")
            .reaching([0.0])
            .marks([
                Mark::band("95% band", Ink::Factor(k), band(k)).unlisted(),
                Mark::new(Shape::Line, latent.name(k), Ink::Factor(k), medians(posterior, k)).unlisted(),
                Mark::new(Shape::Dotted, "Classical", Ink::Strong, sample.classical.loadings(k).to_vec()),
            ])
            .marks(
                alone.as_ref().map(|alone| Mark::new(Shape::Thin, "Without the views", Ink::Muted, medians(alone, k))),
            )
    });
    let table = (0..posterior.factors).fold(Table::new("Loadings").text("Tenor", &sample.tenors), |table, k| {
        table
            .numbers(latent.name(k), 3, medians(posterior, k))
            .numbers(format!("{} low", latent.name(k)), 3, band(k).map(|band| band.low))
            .numbers(format!("{} high", latent.name(k)), 3, band(k).map(|band| band.high))
            .numbers(format!("{} classical", latent.name(k)), 3, sample.classical.loadings(k).to_vec())
    });
    Ok(latent.figure(title, caption).chart(Chart::default().row_on_one_scale(200.0, panes)).fold(table))
}
