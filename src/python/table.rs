//! Files and DataFrames as the reader takes them, and series as NumPy takes them.

use crate::curve::{Date, Panel};
use crate::read::{EPOCH, File};
use jiff::SignedDuration;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use std::fmt::Write;

/// NumPy's "not a time".
const NO_DATE: i64 = i64::MIN;

/// A name, and what it holds.
#[derive(FromPyObject)]
pub enum Table {
    File(String, PyBackedBytes),
    Frame(String, Vec<(String, Cells)>),
}

#[derive(FromPyObject)]
pub enum Cells {
    /// As 64-bit floats.
    #[pyo3(from_item_all)]
    Numbers { numbers: PyBackedBytes },
    /// As 64-bit counts of days from 1970.
    #[pyo3(from_item_all)]
    Dates { dates: PyBackedBytes },
    #[pyo3(from_item_all)]
    Text { text: Vec<String> },
}

impl Cells {
    fn len(&self) -> usize {
        match self {
            Self::Numbers { numbers: bytes } | Self::Dates { dates: bytes } => bytes.len() / 8,
            Self::Text { text } => text.len(),
        }
    }

    /// A missing value writes nothing.
    fn write(&self, row: usize, out: &mut String) {
        let word = |bytes: &[u8]| bytes.as_chunks::<8>().0[row];
        let written = match self {
            Self::Numbers { numbers } => match f64::from_ne_bytes(word(numbers)) {
                number if number.is_nan() => Ok(()),
                // Years and dates such as 20240102 must not gain a decimal point.
                number => out.write_str(zmij::Buffer::new().format(number).trim_end_matches(".0")),
            },
            Self::Dates { dates } => match i64::from_ne_bytes(word(dates)) {
                NO_DATE => Ok(()),
                days => write!(out, "{}", date(days)),
            },
            Self::Text { text } => out.write_str(&text[row]),
        };
        written.expect("a string takes any text");
    }
}

fn date(days: i64) -> Date {
    EPOCH.saturating_add(SignedDuration::from_secs(days.saturating_mul(86_400)))
}

impl Table {
    /// A frame of dates and then tenors, taken just as it is.
    pub fn panel(&self) -> Option<Panel> {
        let Self::Frame(_, columns) = self else { return None };
        let [(_, Cells::Dates { dates }), columns @ ..] = &columns[..] else { return None };
        let dates: Vec<Date> = dates.as_chunks().0.iter().map(|&days| date(i64::from_ne_bytes(days))).collect();
        let tenors = columns.iter().map(|(label, _)| label.parse().ok()).collect::<Option<_>>()?;
        let mut yields = vec![f64::NAN; dates.len() * columns.len()];
        for (tenor, (_, cells)) in columns.iter().enumerate() {
            let Cells::Numbers { numbers } = cells else { return None };
            for (row, &number) in yields.chunks_mut(columns.len()).zip(numbers.as_chunks().0) {
                row[tenor] = f64::from_ne_bytes(number);
            }
        }
        Panel::new(dates, tenors, yields).ok()
    }

    /// A frame becomes CSV, so that it gets the same reading and cleaning as any file.
    pub fn file(&self) -> File {
        match self {
            Self::File(name, bytes) => File { name: name.clone(), bytes: bytes.to_vec() },
            Self::Frame(name, columns) => {
                File { name: name.clone(), bytes: csv_of(columns).expect("a vector takes any bytes") }
            }
        }
    }
}

fn csv_of(columns: &[(String, Cells)]) -> csv::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut writer = csv::Writer::from_writer(&mut bytes);
    writer.write_record(columns.iter().map(|(label, _)| label))?;
    let mut cell = String::new();
    for row in 0..columns.iter().map(|(_, cells)| cells.len()).min().unwrap_or(0) {
        for (_, cells) in columns {
            cell.clear();
            cells.write(row, &mut cell);
            writer.write_field(&cell)?;
        }
        writer.write_record(None::<&[u8]>)?;
    }
    writer.flush()?;
    drop(writer);
    Ok(bytes)
}

/// Numbers by date.
#[derive(IntoPyObject)]
pub struct Series {
    pub labels: Vec<String>,
    /// Like the next, as the bytes of [`Cells`].
    pub dates: Vec<u8>,
    /// Column after column.
    pub numbers: Vec<u8>,
}

pub fn date_bytes(dates: &[Date]) -> Vec<u8> {
    dates.iter().flat_map(|date| (date.duration_since(EPOCH).as_hours() / 24).to_ne_bytes()).collect()
}

pub fn number_bytes(numbers: impl Iterator<Item = f64>) -> Vec<u8> {
    bytemuck::cast_slice(&numbers.collect::<Vec<_>>()).to_vec()
}
