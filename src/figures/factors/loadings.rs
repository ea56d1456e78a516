//! Each factor's shape, and its bootstrap band.

use crate::curve::{Changes, Tenor};
use crate::figures::chart::{Across, Chart, Ink, Mark, Pane, Shape};
use crate::figures::phrases::{self, Period};
use crate::figures::{Figure, Spec, Stat, Table};
use crate::math::Interval;
use crate::pca::{Band, Factor, Refits, Resampling, Scaling, Starts};
use crate::report::{Analysis, Report};
use crate::settings::Outcome;
use crate::settings::keys::{BLOCK, RESAMPLES};
use crate::words;

pub const SPEC: Spec = Spec::new("loadings", "The factors and their bootstrap bands", |a| Box::pin(build(a)))
    .moved_by(&[RESAMPLES.key, BLOCK.key])
    .printed_by(Report::Pca, 1);

/// The bands of later factors are wide enough to see as they are.
const MAGNIFIED: usize = 3;
const REFITS_SHOWN: usize = 12;
const BLOCKS_SHOWN: usize = 20;

async fn build(analysis: &Analysis<'_>) -> Outcome<Figure> {
    let changes = analysis.changes()?;
    let fit = analysis.fit()?;
    let resampling = analysis.resampling()?;
    let bands = analysis.bands().await?;
    let draws = analysis.draws().await?;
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
        "A loading says how far a tenor goes when its factor moves. To see how sure each shape is, history is \
         reshuffled in blocks of {} and the PCA is refitted, {} over. The faint lines are some of those refits, and \
         the bands hold 95% of them all. More resamples make a band steadier, not narrower. Longer blocks keep calm \
         and stormy spells together, and tend to widen it. {scaling} A factor's sign is only a convention: here yields \
         up, a steeper curve and a higher belly count as positive.",
        words::plural(resampling.block, period.noun),
        words::plural(resampling.resamples, "time"),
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
        let title = match factor.index {
            _ if factors.len() > MAGNIFIED => format!("{}, magnified", factor.name),
            0 => "Refits, magnified".into(),
            _ => String::new(),
        };
        let band = Mark::band("95% band", Ink::Factor(factor.index), offsets).unlisted();
        Pane::new(title, across(), "Difference").marks([band, refits(&draws, factor, &changes.tenors)])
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
        .numbers("Median cosine with the refits; 1 is the same shape", 3, bands.iter().map(|band| band.median_cosine));
    Ok(Figure::new(title, caption, phrases::basis(&changes))
        .stats(factors.iter().zip(bands.iter()).map(|(factor, band)| share(factor, band)))
        .warn(analysis.resampling_warning()?)
        .chart(
            Chart::default()
                .row_on_one_scale(180.0, shapes)
                .row_on_one_scale(92.0, magnified)
                .row(64.0, [blocks(&changes, resampling.value)]),
        )
        .fold(by_tenor)
        .fold(by_factor))
}

fn share(factor: &Factor, band: &Band) -> Stat {
    let detail = format!("95% range: {}", phrases::percent_range(band.share));
    Stat::new(&factor.name, words::percent(factor.share, 2), detail).ink(Ink::Factor(factor.index))
}

/// The last few refits, so that the lines change with the number of resamples. Each is less the fit itself.
fn refits(draws: &Refits, factor: &Factor, tenors: &[Tenor]) -> Mark {
    let (mut x, mut y) = (Vec::new(), Vec::new());
    for draw in draws.count().saturating_sub(REFITS_SHOWN)..draws.count() {
        x.extend(tenors.iter().map(|&tenor| Across::place_of(tenor)).chain([f64::NAN]));
        let loadings = draws.loadings(draw, factor.index).iter().zip(&factor.loadings);
        y.extend(loadings.map(|(refit, fit)| refit - fit).chain([f64::NAN]));
    }
    Mark::new(Shape::Faint, "Refits", Ink::Factor(factor.index), y).at(x).unlisted()
}

/// Where in history the first resample's first blocks come from.
fn blocks(changes: &Changes, Resampling { block, seed, .. }: Resampling) -> Pane {
    let count = changes.count();
    let starts = Starts::new(seed, count).take(BLOCKS_SHOWN.min(count.div_ceil(block)));
    let (mut dates, mut picks) = (Vec::new(), Vec::new());
    for (pick, start) in (1..).map(f64::from).zip(starts.iter().map(|&start| start as usize)) {
        // A block that runs off the end goes on from the beginning. Each piece is long enough to see.
        let end = start + block.max(count / 300);
        for [first, last] in [[start, end.min(count - 1)], [0, (start + block).saturating_sub(count)]] {
            dates.extend([first, last, last].map(|row| changes.dates[row]));
            picks.extend(if last > first { [pick, pick, f64::NAN] } else { [f64::NAN; 3] });
        }
    }
    // A title that changed with the block's length would make plotly lay the whole chart out again in a drag.
    Pane::new("One resample's first blocks", Across::Dates, "Pick").marks([
        Mark::new(Shape::Faint, "History", Ink::Muted, [0.0; 2]).on([changes.dates[0], changes.last_date()]).unlisted(),
        Mark::new(Shape::Strokes, "Block", Ink::Accent, picks).on(dates).unlisted(),
    ])
}
