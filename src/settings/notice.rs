//! What the user is told: an error when it is returned as `Err`, and a note when it comes with a result.

use super::{Change, Key};
use serde::{Deserialize, Serialize};
use std::fmt;

/// A result, or what to tell the user in its place.
pub type Outcome<T> = Result<T, Notice>;

/// A message in terms of the settings. It displays as its text, and then the settings that would mend it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Notice {
    /// Whole sentences that name the cause and the fix.
    pub(crate) text: String,
    /// The setting at fault, so that the page can show the message beside its control.
    pub(crate) key: Option<Key>,
    pub(crate) fixes: Vec<Fix>,
}

/// A button on the page, and a hint on the command line.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fix {
    pub label: String,
    pub changes: Vec<Change>,
}

impl Notice {
    pub(crate) fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), key: None, fixes: Vec::new() }
    }

    pub(crate) fn about(self, key: Key) -> Self {
        Self { key: Some(key), ..self }
    }

    /// With its fixes setting one key in place of another.
    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) fn in_terms_of(mut self, old: Key, new: Key) -> Self {
        let changes = self.fixes.iter_mut().flat_map(|fix| &mut fix.changes);
        changes.filter(|change| change.key == old).for_each(|change| change.key = new);
        self
    }

    pub(crate) fn fix(self, label: impl Into<String>, change: Change) -> Self {
        self.fix_all(label, vec![change])
    }

    pub(crate) fn fix_all(mut self, label: impl Into<String>, changes: Vec<Change>) -> Self {
        self.fixes.push(Fix { label: label.into(), changes });
        self
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)?;
        let hint = |change: &Change| match change.value.as_str() {
            "" => format!("leave out {}", change.key.name),
            value => format!("{}={value}", change.key.name),
        };
        self.fixes.iter().try_for_each(|Fix { label, changes }| {
            write!(f, " [{label}: {}]", changes.iter().map(hint).collect::<Vec<_>>().join("&"))
        })
    }
}

impl std::error::Error for Notice {}
