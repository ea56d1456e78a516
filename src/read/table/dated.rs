//! A table with a date for each row, and the series in it.

use super::date_column::DateColumn;
use crate::read::Unit;
use crate::read::cell::date::Written;
use crate::read::cell::number::{self, Cell};
use crate::read::grid::Oriented;
use crate::read::label::Yield;
use std::ops::Range;

/// The layout is told from the first rows, which must get past any preamble, and from some spread over the rest.
pub(super) const FIRST_ROWS: usize = 300;
const SPREAD_ROWS: usize = 100;

#[derive(Clone, Copy)]
pub struct Row {
    pub(super) index: u32,
    pub date: Written,
}

impl Row {
    pub fn index(self) -> usize {
        self.index as usize
    }
}

pub struct DatedTable<'a> {
    pub view: Oriented<'a>,
    pub(super) span: Range<usize>,
    pub(super) dates: DateColumn,
    pub(super) header_rows: Vec<usize>,
    pub rows: Vec<Row>,
    /// Rows below the header that hold something, but no date.
    pub(super) undated: Vec<u32>,
    /// The rows of each series, as indices into `rows`. A wide table has one group.
    pub groups: Vec<Vec<u32>>,
    pub series: Vec<Series>,
    pub notes: Vec<String>,
}

pub struct Series {
    pub label: String,
    pub column: usize,
    pub group: usize,
    /// The yield that it is, or why it is none.
    pub meaning: Result<Yield, String>,
    /// Set where the file does not say what its bare maturities count. The series is then listed once for each period.
    pub period: Option<Period>,
    /// The user gave its tenor.
    pub is_placed: bool,
    /// As the user gave it.
    pub unit: Option<Unit>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Period {
    pub name: &'static str,
    /// The pattern of the maturities suggests it.
    pub is_likely: bool,
}

/// A table, and the index of the file that it is in.
pub struct Located<'a> {
    pub file: usize,
    /// The file's name, and the sheet's if it is one of several.
    pub origin: String,
    pub table: DatedTable<'a>,
}

impl Series {
    /// Tells it from other series with the same label.
    pub fn label_in(&self, origin: &str) -> String {
        format!("{} ({origin}, column {})", self.label, self.column + 1)
    }

    /// Why it is left out, if it is in no curve.
    pub fn reason(&self) -> &str {
        match &self.meaning {
            Err(reason) => reason,
            Ok(_) if self.period.is_some() => "what its maturity counts is not known",
            Ok(_) => "it has no values",
        }
    }
}

/// The indices to sample of `count` rows.
pub(super) fn spread(count: usize) -> impl Iterator<Item = usize> {
    (0..count.min(FIRST_ROWS)).chain((FIRST_ROWS..count).step_by((count / SPREAD_ROWS) | 1))
}

/// A cell that was meant as a date, whether or not it is one.
pub(super) fn looks_like_date(text: &str) -> bool {
    text.chars().filter(char::is_ascii_digit).count() >= 4 && text.chars().filter(|c| c.is_alphabetic()).count() <= 4
}

impl<'a> DatedTable<'a> {
    #[inline(always)]
    pub fn cell(&self, row: usize, column: usize) -> &'a str {
        self.view.cell(self.rows[row].index(), column)
    }

    pub(super) fn has_value(&self, row: usize, column: usize) -> bool {
        number::parse(self.cell(row, column)) != Cell::Missing
    }

    pub(super) fn has_a_date_twice(&self) -> bool {
        let mut seen = std::collections::BTreeSet::new();
        !self.rows.iter().all(|row| seen.insert(row.date))
    }

    pub fn is_empty(&self, series: &Series) -> bool {
        // A series that starts late or stops early is found at once from its other end.
        let rows = &self.groups[series.group];
        !rows.last().into_iter().chain(rows).any(|&row| self.has_value(row as usize, series.column))
    }
}
