//! What goes into the reader and what comes out.

use super::{Correction, Unit};
use crate::curve::{Currency, Panel, Quotes};
use serde::{Deserialize, Serialize};

/// A file's contents. Its format is told from those, and not from its name.
#[derive(Clone, Debug)]
pub struct File {
    /// For messages, and for a series whose maturity is given nowhere else.
    pub name: String,
    /// At most 50 MB.
    pub bytes: Vec<u8>,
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
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Choices {
    /// Which of several curves or sheets to take.
    pub sheet: Option<String>,
    /// The unit of the yields.
    pub unit: Option<Unit>,
    /// The order of day and month.
    pub dates: Option<DateOrder>,
    /// What particular columns are, whatever their labels say.
    pub columns: Vec<Correction>,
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
    /// Where the publisher is known.
    pub quotes: Option<Quotes>,
    /// Where the publisher is known, or the labels name it.
    pub currency: Option<Currency>,
    /// The names of the files.
    pub files: Vec<String>,
    /// The answers that they were read with, where those were recorded.
    pub choices: Option<Choices>,
    /// What became of each column of the tables that were used.
    pub columns: Vec<Column>,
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

/// One column of a file, and how it was read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Column {
    /// What a [`Correction`] calls it.
    pub label: String,
    /// Its first few cells, as they are written.
    pub cells: Vec<String>,
    /// The tenor that it became, like `10Y`.
    pub tenor: Option<String>,
    /// The unit that it was read in.
    pub unit: Option<Unit>,
    /// Why it is not in the curve.
    pub left_out: Option<String>,
}

impl Source {
    /// The name, and which of the files' curves this is if they hold several.
    pub fn title(&self) -> String {
        self.sheet.as_ref().map_or(self.name.clone(), |sheet| format!("{}: {}", self.name, sheet.trim()))
    }

    /// The answers that read the same files to the same yields.
    pub fn answers(&self) -> Choices {
        let as_read = || Choices { sheet: self.sheet.clone(), unit: self.unit, dates: self.dates, columns: Vec::new() };
        self.choices.clone().unwrap_or_else(as_read)
    }
}
