//! The results on the page, each with what it answers.

use super::{Scene, Shown};
use crate::figures::{Form, Spec};
use crate::settings::{Notice, Outcome};
use std::sync::Arc;

/// Which data.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct DataId {
    /// `None` for the bundled data.
    pub fingerprint: Option<String>,
    /// Counts the times that files were read. The same yields can come back under another name, or be found after all.
    pub reading: u32,
}

/// A scene on particular data.
#[derive(Clone, Debug, PartialEq)]
pub struct Stamp {
    pub data: DataId,
    pub scene: Scene,
}

impl Stamp {
    /// Whether the numbers are the same, however they are shown.
    pub fn has_numbers_of(&self, other: &Self) -> bool {
        self.data == other.data && self.scene.query == other.scene.query
    }

    /// The same tab of the same data, whatever the settings.
    pub fn has_subject_of(&self, other: &Self) -> bool {
        self.data == other.data && self.scene.tab == other.scene.tab
    }
}

/// The place of one result: a figure, or the form.
#[derive(Debug)]
pub struct Slot<T> {
    /// The last good result stays while the next is computed, or is refused.
    good: Option<(Stamp, Arc<T>)>,
    latest: Option<Answer>,
}

#[derive(Debug)]
struct Answer {
    stamp: Stamp,
    error: Option<Notice>,
    held_axes: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Freshness {
    /// There has been no result.
    Waiting,
    Stale,
    /// The current settings gave an error, and an earlier result is shown.
    Failed,
    Current,
}

impl<T> Default for Slot<T> {
    fn default() -> Self {
        Self { good: None, latest: None }
    }
}

impl<T> Slot<T> {
    pub fn result(&self) -> Option<Arc<T>> {
        self.good.as_ref().map(|(_, result)| result.clone())
    }

    /// What the result on the page was computed from.
    pub(super) fn result_stamp(&self) -> Option<&Stamp> {
        self.good.as_ref().map(|(stamp, _)| stamp)
    }

    pub(super) fn fill(&mut self, stamp: &Stamp, outcome: Outcome<T>, held_axes: bool) {
        let error = outcome.map(|result| self.good = Some((stamp.clone(), Arc::new(result)))).err();
        self.latest = Some(Answer { stamp: stamp.clone(), error, held_axes });
    }

    pub(super) fn answers(&self, stamp: &Stamp) -> bool {
        self.latest.as_ref().is_some_and(|latest| latest.stamp == *stamp)
    }

    pub(super) fn has_held_axes(&self) -> bool {
        self.latest.as_ref().is_some_and(|latest| latest.held_axes)
    }

    /// An error goes with its cause. Only in a drag does it wait for the next answer, so as not to flicker.
    pub(super) fn error(&self, stamp: &Stamp, in_drag: bool) -> Option<&Notice> {
        let latest = self.latest.as_ref().filter(|latest| latest.stamp.has_subject_of(stamp))?;
        latest.error.as_ref().filter(|_| in_drag || latest.stamp.has_numbers_of(stamp))
    }

    pub(super) fn freshness(&self, stamp: &Stamp, in_drag: bool) -> Freshness {
        match self.good {
            None => Freshness::Waiting,
            Some(_) if self.error(stamp, in_drag).is_some() => Freshness::Failed,
            Some(_) if self.answers(stamp) => Freshness::Current,
            Some(_) => Freshness::Stale,
        }
    }
}

pub struct Board {
    pub form: Slot<Form>,
    figures: Vec<(&'static Spec, Slot<Shown>)>,
}

impl Default for Board {
    fn default() -> Self {
        Self { form: Slot::default(), figures: Spec::all().map(|spec| (spec, Slot::default())).collect() }
    }
}

impl Board {
    pub fn figure(&self, name: &str) -> &Slot<Shown> {
        let (_, slot) = self.figures.iter().find(|(spec, _)| spec.name == name).expect("every figure has a slot");
        slot
    }

    pub fn figure_mut(&mut self, name: &str) -> &mut Slot<Shown> {
        let (_, slot) = self.figures.iter_mut().find(|(spec, _)| spec.name == name).expect("every figure has a slot");
        slot
    }

    pub fn clear_figures_unless(&mut self, is_kept: impl Fn(&Spec) -> bool) {
        for (spec, slot) in &mut self.figures {
            if !is_kept(spec) {
                *slot = Slot::default();
            }
        }
    }
}
