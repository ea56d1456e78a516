//! The user's own data: reading dropped files, keeping the result, and opening it again.

use super::state::{Attempt, Trouble};
use super::{Controller, DropId, Effect, Gesture, StoredData};
use crate::settings::keys::{DATA, FILE};
use crate::settings::{Change, Key, Notice, Outcome, Query, Scope};

impl Controller {
    /// Choices made for the data on screen do not carry over to new files. Those of a link that waits for them do.
    pub(super) fn read_dropped(&mut self, files: DropId) {
        let were_for_other_data = self.fingerprint().is_some() && self.missing().is_none();
        let choices = if were_for_other_data { Query::default() } else { self.query.within(&[Scope::Reading]) };
        self.read(Attempt { files, choices });
    }

    pub(super) fn read_again(&mut self, choice: Change) {
        if let Some((files, _)) = self.files_at_hand.clone().filter(|_| self.can_read_again()) {
            self.read(Attempt { files, choices: self.query.within(&[Scope::Reading]).with([choice]) });
        }
    }

    /// A fix can answer a question about files that failed, or leave data that are missing.
    pub(super) fn apply_fix(&mut self, change: Change) {
        let failed = self.trouble.as_ref().and_then(|trouble| trouble.attempt.clone());
        match failed {
            Some(Attempt { files, choices }) if change.key.scope == Scope::Reading => {
                self.read(Attempt { files, choices: choices.with([change]) });
            }
            _ if change.key == DATA.key => self.open_data(StoredData::default(), &Query::default()),
            _ => self.edit(vec![change], Gesture::Choice),
        }
    }

    fn read(&mut self, attempt: Attempt) {
        self.trouble = None;
        self.effects.push(Effect::Read { files: attempt.files, choices: attempt.choices.clone() });
        self.reading = Some(attempt);
    }

    pub(super) fn finish_reading(&mut self, outcome: Outcome<StoredData>) {
        let Some(attempt) = self.reading.take() else { return };
        match outcome {
            Ok(data) => self.adopt(data, attempt),
            Err(notice) => self.trouble = Some(Trouble { notice, attempt: Some(attempt) }),
        }
    }

    fn adopt(&mut self, data: StoredData, attempt: Attempt) {
        let awaited = self.fingerprint().filter(|awaited| self.missing().is_some() && *awaited != data.fingerprint);
        let before = self.wanted();
        self.readings_done += 1;
        self.move_on_from(&before);
        self.files_at_hand = Some((attempt.files, data.fingerprint.clone()));
        self.open_data(data.clone(), &attempt.choices);
        if let Some(awaited) = awaited {
            self.report(Notice::new(format!(
                "These are not the data that the link was made on: their fingerprint is {}, not {awaited}. The numbers \
                 will differ.",
                data.fingerprint
            )));
        }
        self.effects.push(Effect::Store(data));
    }

    /// Data with no fingerprint are the bundled data.
    pub(super) fn open_data(&mut self, data: StoredData, choices: &Query) {
        let choices = Key::in_scope(Scope::Reading).map(|key| key.to_text(choices.text(key).unwrap_or_default()));
        let changes = [DATA.to(data.fingerprint), FILE.to(data.name)].into_iter().chain(choices);
        self.effects.extend(self.history.focus_left());
        self.edit(changes.collect(), Gesture::Choice);
    }

    pub(super) fn forget(&mut self) {
        self.reading = None;
        self.files_at_hand = None;
        self.trouble = None;
        self.open_data(StoredData::default(), &Query::default());
        self.effects.push(Effect::Forget);
    }
}
