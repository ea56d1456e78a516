//! Sorts the rows above the data into each column's labels and the table's titles.

use crate::read::cell::number;
use crate::read::grid::Oriented;
use crate::read::label::{Words, is_maturity};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// Longer cells are cut: no label needs more, and every label is searched many times.
const MAX_LABEL_BYTES: usize = 400;
const MAX_LABEL_ROWS: usize = 24;

pub struct Header<'a> {
    /// The rows that label the columns, nearest to the data first.
    pub rows: Vec<usize>,
    /// By column, nearest to the data first.
    pub labels: BTreeMap<usize, Vec<&'a str>>,
    /// The cells above the data that belong to no one column, top first.
    pub titles: Vec<&'a str>,
}

/// A row of maturities written as bare numbers.
pub struct BareRow {
    pub row: usize,
    pub counts: BTreeMap<usize, f64>,
    /// In years, if the row says what it counts.
    pub period: Option<f64>,
}

pub fn label<'a>(view: Oriented<'a>, row: usize, column: usize) -> &'a str {
    let text = view.cell(row, column);
    &text[..text.floor_char_boundary(MAX_LABEL_BYTES)]
}

impl<'a> Header<'a> {
    /// `above` are the rows over the data, `span` the table's columns, and `columns` those that are not its dates.
    pub fn new(view: Oriented<'a>, above: &[usize], span: Range<usize>, dates: usize, columns: &[usize]) -> Self {
        let labels = columns.iter().map(|&column| (column, Vec::new())).collect();
        let mut header = Self { rows: Vec::new(), labels, titles: Vec::new() };
        for &row in above.iter().rev() {
            let cells = || span.clone().map(|column| label(view, row, column)).filter(|cell| !cell.is_empty());
            let filled = columns.iter().filter(|&&column| !view.cell(row, column).is_empty()).count();
            let corner = label(view, row, dates);
            let is_full = 5 * filled >= 2 * columns.len() && filled >= columns.len().div_ceil(2).min(2);
            let tops_labels = header.rows.last() == Some(&(row + 1));
            if let Some(labels) = header.explained_by(cells().next()) {
                labels.extend(cells().skip(1).take(3));
            } else if !header.rows.is_empty() && Words::of(corner).is_aside() && filled > 0 {
                continue;
            } else if header.rows.len() < MAX_LABEL_ROWS && (is_full || tops_labels && filled > 1 && corner.is_empty())
            {
                header.add_row(view, row, tops_labels && corner.is_empty() && filled > 1);
                header.titles.push(corner);
            } else {
                header.titles.extend(cells().take(8).collect::<Vec<_>>().into_iter().rev());
            }
        }
        header.titles.retain(|title| !title.is_empty());
        header.titles.reverse();
        header
    }

    /// The words of the label nearest to a column's data.
    pub fn words(&self, column: usize) -> Words {
        Words::of(self.labels[&column].first().unwrap_or(&""))
    }

    /// A legend above the table gives a column's code and then what it means.
    fn explained_by(&mut self, code: Option<&str>) -> Option<&mut Vec<&'a str>> {
        let code = code.filter(|code| code.len() > 3)?;
        self.labels.values_mut().find(|labels| labels.first() == Some(&code) && labels.len() < MAX_LABEL_ROWS)
    }

    /// A merged cell over a group of columns is stored in the first of them only.
    fn add_row(&mut self, view: Oriented<'a>, row: usize, has_merged_cells: bool) {
        let mut last = "";
        for (&column, labels) in &mut self.labels {
            let cell = label(view, row, column);
            last = if cell.is_empty() && has_merged_cells && !labels.is_empty() { last } else { cell };
            labels.extend(Some(last).filter(|label| !label.is_empty()));
        }
        self.rows.push(row);
    }

    /// The row that gives the maturities of columns whose labels name none.
    pub fn bare_row(&self, view: Oriented, dates: usize) -> Option<BareRow> {
        let unnamed = self.labels.iter().filter(|(_, labels)| !labels.iter().any(|label| is_maturity(label)));
        let unnamed: Vec<usize> = unnamed.map(|(&column, _)| column).collect();
        let rows =
            self.rows.iter().filter_map(|&row| {
                let counts = unnamed.iter().filter_map(|&column| Some((column, number::bare(view.cell(row, column))?)));
                let counts: BTreeMap<usize, f64> = counts.collect();
                let distinct: BTreeSet<u64> = counts.values().map(|count| count.to_bits()).collect();
                let corner = Words::of(label(view, row, dates));
                let is_headed = corner.names_maturities() || corner.names_dates() || corner.letters().is_empty();
                // A data frame with no labels numbers its columns from zero.
                let is_numbering = counts.values().enumerate().all(|(index, &count)| count == index as f64);
                let is_maturities = is_headed || counts.values().is_sorted() && !corner.is_summary();
                // Over the dates, "Month" names the dates, and "months" the maturities.
                let period = corner.period().filter(|_| corner.names_maturities()).or_else(|| self.stated_period());
                (distinct.len() > 1 && is_maturities && (corner.names_maturities() || !is_numbering))
                    .then_some(BareRow { row, counts, period })
            });
        // Where months and years are both given, the months are exact.
        rows.min_by_key(|bare| (bare.period.is_none(), bare.counts.values().any(|count| count.fract() != 0.0)))
    }

    /// From a title such as "Maturity in months".
    fn stated_period(&self) -> Option<f64> {
        let texts = self.titles.iter().rev().chain(self.labels.values().take(1).flatten());
        let titles = texts.filter(|text| !text.contains(char::is_numeric)).map(|text| Words::of(text));
        titles.filter(Words::names_maturities).find_map(|words| words.period())
    }
}
