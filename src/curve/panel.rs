//! Yields as they were read.

use super::{Date, Tenor};
use crate::{Error, Result, words};
use std::hash::Hasher;
use twox_hash::XxHash64;

/// Basis points in a percentage point.
pub const BP: f64 = 100.0;
pub const MAX_DATES: usize = 200_000;
pub const MAX_COLUMNS: usize = 400;
pub const MAX_CELLS: usize = 5_000_000;

/// Yields in percent: dates oldest first, tenors shortest first, NaN where there is no value.
#[derive(Clone, Debug)]
pub struct Panel {
    pub(super) dates: Vec<Date>,
    pub(super) tenors: Vec<Tenor>,
    pub(super) yields: Vec<f64>,
}

impl Panel {
    /// `yields` holds one row a date. Dates and tenors must ascend strictly.
    pub fn new(dates: Vec<Date>, tenors: Vec<Tenor>, yields: Vec<f64>) -> Result<Self> {
        Self::check_size(dates.len(), tenors.len())?;
        if dates.is_empty() || tenors.is_empty() {
            return Err(Error::Inconsistent("The data hold no yields."));
        }
        let ordered = dates.is_sorted_by(|a, b| a < b) && tenors.is_sorted_by(|a, b| a < b);
        if !ordered || yields.len() != dates.len() * tenors.len() || yields.iter().any(|value| value.is_infinite()) {
            return Err(Error::Inconsistent("The data are not a table of yields in order of date and tenor."));
        }
        Ok(Self { dates, tenors, yields })
    }

    /// Refuses a table past the limits, before it is built.
    pub(crate) fn check_size(dates: usize, columns: usize) -> Result<()> {
        let check = |what, size: usize, limit| (size <= limit).ok_or(Error::TooLarge { what, limit });
        check("dates", dates, MAX_DATES)?;
        check("columns", columns, MAX_COLUMNS)?;
        check("cells", dates.saturating_mul(columns), MAX_CELLS)
    }

    /// Oldest first.
    pub fn dates(&self) -> &[Date] {
        &self.dates
    }

    /// Shortest first.
    pub fn tenors(&self) -> &[Tenor] {
        &self.tenors
    }

    /// Each date's yields, in the order of the tenors.
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &[f64]> + ExactSizeIterator {
        self.yields.chunks_exact(self.tenors.len())
    }

    pub(crate) fn first_date(&self) -> Date {
        self.dates[0]
    }

    pub(crate) fn last_date(&self) -> Date {
        self.dates[self.dates.len() - 1]
    }

    /// Whether a row has a value at every tenor.
    pub(crate) fn is_complete(&self, row: usize) -> bool {
        self.row(row).iter().all(|value| !value.is_nan())
    }

    pub(crate) fn row(&self, index: usize) -> &[f64] {
        &self.yields[index * self.tenors.len()..][..self.tenors.len()]
    }

    pub(crate) fn column(&self, index: usize) -> impl DoubleEndedIterator<Item = f64> + ExactSizeIterator + Clone {
        (0..self.dates.len()).map(move |row| self.yields[row * self.tenors.len() + index])
    }

    pub(crate) fn missing_cells(&self) -> usize {
        self.yields.iter().filter(|value| value.is_nan()).count()
    }

    /// The rows that have a value at every tenor.
    pub(crate) fn complete_rows(&self) -> Vec<usize> {
        (0..self.dates.len()).filter(|&row| self.is_complete(row)).collect()
    }

    /// Whether the row `later` equals the row `earlier` in these columns, gaps included.
    pub(super) fn repeats(&self, earlier: usize, later: usize, mut columns: impl Iterator<Item = usize>) -> bool {
        let earlier = self.row(earlier);
        let later = self.row(later);
        columns.all(|column| later[column] == earlier[column] || (later[column].is_nan() && earlier[column].is_nan()))
    }

    /// The columns in which two consecutive yields are further apart than `size`. One pass rules most of them out.
    pub(super) fn columns_that_step_by(&self, size: f64) -> Vec<usize> {
        let mut latest = vec![f64::NAN; self.tenors.len()];
        let mut steps = vec![false; self.tenors.len()];
        for row in self.rows() {
            for ((latest, steps), &value) in latest.iter_mut().zip(&mut steps).zip(row) {
                *steps |= (value - *latest).abs() > size;
                *latest = if value.is_nan() { *latest } else { value };
            }
        }
        (0..steps.len()).filter(|&column| steps[column]).collect()
    }

    /// The same table with `change` applied to every cell.
    pub(crate) fn map(&self, change: impl Fn(f64) -> f64) -> Self {
        let yields = self.yields.iter().map(|&value| change(value)).collect();
        Self { dates: self.dates.clone(), tenors: self.tenors.clone(), yields }
    }

    /// Names the yields themselves, whatever file they came from: 12 hex digits. Links and stored data depend on it.
    pub fn fingerprint(&self) -> String {
        let mut hash = XxHash64::default();
        let mut row_bytes = Vec::new();
        hash.write(words::commas(&self.tenors).as_bytes());
        for (row, date) in self.dates.iter().enumerate() {
            row_bytes.clear();
            row_bytes.extend(date.year().to_le_bytes());
            row_bytes.extend([date.month() as u8, date.day() as u8]);
            for value in self.row(row) {
                // To nine decimals, so that the last bit of a change of unit makes no difference.
                let rounded = if value.is_nan() { i64::MIN } else { (value * 1e9 + 0.5f64.copysign(*value)) as i64 };
                row_bytes.extend(rounded.to_le_bytes());
            }
            hash.write(&row_bytes);
        }
        format!("{:012x}", hash.finish() >> 16)
    }

    pub(super) fn subset(&self, rows: &[usize], columns: &[usize]) -> Self {
        let mut yields = Vec::with_capacity(rows.len() * columns.len());
        for row in rows.iter().map(|&row| self.row(row)) {
            yields.extend(columns.iter().map(|&column| row[column]));
        }
        Self {
            dates: rows.iter().map(|&row| self.dates[row]).collect(),
            tenors: columns.iter().map(|&column| self.tenors[column]).collect(),
            yields,
        }
    }
}
