//! What the page and its engine say to each other.

use crate::figures::chart::{Look, Plot, Range};
use crate::figures::{Download, Form, Printed, Text};
use crate::report::Report;
use crate::settings::{Outcome, Tab};
use serde::{Deserialize, Serialize};

/// Everything that a figure's content depends on, but for the data.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scene {
    pub query: String,
    pub tab: Tab,
    pub look: Look,
}

/// What a stored set is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Contents {
    #[default]
    Yields,
    /// Yields that are too few to analyse, but can value a portfolio.
    Base,
    Positions,
}

/// The engine is given one `Show` or `Export` at a time, so neither can evict what the other has computed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Order {
    /// With a snapshot's bytes.
    Load,
    /// With the bytes of a stored base curve or portfolio.
    Hold(Contents),
    /// With a port to a helper.
    Enlist,
    /// With a port to the engine, whose helper this worker becomes.
    Serve,
    Show {
        scene: Scene,
        figures: Vec<String>,
        /// For each figure, the axes that may widen but not narrow. The page keeps them, since engines come and go.
        held_axes: Vec<Vec<Range>>,
    },
    Export {
        scene: Scene,
        what: Export,
    },
    /// Unless it is `at_once`, work that is nearly done finishes, so that a drag still shows frames.
    Interrupt {
        at_once: bool,
    },
}

/// The first three name a figure.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Export {
    Csv(String),
    Svg(String),
    Png(String),
    Json(Report),
    Workbook,
    Download(Download),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Reply {
    /// Comes before each `Shown`.
    Form(Box<Outcome<Form>>),
    Progress {
        task: String,
        fraction: f64,
    },
    /// Each figure that was asked for, in order.
    Shown(Vec<Outcome<Shown>>),
    /// The file's name, with its contents.
    Exported(Outcome<String>),
    Interrupted,
    /// The first screen's engine cannot show these settings.
    Outgrown,
    Crashed(String),
}

/// A figure, ready to be put on the page.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Shown {
    pub text: Text,
    pub alt: String,
    pub plot: Option<Plot>,
    pub tables: Vec<Printed>,
    pub folded: Vec<Printed>,
}
