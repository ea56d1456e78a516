//! The 1-in-200 envelope, beside history and the standard formula.

use super::latent::Latent;
use crate::bayes::{Record, Stress, Stresses, Worst};
use crate::curve::BP;
use crate::figures::chart::{Across, Chart, Ink, Mark, Pane, Shape};
use crate::figures::{Figure, Spec, Stat, Table, phrases};
use crate::math::{Interval, largest};
use crate::report::{Analysis, Report};
use crate::risk::{SOLVENCY_2015, SOLVENCY_2027};
use crate::settings::Outcome;
use crate::settings::keys::{MONTHS, TO, VIEWS, VOLATILITY};
use crate::words;

pub const SPEC: Spec = Spec::new("stresses", "The 1-in-200 envelope", |a| Box::pin(build(a)))
    .moved_by(&[MONTHS.key, TO.key, VOLATILITY.key, VIEWS.key])
    .printed_by(Report::Bayes, 3);

async fn build(analysis: &Analysis<'_>) -> Outcome<Figure> {
    let latent = Latent::of(analysis).await?;
    let bayesian = analysis.stresses().await?;
    let sample = &latent.sample;
    let posterior = &latent.posterior;
    let classical = Stresses::classical(sample, posterior.factors, latent.floor);
    let record = Record::new(sample, &bayesian.envelope.change);
    let followed = analysis.followed().await?;
    let title = match record.episodes {
        0 => format!("No {} change in the sample left the 1-in-200 envelope at any tenor", latent.horizon()),
        episodes => format!(
            "{} of {} changes left the 1-in-200 envelope at some tenor, in {}",
            words::count(record.breach_dates.len()),
            words::count(record.changes),
            phrases::spelled(episodes, "episode")
        ),
    };
    let par =
        if analysis.study.source.zero_coupon { "" } else { ". It means zero-coupon rates, which these may not be" };
    let caption = format!(
        "The envelope is each tenor's own {} move at 1 in 200, up and down. It is not a scenario, since they do not \
         all happen together: the scenarios are each factor's shock, below (dotted is down). Dots add the worst moves \
         observed, in basis points, to the same curve. Solvency II is the one-year standard formula, in the 2015 \
         calibration that the UK keeps and in the EU's from 2027{par}. {}",
        latent.horizon(),
        phrases::latest_curve(analysis, sample.latest.date)
    );

    let across = || Across::Maturity(sample.tenors.clone());
    let pair = |shape: Shape, name: &str, ink: Ink, [up, down]: [Vec<f64>; 2]| {
        [Mark::new(shape, name, ink, up), Mark::new(shape, name, ink, down)]
    };
    let curves = |stress: &Stress| [stress.up.clone(), stress.down.clone()];
    let latest = || Mark::new(Shape::Line, words::day(sample.latest.date), Ink::Strong, sample.latest.yields.clone());
    let [of_2015, of_2027] = [SOLVENCY_2015, SOLVENCY_2027]
        .map(|shocks| shocks.map(|shock| shock.on_yields(&sample.tenors, &sample.latest.yields)));
    let worst = [&record.worst_up, &record.worst_down]
        .map(|worst| sample.latest.yields.iter().zip(worst).map(|(latest, worst)| latest + worst.bp / BP).collect());
    let band = bayesian.envelope.down.iter().zip(&bayesian.envelope.up).map(|(&low, &high)| Interval { low, high });
    let mut envelope = Pane::new("", across(), "Yield, %")
        .marks([Mark::band("Bayesian envelope", Ink::Accent, band), latest()])
        .marks(pair(Shape::Thin, "Classical", Ink::Accent, curves(&classical.envelope)))
        .marks(pair(Shape::Dotted, "Solvency II, 2015", Ink::Contrast, of_2015.clone()))
        .marks(pair(Shape::Thin, "Solvency II, 2027", Ink::Contrast, of_2027.clone()))
        .marks(pair(Shape::Points, "Worst observed", Ink::Label, worst));
    if let Some(without_views) = analysis.fitted_without_views().await? {
        let alone = Stresses::bayesian(without_views.forecast());
        envelope = envelope.marks(pair(Shape::Dotted, "Without the views", Ink::Accent, curves(&alone.envelope)));
    }
    let floored = analysis.floor_note().await?;
    if floored.is_some() {
        envelope = envelope.marks([Mark::new(Shape::Dotted, "Floor", Ink::Warning, sample.floors(latent.floor))]);
    }
    if let Some(curve) = followed.as_ref().and_then(|followed| followed.curve.as_ref()) {
        envelope = envelope.marks([Mark::new(
            Shape::Marked,
            format!("What followed: {}", words::day(curve.date)),
            Ink::Warning,
            curve.yields.clone(),
        )]);
    }
    let scenarios = bayesian.factors.iter().enumerate().map(|(k, stress)| {
        Pane::new(latent.name(k), across(), "Yield, %").marks([
            latest(),
            Mark::new(Shape::Line, format!("{} up", latent.name(k)), Ink::Factor(k), stress.up.clone()).unlisted(),
            Mark::new(Shape::Dotted, format!("{} down", latent.name(k)), Ink::Factor(k), stress.down.clone())
                .unlisted(),
        ])
    });

    let by_tenor = |name: &str| Table::new(name).text("Tenor", &sample.tenors);
    let rises = |stress: &Stress| -> Vec<f64> {
        stress.change.iter().enumerate().map(|(tenor, &change)| sample.in_bp(tenor, change)).collect()
    };
    let moves = by_tenor("1-in-200 rise against history, bp")
        .numbers("Classical", 0, rises(&classical.envelope))
        .numbers("Bayesian", 0, rises(&bayesian.envelope));
    let mut stressed = by_tenor("Stressed curves, %").numbers("Latest", 2, sample.latest.yields.clone());
    let named = [
        ("Envelope".into(), curves(&bayesian.envelope)),
        ("Classical".into(), curves(&classical.envelope)),
        ("Solvency II".into(), of_2015),
        ("Solvency II 2027".into(), of_2027),
    ];
    for (name, [up, down]) in
        named.into_iter().chain(bayesian.factors.iter().enumerate().map(|(k, stress)| (latent.name(k), curves(stress))))
    {
        stressed = stressed.numbers(format!("{name} up"), 2, up).numbers(format!("{name} down"), 2, down);
    }
    let figure = latent
        .figure(title, caption)
        .warn(analysis.stress_warnings().await?)
        .warn(floored)
        .stats(extremes(&latent, &record, "Worst"))
        .chart(Chart::default().row(270.0, [envelope]).row_on_one_scale(130.0, scenarios))
        .fold(with_record(moves, &record))
        .fold(stressed);
    let Some(later) = followed.and_then(|followed| followed.record) else { return Ok(figure) };
    let breaches = Stat::new(
        "What followed",
        format!("{} outside", words::count(later.breach_dates.len())),
        format!("of {}", words::plural(later.changes, "later change")),
    );
    Ok(figure
        .stats([breaches])
        .stats(extremes(&latent, &later, "Later"))
        .fold(with_record(by_tenor("What followed, bp"), &later)))
}

fn extremes(latent: &Latent, record: &Record, when: &str) -> [Stat; 2] {
    [("rise", &record.worst_up, 1.0), ("fall", &record.worst_down, -1.0)].map(|(direction, worst, sign)| {
        let at = largest(worst.iter().map(|worst| sign * worst.bp));
        let detail = format!("{}, to {}", latent.sample.tenors[at], words::month(worst[at].date));
        Stat::new(format!("{when} {direction}"), format!("{} bp", words::fixed(worst[at].bp, 0)), detail)
    })
}

fn with_record(table: Table, record: &Record) -> Table {
    let side = |table: Table, name: &str, worst: &[Worst], breaches: &[usize]| {
        table
            .numbers(format!("Worst {name}"), 0, worst.iter().map(|worst| worst.bp))
            .dates(format!("Its date ({name})"), worst.iter().map(|worst| worst.date))
            .counts(format!("Breaches ({name})"), breaches.to_vec())
    };
    side(side(table, "rise", &record.worst_up, &record.breaches_up), "fall", &record.worst_down, &record.breaches_down)
}
