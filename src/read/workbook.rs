//! Excel workbooks to a grid for each sheet.

use super::grid::{Grid, Load};
use super::limits::{MEGABYTE, damaged, unpacked_limit, unpacks_too_far};
use super::unit::times_a_hundred;
use crate::curve::MAX_CELLS;
use crate::{Error, Result};
use calamine::{Data, DataRef, Reader, SheetType, Xls, XlsError, XlsOptions, Xlsx};
use std::io::Cursor;

/// Unlike sheets, which are streamed, the shared strings and the styles are held whole.
const MAX_HELD_PART: u64 = 64 * MEGABYTE as u64;

pub fn xlsx(bytes: &[u8]) -> Result<Vec<Grid<'static>>> {
    let mut book = Xlsx::new(Cursor::new(checked_archive(bytes)?)).map_err(damaged)?;
    let names = worksheets(book.sheets_metadata());
    let mut load = Load::default();
    let mut grids = Vec::new();
    for name in names {
        let mut cells = book.worksheet_cells_reader(&name).map_err(damaged)?;
        let formats = cells.styles().iter().map(|style| style.number_format.as_ref());
        let percent: Vec<bool> = formats.map(|format| format.is_some_and(|f| is_percent(&f.format_code))).collect();
        let mut sheet = Sheet::default();
        while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(damaged)? {
            let (row, column) = cell.get_position();
            let text = match cell.get_value() {
                DataRef::Float(value) if percent.get(style) == Some(&true) => format!("{}%", times_a_hundred(*value)),
                value => text(&value.clone().into()),
            };
            sheet.put(row as usize, column as usize, &text)?;
        }
        sheet.grid.sheet = Some(name);
        load.add(&sheet.grid)?;
        grids.push(sheet.grid);
    }
    Ok(grids)
}

pub fn xls(bytes: &[u8]) -> Result<Vec<Grid<'static>>> {
    let mut options = XlsOptions::default();
    options.max_cells = MAX_CELLS;
    let mut book = Xls::new_with_options(Cursor::new(bytes), options).map_err(|error| match error {
        XlsError::CellLimitExceeded { .. } => unpacks_too_far(),
        XlsError::Password => Error::unreadable("The workbook has a password. Save a copy without one."),
        error => damaged(format_args!("or locked with a password: {error}")),
    })?;
    let mut load = Load::default();
    let mut grids = Vec::new();
    for name in worksheets(book.sheets_metadata()) {
        let range = book.worksheet_range(&name).map_err(damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        let mut sheet = Sheet::default();
        for (row, column, value) in range.used_cells() {
            sheet.put(top as usize + row, left as usize + column, &text(value))?;
        }
        sheet.grid.sheet = Some(name);
        sheet.grid.hides_percent_signs = true;
        load.add(&sheet.grid)?;
        grids.push(sheet.grid);
    }
    Ok(grids)
}

fn worksheets(sheets: &[calamine::Sheet]) -> Vec<String> {
    let mut seen = std::collections::BTreeSet::new();
    let worksheets = sheets.iter().filter(|sheet| sheet.typ == SheetType::WorkSheet && seen.insert(&sheet.name));
    worksheets.map(|sheet| sheet.name.clone()).collect()
}

/// The zip crate stops at a part's declared size, so the directory tells all that can be unpacked.
fn checked_archive(bytes: &[u8]) -> Result<Vec<u8>> {
    let archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut total = 0u64;
    let mut is_workbook = false;
    let mut checked = bytes.to_vec();
    for index in 0..archive.len() {
        let part = archive.by_index_data(index).map_err(damaged)?;
        let name = String::from_utf8_lossy(part.name_raw()).to_lowercase();
        is_workbook |= name.ends_with("workbook.xml");
        // Streaming writers flag "the sizes follow the data" in a part's header alone, which Excel allows and zip
        // refuses.
        if let Some(header_flags) = bytes.get((part.header_start() as usize).saturating_add(6)) {
            checked[part.central_header_start() as usize + 8] |= header_flags & 0b1000;
        }
        total = total.saturating_add(part.size());
        if total > unpacked_limit(bytes.len()) as u64 || (part.size() > MAX_HELD_PART && !name.contains("worksheets")) {
            return Err(unpacks_too_far());
        }
    }
    if !is_workbook {
        return Err(Error::unreadable(
            "The file is an archive but not an xlsx workbook. Unzip it, or save it as xlsx or CSV.",
        ));
    }
    Ok(checked)
}

#[derive(Default)]
struct Sheet {
    grid: Grid<'static>,
    last: Option<(usize, usize)>,
}

impl Sheet {
    fn put(&mut self, row: usize, column: usize, text: &str) -> Result<()> {
        if text.is_empty() {
            return Ok(());
        }
        if self.last.replace((row, column)) >= Some((row, column)) {
            return Err(damaged("its cells are out of order"));
        }
        while self.grid.lines() <= row {
            self.grid.start_line()?;
        }
        self.grid.put(column, text)
    }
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
