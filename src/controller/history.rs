//! When the URL is written, and where Back stops.

use super::{Effect, Gesture};
use crate::settings::{Key, Query};

/// In milliseconds. Edits this close together, as from a held key, are one step. Its URL is written at the end, since
/// Chromium ignores a flood of writes and Safari throws.
const QUIET: f64 = 400.0;

#[derive(Debug, Default)]
pub enum History {
    /// The next edit is a new step.
    #[default]
    Settled,
    /// More edits of these keys join the last step.
    Editing { keys: Vec<Key>, last_edit: f64, unwritten: Option<Query> },
    /// A drag is one step, however long it takes.
    Dragging,
}

impl History {
    pub fn is_dragging(&self) -> bool {
        matches!(self, Self::Dragging)
    }

    pub fn has_unwritten_edits(&self) -> bool {
        matches!(self, Self::Editing { unwritten: Some(_), .. })
    }

    pub fn edited(&mut self, edited: Vec<Key>, gesture: Gesture, query: &Query, now: f64) -> Vec<Effect> {
        match self {
            Self::Dragging => Vec::new(),
            Self::Editing { keys, last_edit, unwritten }
                if *keys == edited && (gesture == Gesture::Typing || now - *last_edit < QUIET) =>
            {
                *last_edit = now;
                *unwritten = Some(query.clone());
                Vec::new()
            }
            _ => {
                let earlier = self.write_edits();
                *self = Self::Editing { keys: edited, last_edit: now, unwritten: None };
                earlier.into_iter().chain([new_step(query)]).collect()
            }
        }
    }

    pub fn ticked(&mut self, now: f64) -> Option<Effect> {
        let is_quiet = matches!(self, Self::Editing { last_edit, .. } if now - *last_edit >= QUIET);
        if is_quiet { self.write_edits() } else { None }
    }

    /// A drag goes on: taking hold of a slider is what moves the focus.
    pub fn focus_left(&mut self) -> Option<Effect> {
        if self.is_dragging() { None } else { self.end_step(Self::Settled) }
    }

    pub fn drag_started(&mut self) -> Option<Effect> {
        self.end_step(Self::Dragging)
    }

    pub fn drag_ended(&mut self, query: &Query) -> Option<Effect> {
        if !self.is_dragging() {
            return None;
        }
        *self = Self::Settled;
        Some(new_step(query))
    }

    fn end_step(&mut self, next: Self) -> Option<Effect> {
        let written = self.write_edits();
        *self = next;
        written
    }

    fn write_edits(&mut self) -> Option<Effect> {
        let Self::Editing { unwritten, .. } = self else { return None };
        Some(Effect::WriteAddress { query: unwritten.take()?, is_new_step: false })
    }
}

fn new_step(query: &Query) -> Effect {
    Effect::WriteAddress { query: query.clone(), is_new_step: true }
}
