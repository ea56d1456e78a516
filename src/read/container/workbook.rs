//! Excel workbooks to a grid for each sheet.

use super::sheet::Sheets;
use crate::curve::MAX_CELLS;
use crate::read::grid::Grid;
use crate::read::limits::{damaged, unpacks_too_far};
use crate::read::unit::times_a_hundred;
use crate::{Error, Result};
use calamine::{Data, DataRef, Reader, SheetType, Xls, XlsError, XlsOptions, Xlsb, Xlsx};
use std::io::Cursor;

pub fn xlsx(archive: Vec<u8>) -> Result<Vec<Grid<'static>>> {
    let mut book = Xlsx::new(Cursor::new(archive)).map_err(damaged)?;
    let mut sheets = Sheets::default();
    for name in worksheets(book.sheets_metadata()) {
        let mut cells = book.worksheet_cells_reader(&name).map_err(damaged)?;
        let formats = cells.styles().iter().map(|style| style.number_format.as_ref());
        let percent: Vec<bool> = formats.map(|format| format.is_some_and(|f| is_percent(&f.format_code))).collect();
        sheets.start(name, false)?;
        while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(damaged)? {
            let (row, column) = cell.get_position();
            let text = match cell.get_value() {
                DataRef::Float(value) if percent.get(style) == Some(&true) => format!("{}%", times_a_hundred(*value)),
                value => text(&value.clone().into()),
            };
            sheets.put(row as usize, column as usize, &text)?;
        }
    }
    Ok(sheets.grids)
}

pub fn xlsb(archive: Vec<u8>) -> Result<Vec<Grid<'static>>> {
    let mut book = Xlsb::new(Cursor::new(archive)).map_err(damaged)?;
    let mut sheets = Sheets::default();
    for name in worksheets(book.sheets_metadata()) {
        let mut cells = book.worksheet_cells_reader(&name).map_err(damaged)?;
        sheets.start(name, true)?;
        while let Some(cell) = cells.next_cell().map_err(damaged)? {
            let (row, column) = cell.get_position();
            sheets.put(row as usize, column as usize, &text(&cell.get_value().clone().into()))?;
        }
    }
    Ok(sheets.grids)
}

pub fn xls(bytes: &[u8]) -> Result<Vec<Grid<'static>>> {
    let mut options = XlsOptions::default();
    options.max_cells = MAX_CELLS;
    let mut book = Xls::new_with_options(Cursor::new(bytes), options).map_err(|error| match error {
        XlsError::CellLimitExceeded { .. } => unpacks_too_far(),
        XlsError::Password => Error::unreadable("The workbook has a password. Save a copy without one."),
        error => damaged(format_args!("or locked with a password: {error}")),
    })?;
    let mut sheets = Sheets::default();
    for name in worksheets(book.sheets_metadata()) {
        let range = book.worksheet_range(&name).map_err(damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        sheets.start(name, true)?;
        for (row, column, value) in range.used_cells() {
            sheets.put(top as usize + row, left as usize + column, &text(value))?;
        }
    }
    Ok(sheets.grids)
}

fn worksheets(sheets: &[calamine::Sheet]) -> Vec<String> {
    let mut seen = std::collections::BTreeSet::new();
    let worksheets = sheets.iter().filter(|sheet| sheet.typ == SheetType::WorkSheet && seen.insert(&sheet.name));
    worksheets.map(|sheet| sheet.name.clone()).collect()
}

/// A quoted or escaped percent sign is only decoration: it does not scale the number.
fn is_percent(format: &str) -> bool {
    format.split('"').step_by(2).any(|code| code.replace("\\%", "").replace("_%", "").contains('%'))
}

fn text(value: &Data) -> String {
    match value {
        // Outside Excel's own range of dates, the serial number stays as it is.
        Data::DateTime(time) if time.is_datetime() && (1.0..3e6).contains(&time.as_f64()) => {
            let (year, month, day, ..) = time.to_ymd_hms_milli();
            format!("{year:04}-{month:02}-{day:02}")
        }
        Data::DateTime(time) => time.as_f64().to_string(),
        value => value.to_string(),
    }
}
