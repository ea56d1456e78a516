//! The cells of one sheet, whatever file held them.

use super::Source;
use super::limits::MEGABYTE;
use crate::curve::{MAX_CELLS, MAX_COLUMNS, Panel};
use crate::{Error, Result, words};
use std::borrow::Cow;

/// A long table spends several cells on each yield.
const MAX_STORED_CELLS: usize = 3 * MAX_CELLS + MAX_CELLS / 3;
const MAX_STORED_TEXT: usize = 128 * MEGABYTE;

/// Every cell is text, so that one interpreter serves all formats, and all share one string to save memory.
#[derive(Default)]
pub struct Grid<'a> {
    /// Each cell is followed by one byte, so that plain delimited text can be taken as it is.
    text: Cow<'a, str>,
    cell_ends: Vec<u32>,
    /// Each line's first cell.
    line_starts: Vec<u32>,
    longest_line: usize,
    /// Parquet is stored a column to a line.
    pub lines_are_columns: bool,
    pub sheet: Option<String>,
    /// The format does not tell whether 0.04 is shown as 4%.
    pub hides_percent_signs: bool,
    /// The names of the curves that it was chosen from, if its file's format made it choose.
    pub other_curves: Vec<String>,
    /// Set when the file is one of Eigencurve's own snapshots.
    pub snapshot: Option<Source>,
}

impl<'a> Grid<'a> {
    /// Delimited text that has no quotes, without copying it.
    pub fn plain(text: Cow<'a, str>, separator: u8, cells: usize) -> Result<Self> {
        let mut grid = Self { text, cell_ends: Vec::with_capacity(cells), ..Self::default() };
        grid.index_lines(0, separator)?;
        Ok(grid)
    }

    pub fn with_capacity(text_bytes: usize) -> Self {
        Self { text: String::with_capacity(text_bytes).into(), ..Self::default() }
    }

    pub fn into_owned(self) -> Grid<'static> {
        Grid {
            text: self.text.into_owned().into(),
            cell_ends: self.cell_ends,
            line_starts: self.line_starts,
            longest_line: self.longest_line,
            lines_are_columns: self.lines_are_columns,
            sheet: self.sheet,
            hides_percent_signs: self.hides_percent_signs,
            other_curves: self.other_curves,
            snapshot: self.snapshot,
        }
    }

    pub fn lines(&self) -> usize {
        self.line_starts.len()
    }

    pub fn start_line(&mut self) -> Result<()> {
        self.line_starts.push(self.cell_ends.len() as u32);
        self.check_room(0, 0)
    }

    /// Puts a cell in the last line, to the right of those it has.
    pub fn put(&mut self, position: usize, cell: &str) -> Result<()> {
        if cell.trim().is_empty() {
            return Ok(());
        }
        let index = self.line_starts.last().map_or(0, |&start| start as usize).saturating_add(position);
        let skipped = index - self.cell_ends.len();
        self.check_room(skipped, skipped.saturating_add(cell.len()))?;
        for cell in std::iter::repeat_n("", skipped).chain([cell]) {
            self.text.to_mut().push_str(cell);
            self.cell_ends.push(self.text.len() as u32);
            self.text.to_mut().push(',');
        }
        self.longest_line = self.longest_line.max(position + 1);
        Ok(())
    }

    /// Adds whole lines that have no quotes, several times faster than cell by cell.
    pub fn put_plain_lines(&mut self, lines: &str, separator: u8) -> Result<()> {
        let start = self.text.len();
        self.text.to_mut().push_str(lines);
        self.index_lines(start, separator)
    }

    fn index_lines(&mut self, from: usize, separator: u8) -> Result<()> {
        let text = self.text.as_bytes();
        let mut start = from;
        let mut ends = Vec::new();
        for end in memchr::memchr_iter(b'\n', &text[from..]).map(|at| from + at).chain([text.len()]) {
            let line = &text[start..end];
            ends.resize(ends.len().max(line.len().min(MAX_STORED_CELLS) + 1), 0);
            let mut count = 0;
            for (at, &byte) in line.iter().enumerate() {
                // Written always and kept only at a separator: a branch here would be mispredicted at every cell.
                ends[count] = (start + at) as u32;
                count += usize::from(byte == separator);
            }
            ends[count] = end as u32;
            self.line_starts.push(self.cell_ends.len() as u32);
            self.cell_ends.extend_from_slice(&ends[..=count]);
            self.check_room(0, 0)?;
            let trailing = line.trim_suffix(b"\r").iter().rev().take_while(|&&byte| byte == separator);
            self.longest_line = self.longest_line.max(count + 1 - trailing.count());
            start = end + 1;
        }
        Ok(())
    }

    pub fn check_room(&self, cells: usize, text: usize) -> Result<()> {
        let load = self.load();
        Load { cells: load.cells.saturating_add(cells), text: load.text.saturating_add(text) }.check()
    }

    pub fn load(&self) -> Load {
        Load { cells: self.cell_ends.len() + self.lines(), text: self.text.len() }
    }

    #[inline(always)]
    fn cell(&self, line: usize, position: usize) -> &str {
        let start_of = |line| self.line_starts.get(line).map_or(self.cell_ends.len(), |&start: &u32| start as usize);
        let index = start_of(line) + position;
        if index >= start_of(line + 1) {
            return "";
        }
        let start = index.checked_sub(1).map_or(0, |before| self.cell_ends[before] + 1);
        let cell = &self.text[start as usize..self.cell_ends[index] as usize];
        match cell.as_bytes() {
            [b'!'..=b'~', .., b'!'..=b'~'] | [] => cell,
            _ => cell.trim(),
        }
    }
}

