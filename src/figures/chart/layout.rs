//! Where each pane stands, at a given width. All sizes are in pixels.

use super::axes::{Range, vertical_range};
use super::description::Row;
use super::{Across, Chart, Pane};

// The room round a plotting area.
const AXIS: f64 = 58.0;
const GUTTER: f64 = 14.0;
const END_LABELS: f64 = 78.0;
pub(super) const COLOUR_BAR: f64 = 50.0;
const MARGIN: f64 = 10.0;
const TITLE: f64 = 30.0;
const ONE_LINE_BELOW: f64 = 32.0;
const TWO_LINES_BELOW: f64 = 50.0;
/// Under this width panes stack, and are a fifth less tall, down to the least that an axis's title fits.
const NARROW: f64 = 560.0;
const LEAST_HEIGHT: f64 = 70.0;
const MOST_COLUMNS: usize = 3;

/// A pane's plotting area from the top left, and its vertical axis.
pub(super) struct Cell<'a> {
    pub pane: &'a Pane,
    pub left: f64,
    pub top: f64,
    pub width: f64,
    pub height: f64,
    pub range: Range,
    pub has_axis: bool,
}

pub(super) struct Layout<'a> {
    pub cells: Vec<Cell<'a>>,
    pub height: f64,
}

impl Row {
    fn columns(&self, is_narrow: bool) -> usize {
        let over_time = self.panes.iter().all(|pane| matches!(pane.across, Across::Dates));
        let has_labels = self.panes.iter().any(|pane| matches!(pane.across, Across::Labels(_)));
        let stacks = if self.one_scale { over_time || (has_labels && is_narrow) } else { is_narrow };
        match self.panes.len() {
            _ if stacks => 1,
            // Two and two, and not three and one.
            4 => 2,
            count => count.clamp(1, MOST_COLUMNS),
        }
    }
}

impl Chart {
    pub(super) fn layout(&self, width: f64) -> Layout<'_> {
        let mut cells = Vec::new();
        let mut top = 0.0;
        for row in &self.rows {
            let shared_range = vertical_range(&row.panes);
            let columns = row.columns(width < NARROW);
            let height = if width < NARROW { (0.8 * row.height).max(LEAST_HEIGHT) } else { row.height };
            let between = if row.one_scale { GUTTER } else { AXIS + GUTTER };
            for line in row.panes.chunks(columns) {
                let right = if line.iter().any(|pane| pane.labels_at_ends) {
                    END_LABELS
                } else if line.iter().any(|pane| pane.heat.is_some()) {
                    COLOUR_BAR
                } else {
                    MARGIN
                };
                let each = (width - AXIS - right - between * (columns - 1) as f64) / columns as f64;
                let height = if line.iter().any(|pane| pane.turns.is_some()) { row.height.min(each) } else { height };
                top += if line.iter().any(|pane| !pane.title.is_empty()) { TITLE } else { MARGIN };
                cells.extend(line.iter().enumerate().map(|(column, pane)| Cell {
                    pane,
                    left: AXIS + column as f64 * (each + between),
                    top,
                    width: if pane.turns.is_some() { height } else { each },
                    height,
                    range: if row.one_scale { shared_range } else { vertical_range(std::slice::from_ref(pane)) },
                    has_axis: column == 0 || !row.one_scale,
                }));
                let has_two_lines = line.iter().any(|pane| pane.across.takes_two_lines());
                top += height + if has_two_lines { TWO_LINES_BELOW } else { ONE_LINE_BELOW };
            }
        }
        Layout { cells, height: top }
    }
}
