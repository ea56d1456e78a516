//! What the page knows. The query is the only state that the user edits; the rest follows from it.

use super::board::{Board, DataId, Stamp};
use super::engine::{Engine, Task};
use super::history::History;
use super::{
    Attachment, DropId, Effect, Export, Freshness, Input, Module, Progress, Scene, Shown, Slot, StoredData,
    ViewContext, Viewport,
};
use crate::figures::chart::Look;
use crate::figures::{Form, Spec};
use crate::portfolio::Edit;
use crate::read::Column;
use crate::report::Report;
use crate::settings::keys::{DATA, EMBED, FREQ, FROM, TAB, TENORS, THEME, TO};
use crate::settings::{Key, Notice, Query, Scope, Tab, Theme};
use std::collections::VecDeque;
use std::sync::Arc;

/// In milliseconds: how long a figure may be out of date before it is dimmed.
const LINGER: f64 = 150.0;

#[derive(Default)]
pub struct Controller {
    /// In milliseconds: when the latest event came.
    pub(super) now: f64,
    /// What the latest event has asked for so far.
    pub(super) effects: Vec<Effect>,

    pub(super) query: Query,
    /// The part of it that can change a number, as text. Every figure asks for that at every event.
    pub(super) scene_query: String,
    pub(super) history: History,
    pub(super) last_input: f64,
    pub(super) resets: u32,
    /// When the latest input came, until it is sent to the engine.
    pub(super) unanswered_input: Option<f64>,
    pub(super) viewport: Viewport,
    /// False from when the page changes until it has been measured again.
    pub(super) is_measured: bool,

    pub(super) engine: Engine,
    pub(super) module: Module,
    /// The whole engine has been fetched, or was found to be needed.
    pub(super) wants_whole_engine: bool,
    /// What the engine has been given beside its data.
    pub(super) attached: Vec<Attachment>,
    /// What the engine last died on. That gets one more try.
    pub(super) died_on: Option<Stamp>,
    pub(super) halt: Option<Halt>,
    pub(super) board: Board,
    pub(super) drawing: Option<Drawing>,
    pub(super) batches_drawn: u32,
    /// Since when the figures in view have been waiting for a new result.
    pub(super) waiting_since: Option<f64>,

    pub(super) exports: VecDeque<(Stamp, Export)>,
    pub(super) files_being_saved: usize,
    pub(super) prints_when_done: bool,

    pub(super) reading: Option<Attempt>,
    /// Changes to the portfolio that wait for the one before.
    pub(super) edits: VecDeque<Edit>,
    /// A drop whose positions are read once its yields are open.
    pub(super) positions_to_read: Option<DropId>,
    pub(super) readings_done: u32,
    /// It is at hand even where storage is denied.
    pub(super) last_read: Option<StoredData>,
    /// The last data that were too few to open.
    pub(super) shelved: Option<StoredData>,
    pub(super) additions: Vec<Addition>,
    /// From when files are read until the user hides it or opens other data.
    pub(super) shows_reading: bool,
    pub(super) stored: Vec<StoredData>,
    pub(super) is_storage_kept: bool,
    /// What Undo would bring back.
    pub(super) deleted: Vec<StoredData>,
    /// Data that could not be opened, and why.
    pub(super) missing: Option<(DataId, Notice)>,

    pub(super) trouble: Option<Trouble>,
    /// Why the last edit removed other settings.
    pub(super) note: Option<Notice>,
}

/// Why some settings are not being computed: they were cancelled, or the engine keeps dying on them.
pub(super) struct Halt {
    pub stamp: Stamp,
    pub why: Notice,
}

/// Results whose charts are still being drawn.
pub(super) struct Drawing {
    pub batch: u32,
    pub is_in_view: bool,
    /// Nothing is sent meanwhile unless there is newer input: in a drag, the next frame will bring some.
    pub holds_back_orders: bool,
}

/// Files, and the choices that they are read with.
#[derive(Clone)]
pub(super) struct Attempt {
    pub input: Input,
    pub choices: Query,
    pub purpose: Purpose,
}

