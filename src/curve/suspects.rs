//! Yields that look like mistakes: rows of zeros, stray rows and bad prints.

use super::unit_change::SMALLEST_JUMP;
use super::{Date, Panel, Tenor, UnitChange};
use crate::math::median;
use serde::Serialize;
use std::borrow::Cow;
use std::ops::Range;

/// A bad print also jumps by this many times the usual move. No real yield in a dozen markets' histories does.
const USUAL_MOVES: f64 = 15.0;
/// The usual move is taken from this many rows on each side.
const NEARBY_ROWS: usize = 20;
/// A week of daily rows. A yield that stays away for longer is taken to have moved.
const LONGEST_BAD_RUN: usize = 5;
/// A long weekend.
const LONGEST_STRAY_RUN: usize = 3;

/// What to do with yields that look like mistakes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Suspects {
    /// Count them as missing, and refuse a table whose unit changes.
    #[default]
    Drop,
    /// Take every yield as it is.
    Keep,
}

/// Why a yield is suspect.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Fault {
    /// A yield that jumps far from its neighbours, and does not stay.
    BadPrint,
    /// A row that is zero at every tenor.
    ZeroRow,
    /// A row that quotes under half the tenors of the rows around it, such as a weekend's.
    StrayRow,
}

/// One yield that looks like a mistake.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Suspect {
    /// Its row.
    pub date: Date,
    /// Its column.
    pub tenor: Tenor,
    /// The yield itself.
    pub percent: f64,
    /// Why it is suspect.
    pub fault: Fault,
}

/// What a search of a whole panel for mistakes found.
#[derive(Clone, Debug)]
pub struct Screening {
    /// In order of date and tenor.
    pub suspects: Vec<Suspect>,
    pub unit_change: Option<UnitChange>,
    /// The panel with its suspects missing. `None` if it has none.
    cleared: Option<Panel>,
}

impl Screening {
    pub fn of(panel: &Panel) -> Self {
        let mut cleared = Cow::Borrowed(panel);
        let mut suspects = Vec::new();
        // Each search sees the table without what the ones before it found.
        for fault in [Fault::ZeroRow, Fault::StrayRow, Fault::BadPrint] {
            let cells = match fault {
                Fault::ZeroRow => cells_of(&cleared, zero_rows(&cleared)),
                Fault::StrayRow => cells_of(&cleared, stray_rows(&cleared)),
                Fault::BadPrint => bad_prints(&cleared),
            };
            for Cell { row, column } in cells {
                let cell = &mut cleared.to_mut().yields[row * panel.tenors.len() + column];
                let percent = std::mem::replace(cell, f64::NAN);
                suspects.push(Suspect { date: panel.dates[row], tenor: panel.tenors[column], percent, fault });
            }
        }
        suspects.sort_by_key(|suspect| (suspect.date, suspect.tenor));
        let unit_change = UnitChange::first_in(&cleared);
        Self { cleared: (!suspects.is_empty()).then(|| cleared.into_owned()), suspects, unit_change }
    }

    /// `panel`, which must be the one screened, with its suspects treated as asked.
    pub fn apply<'a>(&'a self, panel: &'a Panel, suspects: Suspects) -> &'a Panel {
        match &self.cleared {
            Some(cleared) if suspects == Suspects::Drop => cleared,
            _ => panel,
        }
    }
}

struct Cell {
    row: usize,
    column: usize,
}

fn cells_of(panel: &Panel, rows: Vec<usize>) -> Vec<Cell> {
    let cells = rows.into_iter().flat_map(|row| (0..panel.tenors.len()).map(move |column| Cell { row, column }));
    cells.filter(|cell| !panel.row(cell.row)[cell.column].is_nan()).collect()
}

fn zero_rows(panel: &Panel) -> Vec<usize> {
    let is_zero = |row: usize| panel.row(row).iter().all(|&value| value == 0.0 || value.is_nan());
    (0..panel.dates.len()).filter(|&row| is_zero(row)).collect()
}

fn stray_rows(panel: &Panel) -> Vec<usize> {
    let quoted = |row: usize| panel.row(row).iter().filter(|value| !value.is_nan()).count();
    let counts: Vec<usize> = (0..panel.dates.len()).map(quoted).collect();
    let rows: Vec<usize> = (0..counts.len()).filter(|&row| counts[row] > 0).collect();
    let is_stray_run = |before: usize, run: &[usize], after: usize| {
        let both_sides = panel.row(before).iter().zip(panel.row(after)).filter(|(a, b)| !(*a - *b).is_nan()).count();
        run.iter().all(|&row| 2 * counts[row] < both_sides)
    };
    let mut strays = Vec::new();
    for start in (1..rows.len()).filter(|&start| 2 * counts[rows[start]] < counts[rows[start - 1]]) {
        let mut ends = start + 1..rows.len().min(start + LONGEST_STRAY_RUN + 1);
        if let Some(end) = ends.find(|&end| is_stray_run(rows[start - 1], &rows[start..end], rows[end])) {
            strays.extend(&rows[start..end]);
        }
    }
    strays.sort_unstable();
    strays.dedup();
    strays
}

