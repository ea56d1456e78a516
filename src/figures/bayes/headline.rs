//! The 1-in-200 move of one yield, how sure it is, and how it has held.

use super::latent::{Latent, bp};
use crate::bayes::{Check, Contender, ExpertView, Overlap, PlacedView, Record, Statistic, Transform};
use crate::figures::{Action, Download, Figure, Spec, Stat, Table, phrases};
use crate::math::Summary;
use crate::report::{Analysis, Fitted, Report};
use crate::settings::keys::{MONTHS, PATHS, VIEWS, VOLATILITY};
use crate::settings::{Notice, Outcome};
use crate::words;

pub const SPEC: Spec = Spec::new("headline", "The 1-in-200 move", |a| Box::pin(build(a)))
    .panel()
    .moved_by(&[MONTHS.key, VOLATILITY.key, VIEWS.key])
    .printed_by(Report::Bayes, 1);

async fn build(analysis: &Analysis<'_>) -> Outcome<Figure> {
    let latent = Latent::of(analysis).await?;
    let sample = &latent.sample;
    let at = sample.benchmark();
    let tenor = sample.tenors[at];
    let envelope = &analysis.stresses().await?.envelope.change;
    let full = sample.in_bp(at, envelope[at]);
    let doubt = latent.forecast().doubt_at(at);
    let [low, high] = [doubt.low, doubt.high].map(|scale| sample.in_bp(at, scale * envelope[at]));
    let kind = if sample.horizon.transform == Transform::Absolute { "move" } else { "rise" };
    let title = format!(
        "The {tenor} yield's 1-in-200 {kind} over {} is {}",
        words::plural(sample.horizon.months, "month"),
        bp(full)
    );
    let record = Record::new(sample, envelope);
    let stats = [
        Stat::new(
            "Its 95% interval",
            format!("{} to {}", words::fixed(low, 0), bp(high)),
            "where the true move may lie",
        ),
        out_of_sample(analysis, at).await?,
        Stat::new(
            "In the sample itself",
            words::plural(record.breaches_up[at] + record.breaches_down[at], "break"),
            format!("in {} at {tenor}", words::plural(record.observed[at], "move")),
        ),
        Stat::new(
            "It rests on",
            format!("{} years", words::fixed(sample.years, 0)),
            format!("{} independent moves", words::fixed(sample.effective_rows, 0)),
        ),
    ];
    let without_views = analysis.fitted_without_views().await?;
    let alone = without_views.as_ref().unwrap_or(&latent);
    let data_alone = sample.in_bp(at, alone.forecast().change_99_5()[at]);
    let caption = format!(
        "{} {}{}",
        build_up(alone, at, data_alone),
        overlap(alone),
        phrases::latest_curve(analysis, sample.latest.date)
    );
    let figure = latent
        .figure(title, caption)
        .stats(stats)
        .warn(analysis.stress_warnings().await?)
        .warn(failed_checks(analysis).await?)
        .button("Download the validation report", Action::Download(Download::ValidationReport))
        .button("Download the stressed curves", Action::Download(Download::StressedCurves))
        .button(
            format!("Download {}", words::plural(analysis.value(PATHS), "simulated curve")),
            Action::Download(Download::SimulatedCurves),
        )
        .button("Download the draws", Action::Download(Download::Draws));
    let Some(alone) = without_views else { return Ok(figure) };
    Ok(figure
        .stats([Stat::new("The views add", bp(full - data_alone), format!("to {} without them", bp(data_alone)))])
        .show(views_table(&analysis.views(), &latent, &alone)?))
}

/// What each kind of doubt adds to the move.
fn build_up(fitted: &Fitted, at: usize, full: f64) -> String {
    let Fitted { sample, posterior, volatility, .. } = fitted;
    let best_fit = sample.in_bp(at, sample.plug_in_move(at, posterior.factors));
    let constant = sample.in_bp(at, posterior.change_99_5[at]);
    let clustering = match volatility.tail_multiple() {
        1.0 => String::new(),
        _ => format!(" Calm and stormy years come in runs, and allowing for that makes it {}.", bp(full)),
    };
    format!(
        "The factors that fit best would give {}. Averaging over all that could have made the data gives \
         {}.{clustering}",
        bp(best_fit),
        bp(constant)
    )
}

fn overlap(Fitted { sample, .. }: &Fitted) -> &'static str {
    match sample.horizon.overlap {
        _ if !sample.overlaps => "",
        Overlap::Adjust => {
            "Overlapping moves share most of their months, so they count for far fewer than their number. "
        }
        Overlap::Ignore => {
            "Overlapping moves are counted as independent here, as published, which makes every interval too narrow. "
        }
    }
}

async fn out_of_sample(analysis: &Analysis<'_>, at: usize) -> Outcome<Stat> {
    let walk = analysis.walk().await?;
    let label = if analysis.views().is_empty() { "Out of sample" } else { "Out of sample, without views" };
    Ok(match walk.score(&walk.against(Contender::Latent(analysis.outlook()?.value), at)) {
        Some(score) => Stat::new(
            label,
            format!("{} broke it", words::percent(score.outside_99, 1)),
            format!("of {} at {}; 1% should", words::plural(score.moves, "move"), analysis.tenors()?[at]),
        ),
        None => Stat::new(label, "Not tested".into(), "the history is too short to walk forward"),
    })
}

async fn failed_checks(analysis: &Analysis<'_>) -> Outcome<Option<Notice>> {
    let checks = analysis.checks().await?;
    let missed = checks.checks.iter().filter(|check| check.missed);
    let missed = words::list(missed.map(miss));
    Ok((!missed.is_empty())
        .then(|| Notice::new(format!("A check fails: {missed} than in histories that the model makes."))))
}

fn miss(check: &Check) -> String {
    let (subject, [less, more]) = match check.statistic {
        Statistic::LargestRise => ("the largest real rise is", ["smaller", "larger"]),
        Statistic::LargestFall => ("the largest real fall is", ["smaller", "larger"]),
        Statistic::Kurtosis => ("the real tails are", ["thinner", "fatter"]),
        Statistic::ResidualCorrelation => {
            ("what the factors leave out is", ["rougher across tenors", "smoother across tenors"])
        }
    };
    format!("{subject} {}", if check.observed < check.summary.low { less } else { more })
}

fn views_table(views: &[ExpertView], latent: &Latent, alone: &Fitted) -> Outcome<Table> {
    let placed: Vec<PlacedView> = views.iter().map(|view| view.on(&latent.sample)).collect::<Result<_, _>>()?;
    let under = |run: &Fitted| -> Vec<String> {
        let described = |view: &PlacedView| {
            let Summary { low, median, high, .. } = run.forecast().move_of(view);
            format!("{} ({})", view.described(median), view.described_range(low, high))
        };
        placed.iter().map(described).collect()
    };
    Ok(Table::new(format!("Each view's 1-in-200 {} move: median (95% interval)", latent.horizon()))
        .text("View on", views.iter().map(ExpertView::subject))
        .text("The expert", placed.iter().map(PlacedView::range))
        .text("Without the views", under(alone))
        .text("With the views", under(latent)))
}
