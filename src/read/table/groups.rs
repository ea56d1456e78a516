//! Splits the rows of a long table, or of a wide one that holds several curves, into series.

use super::dated::Row;
use crate::Result;
use crate::curve::{MAX_COLUMNS, Panel};
use crate::read::grid::Oriented;
use std::collections::HashMap;

/// Room for several curves, each with as many tenors as the limit allows.
const MAX_GROUPS: usize = 5 * MAX_COLUMNS;

pub struct Groups {
    /// Each group's rows, as indices into the table's.
    pub members: Vec<Vec<u32>>,
    /// The columns, besides the tenor's, that tell rows of one date apart.
    pub keys: Vec<usize>,
}

/// Groups by the columns that give the `tenor`, and then by each of `texts` that tells apart rows with the same date.
pub fn split(view: Oriented, rows: &[Row], tenor: &[usize], texts: &[usize]) -> Result<Groups> {
    if tenor.is_empty() && texts.is_empty() {
        return Ok(Groups { members: vec![(0..rows.len() as u32).collect()], keys: Vec::new() });
    }
    let mut ids = vec![0; rows.len()];
    for &column in tenor {
        match refine(view, rows, &ids, column) {
            Some(refined) => ids = refined,
            None => Panel::check_size(1, MAX_GROUPS)?,
        }
    }
    let mut keys = Vec::new();
    let mut told_apart = if texts.is_empty() { rows.len() } else { distinct(rows, &ids) };
    for &column in texts {
        if told_apart == rows.len() {
            break;
        }
        let Some(refined) = refine(view, rows, &ids, column).filter(|refined| *refined != ids) else { continue };
        let now = distinct(rows, &refined);
        if now > told_apart {
            (ids, told_apart) = (refined, now);
            keys.push(column);
        }
    }
    let mut members = vec![Vec::new(); ids.iter().max().map_or(0, |&last| usize::from(last) + 1)];
    for (index, &id) in ids.iter().enumerate() {
        members[usize::from(id)].push(index as u32);
    }
    Ok(Groups { members, keys })
}

/// `None` if that makes too many groups.
fn refine(view: Oriented, rows: &[Row], ids: &[u16], column: usize) -> Option<Vec<u16>> {
    let mut known = HashMap::new();
    let refined = rows.iter().zip(ids).map(|(row, &id)| {
        let next = known.len();
        let id = *known.entry((id, view.cell(row.index(), column))).or_insert(next);
        (id < MAX_GROUPS).then_some(id as u16)
    });
    refined.collect()
}

fn distinct(rows: &[Row], ids: &[u16]) -> usize {
    let mut pairs: Vec<_> = ids.iter().zip(rows).map(|(&id, row)| (id, row.date)).collect();
    pairs.sort_unstable();
    pairs.dedup();
    pairs.len()
}
