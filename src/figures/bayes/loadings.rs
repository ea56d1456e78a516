use super::Fitted;
use crate::figures::chart::{Across, Chart, Ink, Mark, Pane, Shape};
use crate::figures::{Figure, Spec, Table, phrases};
use crate::math::{Interval, mean};
use crate::report::Analysis;
use crate::{Result, words};

pub const SPEC: Spec = Spec::new("posterior-loadings", "The factors and their credible bands", |a| Box::pin(build(a)))
    .moved_by(&["months", "factors"]);

async fn build(analysis: &Analysis<'_>) -> Result<Figure> {
    let (fitted, alone) = (Fitted::of(analysis).await?, analysis.posterior_without_views().await?);
    let (sample, posterior) = (&fitted.sample, &fitted.posterior);
    let band = |k: usize| {
        posterior.loadings(k).iter().map(|loading| Interval { low: loading.summary.low, high: loading.summary.high })
    };
    let medians = |run: &crate::bayes::Posterior, k: usize| {
        run.loadings(k).iter().map(|loading| loading.summary.median).collect::<Vec<_>>()
    };
    let widths: Vec<f64> =
        (0..posterior.factors).map(|k| mean(&band(k).map(Interval::width).collect::<Vec<_>>())).collect();
    let widest = crate::math::largest(widths.clone());
    let (name, margin) = (phrases::lower(&fitted.name(widest)), words::fixed(widths[widest] / 2.0, 3));
    let title = match posterior.factors {
        1 => format!("The loadings of {name} are known to ±{margin} on average"),
        _ => format!("The least certain shape is {name}: its loadings are known to ±{margin} on average"),
    };
    let caption = format!(
        "Each factor of {} changes, with its posterior median and 95% credible band over the classical loading. The ± is half \
         the band's mean width. A factor whose variance is close to its neighbour's blends with it, and both bands widen.",
        fitted.horizon()
    );
    let panes = (0..posterior.factors).map(|k| {
        Pane::new(fitted.name(k), Across::Maturity(sample.tenors.clone()), "Loading")
            .reaching([0.0])
            .marks([
                Mark::band("95% band", Ink::Factor(k), band(k)).unlisted(),
                Mark::new(Shape::Line, fitted.name(k), Ink::Factor(k), medians(posterior, k)).unlisted(),
                Mark::new(Shape::Dashed, "Classical", Ink::Strong, sample.classical.loadings(k).to_vec()),
            ])
            .marks(
                (alone != *posterior)
                    .then(|| Mark::new(Shape::Thin, "Without the views", Ink::Muted, medians(&alone, k))),
            )
    });
    let table = (0..posterior.factors).fold(Table::new("Loadings").text("Tenor", &sample.tenors), |table, k| {
        table
            .numbers(fitted.name(k), 3, medians(posterior, k))
            .numbers(format!("{} low", fitted.name(k)), 3, band(k).map(|band| band.low))
            .numbers(format!("{} high", fitted.name(k)), 3, band(k).map(|band| band.high))
            .numbers(format!("{} classical", fitted.name(k)), 3, sample.classical.loadings(k).to_vec())
    });
    Ok(fitted.figure(title, caption).chart(Chart::default().row_on_one_scale(200.0, panes)).fold(table))
}
