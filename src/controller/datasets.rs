//! Reading the user's files, answering and correcting that, and adding what was read to other data.

use super::state::{Addition, Attempt, Purpose, Trouble};
use super::{Contents, Controller, DropId, Effect, Gesture, Input, Reading, StoredData};
use crate::read::Correction;
use crate::settings::keys::{COLUMNS, DATA, SHEET};
use crate::settings::{Change, Notice, Query, Scope};

impl Controller {
    /// Answers given for the data on screen do not carry over to new files. Those of a link that waits for them do.
    pub(super) fn read_dropped(&mut self, files: DropId) {
        self.positions_to_read = None;
        self.edits.clear();
        let were_for_other_data = self.fingerprint().is_some() && self.missing().is_none();
        let choices = if were_for_other_data { Query::default() } else { self.query.within(&[Scope::Reading]) };
        self.read(Attempt { input: Input::Dropped(files), choices, purpose: Purpose::Open });
    }

    /// The files that could not be read, or else those behind the data on screen.
    fn attempt_to_amend(&self) -> Option<Attempt> {
        if let Some(attempt) = self.trouble.as_ref().and_then(|trouble| trouble.attempt.clone()) {
            return Some(attempt);
        }
        let data = self.open_entry().filter(|data| data.has_files)?;
        let input = Input::FilesBehind(data.fingerprint.clone());
        Some(Attempt { input, choices: Query::parse(&data.choices), purpose: Purpose::Correct })
    }

    /// Another sheet is other data: it keeps no answer that was given for this one, and does not replace it.
    pub(super) fn read_again(&mut self, changes: Vec<Change>) {
        let Some(mut attempt) = self.attempt_to_amend() else { return };
        if changes.iter().any(|change| change.key == SHEET.key) {
            attempt.choices = Query::default();
            attempt.purpose = Purpose::Open;
        }
        self.read(Attempt { choices: attempt.choices.with(changes), ..attempt });
    }

    pub(super) fn correct(&mut self, correction: Correction) {
        let Some(attempt) = self.attempt_to_amend() else { return };
        let mut corrections = attempt.choices.get(COLUMNS).unwrap_or_default();
        let earlier = corrections.extract_if(.., |earlier| earlier.label == correction.label).last();
        corrections.push(earlier.map_or(correction.clone(), |earlier| correction.over(earlier)));
        self.read_again(vec![COLUMNS.to(corrections)]);
    }

    /// A fix can answer a question about files, or leave data that are missing.
    pub(super) fn apply_fix(&mut self, changes: Vec<Change>) {
        let is_about_files = self.trouble.as_ref().is_some_and(|trouble| trouble.attempt.is_some());
        match &changes[..] {
            [change] if is_about_files && change.key.scope == Scope::Reading => self.read_again(changes),
            [change] if change.key == DATA.key => self.open_other_data(StoredData::default()),
            _ => self.edit(changes, Gesture::Choice),
        }
    }

    /// Each was read with its own answers, so they are joined as clean tables.
    pub(super) fn add(&mut self, addition: Addition) {
        let purpose = Purpose::Add { piece: addition.piece.fingerprint.clone() };
        let input = Input::Joined([addition.to, addition.piece]);
        self.read(Attempt { input, choices: Query::default(), purpose });
    }

    /// A question about the same files stays until its answer has been tried.
    pub(super) fn read(&mut self, attempt: Attempt) {
        self.trouble.take_if(|trouble| trouble.attempt.as_ref().is_none_or(|failed| failed.input != attempt.input));
        self.additions.clear();
        self.effects.push(Effect::Read { input: attempt.input.clone(), choices: attempt.choices.clone() });
        self.reading = Some(attempt);
    }

    pub(super) fn finish_reading(&mut self, reading: Reading) {
        let Some(attempt) = self.reading.take() else { return };
        if let Input::Dropped(files) = attempt.input {
            self.positions_to_read = reading.has_positions_too.then_some(files);
        }
        match reading.outcome {
            Ok(data) if data.contents == Contents::Positions => self.adopt_portfolio(data, attempt.input),
            Err(why) if matches!(attempt.input, Input::Edited(..)) => self.report(why),
            _ => self.take_yields(attempt, reading),
        }
        self.read_what_waits();
    }

    fn take_yields(&mut self, attempt: Attempt, Reading { outcome, unusable, columns, .. }: Reading) {
        let offers_base = outcome.is_ok() && columns.iter().filter(|column| column.tenor.is_some()).count() > 1;
        let is_a_drop = matches!(attempt.input, Input::Dropped(_));
        let additions = outcome.as_ref().map_or_default(|piece| self.additions_of(piece, is_a_drop));
        let refusal = match (outcome, unusable) {
            (Ok(data), None) => {
                self.adopt(data, attempt.purpose);
                self.additions = additions;
                return;
            }
            (Ok(data), Some(why)) => {
                self.shelved = Some(data);
                why
            }
            (Err(why), _) => why,
        };
        // The data on screen keep their own reading, unless another sheet of theirs raises a question.
        let stands_alone = attempt.purpose == Purpose::Open;
        let attempt = (stands_alone || !refusal.fixes.is_empty()).then_some(attempt);
        self.trouble = Some(Trouble {
            notice: refusal,
            attempt,
            columns: if stands_alone { columns } else { Vec::new() },
            offers_base,
        });
        self.additions = additions;
        if is_a_drop {
            self.effects.push(Effect::ScrollToTop);
        }
    }

    /// What new data could be added to: earlier ones that were too few to open, and those on screen.
    fn additions_of(&self, piece: &StoredData, is_a_drop: bool) -> Vec<Addition> {
        let on_screen = self.form().filter(|_| self.missing().is_none()).map(|_| StoredData {
            fingerprint: self.fingerprint().unwrap_or_default(),
            name: self.data_name(),
            ..StoredData::default()
        });
        let others = self.shelved.clone().into_iter().chain(on_screen);
        let others = others.filter(|other| is_a_drop && other.fingerprint != piece.fingerprint);
        others.map(|to| Addition { piece: piece.clone(), to }).collect()
    }

    /// With a new engine, since what the old one holds, or could not find, has changed.
    pub(super) fn start_afresh(&mut self) {
        let before = self.wanted();
        self.readings_done += 1;
        self.move_on_from(&before);
    }

    fn adopt(&mut self, data: StoredData, purpose: Purpose) {
        let awaited = self.fingerprint().filter(|_| self.missing().is_some());
        let replaces = match &purpose {
            Purpose::Open => None,
            Purpose::Correct => self.fingerprint(),
            Purpose::Add { piece } => Some(piece.clone()),
        };
        let replaces = replaces.filter(|replaced| *replaced != data.fingerprint);
        let form = std::mem::take(&mut self.board.form);
        self.start_afresh();
        self.shelved = None;
        self.last_read = Some(data.clone());
        match purpose {
            Purpose::Open if awaited.is_none() => self.open_other_data(data.clone()),
            Purpose::Correct => {
                self.correct_address(data.clone());
                // The controls that made the correction stay where they are.
                self.board.form = form;
            }
            _ => self.open_data(data.clone(), Vec::new()),
        }
        self.shows_reading = data.has_files;
        if let Some(awaited) = awaited.filter(|awaited| *awaited != data.fingerprint) {
            self.report(Notice::new(format!(
                "These are not the data that the link was made on: their fingerprint is {}, not {awaited}. The numbers \
                 will differ.",
                data.fingerprint
            )));
        }
        self.effects.push(Effect::Store { data, replaces });
    }
}
