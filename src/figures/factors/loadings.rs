use crate::figures::chart::{Across, Chart, Ink, Mark, Pane, Shape};
use crate::figures::phrases::{self, Period};
use crate::figures::{Figure, Spec, Stat, Table};
use crate::math::Interval;
use crate::pca::Scaling;
use crate::report::Analysis;
use crate::{Result, words};

pub const SPEC: Spec = Spec::new("loadings", "The factors and their bootstrap bands", |a| Box::pin(build(a)))
    .moved_by(&["resamples", "block"]);

/// The bands of later factors are wide enough to see as they are.
const MAGNIFIED: usize = 3;

async fn build(analysis: &Analysis<'_>) -> Result<Figure> {
    let ((changes, fit, factors), resampling, bands) =
        (analysis.fitted()?, analysis.resampling()?, analysis.bands().await?);
    let (shares, period) = (fit.shares(), Period::of(&changes));
    let title = format!(
        "{} explain{} {} of {} moves",
        words::capitalised(&phrases::spelled(factors, "factor")),
        if factors == 1 { "s" } else { "" },
        words::percent(shares.rows(0, factors).sum(), 1),
        period.adjective
    );
    let scaling = match fit.scaling {
        Scaling::Correlation => {
            "Each tenor is standardised first, so that the most volatile does not decide the shapes."
        }
        Scaling::Covariance => "The tenors are not standardised, so the more volatile ones weigh more.",
    };
    let caption = format!(
        "A loading says how far a tenor goes when its factor moves. {scaling} The bands hold 95% of {} on history \
         reshuffled in blocks of {}; the last row magnifies them. A factor's sign is only a convention: here yields up, \
         a steeper curve and a higher belly count as positive.",
        words::plural(resampling.resamples, "refit"),
        words::plural(resampling.block, period.noun)
    );
    let across = || Across::Maturity(changes.tenors.clone());
    let loadings = (0..factors).map(|k| {
        Pane::new(fit.name(k), across(), "Loading").reaching([0.0]).marks([
            Mark::band("95% band", Ink::Factor(k), bands.loadings[k].clone()).unlisted(),
            Mark::new(Shape::Dotted, fit.name(k), Ink::Factor(k), fit.loadings(k).to_vec()).unlisted(),
        ])
    });
    let magnified = (0..factors.min(MAGNIFIED)).map(|k| {
        let offsets = bands.loadings[k]
            .iter()
            .zip(fit.loadings(k))
            .map(|(band, at)| Interval { low: band.low - at, high: band.high - at });
        Pane::new(if factors > MAGNIFIED { fit.name(k) } else { String::new() }, across(), "Band − loading")
            .marks([Mark::band("95% band", Ink::Factor(k), offsets).unlisted()])
    });
    let stats = (0..factors).map(|k| {
        let (low, high) = (words::fixed(100.0 * bands.shares[k].low, 1), words::percent(bands.shares[k].high, 1));
        let detail = format!("{low}–{high}, median cosine {}", words::fixed(bands.median_cosines[k], 3));
        Stat::new(fit.name(k), words::percent(shares[k], 2), detail).ink(Ink::Factor(k))
    });
    let by_factor = Table::new("Shares of variance")
        .text("Factor", (0..factors).map(|k| fit.name(k)))
        .numbers("Share, %", 2, (0..factors).map(|k| 100.0 * shares[k]))
        .numbers("Low, %", 2, bands.shares.iter().map(|share| 100.0 * share.low))
        .numbers("High, %", 2, bands.shares.iter().map(|share| 100.0 * share.high))
        .numbers("Median cosine", 3, bands.median_cosines.clone());
    let by_tenor = (0..factors).fold(Table::new("Loadings").text("Tenor", &changes.tenors), |table, k| {
        table
            .numbers(fit.name(k), 4, fit.loadings(k).to_vec())
            .numbers(format!("{} low", fit.name(k)), 4, bands.loadings[k].iter().map(|band| band.low))
            .numbers(format!("{} high", fit.name(k)), 4, bands.loadings[k].iter().map(|band| band.high))
    });
    Ok(Figure::new(title, caption, phrases::basis(&changes))
        .stats(stats)
        .warn(analysis.resampling_warning()?)
        .chart(Chart::default().row_on_one_scale(200.0, loadings).row_on_one_scale(92.0, magnified))
        .fold(by_tenor)
        .fold(by_factor))
}
