use crate::curve::{Date, Frequency, Panel};
use crate::figures::chart::{Chart, Heat, Pane};
use crate::figures::{Figure, Spec, Table, phrases};
use crate::report::Analysis;
use crate::{Result, words};

pub const SPEC: Spec = Spec::new("coverage", "Yields over time and maturity", |a| Box::pin(async { build(a) }));

/// About one for every two pixels.
const MOST_STRIPS: usize = 400;

fn build(analysis: &Analysis) -> Result<Figure> {
    let panel = &analysis.study.data.panel;
    let (dates, tenors) = (panel.dates(), panel.tenors());
    // For each tenor: how many values it has, and the rows of its first and last.
    let mut found = vec![(0, usize::MAX, 0); tenors.len()];
    for row in 0..dates.len() {
        for (entry, _) in found.iter_mut().zip(panel.row(row)).filter(|(_, value)| !value.is_nan()) {
            *entry = (entry.0 + 1, entry.1.min(row), row);
        }
    }
    let complete = found.iter().filter(|entry| entry.0 == dates.len()).count();
    let title = match complete == tenors.len() {
        true => "Every tenor has a yield on every date".into(),
        false => {
            let share = found.iter().map(|entry| entry.0).sum::<usize>() as f64 / (dates.len() * tenors.len()) as f64;
            format!(
                "{} of {} have gaps, and {} of the table is filled",
                tenors.len() - complete,
                words::plural(tenors.len(), "tenor"),
                words::percent((share * 1e3).floor() / 1e3, 1)
            )
        }
    };
    let caption = "Everything that was read, before any choice of dates or tenors. Colour is the yield, and blank is a gap. Where a chosen \
        tenor has a gap, its changes are estimated from its neighbours, unless you choose to skip or interpolate them.";
    let table = Table::new("Coverage")
        .text("Tenor", tenors)
        .counts("Values", found.iter().map(|entry| entry.0))
        .dates("First", found.iter().map(|entry| dates[entry.1.min(entry.2)]))
        .dates("Last", found.iter().map(|entry| dates[entry.2]));
    let basis =
        format!("{}, {}.", words::plural(dates.len(), "date"), phrases::span(dates[0], dates[dates.len() - 1], tenors));
    Ok(Figure::new(title, caption, basis).chart(Chart::default().row(300.0, [Pane::heat("", heat(panel))])).fold(table))
}

/// Mean yields over equal strips of time. A strip is a gap for a tenor that lacks half its dates.
fn heat(panel: &Panel) -> Heat {
    let (dates, day) = (panel.dates(), |date: Date| Frequency::Daily.period(date));
    let span = (day(dates[dates.len() - 1]) - day(dates[0]) + 1) as usize;
    // Long enough that weekends and holidays leave no strip empty.
    let days_each = span.div_ceil(MOST_STRIPS).max((1.15 * crate::curve::median_spacing(dates)) as usize + 4);
    let strips = span.div_ceil(days_each);
    let mut cells = vec![vec![(0.0, 0, 0); strips]; panel.tenors().len()];
    for (row, &date) in dates.iter().enumerate() {
        let strip = (day(date) - day(dates[0])) as usize / days_each;
        for (tenor, &value) in cells.iter_mut().zip(panel.row(row)) {
            let (sum, present, missing) = &mut tenor[strip];
            if value.is_nan() { *missing += 1 } else { (*sum, *present) = (*sum + value, *present + 1) }
        }
    }
    let mean = |&(sum, present, missing): &(f64, u32, u32)| {
        if present > missing { (1e3 * sum / f64::from(present)).round() / 1e3 } else { f64::NAN }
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
