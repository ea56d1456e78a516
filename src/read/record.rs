//! Writes down what was read and how.

use super::curves::{self, Candidate, Located};
use super::extract::Extract;
use super::label::Kind;
use super::table::Series;
use super::{Source, Unit};
use crate::words;
use std::collections::{BTreeMap, BTreeSet};

pub fn choice(source: &mut Source, curves: &[Candidate], picks: &[usize]) {
    source.zero_coupon = picks.iter().all(|&pick| curves[pick].kind == Kind::Zero);
    let name = &curves[picks[0]].name;
    for curve in picks.iter().map(|&pick| &curves[pick]) {
        source.notes.extend(curve.unlike_labels().map(|[first, second]| {
            format!("{first} and {second} are taken as one curve, though they differ in more than the maturity.")
        }));
    }
    if picks.len() < curves.len() || !curves[picks[0]].kind.is_nominal_yield() {
        (source.sheet, source.sheets) = (Some(name.clone()), curves::names(curves));
        source.notes.push(format!("The curve taken is {}.", words::quoted(name)));
    }
}

pub fn reading(source: &mut Source, parts: &[Extract]) {
    // Percent needs no remark, so any other unit is the one to record.
    source.unit = parts.iter().filter_map(|part| part.unit).min_by_key(|&unit| unit == Unit::Percent);
    source.dates = parts.iter().find_map(|part| part.order);
    let mut seen = BTreeSet::new();
    for part in parts {
        for note in &part.notes {
            let holds_for_all = parts.iter().all(|other| other.notes.contains(note));
            let note = if holds_for_all { note.clone() } else { format!("{}: {note}", part.origin) };
            source.notes.extend(seen.insert(note.clone()).then_some(note));
        }
    }
}

/// Another sheet's curve gets one line, not one for each of its columns.
pub fn left_out(source: &mut Source, tables: &[Located], curves: &[Candidate], picks: &[usize]) {
    let mut homes = BTreeMap::new();
    for (index, curve) in curves.iter().enumerate() {
        homes.extend(
            curve.members.iter().map(|member| ((member.table, member.series.column, member.series.group), index)),
        );
    }
    let taken = picks.iter().flat_map(|&pick| &curves[pick].members);
    let taken: BTreeSet<_> = taken.map(|member| (member.table, member.series.column, member.series.group)).collect();
    let mut seen = BTreeSet::new();
    for (index, Located { origin, table, .. }) in tables.iter().enumerate() {
        let is_used = taken.range((index, 0, 0)..(index + 1, 0, 0)).next().is_some();
        for series in table.series.iter().filter(|series| !taken.contains(&(index, series.column, series.group))) {
            let label = if is_used || table.series.len() == 1 { &series.label } else { origin };
            let any_home = || homes.range((index, 0, 0)..(index + 1, 0, 0)).next().map(|(_, home)| home);
            let why = match if is_used { homes.get(&(index, series.column, series.group)) } else { any_home() } {
                Some(&home) => format!("it belongs to the curve {}", words::quoted(&curves[home].name)),
                None => reason(series).to_owned(),
            };
            source.left_out.extend(seen.insert(label).then(|| (label.clone(), why)));
        }
    }
}

/// Why a series that is in no curve is left out.
pub fn reason(series: &Series) -> &'static str {
    series.meaning.as_ref().err().unwrap_or(&"it has no values")
}
