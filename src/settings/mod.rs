//! One query string is the whole state of an analysis: in the page's URL, on the command line and in every export.

mod format;
mod keys;
mod query;
pub mod views;

pub use format::Control;
pub use keys::{KEYS, Settings};
pub use query::Query;

use crate::read::Choices;
use crate::{Notice, Result, words};

/// They choose what the page shows, and change no number.
pub const PAGE_KEYS: [&str; 5] = ["tab", "embed", "theme", "data", "file"];
/// They choose how files are read.
pub const READING_KEYS: [&str; 3] = ["sheet", "unit", "dates"];

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Tab {
    Factors,
    Hedge,
    Bayes,
    Data,
}

impl Tab {
    pub const ALL: [Self; 4] = [Self::Factors, Self::Hedge, Self::Bayes, Self::Data];
}

#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Theme {
    #[default]
    Light,
    Dark,
}

pub struct Key {
    pub name: &'static str,
    pub label: &'static str,
    /// Empty where it depends on the data, or there is none.
    pub default: &'static str,
    pub control: Control,
}

impl Key {
    pub fn named(name: &str) -> Option<&'static Key> {
        KEYS.iter().find(|key| key.name == name)
    }
}

impl Settings {
    /// What the user set, and nothing else.
    pub fn parse(query: &Query) -> Result<Self> {
        let mut settings = Self::default();
        for (key, value) in query.pairs() {
            settings.set(key, value).map_err(|cause| {
                let text = format!("{key}={} cannot be used. {}", words::quoted(value), cause.text);
                let notice = if Key::named(key).is_some() { Notice::about(key, text) } else { unknown(key) };
                notice.fix("Clear it", key, "")
            })?;
        }
        Ok(settings)
    }

    /// The declared defaults, then a snapshot's opening settings over them.
    pub fn defaults(opening: &Query) -> Result<Self> {
        let mut query = Query::default();
        KEYS.iter().for_each(|key| query.set(key.name, opening.get(key.name).unwrap_or(key.default)));
        Self::parse(&query)
    }

    pub fn choices(&self) -> Choices {
        Choices { sheet: self.sheet.clone(), unit: self.unit, dates: self.dates }
    }
}

fn unknown(key: &str) -> Notice {
    let names: Vec<&str> = KEYS.iter().map(|key| key.name).collect();
    Notice::new(format!("There is no setting {}. The settings are {}.", words::quoted(key), names.join(", ")))
}
