//! Delimited text to a grid.

use crate::Result;
use crate::curve::MAX_DATES;
use crate::read::cell::number;
use crate::read::grid::Grid;
use crate::read::label::{is_maturity, period};
use crate::read::limits::damaged;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use std::borrow::Cow;
use std::collections::BTreeMap;

/// Enough to get past any preamble.
const SAMPLE_BYTES: usize = 1 << 16;
/// On a tie the later wins, because a comma may be a decimal mark.
const SEPARATORS: [u8; 4] = *b",|;\t";

pub fn grid(text: Cow<'_, str>) -> Result<Grid<'_>> {
    let sample = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    let shapes = SEPARATORS.map(|separator| (Shape::delimited(sample, separator), separator));
    let (shape, separator) = shapes.into_iter().max_by_key(|(shape, _)| shape.score).expect("there are separators");
    // Spaces must do twice as well as any separator, since prose has them too.
    let aligned = (2 * shape.score < 3 * Shape::LINES).then(|| Shape::of(sample.lines().map(aligned_cells)));
    match aligned.filter(|aligned| aligned.score > 2 * shape.score) {
        Some(aligned) => space_aligned(&text, aligned.width),
        None => delimited(text, separator),
    }
}

pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..bytes.len().min(SAMPLE_BYTES)], bytes.len() <= SAMPLE_BYTES);
    let (text, ..) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    text
}

/// How well a way of splitting lines yields a table.
struct Shape {
    /// The usual number of cells in a line.
    width: usize,
    /// Lines that split, and twice more those of them that hold a number.
    score: usize,
}

impl Shape {
    fn delimited(sample: &str, separator: u8) -> Self {
        if memchr::memchr(separator, sample.as_bytes()).is_none() {
            return Self { width: 1, score: 0 };
        }
        let records: Vec<_> = reader(sample, separator).into_records().flatten().take(Self::LINES).collect();
        Self::of(records.iter().map(|record| record.iter().collect()))
    }

    const LINES: usize = 200;

    fn of<'a>(lines: impl Iterator<Item = Vec<&'a str>>) -> Self {
        let mut scores = BTreeMap::new();
        for cells in lines.take(Self::LINES).filter(|cells| cells.len() > 1) {
            // Splitting "2024-01-31;4,25;4,30" at its commas leaves a number too, but also the true separator.
            let whole = !cells.iter().any(|cell| cell.trim().contains([';', '\t', '|']));
            let numeric = whole && cells.iter().any(|cell| number::is_number(cell.trim()));
            *scores.entry(cells.len()).or_insert(0) += if numeric { 3 } else { 1 };
        }
        let width = scores.iter().max_by_key(|(_, score)| **score).map_or(1, |(width, _)| *width);
        Self { width, score: scores.values().sum() }
    }
}

fn reader(text: &str, separator: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes())
}

fn delimited(whole: Cow<'_, str>, separator: u8) -> Result<Grid<'_>> {
    let text = &*whole;
    let bytes = text.as_bytes();
    let cells = [separator, b'\n'].iter().map(|&end| memchr::memchr_iter(end, bytes).count()).sum::<usize>() + 1;
    Grid::default().check_room(cells, 0)?;
    check_last_row(text, separator)?;
    // Only quotes and old Mac line ends need the CSV parser, and most files have none below their header.
    let is_special = |at: &usize| bytes[*at] == b'"' || bytes.get(at + 1) != Some(&b'\n');
    let plain_from = memchr::memchr2_iter(b'"', b'\r', bytes).rfind(is_special).map_or(0, |at| at + 1);

    if plain_from == 0 {
        return Grid::plain(whole, separator, cells);
    }

    let mut grid = Grid::with_capacity(text.len());
    let mut reader = reader(text, separator);
    let mut record = csv::StringRecord::new();
    while reader.read_record(&mut record).map_err(damaged)? {
        let start = record.position().map_or(0, |position| position.byte() as usize);
        for _ in 0..blank_lines(text, start) {
            grid.start_line()?;
        }
        if start >= plain_from {
            grid.put_plain_lines(text[start..].trim_start_matches(['\r', '\n']), separator)?;
            break;
        }
        grid.start_line()?;
        for (column, cell) in record.iter().enumerate() {
            grid.put(column, unquoted(cell))?;
        }
    }
    Ok(grid)
}

/// A download that broke off ends in a row of data with no line end, and with fewer cells than the rows before it.
fn check_last_row(text: &str, separator: u8) -> Result<()> {
    let width = |line: &str| line.split(char::from(separator)).count();
    let mut lines = text.rsplit('\n');
    let last = lines.next().unwrap_or_default();
    let first_cell = last.split(char::from(separator)).next().unwrap_or_default().trim_start_matches('"');
    let before: Vec<usize> = lines.take(3).map(width).collect();
    if let [a, b, c] = before[..]
        && a == b
        && b == c
        && width(last) < a
        && starts_a_row_of_data(first_cell)
    {
        return Err(damaged(format_args!("row {} stops in the middle", text.lines().count())));
    }
    Ok(())
}

fn starts_a_row_of_data(cell: &str) -> bool {
    cell.starts_with(|c: char| c.is_ascii_digit()) && cell.chars().filter(|c| c.is_alphabetic()).count() <= 3
}

/// The csv crate skips empty lines, but messages must count them.
fn blank_lines(text: &str, record_start: usize) -> usize {
    let ends = text.as_bytes()[record_start.saturating_sub(1)..].iter().take_while(|byte| b"\r\n".contains(byte));
    let feeds = ends.clone().filter(|&&byte| byte == b'\n').count();
    (if feeds > 0 { feeds } else { ends.count() }).saturating_sub(usize::from(record_start > 0))
}

/// The csv crate leaves the quotes on a cell that follows a space.
fn unquoted(cell: &str) -> &str {
    cell.strip_suffix('"').and_then(|cell| cell.trim_start().strip_prefix('"')).unwrap_or(cell)
}

/// A line with another number of cells stays whole: nothing tells which of its cells is the empty one.
fn space_aligned(text: &str, width: usize) -> Result<Grid<'static>> {
    let mut grid = Grid::with_capacity(text.len());
    for line in text.lines() {
        grid.start_line()?;
        let cells = aligned_cells(line);
        // R and pandas print no label above the dates.
        let lacks_corner = cells.len() + 1 == width && cells.iter().all(|cell| is_maturity(cell));
        if cells.len() == width || lacks_corner {
            for (column, cell) in cells.iter().enumerate() {
                grid.put(column + usize::from(lacks_corner), unquoted(cell))?;
            }
        } else {
            grid.put(0, line)?;
        }
    }
    Ok(grid)
}

/// Splits at spaces, but keeps "3 Mo" together.
fn aligned_cells(line: &str) -> Vec<&str> {
    let mut cells: Vec<&str> = Vec::new();
    let offset = |part: &str| part.as_ptr() as usize - line.as_ptr() as usize;
    for word in line.split_ascii_whitespace().take(2 * MAX_DATES) {
        match cells.last_mut() {
            Some(last) if word.starts_with(char::is_alphabetic) && number::is_number(last) && is_period(word) => {
                *last = &line[offset(last)..offset(word) + word.len()];
            }
            _ => cells.push(word),
        }
    }
    cells
}

fn is_period(word: &str) -> bool {
    period(&word.to_lowercase()).is_some()
}
