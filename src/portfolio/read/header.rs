//! Finds the row of labels, and what each column holds.

use super::vocabulary::{Role, role};
use crate::read::{Grid, Oriented};

/// Past any title and preamble.
const FIRST_ROWS: usize = 50;
const MOST_COLUMNS: usize = 200;
/// No label is longer, and a line of prose is not worth searching.
const LONGEST_LABEL: usize = 60;

pub const TIMES: [Role; 3] = [Role::Maturity, Role::Term, Role::Time];
pub const AMOUNTS: [Role; 3] = [Role::Face, Role::Quantity, Role::Flow];

pub struct Header<'a> {
    pub cells: Oriented<'a>,
    pub row: usize,
    /// For each column.
    pub roles: Vec<Option<Role>>,
}

impl<'a> Header<'a> {
    /// The first row that labels both a time and an amount. The labels may also run down a column.
    pub fn find(grid: &'a Grid<'a>) -> Option<Self> {
        [false, true].into_iter().find_map(|transposed| {
            let cells = Oriented { grid, transposed };
            (0..cells.height().min(FIRST_ROWS)).map(|row| Self::at(cells, row)).find(Self::is_whole)
        })
    }

    fn at(cells: Oriented<'a>, row: usize) -> Self {
        let is_label = |text: &&str| text.len() <= LONGEST_LABEL && text.contains(char::is_alphabetic);
        let labels = (0..cells.width().min(MOST_COLUMNS)).map(|column| cells.cell(row, column));
        Self { cells, row, roles: labels.map(|label| Some(label).filter(is_label).and_then(role)).collect() }
    }

    fn is_whole(&self) -> bool {
        self.first_of(&TIMES).is_some() && (self.first_of(&AMOUNTS).is_some() || !self.sided_flows().is_empty())
    }

    /// A table of yields can have a date, a "par" and a "rate" too.
    pub fn could_be_of_yields(&self) -> bool {
        let is_par = |column| self.label(column).eq_ignore_ascii_case("par");
        let has_coupon =
            self.column(Role::Coupon).is_some_and(|column| !self.label(column).eq_ignore_ascii_case("rate"));
        self.first_of(&AMOUNTS).is_some_and(is_par)
            && !has_coupon
            && self.first_of(&[Role::Price, Role::Side]).is_none()
    }

    pub fn label(&self, column: usize) -> &'a str {
        self.cells.cell(self.row, column)
    }

    pub fn columns(&self, wanted: Role) -> impl Iterator<Item = usize> {
        (0..self.roles.len()).filter(move |&column| self.roles[column] == Some(wanted))
    }

    pub fn column(&self, role: Role) -> Option<usize> {
        self.columns(role).next()
    }

    pub fn first_of(&self, roles: &[Role]) -> Option<usize> {
        roles.iter().find_map(|&role| self.column(role))
    }

    /// The columns of assets and of liabilities, in a table that is of cash flows.
    pub fn sided_flows(&self) -> Vec<usize> {
        let sided = self.columns(Role::Assets).chain(self.columns(Role::Liabilities));
        sided.filter(|_| self.first_of(&[Role::Face, Role::Coupon]).is_none()).collect()
    }
}
