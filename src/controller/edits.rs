//! Changes to the settings.

use super::board::{Board, Stamp};
use super::{Controller, Effect, Gesture};
use crate::settings::{Change, Key, Query};

impl Controller {
    pub(super) fn edit(&mut self, changes: Vec<Change>, gesture: Gesture) {
        let keys = changes.iter().map(|change| change.key).collect();
        self.edit_to(self.query.clone().with(changes), keys, gesture);
    }

    /// `keys` are those that the control sets.
    pub(super) fn edit_to(&mut self, mut query: Query, keys: Vec<Key>, gesture: Gesture) {
        if query == self.query {
            return;
        }
        let note = self.view_context().carry(&self.query, &mut query);
        self.show(query);
        if note.is_some() {
            self.note = note;
        }
        self.effects.extend(self.history.edited(keys, gesture, &self.query, self.now));
    }

    pub(super) fn show(&mut self, query: Query) {
        if query != self.query {
            let before = self.wanted();
            self.set_query(query);
            self.move_on_from(&before);
        }
    }

    /// Drops whatever belonged to the settings or the data before.
    pub(super) fn move_on_from(&mut self, before: &Stamp) {
        let wanted = self.wanted();
        self.trouble = None;
        if !wanted.has_numbers_of(before) {
            self.halt = None;
            self.note = None;
            self.additions.clear();
        }
        if wanted.data != before.data {
            self.board = Board::default();
            self.missing = None;
            self.shows_reading = false;
        }
        // A tab that is opened again draws only what is in view. Those of a halted run could not be computed again.
        let halted_tab = self.halt.as_ref().map(|halt| halt.stamp.scene.tab);
        self.board.clear_figures_unless(|spec| spec.tab() == wanted.scene.tab || Some(spec.tab()) == halted_tab);
        self.note_input();
    }

    pub(super) fn note_input(&mut self) {
        self.last_input = self.now;
        self.unanswered_input = Some(self.now);
        if let Some(drawing) = &mut self.drawing {
            drawing.holds_back_orders = false;
        }
        // Measuring forces a layout, which a drag has no time for.
        if !self.is_dragging() {
            self.is_measured = false;
            self.effects.push(Effect::Measure);
        }
    }
}
