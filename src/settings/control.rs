//! How and where the page offers a setting.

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
    /// Equal either way from zero, by a power of ten that holds `largest`, in a thousand steps.
    pub fn either_way(largest: f64) -> Self {
        let power = (largest / 10.0).log10().ceil().max(0.0) as i32;
        let high = 10f64.powi(power + 1);
        Self::Linear { low: -high, high, step: 10f64.powi(power) / 100.0 }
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
