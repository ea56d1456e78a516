//! Wording that several figures share, so that no sentence is true only of one dataset.

use crate::curve::{Changes, Date, Estimates, Frequency, Tenor};
use crate::math::Interval;
use crate::report::{Analysis, estimated};
use crate::risk::{Exposure, THOUSAND};
use crate::settings::Outcome;
use crate::words;

/// A day in seven.
const ROUGHLY: f64 = 0.15;
/// More tenors than this are counted, and not listed.
const MOST_TENORS_NAMED: usize = 10;

/// What one row of changes spans.
pub struct Period {
    /// "daily"
    pub adjective: String,
    /// "day"
    pub noun: &'static str,
}

impl Period {
    pub fn of(changes: &Changes) -> Self {
        let frequency = changes.frequency();
        // Rows a fortnight apart count as monthly for the defaults, but should not be called so.
        if frequency != Frequency::Daily && (changes.spacing / frequency.days() - 1.0).abs() > ROUGHLY {
            return Self { adjective: format!("{:.0}-day", changes.spacing), noun: "period" };
        }
        Self { adjective: frequency.adjective().into(), noun: frequency.noun() }
    }
}

pub fn span(first: Date, last: Date, tenors: &[Tenor]) -> String {
    let at = match tenors {
        [shortest, .., longest] if tenors.len() > MOST_TENORS_NAMED => {
            format!("{} tenors from {shortest} to {longest}", tenors.len())
        }
        _ => words::list(tenors),
    };
    format!("{}, at {at}", words::span(first, last))
}

pub fn basis(changes: &Changes) -> String {
    let span = span(changes.start, changes.last_date(), &changes.tenors);
    let sample = format!("{} {} changes, {span}.", words::count(changes.count()), Period::of(changes).adjective);
    with_estimates(sample, &changes.estimates, &changes.tenors, changes.count())
}

pub fn with_estimates(sample: String, estimates: &Estimates, tenors: &[Tenor], changes: usize) -> String {
    match estimated(estimates, tenors, changes) {
        Some(sentence) => format!("{sample} {sentence}"),
        None => sample,
    }
}

/// What a headline adds when part of the ladder lies past the end of the curve.
pub fn unmeasured(analysis: &Analysis) -> Outcome<String> {
    Ok(match analysis.unmeasured()?.gross() {
        0.0 => String::new(),
        gross => {
            format!("; {} per bp past the end of the curve could not be measured", analysis.money().thousands(gross))
        }
    })
}

/// Names the curve that a result is built on, and says so when the data run later.
pub fn latest_curve(analysis: &Analysis, date: Date) -> String {
    match analysis.study.panel().last_date() {
        end if end > date => {
            format!("On the curve of {}, although the data run to {}.", words::day(date), words::day(end))
        }
        _ => format!("On the curve of {}.", words::day(date)),
    }
}

/// Names the curve that positions are valued on.
pub fn valued_on(analysis: &Analysis) -> Outcome<String> {
    Ok(match (analysis.valued()?, analysis.base()?) {
        (Some(valued), Some(base)) => format!("On {}, of {}.", base.source.title(), words::day(valued.market.date)),
        (Some(valued), None) => latest_curve(analysis, valued.market.date),
        (None, _) => latest_curve(analysis, analysis.latest()?.date),
    })
}

/// The basis of a figure that rests on that curve as well as on the changes.
pub fn basis_with_latest(analysis: &Analysis) -> Outcome<String> {
    Ok(format!("{} {}", valued_on(analysis)?, basis(&analysis.changes()?.value)))
}

/// "portfolio" or "ladder".
pub fn subject(exposure: &Exposure) -> &'static str {
    if exposure.valuation.is_some() { "portfolio" } else { "ladder" }
}

/// A sentence on how P&L is worked out.
pub fn order(exposure: &Exposure) -> &'static str {
    match exposure.valuation {
        Some(_) => "The portfolio is revalued in full.",
        None => "P&L on a typed ladder is to first order: open a portfolio to revalue in full.",
    }
}

/// In single units, for a chart.
pub fn in_units<'a>(thousands: impl IntoIterator<Item = &'a f64>) -> Vec<f64> {
    thousands.into_iter().map(|amount| THOUSAND * amount).collect()
}

/// "three", but "12".
pub fn number(count: usize) -> String {
    const NUMBERS: [&str; 11] = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    NUMBERS.get(count).map_or(words::count(count), |&number| number.into())
}

/// "three factors".
pub fn spelled(count: usize, noun: &str) -> String {
    words::plural(count, noun).replacen(&words::count(count), &number(count), 1)
}

/// A factor's name inside a sentence: "level", but "PC4".
pub fn lower(name: &str) -> String {
    if name.starts_with("PC") { name.into() } else { name.to_lowercase() }
}

/// "81.3–83.3%", from fractions.
pub fn percent_range(interval: Interval) -> String {
    format!("{}–{}", words::fixed(100.0 * interval.low, 1), words::percent(interval.high, 1))
}
