//! Colours by meaning. The factors' begin with Okabe and Ito's set, which stays distinct in colour blindness.

use crate::settings::Theme;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ink {
    Factor(usize),
    /// One of five hues, none of them those of the first three factors.
    Series(usize),
    Strong,
    Muted,
    /// The result, as against what it is compared with.
    Accent,
    Contrast,
    Warning,
    Label,
    Grid,
    Paper,
}

impl Ink {
    /// Plotly reads hex, and silently turns `var()` and `oklch()` blue.
    pub fn hex(self, theme: Theme) -> &'static str {
        const FACTORS: [[&str; 2]; 10] = [
            ["#0072b2", "#56b4e9"],
            ["#d55e00", "#f5924e"],
            ["#009e73", "#3fcfa4"],
            ["#cc79a7", "#e5a0c6"],
            ["#b88600", "#f0d442"],
            ["#4aa3d8", "#9fd4f5"],
            ["#882255", "#d0608f"],
            ["#7f7f2a", "#bdbd62"],
            ["#332288", "#9a8ce8"],
            ["#8a5a3c", "#c99a7a"],
        ];
        const SERIES: [[&str; 2]; 5] = [
            ["#b88600", "#e3bb4b"],
            ["#c2568f", "#e58fbd"],
            ["#7f7b75", "#a39d92"],
            ["#5b3c96", "#9a8ce8"],
            ["#211f1c", "#ece8e1"],
        ];
        let pair = match self {
            Self::Factor(factor) => FACTORS[factor % FACTORS.len()],
            Self::Series(series) => SERIES[series % SERIES.len()],
            Self::Strong => ["#211f1c", "#ece8e1"],
            Self::Muted => ["#a39d92", "#7f7b75"],
            Self::Accent => ["#5b3c96", "#b9a0ec"],
            Self::Contrast => ["#b88600", "#e3bb4b"],
            Self::Warning => ["#b3261e", "#ff8a80"],
            Self::Label => ["#5f5a52", "#aaa59c"],
            Self::Grid => ["#ebe6dc", "#2e2d2f"],
            Self::Paper => ["#fdfbf7", "#18181a"],
        };
        pair[theme as usize]
    }
}
