//! Yields as a heat map.

use crate::curve::{Date, Frequency, Panel, Tenor, median_spacing};

/// About one for every two pixels.
const MOST_STRIPS: usize = 400;

/// Yields by date and tenor, with NaN for a gap.
pub struct Heat {
    pub dates: Vec<Date>,
    pub tenors: Vec<Tenor>,
    /// A row a tenor.
    pub yields: Vec<Vec<f64>>,
}

/// One tenor's yields in one strip of time.
#[derive(Clone, Default)]
struct Strip {
    sum: f64,
    present: u32,
    missing: u32,
}

impl Heat {
    /// Mean yields over equal strips of time. A strip is a gap for a tenor that lacks half its dates.
    pub fn of(panel: &Panel) -> Self {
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
        Self {
            dates: (0..strips).map(middle).collect(),
            tenors: panel.tenors().to_vec(),
            yields: cells.iter().map(|tenor| tenor.iter().map(mean).collect()).collect(),
        }
    }
}
