//! What is declared of a setting, and the typed handles on it.

use super::format::{Format, Reading};
use super::{Control, Group, MenuItem, Tab};
use serde::{Deserialize, Serialize, Serializer};
use std::{fmt, ops::Deref};

/// What a setting has a say in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scope {
    /// How files are read.
    Reading,
    /// The numbers.
    Analysis,
    /// What the page shows. These change no number.
    Page,
}

pub struct Declaration {
    pub name: &'static str,
    pub scope: Scope,
    pub label: &'static str,
    /// Empty where it depends on the data, or there is none.
    pub default: &'static str,
    pub control: Control,
    /// Where it stands in each tab's sidebar. A figure can also show it, by naming it in its `Spec`.
    pub places: &'static [(Tab, Group)],
    /// Says what is accepted, unless this text is.
    pub check: fn(&str) -> Reading<()>,
    pub options: fn() -> Vec<MenuItem>,
}

/// A setting, whatever the type of its value.
#[derive(Clone, Copy)]
pub struct Key {
    pub(super) declaration: &'static Declaration,
}

/// A setting whose values are of the type `T`.
pub struct Setting<T: 'static> {
    pub key: Key,
    pub(super) format: &'static dyn Format<T>,
}

/// A new value for one setting.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Change {
    pub key: Key,
    /// Empty returns the setting to its default.
    pub value: String,
}

impl Key {
    /// To whatever was typed, which is checked only when it is used.
    pub fn to_text(self, text: impl Into<String>) -> Change {
        Change { key: self, value: text.into() }
    }

    pub fn cleared(self) -> Change {
        self.to_text("")
    }
}

impl<T> Setting<T> {
    pub fn to(self, value: T) -> Change {
        self.key.to_text(self.format.write(&value))
    }

    pub fn cleared(self) -> Change {
        self.key.cleared()
    }

    /// What its menu calls a value.
    pub fn label_of(self, value: T) -> String {
        let text = self.format.write(&value);
        self.format.options().into_iter().find(|option| option.value == text).map_or(text, |option| option.label)
    }

    /// `None` unless the text is a value of this setting.
    pub fn read(self, text: &str) -> Option<T> {
        self.format.read(text).ok()
    }

    /// The declared default, if there is one.
    pub fn default(self) -> Option<T> {
        if self.key.default.is_empty() { None } else { self.read(self.key.default) }
    }
}

impl<T> Clone for Setting<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Setting<T> {}

impl Deref for Key {
    type Target = Declaration;

    fn deref(&self) -> &Declaration {
        self.declaration
    }
}

impl PartialEq for Key {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name)
    }
}

impl Serialize for Key {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.name.serialize(serializer)
    }
}
