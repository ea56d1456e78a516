//! What the engine's answers, and its death, do to the page.

use super::engine::{Engine, Interruption, Task, Work};
use super::state::{Drawing, Halt};
use super::{Controller, Effect, Module, Progress, Reply, Shown};
use crate::figures::Form;
use crate::settings::{Notice, Outcome};

impl Controller {
    pub(super) fn engine_started(&mut self, outcome: Outcome<()>) {
        let Engine::Starting(data) = std::mem::take(&mut self.engine) else { return };
        let Err(why) = outcome else { return self.engine = Engine::Idle(data) };
        let waiting = self.exports.len();
        self.exports.retain(|(stamp, _)| stamp.data != data);
        if data == self.data() {
            self.missing = Some((data, why.clone()));
        }
        if self.exports.len() < waiting {
            self.report(Notice::new(format!("The export failed. {}", why.text)));
        }
    }

    pub(super) fn take_reply(&mut self, reply: Reply) {
        if let Engine::Busy(work) = &mut self.engine {
            work.silent_ticks = 0;
        }
        match reply {
            Reply::Form(form) => self.take_form(*form),
            Reply::Progress { task, fraction } => {
                if let Engine::Busy(work) = &mut self.engine {
                    work.progress = Some(Progress { task, fraction: Some(fraction) });
                }
                // On a slow device the first figures report progress too, and a download would hold them up.
                if self.module == Module::Whole || self.batches_drawn > 0 {
                    self.effects.push(self.more_power());
                }
            }
            Reply::Shown(figures) => self.take_figures(figures),
            Reply::Exported(name) => self.take_export(name),
            Reply::Interrupted => drop(self.engine.take_work()),
            Reply::Outgrown => {
                self.engine.take_work();
                self.wants_whole_engine = true;
            }
            Reply::Crashed(cause) => self.lose_engine(&cause),
        }
    }

    fn take_form(&mut self, form: Outcome<Form>) {
        if let Some(work) = self.engine.work()
            && work.stamp.has_subject_of(&self.wanted())
        {
            self.board.form.fill(&work.stamp, form, false);
        }
    }

    /// Figures for settings that have since changed are shown too: they are the frames of a drag.
    fn take_figures(&mut self, results: Vec<Outcome<Shown>>) {
        let Some(Work { task, stamp, .. }) = self.engine.take_work() else { return };
        let Task::Show { figures, is_background, holds_axes, input_time } = task else { return };
        if !stamp.has_subject_of(&self.wanted()) {
            return;
        }
        for (name, result) in figures.iter().zip(results) {
            self.board.figure_mut(name).fill(&stamp, result, holds_axes);
        }
        let is_in_view = !is_background
            || figures.iter().any(|figure| self.is_in_view(figure))
            || self.drawing.as_ref().is_some_and(|earlier| earlier.is_in_view);
        self.batches_drawn += 1;
        self.waiting_since = None;
        self.drawing = Some(Drawing { batch: self.batches_drawn, is_in_view, holds_back_orders: true });
        self.effects.push(Effect::AwaitDrawing { batch: self.batches_drawn, input_time, in_drag: holds_axes });
    }

    pub(super) fn finish_drawing(&mut self, batch: u32) {
        self.drawing.take_if(|drawing| drawing.batch == batch);
        if !self.is_dragging() {
            // New results move the figures below them.
            self.is_measured = false;
            self.effects.push(Effect::Measure);
        }
        // Only now, so that the first figures have the network and the processor to themselves.
        if self.embedded().is_none() {
            self.effects.extend([self.more_power(), Effect::WorkOffline]);
        } else if self.module == Module::FirstScreen && self.last_input > 0.0 {
            self.effects.push(Effect::FetchWholeEngine);
        }
    }

    fn more_power(&self) -> Effect {
        if self.module == Module::Whole { Effect::EnlistHelpers } else { Effect::FetchWholeEngine }
    }

    fn take_export(&mut self, name: Outcome<String>) {
        // One that was cancelled can still finish before the engine hears of it.
        let Some(Work { task: Task::Export(what), interruption: Interruption::None, .. }) = self.engine.take_work()
        else {
            return;
        };
        match name {
            Ok(name) => {
                self.files_being_saved += 1;
                self.effects.push(Effect::Save { what, name });
            }
            Err(notice) => self.report(notice),
        }
    }

    /// Says whether the engine has now been silent for too long.
    pub(super) fn count_silence(&mut self) -> bool {
        let Engine::Busy(work) = &mut self.engine else { return false };
        work.silent_ticks += 1;
        work.has_fallen_silent()
    }

    fn lose_engine(&mut self, cause: &str) {
        let work = self.engine.take_work();
        self.engine = Engine::Absent;
        self.effects.push(Effect::StopEngine);
        if let Some(Work { task: Task::Export(_), .. }) = work {
            return self.report(Notice::new(format!("The export failed. Try it again. ({cause})")));
        }
        let stamp = self.wanted();
        if self.died_on.replace(stamp.clone()).is_some_and(|earlier| earlier == stamp) {
            let why = format!("The computation failed twice with these settings. Change them, or try again. ({cause})");
            self.halt = Some(Halt { stamp, why: Notice::new(why) });
            self.exports.clear();
        }
    }
}
