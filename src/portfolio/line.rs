//! A portfolio and its lines.

use crate::curve::{Currency, Date};
use crate::words;
use serde::{Deserialize, Serialize};
use std::fmt;

pub const MAX_LINES: usize = 100_000;
pub const LONGEST_YEARS: f64 = 150.0;
pub const DAYS_A_YEAR: f64 = 365.25;

/// What a line is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Instrument {
    /// Fixed coupons, counted back from maturity, and then the face. A bill has a coupon of zero.
    Bond,
    /// A bond's flows from the start, less the face on that day. A positive face receives fixed.
    Swap,
    /// The face at maturity. A liability is negative.
    Cash,
}

/// A time in the future.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum When {
    /// Counted from the day of the valuation.
    Years(f64),
    /// It is not moved for holidays.
    Date(Date),
}

/// One position.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    /// For messages and tables.
    pub name: String,
    /// What it is.
    pub kind: Instrument,
    /// At most 150 years away.
    pub maturity: When,
    /// In percent a year.
    pub coupon: f64,
    /// Negative if it is short, or paid.
    pub face: f64,
    /// Coupons a year: 1, 2, 4 or 12. `None` takes that of the curve's own bonds.
    pub frequency: Option<u8>,
    /// A bond's clean price for a face of 100. A constant spread over the curve then makes its value match.
    pub price: Option<f64>,
    /// When a swap starts. `None` is today.
    pub start: Option<When>,
    /// A line that is switched off is kept, but not valued.
    pub is_on: bool,
}

/// A line that cannot be valued, such as a floater.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Unvalued {
    /// Its name and its row.
    pub name: String,
    /// Such as "callable".
    pub why: String,
}

/// Positions, and how they were read.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Portfolio {
    /// A short title.
    pub name: String,
    /// At most 100,000.
    pub lines: Vec<Line>,
    /// The rows that are not among the lines.
    pub unvalued: Vec<Unvalued>,
    /// Whole sentences on how the table was read.
    pub notes: Vec<String>,
    /// Where the table names it.
    pub currency: Option<Currency>,
    /// The day that its prices are of, if it keeps to one.
    pub as_of: Option<Date>,
    /// The file that reads to just these lines, with no question asked.
    pub file: Option<String>,
}

impl Portfolio {
    /// Of these lines alone.
    pub fn new(name: impl Into<String>, lines: Vec<Line>) -> Self {
        Self { name: name.into(), lines, ..Self::default() }
    }
}

impl Line {
    /// With no name, price or start, and the usual frequency.
    pub fn new(kind: Instrument, maturity: When, coupon: f64, face: f64) -> Self {
        Self {
            name: String::new(),
            kind,
            maturity,
            coupon,
            face,
            frequency: None,
            price: None,
            start: None,
            is_on: true,
        }
    }

    /// Its name, or else what it is: "4.25% bond, 2034-05-15".
    pub(crate) fn title(&self) -> String {
        match self.kind {
            _ if !self.name.is_empty() => self.name.clone(),
            Instrument::Cash => format!("Cash, {}", self.maturity),
            kind => format!("{}% {kind}, {}", self.coupon, self.maturity),
        }
    }

    /// Why it could not be valued on any day.
    pub(super) fn fault(&self) -> Option<&'static str> {
        let is_time = |when: When| !matches!(when, When::Years(years) if !(0.0..=LONGEST_YEARS).contains(&years));
        match self {
            _ if !is_time(self.maturity) || !self.start.is_none_or(is_time) => Some("it must end within 150 years"),
            _ if !(0.0..=1e15).contains(&self.face.abs()) => Some("its amount must be a number of at most 1e15"),
            _ if !(-20.0..=200.0).contains(&self.coupon) => Some("its coupon must be from −20% to 200%"),
            Self { frequency: Some(frequency), .. } if ![1, 2, 4, 12].contains(frequency) => {
                Some("it must pay 1, 2, 4 or 12 coupons a year")
            }
            Self { price: Some(price), .. } if !(2.0..=1000.0).contains(price) => {
                Some("its price must be for a face of 100, from 2 to 1,000")
            }
            _ => None,
        }
    }
}

impl When {
    pub(crate) fn years_from(self, today: Date) -> f64 {
        match self {
            Self::Years(years) => years,
            Self::Date(date) => (date.duration_since(today).as_hours() / 24) as f64 / DAYS_A_YEAR,
        }
    }
}

impl fmt::Display for When {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Years(years) => write!(f, "{}Y", words::exact(*years)),
            Self::Date(date) => date.fmt(f),
        }
    }
}

impl fmt::Display for Instrument {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Bond => "bond",
            Self::Swap => "swap",
            Self::Cash => "cash",
        })
    }
}
