//! What the titles above a table, and the names of its sheet and file, add to its labels.

use super::header::Header;
use super::{DatedTable, Series};
use crate::read::label::{self, Kind, NO_MATURITY, Publisher, Words};
use crate::words;
use std::collections::BTreeSet;

/// Later or longer titles are notes, which may mention other curves in passing.
const MAX_HEADINGS: usize = 4;
const MAX_HEADING_BYTES: usize = 100;
/// Enough to show whose labels they are.
const MAX_LABELS: usize = 20;

impl DatedTable<'_> {
    /// A file of one series may give its maturity only in a title, or in its name.
    pub(super) fn name_lone_series(&mut self, header: &Header, file_name: &str) {
        let is_unnamed = |series: &Series| series.meaning.as_ref().is_err_and(|reason| *reason == NO_MATURITY);
        let is_alone = self.series.len() == 1;
        let mut candidates = self.series.iter_mut().filter(|series| is_unnamed(series));
        let Some(series) = candidates.find(|series| is_alone || Words::of(&series.label).names_values()) else {
            return;
        };
        let name = file_name.rsplit(['/', '\\']).next().unwrap_or(file_name);
        let stem = name
            .rsplit_once('.')
            .filter(|(_, end)| end.starts_with(char::is_alphabetic))
            .map_or(name, |(stem, _)| stem);
        let mut places = header.titles.iter().copied().chain(self.view.grid.sheet.as_deref()).chain([stem]);
        if let Some(title) = places.find(|title| label::is_maturity(title)) {
            let labels = [&[title], &header.labels[&series.column][..]].concat();
            series.meaning = label::describe(&labels, None).map_err(String::from);
            series.label = format!("{} ({title})", series.label);
            self.notes.push(format!("The maturity is taken from {}.", words::quoted(title)));
        }
    }

    /// What the titles say holds for each series whose own labels are silent.
    pub(super) fn apply_titles(&mut self, header: &Header, file_name: &str) {
        let titles = || header.titles.iter().copied().chain(self.view.grid.sheet.as_deref());
        let headings = header.titles.iter().copied().take(MAX_HEADINGS).chain(self.view.grid.sheet.as_deref());
        let kind_of = |title: &str| {
            let kind = Kind::most_telling(Words::of(title).kinds());
            (kind == Kind::Zero || kind != Kind::Plain && title.len() <= MAX_HEADING_BYTES).then_some(kind)
        };
        let mut kinds: BTreeSet<Kind> = headings.filter_map(kind_of).collect();
        // A sheet named "spot" under the title "Real spot curve" is real.
        if kinds.len() == 2 && kinds.last().is_some_and(|kind| !kind.is_nominal_yield()) {
            kinds.pop_first();
        }
        let sheet = self.view.grid.sheet.as_deref().and_then(|name| Words::of(name).not_a_yield());
        let all_titles = Words::of(&titles().collect::<Vec<_>>().join(" | "));
        let labels = self.series.iter().take(MAX_LABELS).map(|series| series.label.as_str());
        let publisher = Publisher::marked_in(&Words::of(
            &titles().chain(labels).chain([file_name]).collect::<Vec<_>>().join(" | "),
        ));
        let saved = self.view.grid.snapshot.as_ref().and_then(|saved| saved.currency);
        let currency = saved.or_else(|| publisher?.currency().or_else(|| all_titles.currency()));
        let unit = all_titles.unit();
        for series in &mut self.series {
            match (&mut series.meaning, sheet) {
                (Ok(_), Some(reason)) => series.meaning = Err(reason.into()),
                (Ok(found), None) => {
                    found.publisher = found.publisher.or(publisher);
                    found.currency = found.currency.or(currency);
                    found.unit = found.unit.or(unit);
                    if found.kind == Kind::Plain && kinds.len() == 1 {
                        found.kind = Kind::most_telling(kinds.iter().copied());
                    }
                }
                (Err(_), _) => {}
            }
        }
    }
}
