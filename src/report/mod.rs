//! The stages of an analysis. Each takes only the settings it depends on, and reruns only when they change.
//!
//! A value that the user set is never changed: if it does not fit the data it is an error. A default gives way to the
//! nearest value that fits, and leaves a note.

mod data_notes;
mod factors;
mod hedge;
mod json;
mod memo;
mod posterior;
mod sample;
mod warnings;
mod workers;

pub use data_notes::estimated;
pub use factors::STUDY_RESAMPLES;
pub use json::Report;
pub use memo::Shared;
pub use workers::{SLICES_A_HELPER, Workers, run_slice};

use crate::curve::Screening;
use crate::read::Dataset;
use crate::settings::{PAGE_KEYS, Query, Settings};
use crate::{Notice, Result, words};
use std::cell::RefCell;

pub const VERSION: &str = env!("CARGO_PKG_VERSION");
/// The fingerprint of the snapshot that the command line holds. A site may bundle another.
pub const TREASURY_SNAPSHOT: &str = "2001d69d594c";
/// The most loadings that a run may hold: its resamples, draws or windows, times factors, times tenors.
const MAX_LOADINGS: usize = 12_000_000;
/// A bootstrap or a posterior of more loadings than this first frees the other's draws.
const LARGE_RUN: usize = 3_000_000;

/// A dataset, and the latest result of each stage on it.
pub struct Study {
    pub data: Shared<Dataset>,
    pub fingerprint: String,
    screening: Shared<Screening>,
    opening: Query,
    defaults: Settings,
    sample: sample::Stages,
    factors: factors::Stages,
    hedge: hedge::Stages,
    posterior: posterior::Stages,
}

impl Study {
    pub fn new(data: Dataset) -> Result<Self> {
        let opening = Query::parse(&data.source.opening);
        Ok(Self {
            fingerprint: data.panel.fingerprint(),
            screening: Shared::new(Screening::of(&data.panel)),
            data: Shared::new(data),
            defaults: Settings::defaults(&opening)?,
            opening,
            sample: Default::default(),
            factors: Default::default(),
            hedge: Default::default(),
            posterior: Default::default(),
        })
    }

    pub fn analyse<'a>(&'a self, query: &Query, workers: &'a dyn Workers) -> Result<Analysis<'a>> {
        let query = query.keeping(|key| !PAGE_KEYS.contains(&key));
        Ok(Analysis {
            study: self,
            set: Settings::parse(&query)?,
            query,
            workers,
            notes: RefCell::default(),
            opening: self.opening.clone().into(),
        })
    }
}

/// A study under one set of settings.
pub struct Analysis<'a> {
    pub study: &'a Study,
    /// What the user set.
    pub set: Settings,
    pub query: Query,
    workers: &'a dyn Workers,
    notes: RefCell<Vec<Notice>>,
    /// The snapshot's opening settings, as they were fitted.
    opening: RefCell<Query>,
}

impl Analysis<'_> {
    /// What the user set for a key that has a default, or else that default.
    pub fn value<T: Clone>(&self, key: fn(&Settings) -> &Option<T>) -> T {
        self.given(key).expect("the key is declared with a default")
    }

    /// The same, for a key that may have no default.
    pub fn given<T: Clone>(&self, key: fn(&Settings) -> &Option<T>) -> Option<T> {
        key(&self.set).as_ref().or(key(&self.study.defaults).as_ref()).cloned()
    }

    /// What the stages asked for so far have to say: defaults that gave way, and data that were left out.
    pub fn notes(&self) -> Vec<Notice> {
        [self.data_notes(), self.notes.borrow().clone()].concat()
    }

    fn note(&self, note: Notice) {
        let mut notes = self.notes.borrow_mut();
        if !notes.contains(&note) {
            notes.push(note);
        }
    }

    /// Notes that a default did not fit, and what stands for it. An empty `value` is the declared default.
    fn give_way(&self, key: &str, value: impl ToString, text: String) {
        if self.study.opening.get(key).is_some() {
            self.opening.borrow_mut().set(key, &value.to_string());
        }
        self.note(Notice::about(key, text));
    }

    /// A count that may be at most `most`, for the reason `why`.
    fn at_most(
        &self,
        key: &str,
        set: Option<usize>,
        default: usize,
        most: usize,
        why: impl Fn() -> String,
    ) -> Result<usize> {
        match set {
            Some(value) if value > most => {
                let text = format!("{key}={value} is too large: {}, so the most is {}.", why(), words::count(most));
                Err(Notice::about(key, text).fix(format!("Use {}", words::count(most)), key, most))
            }
            Some(value) => Ok(value),
            None if default > most => {
                self.give_way(key, most, format!("The default {key}={default} gave way to {most}: {}.", why()));
                Ok(most)
            }
            None => Ok(default),
        }
    }

    /// The settings that give these results from the bare yields: the user's, and the opening ones still in force.
    pub fn reproducing_query(&self) -> Query {
        self.curves().ok();
        let mut query = self.opening.borrow().keeping(|key| !PAGE_KEYS.contains(&key));
        self.query.pairs().for_each(|(key, value)| query.set(key, value));
        query
    }
}