#[derive(Clone, PartialEq)]
pub(super) enum Purpose {
    Open,
    /// To replace the data on screen.
    Correct,
    /// To replace this piece with the whole that it joins.
    Add {
        piece: String,
    },
}

/// An offer to add what was just read to other data.
#[derive(Clone, Debug, PartialEq)]
pub struct Addition {
    pub(super) piece: StoredData,
    pub to: StoredData,
}

/// A failure to read, store, paste or export. It stays until it is dismissed, or the user moves on.
pub(super) struct Trouble {
    pub notice: Notice,
    /// What the notice's fixes apply to, if it is about reading.
    pub attempt: Option<Attempt>,
    /// Of the files that could not be read.
    pub columns: Vec<Column>,
    /// They hold a curve that a portfolio could be valued on.
    pub offers_base: bool,
}

impl Controller {
    pub fn query(&self) -> &Query {
        &self.query
    }

    /// What the user set, or else the default as it was fitted to the data.
    pub fn value(&self, key: Key) -> String {
        let form = self.board.form.result();
        let fitted = form.as_ref().and_then(|form| form.values.text(key));
        self.query.text(key).or(fitted).unwrap_or(key.default).into()
    }

    pub fn view_context(&self) -> ViewContext {
        ViewContext::new(|key| self.value(key))
    }

