//! What the page knows. The query is the only state that the user edits; the rest follows from it.

use super::host;
use super::messages::{FileDone, Scene, Shown};
use crate::figures::{Spec, form::Form};
use crate::settings::views::carry_views;
use crate::settings::{Key, PAGE_KEYS, Query, READING_KEYS, Settings, Tab, Theme};
use crate::{Fix, Notice, Result};
use leptos::prelude::*;
use std::cell::OnceCell;

/// A scene on particular data.
#[derive(Clone, PartialEq)]
pub struct Stamp {
    /// A fingerprint, or `None` for the snapshot.
    pub data: Option<String>,
    pub scene: Scene,
}

impl Stamp {
    /// The same tab of the same data, whatever the settings.
    pub fn is_same_view(&self, other: &Self) -> bool {
        self.data == other.data && self.scene.tab == other.scene.tab
    }
}

pub struct Slot {
    pub spec: &'static Spec,
    /// The last good result.
    pub shown: RwSignal<Option<Shown>>,
    pub error: RwSignal<Option<Notice>>,
    /// What `shown` or `error` answers, and whether its axes were being held still.
    pub answers: RwSignal<Option<(Stamp, bool)>>,
}

impl Slot {
    pub fn is_stale(&self) -> bool {
        self.answers.read().as_ref().is_none_or(|answers| Some(&answers.0) != page().stamp.read().as_ref())
    }
}

pub struct Page {
    pub query: RwSignal<Query>,
    /// The page's own keys. One that is mistyped is an error, and the others still apply.
    pub own: Memo<(Settings, Option<Notice>)>,
    pub dragging: RwSignal<bool>,
    pub prefers_dark: RwSignal<bool>,
    /// What the figures should show.
    pub stamp: RwSignal<Option<Stamp>>,
    pub slots: Vec<Slot>,
    pub form: RwSignal<Form>,
    pub form_error: RwSignal<Option<Notice>>,
    /// Whether the figures in view have been out of date for long enough to be dimmed.
    pub lingering: RwSignal<bool>,
    pub progress: RwSignal<Option<(String, f64)>>,
    /// Why nothing is being computed for this stamp: it was cancelled, or the workers keep failing.
    pub halted: RwSignal<Option<(Stamp, Notice)>>,
    /// Why the data that the address asks for cannot be shown.
    pub missing: RwSignal<Option<Notice>>,
    /// From reading, storing, pasting or exporting. It stays until the next attempt, or until it is dismissed.
    pub trouble: RwSignal<Option<Notice>>,
    /// Why views were removed by the last change to them.
    pub views_note: RwSignal<Option<Notice>>,
    pub reading: RwSignal<bool>,
    pub stored: RwSignal<Vec<FileDone>>,
    pub toast: RwSignal<String>,
}

thread_local! {
    static PAGE: OnceCell<&'static Page> = const { OnceCell::new() };
}

/// The one page. Its signals belong to the owner that first asks for it, which is the root view.
pub fn page() -> &'static Page {
    PAGE.with(|page| *page.get_or_init(|| Box::leak(Box::new(Page::new()))))
}

impl Page {
    fn new() -> Self {
        let query = RwSignal::new(super::address::current());
        let slot = |(_, spec)| Slot {
            spec,
            shown: RwSignal::default(),
            error: RwSignal::default(),
            answers: RwSignal::default(),
        };
        Self {
            query,
            own: Memo::new(move |_| own_settings(&query.read())),
            dragging: RwSignal::default(),
            prefers_dark: RwSignal::new(host::prefers_dark()),
            stamp: RwSignal::default(),
            slots: Spec::all().map(slot).collect(),
            form: RwSignal::default(),
            form_error: RwSignal::default(),
            lingering: RwSignal::default(),
            progress: RwSignal::default(),
            halted: RwSignal::default(),
            missing: RwSignal::default(),
            trouble: RwSignal::default(),
            views_note: RwSignal::default(),
            reading: RwSignal::default(),
            stored: RwSignal::default(),
            toast: RwSignal::default(),
        }
    }

    pub fn embedded(&self) -> Option<(Tab, &'static Spec)> {
        Spec::named(self.own.read().0.embed.as_ref()?).ok()
    }

