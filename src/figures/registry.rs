//! Every figure, by tab and by name.

use super::{Spec, bayes, data, factors, hedge, portfolio};
use crate::settings::keys::EMBED;
use crate::settings::{Notice, Outcome, Tab};
use crate::words;

impl Spec {
    /// From the top of the tab.
    pub fn of(tab: Tab) -> &'static [Spec] {
        match tab {
            Tab::Factors => factors::SPECS,
            Tab::Hedge => hedge::SPECS,
            Tab::Portfolio => portfolio::SPECS,
            Tab::Bayes => bayes::SPECS,
            Tab::Data => data::SPECS,
        }
    }

    pub fn all() -> impl Iterator<Item = &'static Spec> {
        Tab::ALL.into_iter().flat_map(Self::of)
    }

    pub fn tab(&self) -> Tab {
        let holds = |tab: &Tab| Self::of(*tab).iter().any(|spec| spec.name == self.name);
        Tab::ALL.into_iter().find(holds).expect("every figure is listed")
    }

    pub fn named(name: &str) -> Outcome<&'static Spec> {
        Self::all().find(|spec| spec.name == name).ok_or_else(|| {
            let names: Vec<&str> = Self::all().map(|spec| spec.name).collect();
            let text = format!("There is no figure {}. The figures are {}.", words::quoted(name), names.join(", "));
            Notice::new(text).about(EMBED.key).fix("Show the whole page", EMBED.cleared())
        })
    }
}
