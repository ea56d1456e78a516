//! The results printed in section 14.4 of Jansen's *Machine Learning for Trading*, beside this page's.

use crate::curve::{Date, Frequency, Gaps};
use crate::figures::{Action, Figure, Spec, Table, phrases};
use crate::pca::Scaling;
use crate::report::Analysis;
use crate::words::{self, NO_VALUE};
use crate::{Result, report};

pub const SPEC: Spec =
    Spec::new("book", "Compare with the book", |a| Box::pin(build(a))).panel().moved_by(&["resamples", "block"]);

const SETTINGS: &str = "from=2000-01-01&to=2024-12-01&tenors=1Y,2Y,3Y,5Y,7Y,10Y,20Y,30Y&gaps=&suspects=&freq=&matrix=&factors=&resamples=&block=&seed=";
const PRINTED: [(&str, &str); 9] = [
    ("Changes", "6,226"),
    ("Level share", "82.32%"),
    ("Slope share", "12.32%"),
    ("Curvature share", "3.14%"),
    ("All three", "97.79%"),
    ("Level interval", "81.3–83.3%"),
    ("Slope interval", "11.5–13.1%"),
    ("Curvature interval", "2.8–3.5%"),
    ("Median cosines", "1.000, 1.000, 0.999"),
];

async fn build(analysis: &Analysis<'_>) -> Result<Figure> {
    let ((changes, fit, _), bands) = (analysis.fitted()?, analysis.bands().await?);
    let shares = fit.shares();
    let mut ours = vec![words::count(changes.count())];
    ours.extend((0..3).map(|k| shares.get(k).map_or(NO_VALUE.into(), |&share| words::percent(share, 2))));
    ours.push(words::percent(shares.iter().take(3).sum(), 2));
    let interval = |k: usize| {
        bands
            .shares
            .get(k)
            .map(|share| format!("{}–{}", words::fixed(100.0 * share.low, 1), words::percent(share.high, 1)))
    };
    ours.extend((0..3).map(|k| interval(k).unwrap_or(NO_VALUE.into())));
    ours.push(
        bands.median_cosines.iter().take(3).map(|&cosine| words::fixed(cosine, 3)).collect::<Vec<_>>().join(", "),
    );

    let agrees = ours.iter().zip(PRINTED).all(|(ours, printed)| ours == printed.1);
    let how = "Choose the book's fred_macro.parquet, or FRED's DGS series as CSV, and apply the book's settings to match every digit.";
    let (title, caption) = if agrees {
        (
            "Every printed digit matches the book",
            "These are the book's data and settings, and the resamples follow the same random stream as its notebook."
                .into(),
        )
    } else if analysis.study.fingerprint == report::TREASURY_SNAPSHOT && follows_the_book(analysis)? {
        let why = "The book uses FRED's series to December 2024, with estimates for the 30Y yield from February 2002 to February \
            2006. The Treasury published none in those years, so this page makes its own estimates, and it ends in September 2024.";
        ("Compared with the book: the same method, on slightly different data", format!("{why} {how}"))
    } else {
        let why = "The book uses FRED's daily Treasury yields from January 2000 to December 2024. Other data or settings give other numbers.";
        ("Compared with the book: other data or settings", format!("{why} {how}"))
    };
    let table = Table::new("The book and this page")
        .text("Result", PRINTED.map(|row| row.0))
        .text("The book", PRINTED.map(|row| row.1))
        .text("This page", ours);
    Ok(Figure::new(title.into(), caption, phrases::basis(&changes))
        .show(table)
        .action("Choose a file", Action::ChooseFile)
        .action("Apply the book's settings", Action::Set(SETTINGS.into())))
}

/// Whether every setting that moves the printed results is the book's. The book's last date is past the snapshot's.
fn follows_the_book(analysis: &Analysis) -> Result<bool> {
    let changes = analysis.changes()?;
    let dates = analysis.study.data.panel.dates();
    Ok(words::commas(&changes.tenors) == "1Y,2Y,3Y,5Y,7Y,10Y,20Y,30Y"
        && changes.start == Date::constant(2000, 1, 3)
        && changes.dates.last() == dates.last()
        && changes.frequency() == Frequency::Daily
        && analysis.curves()?.gaps == Gaps::Estimate
        && analysis.fit()?.scaling == Scaling::Correlation
        && analysis.resampling()?.block == 21)
}
