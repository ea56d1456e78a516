//! The stored data sets: opening, deleting and bringing back.

use super::history::History;
use super::{Addition, Contents, Controller, Effect, Gesture, StoredData};
use crate::portfolio::SAMPLES;
use crate::read::Column;
use crate::settings::keys::{BASE, CURRENCY, DATA, FILE, FROM, PERIOD, PORTFOLIO, QUOTES, SNAPSHOT, TENORS, TO, VIEWS};
use crate::settings::{Change, Key, Notice, Query, Scope, Tab};
use crate::words;

/// Settings that mean something only on the data that they were made for.
const OF_THE_DATA: [Key; 7] = [FROM.key, TO.key, TENORS.key, CURRENCY.key, VIEWS.key, QUOTES.key, PERIOD.key];

/// Data with no fingerprint are the bundled data.
fn naming(data: StoredData) -> Vec<Change> {
    let choices = Query::parse(&data.choices);
    let choices = Key::in_scope(Scope::Reading).map(|key| key.to_text(choices.text(key).unwrap_or_default()));
    [DATA.to(data.fingerprint), FILE.to(data.name)].into_iter().chain(choices).collect()
}

impl Controller {
    pub(super) fn open_stored(&mut self, data: StoredData) {
        if data.contents == Contents::Yields { self.open_other_data(data) } else { self.open_attachment(data) }
    }

    pub(super) fn open_other_data(&mut self, data: StoredData) {
        let is_other = self.fingerprint().unwrap_or_default() != data.fingerprint;
        let given = |key: Key| Some(key.to_text(self.query.text(key).filter(|_| is_other)?));
        let set_aside: Vec<Change> = OF_THE_DATA.into_iter().filter_map(given).collect();
        self.open_data(data, set_aside.iter().map(|change| change.key.cleared()).collect());
        if !set_aside.is_empty() {
            let labels = words::list(set_aside.iter().map(|change| change.key.label));
            let note = Notice::new(format!("Settings made on other data are set aside: {labels}."));
            self.note = Some(note.fix_all("Use them here too", set_aside));
        }
    }

    pub(super) fn open_data(&mut self, data: StoredData, other_changes: Vec<Change>) {
        self.trouble = None;
        self.effects.extend(self.history.focus_left());
        self.edit([naming(data), other_changes].concat(), Gesture::Choice);
        self.effects.push(Effect::ScrollToTop);
    }

    /// The wrong reading is gone, so Back must not lead to it.
    pub(super) fn correct_address(&mut self, data: StoredData) {
        self.history = History::Settled;
        self.show(self.query.clone().with(naming(data)));
        self.effects.push(Effect::WriteAddress { query: self.query.clone(), is_new_step: false });
    }

    pub(super) fn delete(&mut self, sets: Vec<StoredData>) {
        let is_deleted = |fingerprint: &String| sets.iter().any(|set| set.fingerprint == *fingerprint);
        if self.fingerprint().as_ref().is_some_and(is_deleted) {
            self.open_other_data(StoredData::default());
        }
        let closed =
            [PORTFOLIO, BASE].into_iter().filter(|&setting| self.query.get(setting).as_ref().is_some_and(is_deleted));
        self.edit(closed.map(|setting| setting.cleared()).collect(), Gesture::Choice);
        if self.attached.iter().any(|held| is_deleted(&held.fingerprint)) {
            self.start_afresh();
        }
        self.last_read.take_if(|data| is_deleted(&data.fingerprint));
        self.stored.retain(|data| !is_deleted(&data.fingerprint));
        self.effects.push(Effect::Delete(sets.iter().map(|set| set.fingerprint.clone()).collect()));
        self.deleted = sets;
    }

    pub(super) fn forget_all(&mut self) {
        self.reading = None;
        self.edits.clear();
        self.positions_to_read = None;
        self.shelved = None;
        self.trouble = None;
        self.additions.clear();
        self.effects.push(Effect::DropFiles);
        let unstored = self.last_read.clone().filter(|data| self.entry(&data.fingerprint).is_none());
        self.delete(self.stored.iter().cloned().chain(unstored).collect());
    }

    pub(super) fn undo_deletion(&mut self) {
        self.deleted.clear();
        self.effects.push(Effect::Restore);
    }
}

