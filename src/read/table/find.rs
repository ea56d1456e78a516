//! Finds the tables in a grid: their dates, their header and their series.

use super::date_column::{self, DateColumn};
use super::dated::{DatedTable, FIRST_ROWS, Row, looks_like_date, spread};
use super::header::Header;
use crate::Result;
use crate::read::cell::number;
use crate::read::grid::{Grid, Oriented};
use crate::read::label::is_maturity;
use std::ops::Range;

/// Usually one table, and none if there are no dates. Dates are taken to run the way in which there are more of them.
pub fn find<'a>(grid: &'a Grid, file_name: &str) -> Result<Vec<DatedTable<'a>>> {
    let views = [false, true].map(|transposed| Oriented { grid, transposed });
    let surveys = views.iter().rev().filter(|view| view.check_size().is_ok()).map(|&view| {
        let filled = filled_rows(view, 0..view.width());
        let sample: Vec<usize> = spread(filled.len()).map(|index| filled[index] as usize).collect();
        (view, date_column::find(view, &sample))
    });
    let most_dates = |columns: &[DateColumn]| columns.iter().map(|column| column.distinct).max();
    let Some((view, columns)) =
        surveys.max_by_key(|(_, columns)| most_dates(columns)).filter(|(_, columns)| !columns.is_empty())
    else {
        views[0].check_size()?;
        return Ok(Vec::new());
    };
    let mut starts: Vec<usize> = columns.iter().map(|column| column.index).chain([view.width()]).collect();
    starts[0] = 0;
    columns
        .into_iter()
        .zip(starts.windows(2))
        .map(|(dates, span)| DatedTable::new(view, span[0]..span[1], dates, file_name))
        .collect()
}

fn filled_rows(view: Oriented, span: Range<usize>) -> Vec<u32> {
    let is_filled = |row: &usize| span.clone().any(|column| !view.cell(*row, column).is_empty());
    (0..view.height()).filter(is_filled).map(|row| row as u32).collect()
}

impl<'a> DatedTable<'a> {
    fn new(view: Oriented<'a>, span: Range<usize>, dates: DateColumn, file_name: &str) -> Result<Self> {
        let filled = filled_rows(view, span.clone());
        let others = || span.clone().filter(|&column| !dates.covers(column));
        let any_cell = |row: u32, test: fn(&str) -> bool| others().any(|column| test(view.cell(row as usize, column)));
        let is_dated = |row: u32| dates.date(view, row as usize).is_some();
        let first_number = filled.iter().position(|&row| is_dated(row) && any_cell(row, number::is_number));
        let mut start = first_number.or_else(|| filled.iter().position(|&row| is_dated(row))).unwrap_or(0);
        // Holidays and mistyped dates before the first yield are data too. A header may have a date in its corner.
        let is_data = |row: u32| {
            let date = view.cell(row as usize, dates.index);
            let has_labels =
                others().take(8).filter(|&column| is_maturity(view.cell(row as usize, column))).count() > 1;
            (is_dated(row) || looks_like_date(date) && any_cell(row, number::is_number)) && !has_labels
        };
        while start > 0 && is_data(filled[start - 1]) {
            start -= 1;
        }

        let mut rows = Vec::with_capacity(filled.len() - start);
        let mut undated = Vec::new();
        for &index in &filled[start..] {
            match dates.date(view, index as usize) {
                Some(date) => rows.push(Row { index, date }),
                None => undated.push(index),
            }
        }
        let above: Vec<usize> =
            filled[start.saturating_sub(FIRST_ROWS)..start].iter().map(|&row| row as usize).collect();
        let is_used = |&column: &usize| {
            let in_data = rows.iter().map(|row| row.index());
            above.last().copied().into_iter().chain(in_data).any(|row| !view.cell(row, column).is_empty())
        };
        let columns: Vec<usize> = others().filter(is_used).collect();
        let header = Header::new(view, &above, span.clone(), dates.index, &columns);
        let notes = dates.note().map(str::to_owned).into_iter().collect();
        let header_rows = header.rows.clone();
        let groups = Vec::new();
        let series = Vec::new();
        let mut table = Self { view, span, dates, header_rows, rows, undated, groups, series, notes };
        if !table.rows.is_empty() {
            table.fill_merged_dates(&header);
            table.find_series(&header, file_name)?;
        }
        Ok(table)
    }

    /// A long table may give each date once, in a merged cell, beside all its maturities.
    fn fill_merged_dates(&mut self, header: &Header) {
        let view = self.view;
        let Some(&tenors) = header.labels.keys().next() else { return };
        let is_merged = |row: u32| {
            view.cell(row as usize, self.dates.index).is_empty() && is_maturity(view.cell(row as usize, tenors))
        };
        if self.undated.len() < self.rows.len() || !self.undated.iter().take(self.rows.len()).all(|&row| is_merged(row))
        {
            return;
        }
        let dated = self.rows.len();
        self.undated.retain(|&index| {
            let above = self.rows[..dated].partition_point(|row| row.index < index).checked_sub(1);
            let date = above.filter(|_| is_merged(index)).map(|above| self.rows[above].date);
            self.rows.extend(date.map(|date| Row { index, date }));
            date.is_none()
        });
        self.rows.sort_by_key(|row| row.index);
    }
}
