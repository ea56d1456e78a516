//! What can happen to the page, and what it can ask the browser to do.

use super::{Contents, Export, Order, Reply};
use crate::portfolio::Edit;
use crate::read::{Column, Correction};
use crate::settings::{Change, Notice, Outcome, Query};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug)]
pub enum Event {
    // The user's settings.
    Edited(Vec<Change>, Gesture),
    /// A button of a message was pressed.
    FixChosen(Vec<Change>),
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
    Corrected(Correction),
    ReadingHidden,
    /// The index of one of the additions on offer.
    AdditionChosen(usize),
    /// The yields that were just read, and are too few to analyse, are to be the base curve.
    BaseChosen,
    PortfolioEdited(Edit),
    /// `None` is the bundled data.
    Opened(Option<StoredData>),
    Renamed(StoredData),
    DeleteAsked(StoredData),
    ForgetAsked,
    UndoAsked,

    // The ends of effects.
    Measured(Viewport),
    WholeEngineFetched,
    EngineStarted(Outcome<()>),
    Replied(Reply),
    Drawn(u32),
    Saved(Outcome<()>),
    Read(Reading),
    Listed {
        stored: Vec<StoredData>,
        /// The browser has promised not to clear them.
        is_kept: bool,
    },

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
    StartEngine {
        fingerprint: Option<String>,
        module: Module,
    },
    FetchWholeEngine,
    /// Gives the engine those of these stored sets that can be found. It ends with `EngineStarted`.
    Attach(Vec<Attachment>),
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
        input: Input,
        choices: Query,
    },
    /// The data that were last read, perhaps in place of those of another fingerprint.
    Store {
        data: StoredData,
        replaces: Option<String>,
    },
    ListStored,
    Rename(StoredData),
    /// By fingerprint.
    Delete(Vec<String>),
    /// Brings back what was last deleted.
    Restore,
    /// Abandons any reading, and lets go of every file.
    DropFiles,
    ScrollToTop,
}

/// Which code an engine runs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Module {
    /// That of the page itself, which is at hand.
    #[default]
    FirstScreen,
    Whole,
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

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    /// Their yields, or their positions if they hold no yields.
    Dropped(DropId),
    PositionsIn(DropId),
    /// The portfolio that the setting names so, with one change.
    Edited(String, Edit),
    /// Of the data with this fingerprint.
    FilesBehind(String),
    /// The clean tables of these data. The bundled data have an empty fingerprint.
    Joined([StoredData; 2]),
}

/// A base curve or a portfolio that the engine needs beside its data.
#[derive(Clone, Debug, PartialEq)]
pub struct Attachment {
    pub contents: Contents,
    pub fingerprint: String,
}

/// An entry in the browser's storage. Those of format version 1 have only a fingerprint and a name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct StoredData {
    pub fingerprint: String,
    pub name: String,
    pub is_renamed: bool,
    /// The answers that it was read with, as a query.
    pub choices: String,
    /// Its files are stored too.
    pub has_files: bool,
    pub contents: Contents,
    /// It is a portfolio that was changed in the page, which the next change replaces.
    pub is_edited: bool,
}

/// What came of reading some files.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Reading {
    pub outcome: Outcome<StoredData>,
    /// Why yields that were read cannot be analysed on their own.
    pub unusable: Option<Notice>,
    /// As far as they were found.
    pub columns: Vec<Column>,
    /// Other files of the same drop hold positions.
    pub has_positions_too: bool,
}

impl Reading {
    pub fn of(outcome: Outcome<StoredData>) -> Self {
        Self { outcome, unusable: None, columns: Vec::new(), has_positions_too: false }
    }

    pub fn failed(why: Notice) -> Self {
        Self::of(Err(why))
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Viewport {
    /// Of the figures, in pixels.
    pub width: f64,
    pub in_view: Vec<&'static str>,
    pub prefers_dark: bool,
}
