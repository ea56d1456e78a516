//! Volatility through the sample, and the envelope under each outlook for it.

use super::latent::{Latent, bp};
use crate::bayes::{Clustering, Forecast, Outlook, Transform};
use crate::figures::chart::{Across, Chart, Ink, Mark, Pane, Shape};
use crate::figures::{Figure, Spec, Stat, Table};
use crate::math::Interval;
use crate::report::{Analysis, NEEDS_MONTHS, Report};
use crate::settings::Outcome;
use crate::settings::keys::{MONTHS, VOLATILITY};
use crate::words;

pub const SPEC: Spec = Spec::new("volatility", "Calm and stormy years", |a| Box::pin(build(a)))
    .moved_by(&[VOLATILITY.key, MONTHS.key])
    .printed_by(Report::Bayes, 1);

/// A normal's central 95% lies within this many deviations.
const CENTRAL_95: f64 = 1.96;

fn ink(outlook: Outlook) -> Ink {
    match outlook {
        Outlook::Cycle => Ink::Accent,
        Outlook::Today => Ink::Contrast,
        Outlook::Constant => Ink::Muted,
    }
}

async fn build(analysis: &Analysis<'_>) -> Outcome<Figure> {
    let latent = Latent::of(analysis).await?;
    let clustering = analysis.clustering()?;
    let Some(clustering) = &*clustering else {
        return Ok(latent.figure("Volatility is taken as constant".into(), format!("{NEEDS_MONTHS}.")));
    };
    let sample = &latent.sample;
    let at = sample.benchmark();
    let today = clustering.path[clustering.path.len() - 1];
    let title = format!(
        "In {}, volatility stood at {} times its average over the sample",
        words::month(clustering.dates[clustering.dates.len() - 1]),
        words::fixed(libm::exp(today.mean / 2.0), 2)
    );
    let caption = format!(
        "The line is the volatility of a month's move as it could be judged then, with its 95% band. A storm or a calm \
         takes about {} months to fade by half. \"Through the cycle\" lets the coming months start anywhere in that \
         range, which suits capital: it does not fall just because markets are calm. \"From today's\" suits the year \
         ahead. On a history that includes the 1970s the first is cautious, since it allows for 1980 to return.",
        words::fixed(clustering.half_life(), 0)
    );

    let mut envelopes = Pane::new("The 1-in-200 rise", Across::Maturity(sample.tenors.clone()), "bp").reaching([0.0]);
    let mut by_tenor = Table::new("The 1-in-200 rise under each outlook, bp").text("Tenor", &sample.tenors);
    let mut stats = Vec::new();
    for &outlook in analysis.outlooks()? {
        let volatility = &*analysis.volatility_under(outlook)?;
        let changes = Forecast { volatility, ..latent.forecast() }.change_99_5();
        let rises: Vec<f64> = changes.iter().enumerate().map(|(tenor, &change)| sample.in_bp(tenor, change)).collect();
        let label = VOLATILITY.label_of(outlook);
        let chosen = if outlook == analysis.outlook()?.value { ", in use" } else { "" };
        stats.push(Stat::new(&label, bp(rises[at]), format!("at {}{chosen}", sample.tenors[at])).ink(ink(outlook)));
        envelopes = envelopes.marks([Mark::new(Shape::Marked, &label, ink(outlook), rises.clone()).unlisted()]);
        by_tenor = by_tenor.numbers(label, 0, rises);
    }
    let (over_time, by_month) = through_time(clustering, sample.horizon.transform);
    Ok(latent
        .figure(title, caption)
        .stats(stats)
        .chart(Chart::default().row(190.0, [over_time]).row(130.0, [envelopes]))
        .fold(by_tenor)
        .fold(by_month))
}

fn through_time(Clustering { dates, sizes, path, average, .. }: &Clustering, transform: Transform) -> (Pane, Table) {
    // A hundred times a change is basis points, or percent of the yield under a logarithm.
    let unit = if transform == Transform::Absolute { "bp a month" } else { "% of the yield, a month" };
    let line = |deviations: f64| -> Vec<f64> {
        path.iter().map(|log| 100.0 * average * libm::exp((log.mean + deviations * log.sd) / 2.0)).collect()
    };
    let [low, middle, high] = [-CENTRAL_95, 0.0, CENTRAL_95].map(line);
    let sizes: Vec<f64> = sizes.iter().map(|size| 100.0 * size).collect();
    let band = low.iter().zip(&high).map(|(&low, &high)| Interval { low, high });
    let pane = Pane::new("Monthly volatility", Across::Dates, unit).reaching([0.0]).marks([
        Mark::band("95% band", Ink::Label, band).on(dates.clone()),
        Mark::new(Shape::Points, "Size of each month's move", Ink::Muted, sizes.clone()).on(dates.clone()),
        Mark::new(Shape::Line, "Volatility", Ink::Strong, middle.clone()).on(dates.clone()),
        Mark::new(Shape::Dotted, "Average", Ink::Label, vec![100.0 * average; dates.len()]).on(dates.clone()),
    ]);
    let table = Table::new(format!("Volatility, {unit}"))
        .dates("Month's end", dates.clone())
        .numbers("Size of the move", 1, sizes)
        .numbers("Volatility", 1, middle)
        .numbers("Low", 1, low)
        .numbers("High", 1, high);
    (pane, table)
}
