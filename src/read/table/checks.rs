//! Makes sure that what a table's series leave unread hides no yields.

use super::dated::{DatedTable, Series, looks_like_date};
use crate::read::cell::number;
use crate::read::label::{Words, is_maturity, maturity_of};
use crate::{Error, Result, words};

impl DatedTable<'_> {
    /// Why each row without a date may be dropped.
    pub fn undated_rows(&self, taken: &[&Series]) -> Result<Vec<&'static str>> {
        let mut taken = taken.to_vec();
        taken.sort_by_key(|series| series.column);
        taken.dedup_by_key(|series| series.column);
        self.undated.iter().map(|&row| self.undated_row(row as usize, &taken)).collect()
    }

    fn undated_row(&self, row: usize, taken: &[&Series]) -> Result<&'static str> {
        let view = self.view;
        let repeats =
            |&above: &usize| self.span.clone().all(|column| view.cell(above, column) == view.cell(row, column));
        if self.header_rows.iter().any(repeats) {
            return Ok("repeated header");
        }
        let is_below = self.rows.last().is_some_and(|last| row > last.index());
        let relabelled = taken.iter().find(|series| {
            let tenor = series.meaning.as_ref().ok().map(|found| found.tenor);
            !is_below && maturity_of(view.cell(row, series.column)).is_some_and(|other| Some(other) != tenor)
        });
        if let Some(series) = relabelled {
            return Err(Error::unreadable(format!(
                "A second table with other columns starts at {}. Put each table in a file of its own.",
                view.place(row, series.column)
            )));
        }

        let date = view.cell(row, self.dates.index);
        let has_yields = taken.iter().any(|series| number::is_number(view.cell(row, series.column)));
        let is_unsplit_row = date.split_whitespace().next().is_some_and(looks_like_date)
            && date.split_whitespace().skip(1).any(number::is_number)
            && looks_like_date(date);
        if is_unsplit_row {
            Err(Error::unreadable(format!(
                "The cells of {}, {}, do not line up with the columns. Part them as in the other rows, and mark each \
                 missing value with NA.",
                view.row_name(row),
                words::quoted(date)
            )))
        } else if !has_yields {
            Ok("note with no date")
        } else if Words::of(date).is_summary() || is_below && !date.is_empty() && !date.contains(char::is_numeric) {
            Ok("total or footer")
        } else {
            Err(Error::unreadable(format!(
                "{} in {} is not a date, but has yields beside it. Write it like 2024-01-31, or delete it.",
                if date.is_empty() { "The empty cell".into() } else { words::quoted(date) },
                view.place(row, self.dates.index)
            )))
        }
    }

    /// A row with more numbers than there are labels has slipped, as when decimal commas meet comma separators.
    pub fn check_alignment(&self) -> Result<()> {
        let view = self.view;
        let is_labelled = |column: &usize| self.header_rows.iter().any(|&row| !view.cell(row, *column).is_empty());
        let Some(last) = self.span.clone().rfind(is_labelled) else { return Ok(()) };
        let Some(next) = Some(last + 1).filter(|next| self.span.contains(next) && *next != self.dates.index) else {
            return Ok(());
        };
        let is_shifted = self.header_rows.iter().any(|&row| is_maturity(view.cell(row, self.dates.index)));
        match self.rows.iter().find(|row| number::is_number(view.cell(row.index(), next))) {
            Some(row) if is_shifted || view.grid.sheet.is_none() => Err(Error::unreadable(format!(
                "There are more cells than labels: {} in {} has none. Label each column, and quote numbers that have \
                 a decimal comma.",
                words::quoted(view.cell(row.index(), next)),
                view.place(row.index(), next)
            ))),
            _ => Ok(()),
        }
    }
}
