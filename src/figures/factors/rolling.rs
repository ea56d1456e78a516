//! The fit, repeated on a window that moves through time.

use crate::figures::chart::{Across, Chart, Ink, Mark, Pane, Shape};
use crate::figures::{Figure, Spec, Stat, Table, phrases};
use crate::math::largest;
use crate::pca::History;
use crate::report::{Analysis, Report};
use crate::settings::Outcome;
use crate::settings::keys::{SCRUB, STEP, WINDOW};
use crate::words;

pub const SPEC: Spec = Spec::new("rolling", "The factors through time", |a| Box::pin(build(a)))
    .moved_by(&[WINDOW.key, STEP.key])
    .own_controls(&[SCRUB.key])
    .printed_by(Report::Risk, 0);

async fn build(analysis: &Analysis<'_>) -> Outcome<Figure> {
    let changes = analysis.changes()?;
    let fit = analysis.fit()?;
    let factors = fit.factors();
    let windows = analysis.windows()?;
    let fits = analysis.window_fits(History::Window).await?;
    let ends: Vec<usize> = windows.ends(changes.count()).collect();
    let dates: Vec<_> = ends.iter().map(|end| changes.dates[end - 1]).collect();
    let shares: Vec<Vec<f64>> =
        (0..factors.len()).map(|k| (0..fits.count()).map(|window| 100.0 * fits.share(window, k)).collect()).collect();
    let chosen = (analysis.value(SCRUB) / 100.0 * (fits.count() - 1) as f64).round() as usize;
    let lowest = largest(shares[0].iter().map(|share| -share));
    let highest = largest(shares[0].clone());
    let title = format!(
        "The first factor's share was lowest at {}%, in {}, and highest at {}%, in {}",
        words::fixed(shares[0][lowest], 0),
        words::month(dates[lowest]),
        words::fixed(shares[0][highest], 0),
        words::month(dates[highest])
    );
    let caption = format!(
        "The PCA refitted on the {} before each date, with each factor signed to agree with the whole sample's. \
         Move the slider to see any window's loadings over the whole sample's. Shapes shift most when policy pins the \
         short end, and a hedge fitted then can mislead afterwards.",
        words::plural(windows.length, "change")
    );
    let over_time = factors.iter().zip(&shares).map(|(factor, shares)| {
        Pane::new(format!("{}: share", factor.name), Across::Dates, "% of variance").marks([
            Mark::new(Shape::Line, &factor.name, Ink::Factor(factor.index), shares.clone())
                .on(dates.clone())
                .unlisted(),
            Mark::new(Shape::Points, "Window shown", Ink::Strong, [shares[chosen]]).on([dates[chosen]]),
        ])
    });
    let loadings = factors.iter().map(|factor| {
        // Reaching every window's extremes keeps the axis still while scrubbing.
        let all = (0..fits.count()).flat_map(|window| fits.loadings(window, factor.index));
        let extreme = all.fold(0.0, |most: f64, loading| most.max(loading.abs()));
        let pane = Pane::new(&factor.name, Across::Maturity(changes.tenors.clone()), "Loading");
        pane.reaching([-extreme, extreme]).marks([
            Mark::new(Shape::Dotted, "Whole sample", Ink::Muted, factor.loadings.clone()),
            Mark::new(
                Shape::Marked,
                &factor.name,
                Ink::Factor(factor.index),
                fits.loadings(chosen, factor.index).to_vec(),
            )
            .unlisted(),
        ])
    });
    let span = words::span(changes.dates[ends[chosen] - windows.length], dates[chosen]);
    let mut window = Table::new(format!("Loadings, {span}")).text("Tenor", &changes.tenors);
    let mut history = Table::new("Share of variance, %").dates("Window ends", dates.clone());
    for (factor, shares) in factors.iter().zip(&shares) {
        window = window.numbers(&factor.name, 4, fits.loadings(chosen, factor.index).to_vec());
        history = history.numbers(&factor.name, 2, shares.clone());
    }
    let shown =
        Stat::new("Window shown", span, format!("{} of {}", words::count(chosen + 1), words::count(fits.count())));
    Ok(Figure::new(title, caption, phrases::basis(&changes))
        .stats([shown])
        .chart(Chart::default().row(130.0, over_time).row_on_one_scale(140.0, loadings).marking_estimates(&changes))
        .fold(window)
        .fold(history))
}
