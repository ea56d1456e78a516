//! A figure's numbers. They stay at full precision for exports, and are rounded only to be shown.

use crate::curve::Date;
use crate::words;
use serde::{Deserialize, Serialize};

/// A table with a row for each of the most tenors that may be chosen is still shown whole.
const MOST_ROWS_SHOWN: usize = 130;
/// Of a longer one, the last two years of months.
const LAST_ROWS_SHOWN: usize = 24;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Table {
    pub name: String,
    pub columns: Vec<Column>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Column {
    pub label: String,
    pub cells: Cells,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Cells {
    Text(Vec<String>),
    Dates(Vec<Date>),
    /// NaN is an empty cell.
    Numbers {
        values: Vec<f64>,
        decimals: usize,
    },
}

/// A table as people read it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Printed {
    pub name: String,
    pub labels: Vec<String>,
    /// For each column.
    pub holds_numbers: Vec<bool>,
    pub rows: Vec<Vec<String>>,
}

impl Table {
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), columns: Vec::new() }
    }

    fn with(mut self, label: impl Into<String>, cells: Cells) -> Self {
        self.columns.push(Column { label: label.into(), cells });
        self
    }

    pub fn text(self, label: impl Into<String>, cells: impl IntoIterator<Item = impl ToString>) -> Self {
        self.with(label, Cells::Text(cells.into_iter().map(|cell| cell.to_string()).collect()))
    }

    pub fn dates(self, label: impl Into<String>, dates: impl IntoIterator<Item = Date>) -> Self {
        self.with(label, Cells::Dates(dates.into_iter().collect()))
    }

    pub fn numbers(self, label: impl Into<String>, decimals: usize, values: impl IntoIterator<Item = f64>) -> Self {
        self.with(label, Cells::Numbers { values: values.into_iter().collect(), decimals })
    }

    pub fn counts(self, label: impl Into<String>, counts: impl IntoIterator<Item = usize>) -> Self {
        self.numbers(label, 0, counts.into_iter().map(|count| count as f64))
    }

    pub fn rows(&self) -> usize {
        self.columns.first().map_or(0, |column| match &column.cells {
            Cells::Text(cells) => cells.len(),
            Cells::Dates(cells) => cells.len(),
            Cells::Numbers { values, .. } => values.len(),
        })
    }

    /// A long table shows only its end.
    pub fn printed(&self) -> Printed {
        let mut name = self.name.clone();
        let mut first = 0;
        if self.rows() > MOST_ROWS_SHOWN {
            name +=
                &format!(": the last {LAST_ROWS_SHOWN} of {} rows; the CSV has them all", words::count(self.rows()));
            first = self.rows() - LAST_ROWS_SHOWN;
        }
        let row = |row: usize| self.columns.iter().map(|column| column.cells.shown(row)).collect();
        Printed {
            name,
            labels: self.columns.iter().map(|column| column.label.clone()).collect(),
            holds_numbers: self.columns.iter().map(|column| column.cells.are_numbers()).collect(),
            rows: (first..self.rows()).map(row).collect(),
        }
    }
}

impl Cells {
    pub fn are_numbers(&self) -> bool {
        matches!(self, Self::Numbers { .. })
    }

    pub fn shown(&self, row: usize) -> String {
        match self {
            Self::Text(cells) => cells[row].clone(),
            Self::Dates(cells) => cells[row].to_string(),
            Self::Numbers { values, decimals } => words::fixed(values[row], *decimals),
        }
    }
}
