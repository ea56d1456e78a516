//! The parts of the rich-and-cheap figure that are about butterflies.

use crate::curve::{Date, Tenor};
use crate::figures::chart::{Across, Ink, Mark, Pane, Shape};
use crate::figures::{Stat, Table};
use crate::math::{Interval, deviation, mean, running_totals};
use crate::report::ButterflyReport;
use crate::risk::{Butterfly, ENTRY_Z, Fading};
use crate::words;

/// A mean gain within this many standard errors of zero could well be luck.
const CONVINCING: f64 = 2.0;
/// In basis points a year: less is lost in the noise of any real book.
const WORTH_HAVING: f64 = 2.0;
const FEWEST_TRADES: usize = 5;

/// "2Y/5Y/10Y".
pub fn name(tenors: [Tenor; 3]) -> String {
    words::commas(tenors).replace(',', "/")
}

pub fn ranking(title: &str, flies: &[ButterflyReport]) -> Table {
    Table::new(title)
        .text("Butterfly", flies.iter().map(|fly| name(fly.tenors)))
        .numbers("Z-score", 2, flies.iter().map(|fly| fly.z))
        .numbers("Belly cheap by, bp", 1, flies.iter().map(|fly| fly.bp))
        .numbers("Half-life, days", 0, flies.iter().map(|fly| fly.half_life_days.unwrap_or(f64::NAN)))
        .numbers("Three months' carry and roll, bp", 1, flies.iter().map(|fly| fly.carry_bp))
}

pub fn spread(fly: &Butterfly, dates: &[Date], tenors: [Tenor; 3]) -> Pane {
    let reach = ENTRY_Z * deviation(&fly.spread);
    let band =
        Mark::band(format!("Within {ENTRY_Z} deviations"), Ink::Muted, [Interval { low: -reach, high: reach }; 2]);
    Pane::new(format!("{}, at today's weights", name(tenors)), Across::Dates, "bp from its mean").marks([
        band.on([dates[0], dates[dates.len() - 1]]),
        Mark::new(Shape::Thin, "Spread", Ink::Strong, fly.spread.clone()).on(dates.to_vec()).unlisted(),
    ])
}

pub fn earnings(fading: &Fading, cost: f64) -> Option<Pane> {
    let line = |name: &str, ink: Ink, gains: &[f64]| {
        Mark::new(Shape::Thin, name, ink, running_totals(gains)).on(fading.dates.clone())
    };
    let lines =
        [line("Before costs", Ink::Muted, &fading.gains), line("After costs", Ink::Accent, &fading.after(cost))];
    (!fading.trades.is_empty())
        .then(|| Pane::new("Fading it, walked forward", Across::Dates, "Earnings, bp").marks(lines))
}

pub fn verdict(fading: &Fading, cost: f64) -> Vec<Stat> {
    let gains: Vec<f64> = fading.trades.iter().map(|trade| trade.gain - cost).collect();
    if gains.len() < FEWEST_TRADES {
        let detail = format!("the history gave {}", words::plural(gains.len(), "trade"));
        return vec![Stat::new("Fading it", "Too few trades to tell".into(), detail)];
    }
    let years = fading.dates[fading.dates.len() - 1].duration_since(fading.dates[0]).as_hours() as f64 / 24.0 / 365.25;
    let yearly = gains.iter().sum::<f64>() / years;
    let is_clear = mean(&gains).abs() > CONVINCING * deviation(&gains) / (gains.len() as f64).sqrt();
    let (verdict, why) = match (is_clear, yearly) {
        (false, _) => ("Next to nothing", "it cannot be told from luck"),
        (true, ..0.0) => ("It lost money", "by more than luck would explain"),
        (true, ..WORTH_HAVING) => ("Next to nothing", "steady, but too small to matter"),
        (true, _) => ("It made money", "by more than luck would explain"),
    };
    let won = gains.iter().filter(|&&gain| gain > 0.0).count();
    let record = format!("after costs; {won} of {} won", words::plural(gains.len(), "trade"));
    vec![
        Stat::new("Fading it earned", format!("{} bp a year", words::fixed(yearly, 1)), record),
        Stat::new("In plain words", verdict.into(), why),
    ]
}

pub fn trades(fading: &Fading, cost: f64) -> Table {
    let closed = |closed: Option<usize>| closed.map_or("still open".into(), |row| fading.dates[row].to_string());
    Table::new("Each trade")
        .dates("Opened", fading.trades.iter().map(|trade| fading.dates[trade.opened]))
        .text("Closed", fading.trades.iter().map(|trade| closed(trade.closed)))
        .numbers("Gain after costs, bp", 1, fading.trades.iter().map(|trade| trade.gain - cost))
}
