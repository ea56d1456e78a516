//! Every yield that was read, as a heat map.

use crate::curve::Date;
use crate::figures::chart::{Chart, Heat, Pane};
use crate::figures::{Figure, Spec, Table, phrases};
use crate::report::Analysis;
use crate::settings::Outcome;
use crate::words;

pub const SPEC: Spec = Spec::new("coverage", "Yields over time and maturity", |a| Box::pin(async { build(a) }));

/// How many yields a tenor has, and from when to when.
#[derive(Clone)]
struct Quoted {
    count: usize,
    first: Date,
    last: Date,
}

fn build(analysis: &Analysis) -> Outcome<Figure> {
    let panel = analysis.study.panel();
    let dates = panel.dates();
    let tenors = panel.tenors();
    let mut spans = vec![Quoted { count: 0, first: dates[0], last: dates[0] }; tenors.len()];
    for (&date, yields) in dates.iter().zip(panel.rows()) {
        for (span, _) in spans.iter_mut().zip(yields).filter(|(_, value)| !value.is_nan()) {
            *span =
                Quoted { count: span.count + 1, first: if span.count == 0 { date } else { span.first }, last: date };
        }
    }
    let title = match spans.iter().filter(|span| span.count < dates.len()).count() {
        0 => "Every tenor has a yield on every date".into(),
        patchy => {
            let share = spans.iter().map(|span| span.count).sum::<usize>() as f64 / (dates.len() * tenors.len()) as f64;
            // Rounded down, so that a table with gaps is never said to be 100.0% filled.
            let share = words::percent((share * 1e3).floor() / 1e3, 1);
            format!(
                "{patchy} of {} have gaps, and {share} of the table is filled",
                words::plural(tenors.len(), "tenor")
            )
        }
    };
    let caption = "Everything that was read, before any choice of dates or tenors. Colour is the yield, and blank is a \
        gap. Where a chosen tenor has a gap, its changes are estimated from its neighbours, unless you choose to skip \
        or interpolate them.";
    let table = Table::new("Coverage")
        .text("Tenor", tenors)
        .counts("Values", spans.iter().map(|span| span.count))
        .dates("First", spans.iter().map(|span| span.first))
        .dates("Last", spans.iter().map(|span| span.last));
    let basis =
        format!("{}, {}.", words::plural(dates.len(), "date"), phrases::span(dates[0], dates[dates.len() - 1], tenors));
    Ok(Figure::new(title, caption, basis)
        .chart(Chart::default().row(300.0, [Pane::heat("", Heat::of(panel))]))
        .fold(table))
}
