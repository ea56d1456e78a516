//! Every yield that was read, as a heat map.

use crate::curve::{Date, Frequency, Panel, median_spacing};
use crate::figures::chart::{Chart, Heat, Pane};
use crate::figures::{Figure, Spec, Table, phrases};
use crate::report::Analysis;
use crate::settings::Outcome;
use crate::words;

pub const SPEC: Spec = Spec::new("coverage", "Yields over time and maturity", |a| Box::pin(async { build(a) }));

/// About one for every two pixels.
const MOST_STRIPS: usize = 400;

/// How many yields a tenor has, and from when to when.
#[derive(Clone)]
struct Quoted {
    count: usize,
    first: Date,
    last: Date,
}

/// One tenor's yields in one strip of time.
#[derive(Clone, Default)]
struct Strip {
    sum: f64,
    present: u32,
    missing: u32,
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
    Ok(Figure::new(title, caption, basis).chart(Chart::default().row(300.0, [Pane::heat("", heat(panel))])).fold(table))
}

/// Mean yields over equal strips of time. A strip is a gap for a tenor that lacks half its dates.
fn heat(panel: &Panel) -> Heat {
    let dates = panel.dates();
    let day = |date: Date| Frequency::Daily.period(date);
    let span = (day(dates[dates.len() - 1]) - day(dates[0]) + 1) as usize;
    // Long enough that weekends and holidays leave no strip empty.
    let days_each = span.div_ceil(MOST_STRIPS).max((1.15 * median_spacing(dates)) as usize + 4);
    let strips = span.div_ceil(days_each);
    let mut cells = vec![vec![Strip::default(); strips]; panel.tenors().len()];
    for (&date, yields) in dates.iter().zip(panel.rows()) {
        let index = (day(date) - day(dates[0])) as usize / days_each;
        for (tenor, value) in cells.iter_mut().zip(yields) {
            let strip = &mut tenor[index];
            if value.is_nan() {
                strip.missing += 1;
            } else {
                strip.sum += value;
                strip.present += 1;
            }
        }
    }
    let mean = |strip: &Strip| match strip.present > strip.missing {
        true => (1e3 * strip.sum / f64::from(strip.present)).round() / 1e3,
        false => f64::NAN,
    };
    let middle = |strip: usize| {
        dates[0].saturating_add(jiff::SignedDuration::from_hours(24 * (strip * days_each + days_each / 2) as i64))
    };
    Heat {
        dates: (0..strips).map(middle).collect(),
        tenors: panel.tenors().to_vec(),
        yields: cells.iter().map(|tenor| tenor.iter().map(mean).collect()).collect(),
    }
}
