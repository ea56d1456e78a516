//! The controller's one way in.

use super::history::History;
use super::{Controller, Effect, Event, Gesture, Reply};
use crate::settings::keys::{BASE, PORTFOLIO};
use crate::settings::{Key, Query, Scope};

impl Controller {
    /// A page that has just opened at this address.
    pub fn open(query: Query) -> (Self, Vec<Effect>) {
        let mut controller = Self { unanswered_input: Some(0.0), ..Self::default() };
        controller.set_query(query);
        let mut effects = vec![Effect::Measure];
        if controller.embedded().is_none() {
            effects.push(Effect::ListStored);
        }
        (controller, effects)
    }

    /// `now` is in milliseconds since the page opened.
    pub fn handle(&mut self, event: Event, now: f64) -> Vec<Effect> {
        self.now = now;
        self.take_in(event);
        self.advance();
        let mut effects = std::mem::take(&mut self.effects);
        if self.embedded().is_some() {
            // Back belongs to the page that holds the embed.
            for effect in &mut effects {
                if let Effect::WriteAddress { is_new_step, .. } = effect {
                    *is_new_step = false;
                }
            }
        }
        effects
    }

    fn take_in(&mut self, event: Event) {
        match event {
            Event::Edited(changes, gesture) => self.edit(changes, gesture),
            Event::FixChosen(changes) => self.apply_fix(changes),
            Event::Reset => self.reset(),
            Event::FocusLeft => self.effects.extend(self.history.focus_left()),
            Event::DragStarted => self.effects.extend(self.history.drag_started()),
            Event::DragEnded => self.effects.extend(self.history.drag_ended(&self.query)),
            Event::Navigated(query) => {
                self.history = History::Settled;
                self.show(query);
            }

            Event::ExportAsked { what, figure } => self.queue_export(what, figure),
            Event::PrintAsked => self.prints_when_done = true,
            Event::Cancelled => self.cancel(),
            Event::RunAgain => {
                self.halt = None;
                self.note_input();
            }
            Event::Dismissed => self.trouble = None,

            Event::Dropped(files) => self.read_dropped(files),
            Event::ReadingChosen(change) => self.read_again(vec![change]),
            Event::Corrected(correction) => self.correct(correction),
            Event::ReadingHidden => self.shows_reading = false,
            Event::AdditionChosen(index) => {
                if let Some(addition) = self.additions.get(index) {
                    self.add(addition.clone());
                }
            }
            Event::BaseChosen => self.choose_base(),
            Event::PortfolioEdited(edit) => self.edit_portfolio(edit),
            Event::Opened(data) => self.open_stored(data.unwrap_or_default()),
            Event::Renamed(data) => self.effects.push(Effect::Rename(data)),
            Event::DeleteAsked(data) => self.delete(vec![data]),
            Event::ForgetAsked => self.forget_all(),
            Event::UndoAsked => self.undo_deletion(),

            Event::Measured(viewport) => {
                self.viewport = viewport;
                self.is_measured = true;
            }
            Event::WholeEngineFetched => self.wants_whole_engine = true,
            Event::EngineStarted(outcome) => self.engine_started(outcome),
            Event::Replied(reply) => self.take_reply(reply),
            Event::Drawn(batch) => self.finish_drawing(batch),
            Event::Saved(outcome) => self.finish_saving(outcome),
            Event::Read(reading) => self.finish_reading(reading),
            Event::Listed { stored, is_kept } => {
                self.stored = stored;
                self.is_storage_kept = is_kept;
            }

            Event::Failed(notice) => self.fail(notice),
            Event::Tick => {
                self.effects.extend(self.history.ticked(self.now));
                if self.count_silence() {
                    self.take_reply(Reply::Crashed("A worker stopped answering.".into()));
                }
            }
        }
    }

    /// Returns every setting of the analysis to its default. What was opened stays open.
    fn reset(&mut self) {
        self.trouble = None;
        self.resets += 1;
        self.note_input();
        let kept = [PORTFOLIO, BASE].map(|setting| setting.to(self.query.get(setting).unwrap_or_default()));
        let query = self.query.within(&[Scope::Reading, Scope::Page]).with(kept);
        self.edit_to(query, Key::in_scope(Scope::Analysis).collect(), Gesture::Choice);
    }
}
