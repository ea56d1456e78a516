//! How and where the page offers a setting.

use crate::words;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Tab {
    #[default]
    Factors,
    Hedge,
    Portfolio,
    Bayes,
    Data,
}

impl Tab {
    pub const ALL: [Self; 5] = [Self::Factors, Self::Hedge, Self::Portfolio, Self::Bayes, Self::Data];

    /// What the tab answers.
    pub fn question(self) -> &'static str {
        match self {
            Self::Factors => "In what shapes does this curve move, and how sure is that?",
            Self::Hedge => "What should be traded to offset these positions, and how much risk is left?",
            Self::Portfolio => "What is a portfolio worth, and what would a move of the curve do to it?",
            Self::Bayes => "How far could yields move in the worst year of 200, and what would that cost?",
            Self::Data => "What was read, and what was done to clean it?",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Theme {
    #[default]
    Light,
    Dark,
}

/// A part of a tab's sidebar. All but the first are folded.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Group {
    InView,
    Valuation,
    Legs,
    Model,
    Sample,
    Fit,
    Sampler,
}

impl Group {
    pub const FOLDED: [Self; 6] = [Self::Valuation, Self::Legs, Self::Model, Self::Sample, Self::Fit, Self::Sampler];

    pub fn title(self) -> &'static str {
        match self {
            Self::InView => "",
            Self::Valuation => "The curve to value on",
            Self::Legs => "Legs and method",
            Self::Model => "The model",
            Self::Sample => "Dates and tenors",
            Self::Fit => "The fit",
            Self::Sampler => "The sampler",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct MenuItem {
    pub value: String,
    pub label: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Control {
    /// Of the format's own options.
    Menu,
    Number,
    Slider(Slider),
    /// A slider from 0 to 100, and a button that runs it.
    Player,
    Date,
    Text,
    /// A menu of the chosen tenors.
    TenorMenu,
    /// A number, and a button that draws another.
    Seed,
    Ladder,
    Views,
    /// The samples, and the portfolios that are stored.
    Portfolio,
    /// A menu of the stored curves.
    Base,
    /// Two dates.
    Period,
    /// A slider for each tenor of the value, and a way to add another.
    Pins,
    /// A number for each leg of the hedge.
    ByLeg,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slider {
    /// What a screen reader says after the value.
    pub unit: &'static str,
    pub reach: Reach,
}

/// The values that a slider covers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reach {
    Linear {
        low: f64,
        high: f64,
        step: f64,
    },
    /// Whole counts. The slider holds their logarithm.
    Log {
        low: f64,
        high: f64,
    },
}

impl Control {
    pub const fn slider(unit: &'static str, low: f64, high: f64, step: f64) -> Self {
        Self::Slider(Slider { unit, reach: Reach::Linear { low, high, step } })
    }
}

impl Reach {
    /// Equal either way from zero, to a round number that leaves `largest` some room, in some hundreds of steps.
    pub fn either_way(largest: f64) -> Self {
        let needed = if largest > 0.0 { 1.25 * largest } else { 2.0 };
        let power = needed.log10().floor() as i32;
        let times = [2, 5, 10].into_iter().find(|&times| f64::from(times) * 10f64.powi(power) >= needed).unwrap_or(10);
        let [high, step] = [f64::from(times), 0.01].map(|size| words::rounded(size * 10f64.powi(power)));
        Self::Linear { low: -high, high, step }
    }

    /// Where the slider stands for a value.
    pub fn position(self, value: f64) -> f64 {
        if let Self::Log { .. } = self { value.max(1.0).log10() } else { value }
    }

    pub fn value(self, position: f64) -> f64 {
        if let Self::Log { .. } = self { 10f64.powf(position).round() } else { position }
    }

    /// The smallest change of value worth making.
    pub fn step(self) -> f64 {
        if let Self::Linear { step, .. } = self { step } else { 1.0 }
    }

    /// Stopping at the most that the data allow.
    pub fn up_to(self, most: f64) -> Self {
        match self {
            Self::Linear { low, high, step } => Self::Linear { low, high: high.min(most), step },
            Self::Log { .. } => self,
        }
    }

    /// Reaching a value that was typed.
    pub fn widened(self, value: f64) -> Self {
        match self {
            Self::Linear { low, high, step } => {
                Self::Linear { low: low.min((value / step).floor() * step), high: high.max(value), step }
            }
            Self::Log { low, high } => Self::Log { low: low.min(value), high },
        }
    }
}
