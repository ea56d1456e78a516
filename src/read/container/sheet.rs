//! Gathers a workbook's cells, which come row by row, into grids.

use crate::Result;
use crate::read::grid::{Grid, Load};
use crate::read::limits::damaged;

#[derive(Default)]
pub struct Sheets {
    pub grids: Vec<Grid<'static>>,
    /// Of the sheets before the last.
    load: Load,
    last_cell: Option<(usize, usize)>,
}

impl Sheets {
    pub fn start(&mut self, name: String, hides_percent_signs: bool) -> Result<()> {
        if let Some(last) = self.grids.last() {
            self.load.add(last)?;
        }
        let grid = self.grids.push_mut(Grid::default());
        grid.sheet = Some(name);
        grid.hides_percent_signs = hides_percent_signs;
        self.last_cell = None;
        Ok(())
    }

    pub fn put(&mut self, row: usize, column: usize, text: &str) -> Result<()> {
        let Some(grid) = self.grids.last_mut().filter(|_| !text.is_empty()) else { return Ok(()) };
        if self.last_cell.replace((row, column)) >= Some((row, column)) {
            return Err(damaged("its cells are out of order"));
        }
        while grid.lines() <= row {
            grid.start_line()?;
        }
        grid.put(column, text)
    }
}
