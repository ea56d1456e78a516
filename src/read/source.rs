//! What goes into the reader and what comes out.

use crate::curve::Panel;
use serde::{Deserialize, Serialize};

/// A file's contents. Its format is told from those, and not from its name.
#[derive(Clone, Debug)]
pub struct File {
    /// For messages, and for a series whose maturity is given nowhere else.
    pub name: String,
    /// At most 50 MB.
    pub bytes: Vec<u8>,
}

/// How a file writes a yield of 4.25%.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Unit {
    /// As 4.25.
    Percent,
    /// As 0.0425.
    Decimal,
    /// As 425.
    Bp,
}

/// How a file writes the first of February.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum DateOrder {
    /// As 01/02.
    Dmy,
    /// As 02/01.
    Mdy,
}

/// Answers to what a file leaves open. `None` leaves it to the file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Choices {
    /// Which of several curves or sheets to take.
    pub sheet: Option<String>,
    /// The unit of the yields.
    pub unit: Option<Unit>,
    /// The order of day and month.
    pub dates: Option<DateOrder>,
}

/// Yields, and where they came from.
#[derive(Clone, Debug)]
pub struct Dataset {
    /// The yields.
    pub panel: Panel,
    /// How they were read.
    pub source: Source,
}

/// Where a panel came from and how it was read.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Source {
    /// A short title of the curve.
    pub name: String,
    /// A sentence on where it is from.
    pub description: String,
    /// The settings that a snapshot opens with, as a query string.
    pub opening: String,
    /// True only when the file says so.
    pub zero_coupon: bool,
    /// The curve or sheet taken, when there was a choice.
    pub sheet: Option<String>,
    /// Every value that `sheet` accepts.
    pub sheets: Vec<String>,
    /// The unit that the file is in.
    pub unit: Option<Unit>,
    /// `None` when the dates' spelling leaves no doubt.
    pub dates: Option<DateOrder>,
    /// Whole sentences on what was read and how.
    pub notes: Vec<String>,
    /// A column's label, and why it is not a yield of this curve.
    pub left_out: Vec<(String, String)>,
    /// A reason, and how many rows were dropped for it.
    pub dropped_rows: Vec<(String, usize)>,
}
