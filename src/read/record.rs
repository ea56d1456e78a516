//! Writes down what was read and how.

use super::candidates::{Candidate, Member};
use super::container::Book;
use super::extract::Extract;
use super::label::{Kind, Words};
use super::table::Located;
use super::{Choices, Source, Unit, choice};
use crate::words;
use std::collections::BTreeSet;

/// A snapshot among the files brings its own name, and passes on what it says of its curve.
pub fn source_of(files: Vec<String>, books: &[Book], choices: &Choices) -> Source {
    let saved_in = |name: &String| books.iter().find(|book| book.name == *name)?.grids.first()?.snapshot.as_ref();
    let names = files.iter().map(|file| saved_in(file).map_or(file.clone(), Source::title));
    let saved = files.iter().find_map(saved_in).cloned().unwrap_or_default();
    Source {
        name: words::list(names),
        files,
        choices: Some(choices.clone()),
        description: saved.description,
        opening: saved.opening,
        zero_coupon: saved.zero_coupon,
        quotes: saved.quotes,
        ..Source::default()
    }
}

pub fn choice(source: &mut Source, candidates: &[Candidate], picks: &[&Candidate], tables: &[Located]) {
    let Some(lead) = picks.first() else { return };
    let grid = tables[lead.members[0].table].table.view.grid;
    let likely = candidates.iter().filter(|curve| !curve.is_unlikely()).count();
    if !grid.other_curves.is_empty() {
        source.sheet = grid.sheet.clone();
        source.sheets = grid.other_curves.clone();
    } else if picks.len() < likely || lead.is_unlikely() || !lead.kind.is_nominal_yield() {
        source.sheet = Some(lead.name.clone());
    }
    if picks.len() < candidates.len() || source.sheets.is_empty() && source.sheet.is_some() {
        source.sheets = choice::names(candidates);
    }
    source.notes.extend(source.sheet.as_ref().map(|name| format!("The curve taken is {}.", words::quoted(name))));
}

pub fn conventions(source: &mut Source, taken: &[Member]) {
    let meanings = || taken.iter().map(|member| member.meaning);
    source.zero_coupon |= taken.iter().all(|member| member.meaning.kind == Kind::Zero || member.series.is_placed)
        && meanings().any(|meaning| meaning.kind == Kind::Zero);
    let is_named_so = |file: &String| Words::of(file).has("spot,zero,zeros");
    source.zero_coupon |= source.files.iter().all(is_named_so) && meanings().all(|meaning| meaning.kind != Kind::Par);
    source.currency = meanings().find_map(|meaning| meaning.currency);
    source.quotes = source.quotes.or_else(|| meanings().find_map(|meaning| meaning.publisher?.quotes(meaning.kind)));
    source.notes.extend(source.quotes.map(|quotes| format!("Their publisher quotes {}.", quotes.described())));
}

pub fn reading(source: &mut Source, extracts: &[Extract]) {
    // Percent needs no remark, so any other unit is the one to record.
    source.unit = extracts.iter().filter_map(|extract| extract.unit).min_by_key(|&unit| unit == Unit::Percent);
    source.dates = extracts.iter().find_map(|extract| extract.order);
    let mut seen = BTreeSet::new();
    for extract in extracts {
        for note in &extract.notes {
            let holds_for_all = extracts.iter().all(|other| other.notes.contains(note));
            let note = if holds_for_all { note.clone() } else { format!("{}: {note}", extract.origin) };
            source.notes.extend(seen.insert(note.clone()).then_some(note));
        }
    }
}
