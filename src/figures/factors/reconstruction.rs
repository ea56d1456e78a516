//! One tenor's changes, and what the factors make of them.

use crate::curve::BP;
use crate::figures::chart::{Across, Chart, Ink, Mark, Pane, Shape};
use crate::figures::{Figure, Spec, Table, phrases};
use crate::math::{Matrix, running_totals};
use crate::report::{Analysis, Report};
use crate::settings::Outcome;
use crate::settings::keys::{FACTORS, REBUILD};
use crate::words;

pub const SPEC: Spec =
    Spec::new("reconstruction", "Changes rebuilt from the factors", |a| Box::pin(async { build(a) }))
        .moved_by(&[FACTORS.key])
        .own_controls(&[REBUILD.key])
        .printed_by(Report::Pca, 1);

fn build(analysis: &Analysis) -> Outcome<Figure> {
    let changes = analysis.changes()?;
    let factors = analysis.fit()?.factors().len();
    let parts = analysis.decomposition()?;
    let column = analysis.picked_tenor(REBUILD)?.value;
    let tenor = changes.tenors[column];
    let first = changes.count() - parts.rebuilt.nrows();
    let dates = &changes.dates[first..];
    let recent = |values: &Matrix| -> Vec<f64> {
        values.column(column).iter().skip(values.nrows() - dates.len()).map(|change| change * BP).collect()
    };
    let actual = recent(&changes.values);
    let rebuilt = recent(&parts.rebuilt);
    let title = format!(
        "Rebuilt from {}, the {tenor} yield's changes miss by {} of their usual size",
        phrases::spelled(factors, "factor"),
        words::percent(parts.rmse_ratios[column], 0)
    );
    let caption = format!(
        "Each dot is one of the last {}: what the factors alone make of it, against what happened. A perfect rebuild \
         would lie on the line. The bars are each tenor's root mean square error over its standard deviation: 0 is a \
         perfect rebuild and 1 is none. What is missed here is what a factor hedge leaves.",
        words::plural(dates.len(), "change")
    );
    let reach = actual.iter().fold(0.0, |most: f64, change| most.max(change.abs()));
    let against = Pane::new(format!("{tenor} yield"), Across::Numbers("Actual change, bp"), "Rebuilt change, bp")
        .marks([
            Mark::new(Shape::Dotted, "A perfect rebuild", Ink::Muted, [-reach, reach]).at([-reach, reach]),
            Mark::new(Shape::Points, "Changes", Ink::Accent, rebuilt.clone()).at(actual.clone()).unlisted(),
        ]);
    let series = Pane::new("The same changes, added up", Across::Dates, "bp").marks([
        Mark::new(Shape::Line, "Actual", Ink::Muted, running_totals(&actual)).on(dates.to_vec()),
        Mark::new(Shape::Thin, "Rebuilt", Ink::Accent, running_totals(&rebuilt)).on(dates.to_vec()),
    ]);
    let inks = (0..changes.tenors.len()).map(|other| if other == column { Ink::Accent } else { Ink::Muted });
    let bars = Mark::new(Shape::Bars, "RMSE ratio", Ink::Muted, parts.rmse_ratios.clone()).inks(inks).unlisted();
    let errors =
        Pane::new("Error at each tenor", Across::labels(&changes.tenors), "Error over usual size").marks([bars]);
    let by_tenor = Table::new("Error at each tenor").text("Tenor", &changes.tenors);
    let ratios = by_tenor.numbers("RMSE ratio", 3, parts.rmse_ratios.clone());
    let history = Table::new(format!("{tenor} changes"))
        .dates("Date", dates.to_vec())
        .numbers("Actual, bp", 1, actual)
        .numbers("Rebuilt, bp", 1, rebuilt);
    Ok(Figure::new(title, caption, phrases::basis(&changes))
        .chart(Chart::default().row(210.0, [against, errors]).row(110.0, [series]).marking_estimates(&changes))
        .fold(ratios)
        .fold(history))
}
