//! Finds the columns that hold the dates.

use crate::read::cell::date::{self, Written};
use crate::read::cell::{folded, number};
use crate::read::grid::Oriented;
use crate::read::label::Words;
use std::cmp::Reverse;
use std::collections::BTreeSet;

const YEAR: &str = "year,yr,yyyy,jahr,annee,ano,anno,年";
const MONTH: &str = "month,mo,mm,monat,mois,mes,mese,月";
const DAY: &str = "day,dd,tag,jour,dia,giorno,日";

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Spelled,
    /// 20240131, a spreadsheet's serial number, and the like.
    Numeric,
    /// The column holds the year, and these the rest.
    Split {
        month: usize,
        day: Option<usize>,
    },
}

#[derive(Clone)]
pub struct DateColumn {
    pub index: usize,
    form: Form,
    /// How many different dates the sampled rows have.
    pub distinct: usize,
    count: usize,
    /// The words of the cell above the dates.
    label: String,
}

impl DateColumn {
    pub fn date(&self, view: Oriented, row: usize) -> Option<Written> {
        let text = view.cell(row, self.index);
        match self.form {
            // Among spelled dates, a bare year heads a block or gives an average.
            Form::Spelled => date::spelled(text).or_else(|| date::numeric(text).filter(|_| text.len() > 4)),
            Form::Numeric => date::numeric(text).or_else(|| date::spelled(text)),
            Form::Split { month, day } => {
                let whole = |text| number::bare(text).filter(|value| value.fract() == 0.0).map(|value| value as u32);
                let month = view.cell(row, month);
                let month = whole(month).or_else(|| date::month_named(folded(month).trim_end_matches('.')))?;
                Written::new(whole(text)?, month, day.map_or(Some(1), |day| whole(view.cell(row, day)))?)
            }
        }
    }

    pub fn covers(&self, column: usize) -> bool {
        column == self.index
            || matches!(self.form, Form::Split { month, day } if month == column || day == Some(column))
    }

    pub fn note(&self) -> Option<&'static str> {
        match self.form {
            Form::Spelled => None,
            Form::Numeric => Some("The dates are written as plain numbers, and were told by their size."),
            Form::Split { .. } => Some("The dates were put together from separate columns."),
        }
    }

    /// `None` unless dates outnumber the other numbers in the column.
    fn measure(view: Oriented, sample: &[usize], index: usize, form: Form) -> Option<Self> {
        let mut column = Self { index, form, distinct: 0, count: 0, label: String::new() };
        let mut dates = BTreeSet::new();
        let mut numbers = 0;
        let mut label = "";
        for &row in sample {
            let text = view.cell(row, index);
            let date = if form == Form::Spelled { date::spelled(text) } else { column.date(view, row) };
            if let Some(date) = date {
                dates.insert(date);
                column.count += 1;
            } else if number::is_number(text) {
                numbers += 1;
                if numbers > 20 + column.count {
                    return None;
                }
            } else if dates.len() < 2 && !text.is_empty() {
                label = text;
            }
        }
        (column.distinct, column.label) = (dates.len(), Words::of(label).letters().to_owned());
        (column.count > numbers).then_some(column)
    }

    fn is_named(&self) -> bool {
        Words::of(&self.label).names_dates()
    }
}

/// The dates of each table in the view, left to right. There are several where each series has dates of its own.
pub fn find(view: Oriented, sample: &[usize]) -> Vec<DateColumn> {
    let measure = |index, form| DateColumn::measure(view, sample, index, form);
    let mut columns: Vec<_> = (0..view.width()).filter_map(|index| measure(index, Form::Spelled)).collect();
    if columns.iter().all(|column| column.count < 3 || column.distinct < 2) {
        let first = (0..view.width()).find(|&index| sample.iter().any(|&row| number::is_number(view.cell(row, index))));
        let numeric = (0..view.width()).filter_map(|index| measure(index, Form::Numeric));
        // The first column of numbers may only number the rows.
        let numeric =
            numeric.filter(|column| column.is_named() || first.is_some_and(|first| column.index <= first + 1));
        let split = split_columns(view, sample).and_then(|(year, form)| measure(year, form));
        let others: Vec<_> = split.into_iter().chain(numeric).collect();
        columns.extend(others);
    }

    let most = columns.iter().map(|column| column.count).max().unwrap_or(0);
    let merit = |column: &&DateColumn| {
        let is_split = matches!(column.form, Form::Split { .. });
        (
            2 * column.count >= most,
            column.distinct > 1,
            column.is_named(),
            column.distinct,
            is_split,
            Reverse(column.index),
        )
    };
    let Some(best) = columns.iter().max_by_key(merit).cloned() else { return Vec::new() };
    // Side by side, tables repeat the label of their dates, or each puts its series' name there.
    let is_twin = |column: &DateColumn| column.label == best.label || !(column.is_named() || best.is_named());
    columns.retain(|column| column.index == best.index || column.distinct > 1 && is_twin(column));
    columns.retain(|column| column.form == best.form);
    columns.dedup_by(|right, left| right.index <= left.index + 1);
    columns
}

fn split_columns(view: Oriented, sample: &[usize]) -> Option<(usize, Form)> {
    sample.iter().take(40).find_map(|&row| {
        let named = |names| {
            (0..view.width().min(12)).find(|&column| {
                let label = view.cell(row, column);
                !label.contains(char::is_numeric) && Words::of(label).is_one_of(names)
            })
        };
        Some((named(YEAR)?, Form::Split { month: named(MONTH)?, day: named(DAY) }))
    })
}
