//! The 1-in-200 move of one yield, and how sure it is.

use super::latent::Latent;
use crate::bayes::{ExpertView, Overlap, PlacedView, Posterior, Record, Transform};
use crate::figures::{Action, Download, Figure, Spec, Stat, Table, phrases};
use crate::math::Summary;
use crate::report::{Analysis, Report};
use crate::settings::Outcome;
use crate::settings::keys::{MONTHS, PATHS, VIEWS};
use crate::words;

pub const SPEC: Spec = Spec::new("headline", "The 1-in-200 move", |a| Box::pin(build(a)))
    .panel()
    .moved_by(&[MONTHS.key, VIEWS.key])
    .printed_by(Report::Bayes, 1);

async fn build(analysis: &Analysis<'_>) -> Outcome<Figure> {
    let latent = Latent::of(analysis).await?;
    let without_views = analysis.posterior_without_views().await?.unwrap_or(latent.posterior.clone());
    let sample = &latent.sample;
    let posterior = &latent.posterior;
    let at = latent.benchmark();
    let in_bp = |change: f64| sample.in_bp(at, change);
    let full = in_bp(posterior.change_99_5[at]);
    let data_alone = in_bp(without_views.change_99_5[at]);
    let plug_in = in_bp(sample.plug_in_move(at, posterior.factors));
    let interval = posterior.move_at(at);
    let record = Record::new(sample, &posterior.change_99_5);
    let bp = |value: f64| format!("{} bp", words::fixed(value, 0));
    let kind = if sample.horizon.transform == Transform::Absolute { "move" } else { "rise" };
    let title = format!(
        "The {} yield's 1-in-200 {kind} over {} is {}",
        sample.tenors[at],
        words::plural(sample.horizon.months, "month"),
        bp(full)
    );
    let broken = record.breaches_up[at] + record.breaches_down[at];
    let stats = [
        Stat::new(
            "Its 95% interval",
            format!("{} to {}", words::fixed(in_bp(interval.low), 0), bp(in_bp(interval.high))),
            "where the true move may lie",
        ),
        Stat::new(
            "Allowing for that doubt adds",
            bp(data_alone - plug_in),
            format!("to the {} of the same model's best fit", bp(plug_in)),
        ),
        Stat::new(
            "It rests on",
            format!("{} years", words::fixed(sample.years, 0)),
            format!("{} effective observations", words::fixed(sample.effective_rows, 0)),
        ),
        Stat::new(
            "History broke it",
            words::plural(broken, "time"),
            format!("in {} at {}, up or down", words::plural(record.observed[at], "change"), sample.tenors[at]),
        ),
        Stat::new(
            "R-hat",
            words::fixed(posterior.convergence.max_rhat, 3),
            format!("ESS {}", words::fixed(posterior.convergence.min_ess, 0)),
        ),
    ];
    let overlap = match sample.horizon.overlap {
        _ if !sample.overlaps => "",
        Overlap::Adjust => {
            " Overlapping changes share most of their months, so they count for far fewer observations than their \
             number."
        }
        Overlap::Ignore => {
            " Overlapping changes are counted as independent here, as published, which makes every interval too narrow."
        }
    };
    let caption = format!(
        "Classical PCA takes the factors as known. This model averages over all the factors that could have made the \
         data.{overlap} {}",
        phrases::latest_curve(analysis, sample.latest.date)
    );
    let figure = latent
        .figure(title, caption)
        .stats(stats)
        .warn(analysis.stress_warnings().await?)
        .button("Download the stressed curves", Action::Download(Download::StressedCurves))
        .button(
            format!("Download {}", words::plural(analysis.value(PATHS), "simulated curve")),
            Action::Download(Download::SimulatedCurves),
        )
        .button("Download the draws", Action::Download(Download::Draws));

    let views = analysis.views();
    if views.is_empty() {
        return Ok(figure);
    }
    let placed: Vec<PlacedView> = views.iter().map(|view| view.on(sample)).collect::<Result<_, _>>()?;
    let under = |run: &Posterior| -> Vec<String> {
        let described = |view: &PlacedView| {
            let Summary { low, median, high, .. } = run.move_of(view);
            format!("{} ({})", view.described(median), view.described_range(low, high))
        };
        placed.iter().map(described).collect()
    };
    let table = Table::new(format!("Each view's 1-in-200 {} move: median (95% interval)", latent.horizon()))
        .text("View on", views.iter().map(ExpertView::subject))
        .text("The expert", placed.iter().map(PlacedView::range))
        .text("Without the views", under(&without_views))
        .text("With the views", under(posterior));
    Ok(figure
        .stats([Stat::new("The views add", bp(full - data_alone), format!("to {} without them", bp(data_alone)))])
        .show(table))
}
