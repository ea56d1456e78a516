//! How a chart is to be drawn, whatever it shows.

use super::Ink;
use crate::settings::Theme;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Look {
    pub theme: Theme,
    /// In pixels.
    pub width: f64,
    /// A picture to keep has every point, and its own legend.
    pub for_export: bool,
}

impl Look {
    pub(super) fn hex(self, ink: Ink) -> &'static str {
        ink.hex(self.theme)
    }

    /// How many runs of a long series to draw in this many pixels, each by its lowest and highest point.
    pub(super) fn runs_in(self, pixels: f64) -> usize {
        if self.for_export { usize::MAX / 2 } else { (pixels / 2.0) as usize }
    }
}

/// Plotly reads labels as HTML.
pub(super) fn escaped(text: &str) -> String {
    crate::words::escaped(text).replace('\n', "<br>")
}
