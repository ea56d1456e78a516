//! Portfolios and base curves: opening them, editing them, and giving them to the engine.

use super::history::History;
use super::state::{Attempt, Purpose};
use super::{Attachment, Contents, Controller, Effect, Gesture, Input, StoredData};
use crate::portfolio::{Edit, SAMPLES};
use crate::settings::keys::{BASE, DV01, LINE, PORTFOLIO, TAB};
use crate::settings::{Key, MenuItem, Query, Tab};

impl Controller {
    /// Those that the engine's next task names, and it has not been given.
    pub(super) fn attachments_needed(&self) -> Vec<Attachment> {
        let of_export = self.exports.front().map(|(stamp, _)| Query::parse(&stamp.scene.query));
        let query = of_export.as_ref().unwrap_or(&self.query);
        let portfolio = query.get(PORTFOLIO).filter(|name| SAMPLES.iter().all(|sample| sample.key != name));
        let named = [(Contents::Positions, portfolio), (Contents::Base, query.get(BASE))];
        let named = named.into_iter().filter_map(|(contents, name)| Some(Attachment { contents, fingerprint: name? }));
        named.filter(|attachment| !self.attached.contains(attachment)).collect()
    }

    /// One that a link was waiting for opens where the link points.
    pub(super) fn open_attachment(&mut self, data: StoredData) {
        let setting = if data.contents == Contents::Positions { PORTFOLIO } else { BASE };
        self.trouble = None;
        self.effects.extend(self.history.focus_left());
        if self.query.get(setting).as_ref() == Some(&data.fingerprint) {
            return self.start_afresh();
        }
        self.edit(vec![setting.to(data.fingerprint), LINE.cleared(), TAB.to(Tab::Portfolio)], Gesture::Choice);
        self.effects.push(Effect::ScrollToTop);
    }

    pub(super) fn choose_base(&mut self) {
        if let Some(data) = self.shelved.take() {
            let data = StoredData { contents: Contents::Base, ..data };
            self.open_attachment(data.clone());
            self.effects.push(Effect::Store { data, replaces: None });
        }
    }

    pub(super) fn edit_portfolio(&mut self, edit: Edit) {
        self.edits.push_back(edit);
        self.read_what_waits();
    }

    pub(super) fn read_what_waits(&mut self) {
        if self.is_reading() {
            return;
        }
        let input = match (self.edits.pop_front(), self.query.get(PORTFOLIO)) {
            (Some(edit), Some(portfolio)) => Some(Input::Edited(portfolio, edit)),
            _ => self.positions_to_read.take_if(|_| self.trouble.is_none()).map(Input::PositionsIn),
        };
        if let Some(input) = input {
            self.read(Attempt { input, choices: Query::default(), purpose: Purpose::Open });
        }
    }

    pub(super) fn adopt_portfolio(&mut self, data: StoredData, input: Input) {
        let Input::Edited(before, _) = input else {
            self.open_attachment(data.clone());
            return self.effects.push(Effect::Store { data, replaces: None });
        };
        if before == data.fingerprint {
            return;
        }
        // The portfolio as it was loaded stays stored, and Back returns to it.
        let replaces = Some(before.clone()).filter(|before| self.entry(before).is_some_and(|entry| entry.is_edited));
        if self.query.get(PORTFOLIO) == Some(before) {
            self.effects.extend(self.history.focus_left());
            self.history = History::Settled;
            self.show(self.query.clone().with([PORTFOLIO.to(data.fingerprint.clone())]));
            self.effects.push(Effect::WriteAddress { query: self.query.clone(), is_new_step: replaces.is_none() });
        }
        // Changes that undo each other come back to a portfolio that keeps its own entry.
        let data = self.entry(&data.fingerprint).cloned().unwrap_or(StoredData { is_edited: true, ..data });
        self.stored.retain(|entry| Some(&entry.fingerprint) != replaces.as_ref() && *entry != data);
        self.stored.insert(0, data.clone());
        self.effects.push(Effect::Store { data, replaces });
    }
}

/// What the page shows of them.
impl Controller {
    pub fn has_portfolio(&self) -> bool {
        !self.value(PORTFOLIO.key).is_empty()
    }

    /// Whether a control would have no effect.
    pub fn is_idle(&self, key: Key) -> bool {
        key == DV01.key && self.has_portfolio()
    }

    pub fn can_choose_base(&self) -> bool {
        self.trouble.as_ref().is_some_and(|trouble| trouble.offers_base)
    }

    /// For the menu of portfolios, or that of base curves.
    pub fn choices_of(&self, key: Key) -> Vec<MenuItem> {
        let item = |value: &str, label: &str| MenuItem { value: value.into(), label: label.into() };
        let is_of_portfolios = key == PORTFOLIO.key;
        let mut items = vec![item("", if is_of_portfolios { "A typed ladder" } else { "The latest curve" })];
        items.extend(SAMPLES.iter().filter(|_| is_of_portfolios).map(|sample| item(sample.key, sample.name)));
        let stored = self.stored.iter().filter(|data| (data.contents == Contents::Positions) == is_of_portfolios);
        items.extend(stored.map(|data| item(&data.fingerprint, &data.name)));
        let chosen = self.value(key);
        if items.iter().all(|item| item.value != chosen) {
            items.push(item(&chosen, "Not stored in this browser"));
        }
        items
    }

    pub fn is_open(&self, data: &StoredData) -> bool {
        [self.fingerprint(), self.query.get(PORTFOLIO), self.query.get(BASE)].contains(&Some(data.fingerprint.clone()))
    }
}
