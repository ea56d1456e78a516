//! The largest moves, where mistakes show.

use crate::curve::BP;
use crate::figures::chart::{Across, Chart, Ink, Mark, Pane, Shape};
use crate::figures::{Figure, Spec, Table, phrases};
use crate::math::{largest, median};
use crate::report::Analysis;
use crate::settings::Outcome;
use crate::settings::keys::{FROM, TENORS, TO};
use crate::words;

pub const SPEC: Spec = Spec::new("largest-moves", "The largest moves", |a| Box::pin(async { build(a) }))
    .moved_by(&[FROM.key, TO.key, TENORS.key]);

const LISTED: usize = 8;

fn build(analysis: &Analysis) -> Outcome<Figure> {
    let changes = analysis.changes()?;
    let widest: Vec<usize> =
        changes.values.row_iter().map(|row| largest(row.iter().map(|change| change.abs()))).collect();
    let moved = |row: usize| BP * changes.values[(row, widest[row])];
    let mut rows: Vec<usize> = (0..changes.count()).collect();
    rows.sort_by(|&a, &b| moved(b).abs().total_cmp(&moved(a).abs()));
    rows.truncate(LISTED);
    let rest_of_curve = |row: usize| {
        let others = (0..changes.tenors.len()).filter(|&tenor| tenor != widest[row]);
        BP * median(&mut others.map(|tenor| changes.values[(row, tenor)]).collect::<Vec<_>>())
    };
    let is_estimated = changes.estimates.rows.binary_search(&rows[0]).is_ok();
    let title = format!(
        "The largest move was {} bp, at {} on {}{}",
        words::fixed(moved(rows[0]), 0),
        changes.tenors[widest[rows[0]]],
        words::day(changes.dates[rows[0]]),
        if is_estimated { ", in a change that is partly estimated" } else { "" }
    );
    let caption = "The size of the largest change at any chosen tenor, date by date. A real shock moves the rest of \
        the curve too. A typo moves one tenor and is undone by the next change; a splice of two series moves it once \
        and stays.";
    let pane = Pane::new("", Across::Dates, "Largest move, bp").reaching([0.0]).marks([
        Mark::new(Shape::Thin, "Largest move", Ink::Muted, (0..changes.count()).map(|row| moved(row).abs()))
            .on(changes.dates.clone())
            .unlisted(),
        Mark::new(Shape::Points, "Listed below", Ink::Accent, rows.iter().map(|&row| moved(row).abs()))
            .on(rows.iter().map(|&row| changes.dates[row])),
    ]);
    let table = Table::new("The largest moves, bp")
        .dates("Date", rows.iter().map(|&row| changes.dates[row]))
        .text("Tenor", rows.iter().map(|&row| changes.tenors[widest[row]]))
        .numbers("Move", 1, rows.iter().map(|&row| moved(row)))
        .numbers("Median of the other tenors", 1, rows.iter().map(|&row| rest_of_curve(row)))
        .numbers(
            "Its next move",
            1,
            rows.iter().map(|&row| changes.values.get((row + 1, widest[row])).map_or(f64::NAN, |next| BP * next)),
        );
    Ok(Figure::new(title, caption, phrases::basis(&changes))
        .chart(Chart::default().row(170.0, [pane]).marking_estimates(&changes))
        .show(table))
}