    pub fn embedded(&self) -> Option<&'static Spec> {
        Spec::named(self.query.text(EMBED.key)?).ok()
    }

    pub fn tab(&self) -> Tab {
        self.embedded().map(Spec::tab).or(self.query.get(TAB)).unwrap_or_default()
    }

    pub fn theme(&self) -> Theme {
        self.query.get(THEME).unwrap_or(if self.viewport.prefers_dark { Theme::Dark } else { Theme::Light })
    }

    /// `None` for the bundled data.
    pub fn fingerprint(&self) -> Option<String> {
        self.query.get(DATA)
    }

    /// The figures of the open tab, or the one that is embedded.
    pub fn open_figures(&self) -> &'static [Spec] {
        self.embedded().map_or(Spec::of(self.tab()), std::slice::from_ref)
    }

    pub fn figure(&self, name: &str) -> &Slot<Shown> {
        self.board.figure(name)
    }

    pub fn freshness(&self, figure: &str) -> Freshness {
        self.figure(figure).freshness(&self.wanted(), self.is_dragging())
    }

    pub fn form(&self) -> Option<Arc<Form>> {
        self.board.form.result()
    }

    /// When the user last changed anything.
    pub fn last_input(&self) -> f64 {
        self.last_input
    }

    /// A chart keeps the reader's zoom for as long as this stays the same.
    pub fn zoom_key(&self) -> String {
        let sample =
            [DATA.key, FROM.key, TO.key, TENORS.key, FREQ.key].map(|key| self.query.text(key).unwrap_or_default());
        format!("{} {}", self.resets, sample.join(" "))
    }

    /// The figure that the reader has reached.
    pub fn first_in_view(&self) -> Option<&'static str> {
        self.viewport.in_view.first().copied()
    }

    pub fn is_dragging(&self) -> bool {
        self.history.is_dragging()
    }

    /// Each thing that is wrong with the settings, once.
    pub fn errors(&self) -> Vec<Notice> {
        let wanted = self.wanted();
        let of_the_page = [
            self.query.within(&[Scope::Page]).check().err(),
            self.query.text(EMBED.key).and_then(|name| Spec::named(name).err()),
            self.missing().cloned(),
            self.board.form.error(&wanted, self.is_dragging()).cloned(),
        ];
        let of_figure = |spec: &Spec| self.figure(spec.name).error(&wanted, self.is_dragging()).cloned();
        let mut errors = Vec::new();
        for error in of_the_page.into_iter().chain(self.open_figures().iter().map(of_figure)).flatten() {
            if !errors.contains(&error) {
                errors.push(error);
            }
        }
        errors
    }

    /// Why the data that the address asks for cannot be shown.
    pub fn missing(&self) -> Option<&Notice> {
        self.missing.as_ref().filter(|(data, _)| *data == self.data()).map(|(_, why)| why)
    }

    /// A halt holds on every tab that would run the same work.
    pub fn halted(&self) -> Option<&Notice> {
        let halt = self.halt.as_ref()?;
        (Report::of(halt.stamp.scene.tab) == Report::of(self.tab())).then_some(&halt.why)
    }

    pub fn trouble(&self) -> Option<&Notice> {
        self.trouble.as_ref().map(|trouble| &trouble.notice)
    }

    pub fn is_reading(&self) -> bool {
        self.reading.is_some()
    }

    pub fn is_saving(&self) -> bool {
        self.files_being_saved > 0
    }

    /// The work that the user is waiting for, which they may cancel. Work on figures out of view goes unremarked.
    pub fn progress(&self) -> Option<Progress> {
        let work = self.engine.work()?;
        match &work.task {
            Task::Show { figures, is_background: true, .. }
                if !self.prints_when_done && !figures.iter().any(|figure| self.is_in_view(figure)) =>
            {
                None
            }
            Task::Show { .. } => work.progress.clone(),
            Task::Export(_) if work.progress.is_none() && work.silent_ticks > 1 => {
                Some(Progress { task: "Exporting".into(), fraction: None })
            }
            Task::Export(_) => work.progress.clone(),
        }
    }

    /// Whether the figures in view have yet to show the current settings, or an error.
    pub fn is_busy(&self) -> bool {
        let is_drawing = self.drawing.as_ref().is_some_and(|drawing| drawing.is_in_view);
        !self.is_measured || self.has_due_work() || is_drawing || self.is_reading()
    }

    /// Whether figures that are out of date should look it.
    pub fn dims_stale_figures(&self) -> bool {
        let lingers = self.waiting_since.is_some_and(|since| self.now - since > LINGER);
        lingers || self.halted().is_some() || !self.errors().is_empty()
    }

    /// Whether anything depends on the passing of time.
    pub fn is_waiting(&self) -> bool {
        let has_work_left = !self.is_stopped() && !self.stale_figures().is_empty();
        self.is_busy() || has_work_left || self.engine.work().is_some() || self.history.has_unwritten_edits()
    }

    pub(super) fn set_query(&mut self, query: Query) {
        self.scene_query = query.without_page_keys().to_string();
        self.query = query;
    }

    pub(super) fn data(&self) -> DataId {
        DataId { fingerprint: self.fingerprint(), reading: self.readings_done }
    }

    /// What the figures should show.
    pub(super) fn wanted(&self) -> Stamp {
        let look = Look { theme: self.theme(), width: self.viewport.width, for_export: false };
        let scene = Scene { query: self.scene_query.clone(), tab: self.tab(), look };
        Stamp { data: self.data(), scene }
    }

    pub(super) fn is_in_view(&self, figure: &str) -> bool {
        self.embedded().is_some() || self.viewport.in_view.contains(&figure)
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.halted().is_some() || self.missing().is_some()
    }

    /// Axes that were held still are fitted again when the drag ends.
    pub(super) fn stale_figures(&self) -> Vec<&'static str> {
        let wanted = self.wanted();
        let is_stale = |slot: &Slot<Shown>| !slot.answers(&wanted) || (slot.has_held_axes() && !self.is_dragging());
        self.open_figures().iter().map(|spec| spec.name).filter(|name| is_stale(self.figure(name))).collect()
    }

    /// Whether something in view is out of date, and may be computed.
    pub(super) fn has_due_work(&self) -> bool {
        let is_form_stale = || !self.board.form.answers(&self.wanted());
        !self.is_stopped() && (self.stale_figures().iter().any(|figure| self.is_in_view(figure)) || is_form_stale())
    }

    /// A slip in correcting files that could not be read does not lose them.
    pub(super) fn fail(&mut self, notice: Notice) {
        match &mut self.trouble {
            Some(trouble) if !trouble.columns.is_empty() => trouble.notice = notice,
            _ => self.report(notice),
        }
    }

    /// The same fault is not said twice.
    pub(super) fn report(&mut self, notice: Notice) {
        self.trouble = (!self.errors().contains(&notice)).then_some(Trouble {
            notice,
            attempt: None,
            columns: Vec::new(),
            offers_base: false,
        });
    }
}
