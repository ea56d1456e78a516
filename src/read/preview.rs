//! What became of each column, for the user to check.

use super::Column;
use super::candidates::{Candidate, Member};
use super::extract::Extract;
use super::table::{DatedTable, Located, Series};
use crate::curve::MAX_COLUMNS;
use crate::words;
use std::collections::{BTreeMap, BTreeSet};

const CELLS_SHOWN: usize = 3;
const LONGEST_CELL: usize = 12;

/// A series by its table, column and group.
type Place = (usize, usize, usize);

fn place(table: usize, series: &Series) -> Place {
    (table, series.column, series.group)
}

/// Which series were taken, and which curve each of the others belongs to.
struct Fates<'a> {
    taken: BTreeMap<Place, &'a Member<'a>>,
    homes: BTreeMap<Place, &'a str>,
}

impl<'a> Fates<'a> {
    fn new(candidates: &'a [Candidate], taken: &'a [Member]) -> Self {
        let homes = candidates.iter().filter(|curve| !curve.is_unlikely()).flat_map(|curve| {
            curve.members.iter().map(|member| (place(member.table, member.series), curve.name.as_str()))
        });
        Self {
            taken: taken.iter().map(|member| (place(member.table, member.series), member)).collect(),
            homes: homes.collect(),
        }
    }

    fn uses(&self, table: usize) -> bool {
        self.taken.range((table, 0, 0)..(table + 1, 0, 0)).next().is_some()
    }

    /// `None` if it was taken.
    fn why_left_out(&self, table: usize, series: &Series) -> Option<String> {
        let place = place(table, series);
        let home = self.homes.get(&place).map(|name| format!("it belongs to the curve {}", words::quoted(name)));
        (!self.taken.contains_key(&place)).then(|| home.unwrap_or_else(|| series.reason().into()))
    }
}

/// Each series once, though bare maturities are listed for every period that they could count.
fn distinct<'a>(table: &'a DatedTable) -> impl Iterator<Item = &'a Series> {
    table.series.chunk_by(|a, b| place(0, a) == place(0, b)).map(|readings| &readings[0])
}

/// The columns of the tables in use, or of all if none is. Columns that files share are listed once.
pub fn columns(tables: &[Located], candidates: &[Candidate], taken: &[Member], extracts: &[Extract]) -> Vec<Column> {
    let fates = Fates::new(candidates, taken);
    let mut by_label: Vec<(Column, String)> = Vec::new();
    for (index, Located { origin, table, .. }) in tables.iter().enumerate() {
        let is_listed = fates.uses(index) || taken.is_empty() || table.series.len() == 1;
        let extract = extracts.iter().find(|extract| std::ptr::eq(extract.table, table));
        for series in distinct(table).filter(|_| is_listed) {
            let meaning = match fates.taken.get(&place(index, series)) {
                Some(member) => Some(member.meaning),
                None => series.meaning.as_ref().ok().filter(|_| taken.is_empty() && series.period.is_none()),
            };
            let column = Column {
                label: series.label.clone(),
                cells: first_cells(table, series),
                tenor: meaning.map(|meaning| meaning.tenor.to_string()),
                unit: extract.and_then(|extract| extract.unit_of(series)),
                left_out: fates.why_left_out(index, series).filter(|_| meaning.is_none()),
            };
            by_label.push((column, series.label_in(origin)));
        }
    }
    told_apart(by_label)
}

/// A label that stands for columns with different fates gives way to each one's fuller label.
fn told_apart(columns: Vec<(Column, String)>) -> Vec<Column> {
    let mut fates: BTreeMap<String, BTreeSet<Option<String>>> = BTreeMap::new();
    for (column, fuller_label) in &columns {
        // Columns of one name with no tenor may each need a different one.
        let fate = column.tenor.clone().or_else(|| Some(fuller_label.clone()));
        fates.entry(column.label.clone()).or_default().insert(fate);
    }
    let mut seen = BTreeSet::new();
    let relabelled = columns.into_iter().map(|(column, fuller_label)| match fates[&column.label].len() {
        1 => column,
        _ => Column { label: fuller_label, ..column },
    });
    let mut columns: Vec<Column> = relabelled.filter(|column| seen.insert(column.label.clone())).collect();
    if columns.len() > MAX_COLUMNS {
        columns.sort_by_key(|column| column.left_out.is_some());
        columns.truncate(MAX_COLUMNS);
    }
    columns
}

fn first_cells(table: &DatedTable, series: &Series) -> Vec<String> {
    let cells = table.groups[series.group].iter().map(|&row| table.cell(row as usize, series.column));
    let filled = cells.filter(|cell| !cell.is_empty()).take(CELLS_SHOWN);
    filled.map(|cell| cell.chars().take(LONGEST_CELL).collect()).collect()
}

/// Each label, and why it is left out. Another sheet gets one line, not one for each of its columns.
pub fn left_out(tables: &[Located], candidates: &[Candidate], taken: &[Member]) -> Vec<(String, String)> {
    let fates = Fates::new(candidates, taken);
    let mut left_out = Vec::new();
    for (index, Located { origin, table, .. }) in tables.iter().enumerate() {
        let mut reasons = distinct(table).filter_map(|series| Some((series, fates.why_left_out(index, series)?)));
        if fates.uses(index) || table.series.len() == 1 {
            left_out.extend(reasons.map(|(series, why)| (series.label.clone(), why)));
        } else {
            let of_a_yield = reasons.by_ref().max_by_key(|(series, _)| series.meaning.is_ok());
            left_out.extend(of_a_yield.map(|(_, why)| (origin.clone(), why)));
        }
    }
    let mut seen = BTreeSet::new();
    left_out.retain(|(label, _)| seen.insert(label.clone()));
    left_out
}
