//! What can happen to the page, and what it can ask the browser to do.

use super::{Export, Order, Reply};
use crate::settings::{Change, Notice, Outcome, Query};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug)]
pub enum Event {
    // The user's settings.
    Edited(Vec<Change>, Gesture),
    /// A button of a message was pressed.
    FixChosen(Change),
    Reset,
    FocusLeft,
    DragStarted,
    DragEnded,
    /// By Back, Forward, a link or the address bar.
    Navigated(Query),

    // The user's commands.
    /// `figure` is the one whose button was pressed, if it was a figure's.
    ExportAsked {
        what: Export,
        figure: Option<&'static str>,
    },
    PrintAsked,
    Cancelled,
    RunAgain,
    Dismissed,

    // The user's data.
    Dropped(DropId),
    /// A menu of how the open files are read.
    ReadingChosen(Change),
    /// `None` is the bundled data.
    Opened(Option<StoredData>),
    ForgetAsked,

    // The ends of effects.
    Measured(Viewport),
    EngineStarted(Outcome<()>),
    Replied(Reply),
    Drawn(u32),
    Saved(Outcome<()>),
    Read(Outcome<StoredData>),
    Listed(Vec<StoredData>),

    /// Something that the user tried did not work.
    Failed(Notice),
    /// Comes every tenth of a second while the controller `is_waiting`.
    Tick,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    /// Once the page is laid out.
    Measure,
    WriteAddress {
        query: Query,
        is_new_step: bool,
    },
    /// Ends any engine, and starts one on the data of this fingerprint, or else on the bundled data.
    StartEngine(Option<String>),
    StopEngine,
    Send(Order),
    EnlistHelpers,
    WorkOffline,
    /// Waits for the charts that were just put on the page, and for the next frame too in a drag.
    AwaitDrawing {
        batch: u32,
        /// When the input that they answer came.
        input_time: Option<f64>,
        in_drag: bool,
    },
    /// The contents that came with the last reply.
    Save {
        what: Export,
        name: String,
    },
    Print,
    /// Abandons any earlier reading.
    Read {
        files: DropId,
        choices: Query,
    },
    /// The data that were last read.
    Store(StoredData),
    ListStored,
    /// Abandons any reading, and deletes all stored data.
    Forget,
}

/// How a control was used, which decides where history steps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    /// A button or a menu.
    Choice,
    /// Keys in a field or on a slider. They are one step until the focus leaves it.
    Typing,
}

/// Stands for some files, which only the browser can hold.
pub type DropId = usize;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StoredData {
    pub fingerprint: String,
    pub name: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Viewport {
    /// Of the figures, in pixels.
    pub width: f64,
    pub in_view: Vec<&'static str>,
    pub prefers_dark: bool,
}
