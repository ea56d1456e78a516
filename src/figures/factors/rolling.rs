use crate::figures::chart::{Across, Chart, Ink, Mark, Pane, Shape};
use crate::figures::{Figure, Spec, Table, phrases};
use crate::pca::History;
use crate::report::Analysis;
use crate::{Result, words};

pub const SPEC: Spec = Spec::new("rolling", "The factors through time", |a| Box::pin(build(a)))
    .moved_by(&["window", "step"])
    .own_controls(&["scrub"]);

async fn build(analysis: &Analysis<'_>) -> Result<Figure> {
    let ((changes, fit, factors), windows) = (analysis.fitted()?, analysis.windows()?);
    let fits = analysis.window_fits(History::Window).await?;
    let ends: Vec<usize> = windows.ends(changes.count()).collect();
    let dates: Vec<_> = ends.iter().map(|end| changes.dates[end - 1]).collect();
    let shares: Vec<Vec<f64>> =
        (0..factors).map(|k| (0..fits.count()).map(|window| 100.0 * fits.share(window, k)).collect()).collect();
    let chosen = (analysis.value(|s| &s.scrub) / 100.0 * (fits.count() - 1) as f64).round() as usize;
    let (lowest, highest) =
        (crate::math::largest(shares[0].iter().map(|share| -share)), crate::math::largest(shares[0].clone()));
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
    let lines =
        (0..factors).map(|k| Mark::new(Shape::Line, fit.name(k), Ink::Factor(k), shares[k].clone()).on(dates.clone()));
    let cursor = Mark::new(Shape::Thin, "Window shown", Ink::Strong, [0.0, 100.0]).on([dates[chosen]; 2]).unlisted();
    let over_time = Pane::new("Share of variance", Across::Dates, "%").marks(lines).marks([cursor]);
    let loadings = (0..factors).map(|k| {
        // Reaching every window's extremes keeps the axis still while scrubbing.
        let extreme =
            (0..fits.count()).flat_map(|window| fits.loadings(window, k)).fold(0.0, |most: f64, x| most.max(x.abs()));
        Pane::new(fit.name(k), Across::Maturity(changes.tenors.clone()), "Loading").reaching([-extreme, extreme]).marks(
            [
                Mark::new(Shape::Dashed, "Whole sample", Ink::Muted, fit.loadings(k).to_vec()),
                Mark::new(Shape::Dotted, fit.name(k), Ink::Factor(k), fits.loadings(chosen, k).to_vec()),
            ],
        )
    });
    let span = format!("{} to {}", words::day(changes.dates[ends[chosen] - windows.length]), words::day(dates[chosen]));
    let mut window = Table::new(format!("Loadings, {span}")).text("Tenor", &changes.tenors);
    let mut history = Table::new("Share of variance, %").dates("Window ends", dates.clone());
    for (k, shares) in shares.iter().enumerate() {
        window = window.numbers(fit.name(k), 4, fits.loadings(chosen, k).to_vec());
        history = history.numbers(fit.name(k), 2, shares.clone());
    }
    let shown = crate::figures::Stat::new(
        "Window shown",
        span,
        format!("{} of {}", words::count(chosen + 1), words::count(fits.count())),
    );
    Ok(Figure::new(title, caption, phrases::basis(&changes))
        .stats([shown])
        .chart(Chart::default().row(150.0, [over_time]).row_on_one_scale(140.0, loadings).marking_estimates(&changes))
        .fold(window)
        .fold(history))
}
