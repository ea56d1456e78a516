//! Settings as text.

use super::keys::{self, COLUMNS, DATES, SHEET, UNIT};
use super::{Change, Key, Notice, Outcome, Scope, Setting};
use crate::read::Choices;
use crate::words;
use serde::{Deserialize, Serialize};
use std::fmt;

/// Legal in a URL's fragment, and a ladder is unreadable with them escaped.
const READABLE_MARKS: [(&str, &str); 5] = [("%2C", ","), ("%3A", ":"), ("%3B", ";"), ("%40", "@"), ("%2F", "/")];

/// Settings as the user wrote them, in order. They may hold mistakes, which `check` finds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Query {
    /// Names and values.
    pairs: Vec<(String, String)>,
}

impl Query {
    /// From a query string, or from a whole link to the page. The last of a repeated key wins.
    pub fn parse(text: &str) -> Self {
        let text = text.trim();
        let text = if text.contains("://") { text.split_once('#').map_or("", |(_, fragment)| fragment) } else { text };
        let mut query = Self::default();
        for (name, value) in form_urlencoded::parse(text.trim_start_matches(['#', '?']).as_bytes()) {
            query.insert(name.trim(), value.trim());
        }
        query
    }

    /// The first name that is no setting, or value that its setting does not take.
    pub fn check(&self) -> Outcome<()> {
        for (name, value) in &self.pairs {
            let Some(key) = Key::named(name) else { return Err(unknown(name)) };
            (key.check)(value).map_err(|accepted| {
                let text = format!("{name}={} cannot be used. {accepted}", words::quoted(value));
                Notice::new(text).about(key).fix("Clear it", key.cleared())
            })?;
        }
        Ok(())
    }

    pub fn text(&self, key: Key) -> Option<&str> {
        self.pairs.iter().find(|(name, _)| name == key.name).map(|(_, value)| value.as_str())
    }

    /// `None` if it is not set, or is mistyped.
    pub fn get<T>(&self, setting: Setting<T>) -> Option<T> {
        setting.read(self.text(setting.key)?)
    }

    pub fn has(&self, key: Key) -> bool {
        self.text(key).is_some()
    }

    pub fn len(&self) -> usize {
        self.pairs.len()
    }

    pub fn set(&mut self, Change { key, value }: Change) {
        if value.is_empty() { self.pairs.retain(|(name, _)| name != key.name) } else { self.insert(key.name, &value) }
    }

    pub fn with(mut self, changes: impl IntoIterator<Item = Change>) -> Self {
        changes.into_iter().for_each(|change| self.set(change));
        self
    }

    /// These settings with `other` laid over them.
    pub fn under(mut self, other: &Self) -> Self {
        other.pairs.iter().for_each(|(name, value)| self.insert(name, value));
        self
    }

    fn insert(&mut self, name: &str, value: &str) {
        match self.pairs.iter_mut().find(|(own, _)| own == name) {
            Some((_, own)) => *own = value.into(),
            None => self.pairs.push((name.into(), value.into())),
        }
    }

    /// A name that is no setting counts as one of the analysis, which will refuse it.
    pub fn within(&self, scopes: &[Scope]) -> Self {
        let scope = |name: &str| Key::named(name).map_or(Scope::Analysis, |key| key.scope);
        Self { pairs: self.pairs.iter().filter(|(name, _)| scopes.contains(&scope(name))).cloned().collect() }
    }

    /// Those that can change a number.
    pub fn without_page_keys(&self) -> Self {
        self.within(&[Scope::Reading, Scope::Analysis])
    }

    pub fn without_unknown_names(&self) -> Self {
        Self { pairs: self.pairs.iter().filter(|(name, _)| Key::named(name).is_some()).cloned().collect() }
    }

    /// How files are to be read.
    pub fn choices(&self) -> Outcome<Choices> {
        self.within(&[Scope::Reading]).check()?;
        let columns = self.get(COLUMNS).unwrap_or_default();
        Ok(Choices { sheet: self.get(SHEET), unit: self.get(UNIT), dates: self.get(DATES), columns })
    }

    pub fn of_choices(Choices { sheet, unit, dates, columns }: Choices) -> Self {
        let given =
            [sheet.map(|sheet| SHEET.to(sheet)), unit.map(|unit| UNIT.to(unit)), dates.map(|order| DATES.to(order))];
        Self::default().with(given.into_iter().flatten()).with([COLUMNS.to(columns)])
    }

    /// With every mark escaped, for where a comma would start a new cell.
    pub fn escaped(&self) -> String {
        form_urlencoded::Serializer::new(String::new()).extend_pairs(&self.pairs).finish()
    }
}

fn unknown(name: &str) -> Notice {
    let names: Vec<&str> = keys::ALL.iter().map(|key| key.name).collect();
    Notice::new(format!("There is no setting {}. The settings are {}.", words::quoted(name), names.join(", ")))
}

impl fmt::Display for Query {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&READABLE_MARKS.iter().fold(self.escaped(), |text, (code, mark)| text.replace(code, mark)))
    }
}