/// What grids hold in memory. The limit is on all of a drop's files and sheets together.
#[derive(Clone, Copy, Default)]
pub struct Load {
    cells: usize,
    text: usize,
}

impl Load {
    pub fn add(&mut self, grid: &Grid) -> Result<()> {
        self.cells += grid.load().cells;
        self.text += grid.load().text;
        self.check()
    }

    fn check(self) -> Result<()> {
        if self.cells > MAX_STORED_CELLS || self.text > MAX_STORED_TEXT { too_many_cells() } else { Ok(()) }
    }
}

#[cold]
pub fn too_many_cells() -> Result<()> {
    Err(Error::unreadable(format!("The data have more than {} cells, the limit. Keep fewer.", words::count(MAX_CELLS))))
}

/// A grid as it stands, or turned so that dates which run across it run down.
#[derive(Clone, Copy)]
pub struct Oriented<'a> {
    pub grid: &'a Grid<'a>,
    pub transposed: bool,
}

impl<'a> Oriented<'a> {
    fn orient(self, row: usize, column: usize) -> (usize, usize) {
        if self.transposed == self.grid.lines_are_columns { (row, column) } else { (column, row) }
    }

    #[inline(always)]
    pub fn cell(self, row: usize, column: usize) -> &'a str {
        let (line, position) = self.orient(row, column);
        self.grid.cell(line, position)
    }

    pub fn height(self) -> usize {
        let (height, _) = self.orient(self.grid.lines(), self.grid.longest_line);
        height
    }

    pub fn width(self) -> usize {
        let (_, width) = self.orient(self.grid.lines(), self.grid.longest_line);
        width
    }

    /// Leaves room for flags and other curves beside the columns that the limit allows, and bounds the work on a
    /// table that is mostly empty.
    pub fn check_size(self) -> Result<()> {
        if self.width() > 5 * MAX_COLUMNS {
            Panel::check_size(1, self.width())?;
        }
        if self.width().saturating_mul(self.height()) > 10 * MAX_CELLS { too_many_cells() } else { Ok(()) }
    }

    /// "row 12, column 3", as the user sees the file.
    pub fn place(self, row: usize, column: usize) -> String {
        let (row, column) = if self.transposed { (column, row) } else { (row, column) };
        format!("row {}, column {}", row + 1, column + 1)
    }

    /// "row 12", or "column 12" if the view is turned.
    pub fn row_name(self, row: usize) -> String {
        format!("{} {}", if self.transposed { "column" } else { "row" }, row + 1)
    }
}
