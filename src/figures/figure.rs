//! A figure once it is computed.

use super::Table;
use super::chart::{Chart, Ink};
use crate::portfolio::Edit;
use crate::settings::{Change, Notice};
use serde::{Deserialize, Serialize};

#[derive(Default)]
pub struct Figure {
    pub text: Text,
    pub chart: Option<Chart>,
    /// Always in view.
    pub shown: Vec<Table>,
    pub folded: Vec<Table>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Text {
    /// The finding, with its numbers.
    pub title: String,
    pub warnings: Vec<Notice>,
    pub stats: Vec<Stat>,
    /// How to read it.
    pub caption: String,
    /// The dates and tenors that it rests on.
    pub basis: String,
    pub buttons: Vec<Button>,
    /// The label of the folded tables, if they are more than the chart's numbers.
    pub fold: Option<String>,
    /// Of a portfolio, to be edited.
    pub lines: Vec<EditableLine>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EditableLine {
    pub index: usize,
    /// In the order of `Field::ALL`.
    pub cells: Vec<String>,
    pub value: String,
    pub dv01: String,
}

/// A number to read at a glance.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stat {
    pub label: String,
    pub value: String,
    pub detail: String,
    pub ink: Option<Ink>,
    /// Where a needle beside it points, from -1 to 1.
    pub dial: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Button {
    pub label: String,
    pub action: Action,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Action {
    Set(Vec<Change>),
    ChooseFile,
    Download(Download),
    Edit(Edit),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Download {
    CleanTable,
    Positions,
    Draws,
    StressedCurves,
    SimulatedCurves,
    ValidationReport,
    Scores,
}

impl Figure {
    /// A figure with no title has nothing to show, and is left out.
    pub fn is_absent(&self) -> bool {
        self.text.title.is_empty()
    }

    pub(super) fn new(title: String, caption: impl Into<String>, basis: String) -> Self {
        Self { text: Text { title, caption: caption.into(), basis, ..Text::default() }, ..Self::default() }
    }

    pub(super) fn chart(self, chart: Chart) -> Self {
        Self { chart: Some(chart), ..self }
    }

    pub(super) fn show(mut self, table: Table) -> Self {
        self.shown.push(table);
        self
    }

    pub(super) fn fold(mut self, table: Table) -> Self {
        self.folded.push(table);
        self
    }

    pub(super) fn fold_label(mut self, label: impl Into<String>) -> Self {
        self.text.fold = Some(label.into());
        self
    }

    pub(super) fn stats(mut self, stats: impl IntoIterator<Item = Stat>) -> Self {
        self.text.stats.extend(stats);
        self
    }

    pub(super) fn warn(mut self, warnings: impl IntoIterator<Item = Notice>) -> Self {
        self.text.warnings.extend(warnings);
        self
    }

    pub(super) fn button(mut self, label: impl Into<String>, action: Action) -> Self {
        self.text.buttons.push(Button { label: label.into(), action });
        self
    }

    pub fn into_tables(self) -> Vec<Table> {
        self.shown.into_iter().chain(self.folded).collect()
    }
}

impl Stat {
    pub(super) fn new(label: impl Into<String>, value: String, detail: impl Into<String>) -> Self {
        Self { label: label.into(), value, detail: detail.into(), ink: None, dial: None }
    }

    pub(super) fn dial(self, position: f64) -> Self {
        Self { dial: Some(position), ..self }
    }

    pub(super) fn ink(self, ink: Ink) -> Self {
        Self { ink: Some(ink), ..self }
    }
}
