//! A study under one set of settings. The stages, in the files beside this one, are its methods.

use super::memo::Shared;
use super::study::Selection;
use super::{Study, Workers};
use crate::curve::Curves;
use crate::settings::{Change, Notice, Outcome, Query, Setting};
use crate::words;
use std::cell::OnceCell;
use std::ops::Deref;

pub struct Analysis<'a> {
    pub study: &'a Study,
    /// What the user set. It has been checked.
    pub(super) query: Query,
    pub(super) workers: &'a dyn Workers,
    // Every stage asks for these two, so they are worked out once.
    pub(super) selection: OnceCell<Outcome<Noted<Shared<Selection>>>>,
    pub(super) curves: OnceCell<Outcome<Noted<Shared<Curves>>>>,
}

/// A stage's result, and what the stage has to say of it.
#[derive(Clone)]
pub struct Noted<T> {
    pub value: T,
    pub notes: Vec<Note>,
}

#[derive(Clone)]
pub struct Note {
    pub notice: Notice,
    /// What stands in for a default that did not fit the data.
    pub instead: Option<Change>,
}

impl Note {
    pub fn gave_way(instead: Change, text: String) -> Self {
        Self { notice: Notice::new(text).about(instead.key), instead: Some(instead) }
    }
}

impl From<Notice> for Note {
    fn from(notice: Notice) -> Self {
        Self { notice, instead: None }
    }
}

impl<T> Noted<T> {
    pub fn plain(value: T) -> Self {
        Self { value, notes: Vec::new() }
    }
}

impl<T> Deref for Noted<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl Study {
    pub(crate) fn analyse<'a>(&'a self, query: &Query, workers: &'a dyn Workers) -> Outcome<Analysis<'a>> {
        let query = query.without_page_keys();
        query.check()?;
        Ok(Analysis { study: self, query, workers, selection: OnceCell::new(), curves: OnceCell::new() })
    }
}

impl Analysis<'_> {
    /// What the user set, and nothing else.
    pub fn own<T>(&self, setting: Setting<T>) -> Option<T> {
        self.query.get(setting)
    }

    /// What the user set, or else the data's own default, or else the declared one.
    pub fn given<T>(&self, setting: Setting<T>) -> Option<T> {
        self.own(setting).or_else(|| self.study.opening.get(setting)).or_else(|| setting.default())
    }

    /// The same, for a setting that is declared with a default.
    pub fn value<T>(&self, setting: Setting<T>) -> T {
        self.given(setting).expect("the setting is declared with a default")
    }

    /// A count that may be at most `most`, for the reason `why`. It is `usual` if nothing gives it.
    pub(super) fn at_most(
        &self,
        setting: Setting<usize>,
        usual: usize,
        most: usize,
        why: impl Fn() -> String,
    ) -> Outcome<Noted<usize>> {
        let wanted = self.given(setting).unwrap_or(usual);
        if wanted <= most {
            return Ok(Noted::plain(wanted));
        }
        if self.query.has(setting.key) {
            return Err(too_large(setting, wanted, most, &why()));
        }
        let text =
            format!("{} is {most} here, and not the usual {wanted}: {}.", words::quoted(setting.key.label), why());
        Ok(Noted { value: most, notes: vec![Note::gave_way(setting.to(most), text)] })
    }
}

pub(super) fn too_large(setting: Setting<usize>, value: usize, most: usize, why: &str) -> Notice {
    let text = format!("{}={value} is too large: {why}, so the most is {}.", setting.key.name, words::count(most));
    Notice::new(text).about(setting.key).fix(format!("Use {}", words::count(most)), setting.to(most))
}
