use super::{Date, Tenor};
use crate::{Notice, Result, words};
use std::hash::Hasher;
use twox_hash::XxHash64;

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
            return Err(Notice::new("The data hold no yields."));
        }
        let ordered = dates.is_sorted_by(|a, b| a < b) && tenors.is_sorted_by(|a, b| a < b);
        if !ordered || yields.len() != dates.len() * tenors.len() || yields.iter().any(|value| value.is_infinite()) {
            return Err(Notice::new("The data are not a table of yields in order of date and tenor."));
        }
        Ok(Self { dates, tenors, yields })
    }

    /// Refuses a table past the limits, before it is built.
    pub fn check_size(dates: usize, columns: usize) -> Result<()> {
        let sizes = [
            (dates, MAX_DATES, "dates"),
            (columns, MAX_COLUMNS, "columns"),
            (dates.saturating_mul(columns), MAX_CELLS, "cells"),
        ];
        sizes.iter().find(|(size, limit, _)| size > limit).map_or(Ok(()), |(_, limit, what)| {
            Err(Notice::new(format!("The data have more than {} {what}, the limit. Keep fewer.", words::count(*limit))))
        })
    }

    pub fn dates(&self) -> &[Date] {
        &self.dates
    }

    pub fn tenors(&self) -> &[Tenor] {
        &self.tenors
    }

    pub fn row(&self, index: usize) -> &[f64] {
        &self.yields[index * self.tenors.len()..][..self.tenors.len()]
    }

    pub fn column(&self, index: usize) -> impl DoubleEndedIterator<Item = f64> + ExactSizeIterator + Clone {
        (0..self.dates.len()).map(move |row| self.yields[row * self.tenors.len() + index])
    }

    pub fn missing_cells(&self) -> usize {
        self.yields.iter().filter(|value| value.is_nan()).count()
    }

    /// The rows that have a value at every tenor.
    pub fn complete_rows(&self) -> Vec<usize> {
        (0..self.dates.len()).filter(|&row| self.row(row).iter().all(|value| !value.is_nan())).collect()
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
        for row in self.yields.chunks_exact(self.tenors.len()) {
            for ((latest, steps), &value) in latest.iter_mut().zip(&mut steps).zip(row) {
                *steps |= (value - *latest).abs() > size;
                *latest = if value.is_nan() { *latest } else { value };
            }
        }
        (0..steps.len()).filter(|&column| steps[column]).collect()
    }

    /// The same table with `change` applied to every cell.
    pub fn map(&self, change: impl Fn(f64) -> f64) -> Self {
        let yields = self.yields.iter().map(|&value| change(value)).collect();
        Self { dates: self.dates.clone(), tenors: self.tenors.clone(), yields }
    }

    /// Names the yields themselves, whatever file they came from: 12 hex digits. Links and stored data depend on it.
    pub fn fingerprint(&self) -> String {
        let (mut hash, mut row_bytes) = (XxHash64::default(), Vec::new());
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
