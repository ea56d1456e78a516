//! Tells which columns hold values, and which say what a row's value is.

use super::dated::{DatedTable, spread};
use super::header::{BareRow, Header, label};
use crate::read::cell::folded;
use crate::read::cell::number::{self, Cell};
use crate::read::label;
use std::cmp::Reverse;
use std::collections::BTreeSet;

/// Enough rows to tell text from numbers.
const GLANCE: usize = 60;
/// Each is searched for maturities, cell by cell.
const MAX_TEXT_COLUMNS: usize = 100;

pub struct Roles {
    pub values: Vec<usize>,
    /// Whether the labels of the values give their maturities.
    pub is_wide: bool,
    pub bare_row: Option<BareRow>,
    /// The column of a long table that gives each row's maturity.
    pub tenor: Option<usize>,
    /// The column beside it that says "months" or "years".
    pub period: Option<usize>,
    /// The other text columns, but for flags and remarks.
    pub texts: Vec<usize>,
}

impl Roles {
    pub fn find(table: &DatedTable, header: &Header) -> Self {
        let sample: Vec<usize> = spread(table.rows.len()).collect();
        let bare_row = header.bare_row(table.view, table.dates.index);
        let has_tenor = |column: &usize| {
            bare_row.as_ref().is_some_and(|bare| bare.counts.contains_key(column))
                || header.labels[column].iter().any(|label| label::is_maturity(label))
        };
        let (mut texts, values): (Vec<usize>, Vec<usize>) =
            header.labels.keys().partition(|&column| !has_tenor(column) && is_text(table, *column, &sample));
        texts.retain(|&column| !header.words(column).is_aside());
        texts.truncate(MAX_TEXT_COLUMNS);
        let is_wide = values.iter().any(has_tenor);
        let mut roles = Self { values, is_wide, bare_row, tenor: None, period: None, texts };
        if !is_wide {
            roles.find_tenor(table, header, &sample);
            roles.narrow_values(table, header);
        }
        roles
    }

    fn find_tenor(&mut self, table: &DatedTable, header: &Header, sample: &[usize]) {
        let cells = |column: usize| -> BTreeSet<&str> {
            sample.iter().map(|&row| label(table.view, table.rows[row].index(), column)).collect()
        };
        let tenors_in =
            |column| cells(column).into_iter().filter_map(label::maturity_of).collect::<BTreeSet<_>>().len();
        let is_named = |column: &usize| header.words(*column).names_maturities();
        let spelled = self.texts.iter().map(|column| (tenors_in(*column), is_named(column), Reverse(*column))).max();
        // A fitted parameter such as tau has one value a date, and a maturity has several or never changes.
        let recurs = |column: &usize| cells(*column).len() == 1 || table.has_a_date_twice();
        let counted =
            self.values.iter().copied().find(is_named).filter(|column| self.values.len() > 1 && recurs(column));
        self.tenor = match spelled {
            Some((2.., _, Reverse(column))) => Some(column),
            Some((1, _, Reverse(column))) => counted.or(Some(column)),
            _ => counted,
        };
        let has_periods = |column: &usize| cells(*column).iter().all(|cell| label::period(&folded(cell)).is_some());
        self.period =
            self.texts.iter().copied().find(has_periods).filter(|_| counted.is_some() && self.tenor == counted);
        self.texts.retain(|&column| ![self.tenor, self.period].contains(&Some(column)));
    }

    /// Beside its values, a long table may have identifiers, coupons and the like.
    fn narrow_values(&mut self, table: &DatedTable, header: &Header) {
        self.values.retain(|&column| {
            let has_values = (0..table.rows.len()).any(|row| table.has_value(row, column));
            has_values && Some(column) != self.tenor && !header.words(column).is_aside()
        });
        let is_named = |column: &usize| {
            let words = header.words(*column);
            words.names_values() && words.not_a_yield().is_none()
        };
        if self.tenor.is_some() && self.values.iter().any(is_named) {
            self.values.retain(is_named);
        }
    }
}

fn is_text(table: &DatedTable, column: usize, sample: &[usize]) -> bool {
    let cells = sample.iter().step_by(sample.len().div_ceil(GLANCE)).map(|&row| number::parse(table.cell(row, column)));
    let (texts, numbers): (Vec<Cell>, _) =
        cells.filter(|cell| *cell != Cell::Missing).partition(|cell| *cell == Cell::Text);
    texts.len() > numbers.len()
}
