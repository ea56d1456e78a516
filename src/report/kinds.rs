//! The reports, and the parts of an analysis that each rests on.

use crate::settings::Tab;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Report {
    Data,
    Pca,
    Risk,
    Bayes,
}

/// Stages that fit settings to the data, and so have notes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Curves,
    Changes,
    Bootstrap,
    Windows,
    /// The tenors that single figures look at.
    Picks,
    Hedge,
    Posterior,
}

impl Report {
    /// The reports that hold a tab's numbers.
    pub fn of(tab: Tab) -> &'static [Self] {
        match tab {
            Tab::Factors | Tab::Hedge => &[Self::Pca, Self::Risk],
            Tab::Bayes => &[Self::Bayes],
            Tab::Data => &[Self::Data],
        }
    }

    /// The command that prints it.
    pub fn command(self) -> &'static str {
        match self {
            Self::Data => "data",
            Self::Pca => "pca",
            Self::Risk => "risk",
            Self::Bayes => "bayes",
        }
    }

    pub fn parts(self) -> &'static [Part] {
        match self {
            Self::Data => &[],
            Self::Pca => &[Part::Curves, Part::Changes, Part::Bootstrap, Part::Hedge],
            Self::Risk => &[Part::Curves, Part::Changes, Part::Bootstrap, Part::Windows, Part::Hedge],
            Self::Bayes => &[Part::Curves, Part::Posterior],
        }
    }
}

impl Part {
    pub const ALL: [Self; 7] =
        [Self::Curves, Self::Changes, Self::Bootstrap, Self::Windows, Self::Picks, Self::Hedge, Self::Posterior];

    pub fn of(tab: Tab) -> &'static [Self] {
        match tab {
            Tab::Factors => &[Self::Curves, Self::Changes, Self::Bootstrap, Self::Windows, Self::Picks],
            Tab::Hedge => Report::Risk.parts(),
            Tab::Bayes => Report::Bayes.parts(),
            Tab::Data => &[Self::Curves, Self::Changes],
        }
    }
}