/// What the page shows of the user's data.
impl Controller {
    pub fn stored(&self) -> &[StoredData] {
        &self.stored
    }

    pub fn deleted(&self) -> &[StoredData] {
        &self.deleted
    }

    pub fn is_storage_kept(&self) -> bool {
        self.is_storage_kept
    }

    pub fn additions(&self) -> &[Addition] {
        &self.additions
    }

    pub fn data_name(&self) -> String {
        let renamed = self.fingerprint().and_then(|own| self.entry(&own)).filter(|data| data.is_renamed);
        renamed.map(|data| data.name.clone()).or_else(|| Some(self.form()?.data_name.clone())).unwrap_or_default()
    }

    /// The settings for a link, which reads the same files to the same numbers.
    pub fn query_to_share(&self) -> Query {
        let answers = self.form().filter(|_| self.fingerprint().is_some()).map(|form| form.answers.clone());
        let bundled = self.form().filter(|_| self.fingerprint().is_none());
        let stamp = bundled.map(|form| format!("{}@{}", form.fingerprint, form.last_date));
        self.query.clone().under(&answers.unwrap_or_default()).with([SNAPSHOT.to(stamp.unwrap_or_default())])
    }

    /// What the reader should know of the data and of the last edit.
    pub fn notes(&self) -> Vec<Notice> {
        let of_the_data = self.form().map_or_default(|form| form.notes.clone());
        self.changed_snapshot().into_iter().chain(of_the_data).chain(self.note.clone()).collect()
    }

    /// A site can replace its bundled data after a link was made on them.
    fn changed_snapshot(&self) -> Option<Notice> {
        let form = self.form().filter(|_| self.fingerprint().is_none())?;
        let stamp = self.query.get(SNAPSHOT)?;
        let (fingerprint, ended) = stamp.split_once('@')?;
        let ended = TO.read(ended).filter(|_| fingerprint != form.fingerprint)?;
        let notice = Notice::new(format!(
            "The bundled data have changed since this link was made, when they ended on {}. The numbers may differ.",
            words::day(ended)
        ));
        let has_grown = ended < form.last_date && self.query.get(TO).is_none_or(|to| to > ended);
        Some(if has_grown {
            notice.fix_all("End on that date", vec![TO.to(ended), SNAPSHOT.cleared()])
        } else {
            notice
        })
    }

    /// Whether the results rest on files that only this browser has.
    pub fn uses_own_files(&self) -> bool {
        let portfolio = self.query.get(PORTFOLIO).filter(|name| SAMPLES.iter().all(|sample| sample.key != name));
        self.fingerprint().is_some() || portfolio.is_some() || self.query.has(BASE.key)
    }

    /// Whether files that could not be read wait for their columns to be corrected.
    pub fn has_unread_files(&self) -> bool {
        self.trouble.as_ref().is_some_and(|trouble| !trouble.columns.is_empty())
    }

    /// Of those files, or else of the data on screen.
    pub fn columns(&self) -> Vec<Column> {
        let unread = self.trouble.as_ref().filter(|_| self.has_unread_files()).map(|trouble| trouble.columns.clone());
        unread.or_else(|| Some(self.form()?.columns.clone())).unwrap_or_default()
    }

    pub fn shows_reading(&self) -> bool {
        let is_own = self.fingerprint().is_some() && self.missing().is_none();
        self.has_unread_files() || is_own && (self.shows_reading || self.tab() == Tab::Data)
    }

    pub fn can_hide_reading(&self) -> bool {
        !self.has_unread_files() && self.tab() != Tab::Data
    }

    pub fn can_read_again(&self) -> bool {
        self.has_unread_files() || self.open_entry().is_some_and(|data| data.has_files)
    }

    pub(super) fn open_entry(&self) -> Option<&StoredData> {
        let fingerprint = self.fingerprint()?;
        self.last_read.as_ref().filter(|data| data.fingerprint == fingerprint).or(self.entry(&fingerprint))
    }

    pub(super) fn entry(&self, fingerprint: &str) -> Option<&StoredData> {
        self.stored.iter().find(|data| data.fingerprint == fingerprint)
    }
}
