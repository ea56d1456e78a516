//! OpenDocument spreadsheets. They are streamed, since a few bytes can repeat a cell a billion times.

use super::records::{attribute, entity};
use super::sheet::Sheets;
use crate::Result;
use crate::read::grid::Grid;
use crate::read::limits::damaged;
use crate::read::unit::times_a_hundred;
use quick_xml::events::{BytesStart, Event};
use std::io::{BufReader, Cursor};
use std::ops::Range;

/// A cell, and the columns that it is repeated in.
struct Cell {
    columns: Range<usize>,
    text: String,
    /// Its value is the text inside it, and not an attribute.
    is_text: bool,
}

pub fn grids(archive: Vec<u8>) -> Result<Vec<Grid<'static>>> {
    let mut zip = zip::ZipArchive::new(Cursor::new(archive)).map_err(damaged)?;
    let mut xml = quick_xml::Reader::from_reader(BufReader::new(zip.by_name("content.xml").map_err(damaged)?));
    xml.config_mut().expand_empty_elements = true;
    let mut sheets = Sheets::default();
    let mut rows = 0..0;
    let mut cells: Vec<Cell> = Vec::new();
    let mut next_column = 0;
    let mut is_in_comment = false;
    let mut buffer = Vec::new();
    loop {
        buffer.clear();
        let open_text = cells.last_mut().filter(|cell| cell.is_text && !is_in_comment).map(|cell| &mut cell.text);
        match xml.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Start(tag) => match tag.local_name().as_ref() {
                "table" => {
                    sheets.start(attribute(&tag, "name").unwrap_or_default(), false)?;
                    rows = 0..0;
                }
                "table-row" => {
                    rows = repeated(rows.end, &tag, "number-rows-repeated");
                    next_column = 0;
                }
                "table-cell" | "covered-table-cell" => {
                    cells.pop_if(|cell| cell.text.is_empty());
                    let columns = repeated(next_column, &tag, "number-columns-repeated");
                    next_column = columns.end;
                    let value = value(&tag);
                    cells.push(Cell { columns, is_text: value.is_none(), text: value.unwrap_or_default() });
                }
                "annotation" => is_in_comment = true,
                "p" | "s" => open_text.into_iter().for_each(|text| text.push(' ')),
                _ => {}
            },
            Event::Text(piece) => open_text.into_iter().for_each(|text| text.push_str(&piece)),
            Event::GeneralRef(name) => open_text.into_iter().for_each(|text| text.push_str(&entity(&name))),
            Event::End(tag) if tag.local_name().as_ref() == "annotation" => is_in_comment = false,
            Event::End(tag) if tag.local_name().as_ref() == "table-row" => {
                put_rows(&mut sheets, rows.clone(), std::mem::take(&mut cells))?;
            }
            Event::Eof => return Ok(sheets.grids),
            _ => {}
        }
    }
}

fn repeated(start: usize, tag: &BytesStart, count: &str) -> Range<usize> {
    start..start.saturating_add(attribute(tag, count).and_then(|count| count.parse().ok()).unwrap_or(1).max(1))
}

fn value(tag: &BytesStart) -> Option<String> {
    let value = attribute(tag, "value").or_else(|| attribute(tag, "date-value"))?;
    let is_percent = attribute(tag, "value-type").is_some_and(|kind| kind == "percentage");
    Some(value.parse().ok().filter(|_| is_percent).map_or(value, |share| format!("{}%", times_a_hundred(share))))
}

fn put_rows(sheets: &mut Sheets, rows: Range<usize>, mut cells: Vec<Cell>) -> Result<()> {
    cells.retain(|cell| !cell.text.trim().is_empty());
    for row in rows.take_while(|_| !cells.is_empty()) {
        for cell in &cells {
            cell.columns.clone().try_for_each(|column| sheets.put(row, column, cell.text.trim()))?;
        }
    }
    Ok(())
}
