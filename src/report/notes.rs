//! The stages' notes, gathered in one order whatever was computed before.

use super::analysis::Note;
use super::{Analysis, Noted, Part};
use crate::first_screen;
use crate::settings::keys::REBUILD;
use crate::settings::{Notice, Outcome, Query, Scope};

impl Analysis<'_> {
    /// A stage that fails has none: whoever asks for its result is told why.
    fn stage_notes(&self, part: Part) -> Vec<Note> {
        fn of<T>(stage: Outcome<Noted<T>>) -> Vec<Note> {
            stage.map_or_default(|noted| noted.notes)
        }
        match part {
            Part::Curves => {
                [self.data_notes().into_iter().map(Note::from).collect(), of(self.curves().cloned())].concat()
            }
            Part::Changes => of(self.changes()),
            Part::Fit => of(self.fit()),
            Part::Bootstrap => of(self.resampling()),
            Part::Windows => of(self.windows()),
            Part::Picks => [of(self.picked_tenor(REBUILD)), of(self.pair()), of(self.butterfly())].concat(),
            _ if first_screen::IS_ALL_THAT_IS_BUILT => Vec::new(),
            Part::Portfolio => {
                let notes = self.portfolio_notes().unwrap_or_default().into_iter().map(Note::from);
                notes.chain(self.base_currency_note()).collect()
            }
            Part::Hedge => of(self.hedger()),
            Part::WhatIf => of(self.pinned()),
            Part::Posterior => {
                [of(self.horizon_sample()), of(self.latent_factors()), of(self.outlook()), of(self.sampling())].concat()
            }
            Part::Scores => of(self.score_inputs()),
        }
    }

    /// What these parts have to say: data that were left out, and defaults that gave way.
    pub fn notes(&self, parts: &[Part]) -> Vec<Notice> {
        let mut notices = Vec::new();
        for note in parts.iter().flat_map(|&part| self.stage_notes(part)) {
            if !notices.contains(&note.notice) {
                notices.push(note.notice);
            }
        }
        notices
    }

    /// The settings that give these parts' results from the files: how those were read, the user's own, and those that
    /// the data came with, as they were fitted.
    pub fn reproducing_query(&self, parts: &[Part]) -> Query {
        let opening = &self.study.opening;
        let fitted = parts.iter().flat_map(|&part| self.stage_notes(part)).filter_map(|note| note.instead);
        let reading = Query::of_choices(self.study.source.answers());
        let settings = opening.clone().with(fitted.filter(|change| opening.has(change.key)));
        reading.under(&settings).under(&self.query.within(&[Scope::Analysis]))
    }
}
