//! Wording that several figures share, so that no sentence is true only of one dataset.

use crate::curve::{Changes, Date, Estimates, Tenor};
use crate::report::{Analysis, estimated};
use crate::{Result, words};

/// What one row of changes spans.
pub struct Period {
    /// "daily"
    pub adjective: String,
    /// "day"
    pub noun: &'static str,
}

impl Period {
    pub fn of(changes: &Changes) -> Self {
        let (adjective, noun) = match changes.spacing {
            ..=4.0 => ("daily", "day"),
            6.0..=8.0 => ("weekly", "week"),
            27.0..=32.0 => ("monthly", "month"),
            88.0..=94.0 => ("quarterly", "quarter"),
            180.0..=185.0 => ("half-yearly", "half-year"),
            360.0..=370.0 => ("yearly", "year"),
            days => return Self { adjective: format!("{days:.0}-day"), noun: "period" },
        };
        Self { adjective: adjective.into(), noun }
    }
}

pub fn span(first: Date, last: Date, tenors: &[Tenor]) -> String {
    let at = match tenors {
        [shortest, .., longest] if tenors.len() > 10 => format!("{} tenors from {shortest} to {longest}", tenors.len()),
        _ => words::list(tenors),
    };
    format!("{} to {}, at {at}", words::day(first), words::day(last))
}

pub fn basis(changes: &Changes) -> String {
    let span = span(changes.start, changes.dates[changes.count() - 1], &changes.tenors);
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
pub fn unmeasured(analysis: &Analysis) -> Result<String> {
    Ok(match analysis.unmeasured()?.gross() {
        0.0 => String::new(),
        gross => format!("; {} thousand per bp past the end of the curve could not be measured", words::amount(gross)),
    })
}

/// Names the curve that a result is built on, and says so when the data run later.
pub fn latest_curve(analysis: &Analysis, date: Date) -> Result<String> {
    let dates = analysis.study.data.panel.dates();
    Ok(match dates[dates.len() - 1] {
        end if end > date => {
            format!("On the curve of {}, although the data run to {}.", words::day(date), words::day(end))
        }
        _ => format!("On the curve of {}.", words::day(date)),
    })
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
