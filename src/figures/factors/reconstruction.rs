use crate::curve::BP;
use crate::figures::chart::{Across, Chart, Ink, Mark, Pane, Shape};
use crate::figures::{Figure, Spec, Table, phrases};
use crate::math::Matrix;
use crate::report::Analysis;
use crate::{Result, words};

pub const SPEC: Spec =
    Spec::new("reconstruction", "Changes rebuilt from the factors", |a| Box::pin(async { build(a) }))
        .moved_by(&["factors"])
        .own_controls(&["rebuild"]);

fn build(analysis: &Analysis) -> Result<Figure> {
    let ((changes, _, factors), parts, column) =
        (analysis.fitted()?, analysis.decomposition()?, analysis.rebuilt_tenor()?);
    let (tenor, first) = (changes.tenors[column], changes.count() - parts.rebuilt.nrows());
    let dates = &changes.dates[first..];
    let recent = |values: &Matrix| -> Vec<f64> {
        values.column(column).iter().skip(values.nrows() - dates.len()).map(|change| change * BP).collect()
    };
    let (actual, rebuilt) = (recent(&changes.values), recent(&parts.rebuilt));
    let title = format!(
        "Rebuilt from {}, the {tenor} yield's changes miss by {} of their usual size",
        phrases::spelled(factors, "factor"),
        words::percent(parts.rmse_ratios[column], 0)
    );
    let caption = format!(
        "Above, the last {} and what the factors alone make of them. Below, each tenor's root mean square error over its \
         standard deviation: 0 is a perfect rebuild and 1 is none. What is missed here is what a factor hedge leaves.",
        words::plural(dates.len(), "change")
    );
    let series = Pane::new(format!("{tenor} yield"), Across::Dates, "Change, bp").marks([
        Mark::new(Shape::Points, "Actual", Ink::Muted, actual.clone()).on(dates.to_vec()),
        Mark::new(Shape::Thin, "Rebuilt", Ink::Accent, rebuilt.clone()).on(dates.to_vec()),
    ]);
    let inks = (0..changes.tenors.len()).map(|other| if other == column { Ink::Accent } else { Ink::Muted });
    let errors = Pane::new("Error at each tenor", Across::labels(&changes.tenors), "RMSE ratio").marks([Mark::new(
        Shape::Bars,
        "RMSE ratio",
        Ink::Muted,
        parts.rmse_ratios.clone(),
    )
    .inks(inks)
    .unlisted()]);
    let ratios = Table::new("Error at each tenor").text("Tenor", &changes.tenors).numbers(
        "RMSE ratio",
        3,
        parts.rmse_ratios.clone(),
    );
    let history = Table::new(format!("{tenor} changes"))
        .dates("Date", dates.to_vec())
        .numbers("Actual, bp", 1, actual)
        .numbers("Rebuilt, bp", 1, rebuilt);
    Ok(Figure::new(title, caption, phrases::basis(&changes))
        .chart(Chart::default().row(180.0, [series]).row(100.0, [errors]).marking_estimates(&changes))
        .fold(ratios)
        .fold(history))
}
