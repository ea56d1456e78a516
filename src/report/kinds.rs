//! The reports, and the parts of an analysis that each rests on.

use crate::settings::Tab;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Report {
    Data,
    Pca,
    Risk,
    Value,
    Bayes,
    Validate,
    Scores,
}

/// Stages that fit settings to the data, and so have notes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Curves,
    Changes,
    Fit,
    Bootstrap,
    Windows,
    /// The tenors that single figures look at.
    Picks,
    Portfolio,
    Hedge,
    WhatIf,
    Posterior,
    Scores,
}

impl Report {
    /// The reports that hold a tab's numbers.
    pub fn of(tab: Tab) -> &'static [Self] {
        match tab {
            Tab::Factors => &[Self::Pca, Self::Risk, Self::Scores],
            Tab::Hedge => &[Self::Pca, Self::Risk],
            Tab::Portfolio => &[Self::Value],
            Tab::Bayes => &[Self::Bayes, Self::Validate],
            Tab::Data => &[Self::Data],
        }
    }

    /// The command that prints it.
    pub fn command(self) -> &'static str {
        match self {
            Self::Data => "data",
            Self::Pca => "pca",
            Self::Risk => "risk",
            Self::Value => "value",
            Self::Bayes => "bayes",
            Self::Validate => "validate",
            Self::Scores => "scores",
        }
    }

    pub fn parts(self) -> &'static [Part] {
        match self {
            Self::Data => &[],
            Self::Pca => &[Part::Curves, Part::Changes, Part::Fit, Part::Bootstrap, Part::Portfolio, Part::Hedge],
            Self::Risk => {
                &[Part::Curves, Part::Changes, Part::Fit, Part::Bootstrap, Part::Windows, Part::Portfolio, Part::Hedge]
            }
            Self::Value => &[Part::Curves, Part::Changes, Part::Fit, Part::Portfolio, Part::Hedge, Part::WhatIf],
            Self::Bayes | Self::Validate => &[Part::Curves, Part::Portfolio, Part::Posterior],
            Self::Scores => &[Part::Curves, Part::Scores],
        }
    }
}

impl Part {
    pub const ALL: [Self; 11] = [
        Self::Curves,
        Self::Changes,
        Self::Fit,
        Self::Bootstrap,
        Self::Windows,
        Self::Picks,
        Self::Portfolio,
        Self::Hedge,
        Self::WhatIf,
        Self::Posterior,
        Self::Scores,
    ];

    pub fn of(tab: Tab) -> &'static [Self] {
        match tab {
            Tab::Factors => &[Self::Curves, Self::Changes, Self::Fit, Self::Bootstrap, Self::Windows, Self::Picks],
            Tab::Hedge => Report::Risk.parts(),
            Tab::Portfolio => Report::Value.parts(),
            Tab::Bayes => Report::Bayes.parts(),
            Tab::Data => &[Self::Curves, Self::Changes],
        }
    }
}
