//! What the page knows of its engine, the worker that holds the data.

use super::Export;
use super::board::{DataId, Stamp};

#[derive(Debug, Default)]
pub enum Engine {
    #[default]
    Absent,
    Starting(DataId),
    Idle(DataId),
    Busy(Work),
}

#[derive(Debug)]
pub struct Work {
    pub task: Task,
    pub stamp: Stamp,
    pub interruption: Interruption,
    pub progress: Option<Progress>,
    /// Since the last reply. They are counted, not timed, so that a laptop's sleep is no silence.
    pub silent_ticks: u32,
}

#[derive(Debug)]
pub enum Task {
    Show {
        figures: Vec<&'static str>,
        /// For figures out of view, while the page is at rest.
        is_background: bool,
        holds_axes: bool,
        input_time: Option<f64>,
    },
    Export(Export),
}

/// What the engine has been told, from the mildest.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Interruption {
    None,
    UnlessNearlyDone,
    AtOnce,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Progress {
    pub task: String,
    /// From 0 to 1, if it is known.
    pub fraction: Option<f64>,
}

impl Work {
    pub fn new(task: Task, stamp: Stamp) -> Self {
        Self { task, stamp, interruption: Interruption::None, progress: None, silent_ticks: 0 }
    }

    /// A worker that is killed from outside says nothing, so a long silence counts as death. Writing a file at the
    /// limits is the longest work that has no pause.
    pub fn has_fallen_silent(&self) -> bool {
        const TICKS_A_SECOND: u32 = 10;
        let seconds = if matches!(self.task, Task::Export(_)) { 45 } else { 15 };
        self.silent_ticks > seconds * TICKS_A_SECOND
    }
}

impl Engine {
    pub fn work(&self) -> Option<&Work> {
        if let Self::Busy(work) = self { Some(work) } else { None }
    }

    /// Leaves it idle.
    pub fn take_work(&mut self) -> Option<Work> {
        let data = self.work()?.stamp.data.clone();
        match std::mem::replace(self, Self::Idle(data)) {
            Self::Busy(work) => Some(work),
            _ => None,
        }
    }
}
