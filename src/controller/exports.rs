//! Exports, which wait their turn at the engine, and Cancel.

use super::board::Stamp;
use super::engine::{Interruption, Task};
use super::state::Halt;
use super::{Controller, Export};
use crate::settings::{Notice, Outcome};

impl Controller {
    pub(super) fn queue_export(&mut self, what: Export, figure: Option<&str>) {
        self.trouble = None;
        match self.stamp_to_export(figure) {
            Some(stamp) => self.exports.push_back((stamp, what)),
            None => self.report(Notice::new("There is no result to export.")),
        }
    }

    /// A file holds what the page shows, or is about to. After a halt, that is the result of earlier settings.
    fn stamp_to_export(&self, figure: Option<&str>) -> Option<Stamp> {
        if !self.is_stopped() {
            return Some(self.wanted());
        }
        let names = self.open_figures().iter().map(|spec| spec.name);
        let mut shown = names.filter(|&name| figure.is_none_or(|own| own == name));
        shown.find_map(|name| self.figure(name).result_stamp()).cloned()
    }

    pub(super) fn finish_saving(&mut self, outcome: Outcome<()>) {
        self.files_being_saved -= 1;
        if let Err(notice) = outcome {
            self.report(notice);
        }
    }

    /// Stops the work under way, and all that waits for it.
    pub(super) fn cancel(&mut self) {
        let task = self.engine.work().map(|work| &work.task);
        let was_exporting = matches!(task, Some(Task::Export(_))) || !self.exports.is_empty();
        if matches!(task, Some(Task::Show { .. })) || self.has_due_work() {
            let why = Notice::new("The run was cancelled. Dimmed figures show earlier settings.");
            self.halt = Some(Halt { stamp: self.wanted(), why });
        }
        if was_exporting {
            self.report(Notice::new("The export was cancelled."));
        }
        self.exports.clear();
        self.prints_when_done = false;
        self.interrupt(Interruption::AtOnce);
    }
}
