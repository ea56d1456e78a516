//! Joins the parts by date and tenor.

use super::extract::{Extract, Values};
use crate::curve::{Date, Panel, Tenor};
use crate::{Error, Result};
use std::collections::BTreeMap;

/// In percent: what a change of unit can leave between two copies of one yield.
const SAME_YIELD: f64 = 1e-9;

/// What became of a row. It takes the highest that any of its cells earns.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fate {
    OtherSeries,
    NoValue,
    Duplicate,
    Kept,
}

/// A value, with the index of its place in its column and of its row in its table.
fn cells<'a>(part: &'a Extract, column: &'a Values) -> impl Iterator<Item = (usize, usize, f64)> {
    let rows = &part.table.groups[column.series.group];
    rows.iter().zip(&column.values).enumerate().map(|(at, (&row, &value))| (at, row as usize, value))
}

/// The panel, and the dropped rows counted by reason.
pub fn merge(parts: &[Extract]) -> Result<(Panel, Vec<(String, usize)>)> {
    let mut fates: Vec<Vec<Fate>> = parts.iter().map(|part| vec![Fate::OtherSeries; part.dates.len()]).collect();
    let mut dates = Vec::new();
    let mut tenors = Vec::new();
    for (part, fates) in parts.iter().zip(&mut fates) {
        tenors.extend(part.columns.iter().map(|column| column.meaning.tenor));
        for columns in part.columns.chunk_by(|a, b| a.series.group == b.series.group) {
            for (at, &row) in part.table.groups[columns[0].series.group].iter().enumerate() {
                let has_value = columns.iter().rev().any(|column| !column.values[at].is_nan());
                fates[row as usize] = fates[row as usize].max(if has_value { Fate::Duplicate } else { Fate::NoValue });
            }
        }
        dates.extend(part.dates.iter().zip(fates).filter(|(_, fate)| **fate == Fate::Duplicate).map(|(date, _)| *date));
    }
    let (dates, tenors): (Vec<Date>, Vec<Tenor>) = (ascending(dates), ascending(tenors));
    Panel::check_size(dates.len(), tenors.len())?;

    let mut yields = vec![f64::NAN; dates.len() * tenors.len()];
    for (part, fates) in parts.iter().zip(&mut fates) {
        let rows = positions(&part.dates, &dates);
        for column in &part.columns {
            let tenor = column.meaning.tenor;
            let offset = tenors.partition_point(|other| *other < tenor);
            for (at, row, value) in cells(part, column).filter(|(.., value)| !value.is_nan()) {
                let cell = &mut yields[rows[row] as usize * tenors.len() + offset];
                if cell.is_nan() {
                    (*cell, fates[row]) = (value, Fate::Kept);
                } else if (*cell - value).abs() > SAME_YIELD {
                    let second = format!("{} of {}", part.quote(column.series, at), part.origin);
                    return Err(conflict(parts, part.dates[row], tenor, &second));
                }
            }
        }
    }
    Ok((Panel::new(dates, tenors, yields)?, dropped_rows(parts, &fates)))
}

/// Where each date is in `sorted`. Most are next to the one before, which saves a search.
fn positions(dates: &[Date], sorted: &[Date]) -> Vec<u32> {
    let mut last = 0usize;
    let position = |date| {
        let beside = [last + 1, last.wrapping_sub(1), last].into_iter().find(|&at| sorted.get(at) == Some(date));
        last = beside.unwrap_or_else(|| sorted.partition_point(|other| other < date));
        last as u32
    };
    dates.iter().map(position).collect()
}

fn ascending<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort_unstable();
    items.dedup();
    items
}

fn conflict(parts: &[Extract], date: Date, tenor: Tenor, second: &str) -> Error {
    let first = parts.iter().find_map(|part| {
        part.columns.iter().filter(|column| column.meaning.tenor == tenor).find_map(|column| {
            let (at, ..) = cells(part, column).find(|&(_, row, value)| part.dates[row] == date && !value.is_nan())?;
            Some(format!("{} of {}", part.quote(column.series, at), part.origin))
        })
    });
    let first = first.unwrap_or_default();
    Error::unreadable(format!(
        "There are two different {tenor} yields for {date}: {first}, and {second}. Keep one of them."
    ))
}

fn dropped_rows(parts: &[Extract], fates: &[Vec<Fate>]) -> Vec<(String, usize)> {
    let dated = fates.iter().flatten().filter_map(|fate| match fate {
        Fate::OtherSeries => Some("another series"),
        Fate::NoValue => Some("no value"),
        Fate::Duplicate => Some("exact duplicate"),
        Fate::Kept => None,
    });
    let mut counts = BTreeMap::new();
    for reason in dated.chain(parts.iter().flat_map(|part| part.undated.iter().copied())) {
        *counts.entry(reason).or_insert(0) += 1;
    }
    counts.into_iter().map(|(reason, count)| (reason.to_owned(), count)).collect()
}
