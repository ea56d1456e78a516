//! Each factor's shape, and its bootstrap band.

use crate::figures::chart::{Across, Chart, Ink, Mark, Pane, Shape};
use crate::figures::phrases::{self, Period};
use crate::figures::{Figure, Spec, Stat, Table};
use crate::math::Interval;
use crate::pca::{Band, Factor, Scaling};
use crate::report::{Analysis, Report};
use crate::settings::Outcome;
use crate::settings::keys::{BLOCK, RESAMPLES};
use crate::words;

pub const SPEC: Spec = Spec::new("loadings", "The factors and their bootstrap bands", |a| Box::pin(build(a)))
    .moved_by(&[RESAMPLES.key, BLOCK.key])
    .printed_by(Report::Pca, 1);

/// The bands of later factors are wide enough to see as they are.
const MAGNIFIED: usize = 3;

async fn build(analysis: &Analysis<'_>) -> Outcome<Figure> {
    let changes = analysis.changes()?;
    let fit = analysis.fit()?;
    let resampling = analysis.resampling()?;
    let bands = analysis.bands().await?;
    let factors = fit.factors();
    let period = Period::of(&changes);
    let title = format!(
        "{} explain{} {} of {} moves",
        words::capitalised(&phrases::spelled(factors.len(), "factor")),
        if factors.len() == 1 { "s" } else { "" },
        words::percent(factors.iter().map(|factor| factor.share).sum(), 1),
        period.adjective
    );
    let scaling = match fit.components.scaling {
        Scaling::Correlation => {
            "Each tenor is standardised first, so that the most volatile does not decide the shapes."
        }
        Scaling::Covariance => "The tenors are not standardised, so the more volatile ones weigh more.",
    };
    let caption = format!(
        "A loading says how far a tenor goes when its factor moves. {scaling} The bands hold 95% of {} on history \
         reshuffled in blocks of {}; the last row magnifies them. A factor's sign is only a convention: here yields \
         up, a steeper curve and a higher belly count as positive.",
        words::plural(resampling.resamples, "refit"),
        words::plural(resampling.block, period.noun)
    );

    let across = || Across::Maturity(changes.tenors.clone());
    let shapes = factors.iter().zip(bands.iter()).map(|(factor, band)| {
        let ink = Ink::Factor(factor.index);
        Pane::new(&factor.name, across(), "Loading").reaching([0.0]).marks([
            Mark::band("95% band", ink, band.loadings.clone()).unlisted(),
            Mark::new(Shape::Marked, &factor.name, ink, factor.loadings.clone()).unlisted(),
        ])
    });
    let magnified = factors.iter().zip(bands.iter()).take(MAGNIFIED).map(|(factor, band)| {
        let pairs = band.loadings.iter().zip(&factor.loadings);
        let offsets = pairs.map(|(band, loading)| Interval { low: band.low - loading, high: band.high - loading });
        let title = if factors.len() > MAGNIFIED { factor.name.as_str() } else { "" };
        let mark = Mark::band("95% band", Ink::Factor(factor.index), offsets).unlisted();
        Pane::new(title, across(), "Band − loading").marks([mark])
    });

    let mut by_tenor = Table::new("Loadings").text("Tenor", &changes.tenors);
    for (factor, band) in factors.iter().zip(bands.iter()) {
        by_tenor = by_tenor
            .numbers(&factor.name, 4, factor.loadings.clone())
            .numbers(format!("{} low", factor.name), 4, band.loadings.iter().map(|band| band.low))
            .numbers(format!("{} high", factor.name), 4, band.loadings.iter().map(|band| band.high));
    }
    let by_factor = Table::new("Shares of variance")
        .text("Factor", factors.iter().map(|factor| &factor.name))
        .numbers("Share, %", 2, factors.iter().map(|factor| 100.0 * factor.share))
        .numbers("Low, %", 2, bands.iter().map(|band| 100.0 * band.share.low))
        .numbers("High, %", 2, bands.iter().map(|band| 100.0 * band.share.high))
        .numbers("Median cosine", 3, bands.iter().map(|band| band.median_cosine));
    Ok(Figure::new(title, caption, phrases::basis(&changes))
        .stats(factors.iter().zip(bands.iter()).map(|(factor, band)| share(factor, band)))
        .warn(analysis.resampling_warning()?)
        .chart(Chart::default().row_on_one_scale(200.0, shapes).row_on_one_scale(92.0, magnified))
        .fold(by_tenor)
        .fold(by_factor))
}

fn share(factor: &Factor, band: &Band) -> Stat {
    let detail =
        format!("{}, median cosine {}", phrases::percent_range(band.share), words::fixed(band.median_cosine, 3));
    Stat::new(&factor.name, words::percent(factor.share, 2), detail).ink(Ink::Factor(factor.index))
}
