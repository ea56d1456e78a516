use super::Fitted;
use crate::bayes::{Overlap, PlacedView, Posterior, Record, Summary, Transform, View};
use crate::figures::{Action, Download, Figure, Spec, Stat, Table, phrases};
use crate::report::Analysis;
use crate::{Result, words};

pub const SPEC: Spec =
    Spec::new("headline", "The 1-in-200 move", |a| Box::pin(build(a))).panel().moved_by(&["months", "views"]);

async fn build(analysis: &Analysis<'_>) -> Result<Figure> {
    let (fitted, without_views) = (Fitted::of(analysis).await?, analysis.posterior_without_views().await?);
    let (sample, posterior, at) = (&fitted.sample, &fitted.posterior, fitted.benchmark());
    let in_bp = |change: f64| sample.in_bp(at, change);
    let full = in_bp(posterior.change_99_5[at]);
    let data_alone = in_bp(without_views.change_99_5[at]);
    let plug_in = in_bp(sample.plug_in_move(at, posterior.factors));
    let alone: Vec<f64> = (0..sample.tenors.len()).map(|tenor| f64::from(tenor == at)).collect();
    let interval = posterior.move_summary(&alone);
    let (record, bp) =
        (Record::new(sample, &posterior.change_99_5), |value: f64| format!("{} bp", words::fixed(value, 0)));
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
            " Overlapping changes share most of their months, so they count for far fewer observations than their number."
        }
        Overlap::Ignore => {
            " Overlapping changes are counted as independent here, as published, which makes every interval too narrow."
        }
    };
    let caption = format!(
        "Classical PCA takes the factors as known. This model averages over all the factors that could have made the data.{overlap} {}",
        phrases::latest_curve(analysis, sample.latest.date)?
    );
    let figure = fitted
        .figure(title, caption)
        .stats(stats)
        .warn(analysis.stress_warnings().await?)
        .action("Download the stressed curves", Action::Download(Download::StressedCurves))
        .action(
            &format!("Download {}", words::plural(analysis.value(|s| &s.paths), "simulated curve")),
            Action::Download(Download::SimulatedCurves),
        )
        .action("Download the draws", Action::Download(Download::Draws));

    let views = analysis.views();
    if views.is_empty() {
        return Ok(figure);
    }
    let placed: Vec<PlacedView> = views.iter().map(|view| view.on(sample)).collect::<Result<_>>()?;
    let under = |run: &Posterior| -> Vec<String> {
        let described = |view: &PlacedView| {
            let Summary { low, median, high, .. } = view.move_under(run);
            format!("{} ({})", view.described(median), view.described_range(low, high))
        };
        placed.iter().map(described).collect()
    };
    let table = Table::new(format!("Each view's 1-in-200 {} move: median (95% interval)", fitted.horizon()))
        .text("View on", views.iter().map(View::subject))
        .text("The expert", placed.iter().map(PlacedView::range))
        .text("Without the views", under(&without_views))
        .text("With the views", under(posterior));
    Ok(figure
        .stats([Stat::new("The views add", bp(full - data_alone), format!("to {} without them", bp(data_alone)))])
        .show(table))
}