    pub fn tab(&self) -> Tab {
        self.embedded().map(|embedded| embedded.0).or(self.own.read().0.tab).unwrap_or(Tab::Factors)
    }

    pub fn theme(&self) -> Theme {
        self.own.read().0.theme.unwrap_or(if self.prefers_dark.get() { Theme::Dark } else { Theme::Light })
    }

    pub fn data(&self) -> Option<String> {
        self.own.read().0.data.clone()
    }

    /// The figures of the open tab, or the one that is embedded.
    pub fn open_slots(&'static self) -> Vec<&'static Slot> {
        let specs = self.embedded().map_or(Spec::of(self.tab()), |(_, spec)| std::slice::from_ref(spec));
        self.slots.iter().filter(|slot| specs.iter().any(|spec| spec.name == slot.spec.name)).collect()
    }

    /// What the user set, or else the default as it was fitted to the data.
    pub fn value(&self, key: &str) -> String {
        let default = || self.form.read().values.get(key).cloned().or(Key::named(key).map(|key| key.default.into()));
        self.query.read().get(key).map(String::from).or_else(default).unwrap_or_default()
    }

    /// Each thing that is wrong with the settings, once.
    pub fn errors(&self) -> Vec<Notice> {
        let general = [self.own.read().1.clone(), self.missing.get(), self.form_error.get()];
        let mut errors = Vec::new();
        for error in general.into_iter().chain(self.slots.iter().map(|slot| slot.error.get())).flatten() {
            if !errors.contains(&error) {
                errors.push(error);
            }
        }
        errors
    }

    pub fn set(&self, key: &str, value: &str) {
        self.edit(key, |query| query.set(key, value));
    }

    /// Sets each key of a query string; an empty value clears one.
    pub fn set_all(&self, settings: &str) {
        self.edit(settings, |query| Query::parse(settings).pairs().for_each(|(key, value)| query.set(key, value)));
    }

    /// Returns every setting of the analysis to its default.
    pub fn reset(&self) {
        self.edit("reset", |query| *query = query.keeping(|key| !is_analysis_key(key)));
    }

    pub fn apply(&self, fix: &Fix) {
        self.set(&fix.key, &fix.value);
    }

    /// Quick edits by the same `gesture` make one step of history.
    pub fn edit(&self, gesture: &str, change: impl FnOnce(&mut Query)) {
        let mut query = self.query.get_untracked();
        let before = query.clone();
        change(&mut query);
        let removed = carry_views(&before, &untrack(|| self.view_settings()), &mut query);
        if before.get("views") != query.get("views") {
            self.views_note.set(removed);
        }
        if self.show(query) && !self.dragging.get_untracked() {
            super::address::record(gesture);
        }
    }

    /// The views in force, and the settings that give them their meaning.
    pub fn view_settings(&self) -> Settings {
        let mut query = Query::default();
        for key in ["views", "transform", "months"] {
            query.set(key, &self.value(key));
            if Settings::parse(&query).is_err() {
                query.set(key, "");
            }
        }
        Settings::parse(&query).unwrap_or_default()
    }

    /// Says whether anything changed.
    pub fn show(&self, query: Query) -> bool {
        let changed = query != *self.query.read_untracked();
        if changed {
            self.query.set(query);
            super::updates::after_input();
        }
        changed
    }

    pub fn report(&self, outcome: Result<()>) {
        self.trouble.set(outcome.err().filter(|error| !untrack(|| self.errors()).contains(error)));
    }
}

pub fn is_analysis_key(key: &str) -> bool {
    !PAGE_KEYS.contains(&key) && !READING_KEYS.contains(&key)
}

fn own_settings(query: &Query) -> (Settings, Option<Notice>) {
    let check = |key: &str| {
        let settings = Settings::parse(&query.keeping(|other| other == key))?;
        settings.embed.map_or(Ok(()), |name| Spec::named(&name).map(drop))
    };
    let sound = query.keeping(|key| PAGE_KEYS.contains(&key) && check(key).is_ok());
    (Settings::parse(&sound).unwrap_or_default(), PAGE_KEYS.iter().find_map(|key| check(key).err()))
}

/// Leaves a signal's readers alone unless the value is new.
pub fn renew<T: PartialEq + Send + Sync + 'static>(signal: RwSignal<T>, value: T) {
    if *signal.read_untracked() != value {
        signal.set(value);
    }
}
