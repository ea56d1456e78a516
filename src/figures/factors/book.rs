//! The results printed in section 14.4 of Jansen's *Machine Learning for Trading*, beside this page's.

use crate::curve::{Date, Frequency, Gaps};
use crate::figures::{Action, Figure, Spec, Table, phrases};
use crate::pca::Scaling;
use crate::report::Analysis;
use crate::settings::keys::{BLOCK, FACTORS, FREQ, FROM, GAPS, MATRIX, RESAMPLES, SEED, SUSPECTS, TENORS, TO};
use crate::settings::{Change, Key, Outcome};
use crate::words::{self, NO_VALUE};

pub const SPEC: Spec =
    Spec::new("book", "Compare with the book", |a| Box::pin(build(a))).panel().moved_by(&[RESAMPLES.key, BLOCK.key]);

const BOOK_TENORS: &str = "1Y,2Y,3Y,5Y,7Y,10Y,20Y,30Y";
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

async fn build(analysis: &Analysis<'_>) -> Outcome<Figure> {
    let changes = analysis.changes()?;
    let fit = analysis.fit()?;
    let bands = analysis.bands().await?;
    let shares = fit.shares();
    let mut ours = vec![words::count(changes.count())];
    ours.extend((0..3).map(|k| shares.get(k).map_or(NO_VALUE.into(), |&share| words::percent(share, 2))));
    ours.push(words::percent(shares.iter().take(3).sum(), 2));
    ours.extend((0..3).map(|k| bands.get(k).map_or(NO_VALUE.into(), |band| phrases::percent_range(band.share))));
    let cosines: Vec<String> = bands.iter().take(3).map(|band| words::fixed(band.median_cosine, 3)).collect();
    ours.push(cosines.join(", "));

    let how = "Choose the book's fred_macro.parquet, or FRED's DGS series as CSV, and apply the book's settings to \
        match every digit.";
    let (title, caption) = if ours.iter().zip(PRINTED).all(|(ours, (_, printed))| ours == printed) {
        let why = "These are the book's data and settings, and the resamples follow the same random stream as its \
            notebook.";
        ("Every printed digit matches the book", why.into())
    } else if analysis.study.is_of_the_bundled_treasuries() && follows_the_book(analysis)? {
        let why = "The book uses FRED's series to December 2024, with estimates for the 30Y yield from February 2002 \
            to February 2006. The Treasury published none in those years, so this page makes its own estimates, and it \
            ends in September 2024.";
        ("Compared with the book: the same method, on slightly different data", format!("{why} {how}"))
    } else {
        let why = "The book uses FRED's daily Treasury yields from January 2000 to December 2024. Other data or \
            settings give other numbers.";
        ("Compared with the book: other data or settings", format!("{why} {how}"))
    };
    let table = Table::new("The book and this page")
        .text("Result", PRINTED.map(|(result, _)| result))
        .text("The book", PRINTED.map(|(_, printed)| printed))
        .text("This page", ours);
    Ok(Figure::new(title.into(), caption, phrases::basis(&changes))
        .show(table)
        .button("Choose a file", Action::ChooseFile)
        .button("Apply the book's settings", Action::Set(book_settings())))
}

fn book_settings() -> Vec<Change> {
    let sample =
        [FROM.to(Date::constant(2000, 1, 1)), TO.to(Date::constant(2024, 12, 1)), TENORS.key.to_text(BOOK_TENORS)];
    let defaults = [GAPS.key, SUSPECTS.key, FREQ.key, MATRIX.key, FACTORS.key, RESAMPLES.key, BLOCK.key, SEED.key];
    sample.into_iter().chain(defaults.map(Key::cleared)).collect()
}

/// Whether every setting that moves the printed results is the book's. The book's last date is past the snapshot's.
fn follows_the_book(analysis: &Analysis) -> Outcome<bool> {
    let changes = analysis.changes()?;
    Ok(words::commas(&changes.tenors) == BOOK_TENORS
        && changes.start == Date::constant(2000, 1, 3)
        && changes.last_date() == analysis.study.panel().last_date()
        && changes.frequency() == Frequency::Daily
        && analysis.curves()?.gaps == Gaps::Estimate
        && analysis.fit()?.components.scaling == Scaling::Correlation
        && analysis.resampling()?.block == 21)
}