fn bad_prints(panel: &Panel) -> Vec<Cell> {
    let mut found = Vec::new();
    for column in panel.columns_that_step_by(SMALLEST_JUMP) {
        let quoted: Vec<usize> = (0..panel.dates.len()).filter(|&row| !panel.row(row)[column].is_nan()).collect();
        // Across a long hole any move is possible, so each stretch is judged by itself.
        for rows in quoted.chunk_by(|earlier, later| later - earlier <= NEARBY_ROWS) {
            let bad_rows = Stretch { panel, column, rows }.bad_rows();
            found.extend(bad_rows.into_iter().map(|row| Cell { row, column }));
        }
    }
    found
}

/// One tenor, on the rows that quote it.
struct Stretch<'a> {
    panel: &'a Panel,
    column: usize,
    rows: &'a [usize],
}

impl Stretch<'_> {
    fn bad_rows(&self) -> Vec<usize> {
        let mut good: Vec<usize> = Vec::with_capacity(self.rows.len());
        let mut bad = Vec::new();
        while good.len() + bad.len() < self.rows.len() {
            let next = good.len() + bad.len();
            match self.bad_run(&good[good.len().saturating_sub(2)..], next) {
                Some(run) => bad.extend(&self.rows[run]),
                None => good.push(self.rows[next]),
            }
        }
        // A yield at either end has only one side to be judged from. Two rows cannot show which is the odd one.
        if let [first, second, third, ..] = good[..]
            && self.is_out_of_line(first, [second, third])
        {
            bad.push(first);
        }
        if let [.., third, second, last] = good[..]
            && self.is_out_of_line(last, [second, third])
        {
            bad.push(last);
        }
        bad
    }

    fn at(&self, row: usize) -> f64 {
        self.panel.row(row)[self.column]
    }

    /// The run from `start` that leaves the good rows `earlier` by a jump, and comes back by one. With two of them, the
    /// return from a spike that was just too small to drop is not taken for a departure.
    fn bad_run(&self, earlier: &[usize], start: usize) -> Option<Range<usize>> {
        let before = *earlier.last()?;
        let first = self.rows[start];
        if !earlier.iter().rev().all(|&row| self.is_jump(first, self.at(first) - self.at(row))) {
            return None;
        }
        let comes_back = |end: usize| {
            let after = self.at(self.rows[end]);
            let between_sides = |value: f64| value.clamp(after.min(self.at(before)), after.max(self.at(before)));
            let distances = self.rows[start..end].iter().map(|&row| (self.at(row) - between_sides(self.at(row))).abs());
            let nearest = distances.fold(f64::INFINITY, f64::min);
            // A jump that overshoots, and then keeps most of its ground, is real.
            nearest > (after - self.at(before)).abs() && self.is_jump(first, nearest)
        };
        (start + 1..self.rows.len().min(start + LONGEST_BAD_RUN + 1)).find(|&end| comes_back(end)).map(|end| start..end)
    }

    /// Whether `row` is a jump away from its two nearest neighbours, and from what every other tenor did meanwhile.
    fn is_out_of_line(&self, row: usize, neighbours: [usize; 2]) -> bool {
        let moved = |column: usize| self.panel.row(row)[column] - self.panel.row(neighbours[0])[column];
        let others = (0..self.panel.tenors.len()).filter(|&column| column != self.column).map(moved);
        let nearest_other = others.map(|other| (moved(self.column) - other).abs()).fold(f64::NAN, f64::min);
        self.is_jump(row, nearest_other)
            && neighbours.iter().all(|&near| self.is_jump(row, self.at(row) - self.at(near)))
    }

    fn is_jump(&self, row: usize, step: f64) -> bool {
        let dwarfs_usual_move =
            |column| usual_move(self.panel, row, column).is_none_or(|usual| step.abs() > USUAL_MOVES * usual);
        step.abs() > SMALLEST_JUMP && (0..self.panel.tenors.len()).all(dwarfs_usual_move)
    }
}

/// The median absolute change of a tenor in the rows around `row`. Repeated rows, such as filled weekends, are no
/// moves.
fn usual_move(panel: &Panel, row: usize, column: usize) -> Option<f64> {
    let nearby = row.saturating_sub(NEARBY_ROWS)..panel.dates.len().min(row + NEARBY_ROWS + 1);
    let mut quoted: Vec<usize> = nearby.filter(|&near| !panel.row(near)[column].is_nan()).collect();
    quoted.dedup_by(|later, earlier| panel.repeats(*earlier, *later, 0..panel.tenors.len()));
    let size = |&[earlier, later]: &[usize; 2]| (panel.row(later)[column] - panel.row(earlier)[column]).abs();
    let mut sizes: Vec<f64> = quoted.array_windows().map(size).collect();
    (!sizes.is_empty()).then(|| median(&mut sizes))
}
