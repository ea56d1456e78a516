//! Results as the reader sees them: a title that states the finding, a chart, a caption and the numbers.
//!
//! To add a figure, write its file with a `SPEC` and list it in its folder's `SPECS`.

mod bayes;
pub mod chart;
mod data;
mod factors;
pub mod form;
mod hedge;
mod phrases;
mod table;

pub use table::{Cells, Printed, Table};

use crate::report::Analysis;
use crate::settings::Tab;
use crate::{Notice, Result};
use chart::{Chart, Ink};
use futures::future::LocalBoxFuture;
use serde::{Deserialize, Serialize};

/// What is known of a figure before it is computed.
pub struct Spec {
    pub name: &'static str,
    /// Stands in for the title until there is one.
    pub label: &'static str,
    /// The heading of the section that this figure opens.
    pub section: Option<&'static str>,
    /// A panel is words and tables alone.
    pub is_panel: bool,
    /// The tab's controls that move it, which an embed shows.
    pub moved_by: &'static [&'static str],
    /// Controls that move only this figure, and so stand inside it.
    pub own_controls: &'static [&'static str],
    pub build: for<'a> fn(&'a Analysis<'a>) -> LocalBoxFuture<'a, Result<Figure>>,
}

impl Spec {
    const fn new(
        name: &'static str,
        label: &'static str,
        build: for<'a> fn(&'a Analysis<'a>) -> LocalBoxFuture<'a, Result<Figure>>,
    ) -> Self {
        Self { name, label, section: None, is_panel: false, moved_by: &[], own_controls: &[], build }
    }

    const fn opens(self, section: &'static str) -> Self {
        Self { section: Some(section), ..self }
    }

    const fn panel(self) -> Self {
        Self { is_panel: true, ..self }
    }

    const fn moved_by(self, moved_by: &'static [&'static str]) -> Self {
        Self { moved_by, ..self }
    }

    const fn own_controls(self, own_controls: &'static [&'static str]) -> Self {
        Self { own_controls, ..self }
    }

    pub fn of(tab: Tab) -> &'static [Spec] {
        [&factors::SPECS[..], &hedge::SPECS, &bayes::SPECS, &data::SPECS][tab as usize]
    }

    pub fn all() -> impl Iterator<Item = (Tab, &'static Spec)> {
        Tab::ALL.into_iter().flat_map(|tab| Self::of(tab).iter().map(move |spec| (tab, spec)))
    }

    pub fn named(name: &str) -> Result<(Tab, &'static Spec)> {
        Self::all().find(|(_, spec)| spec.name == name).ok_or_else(|| {
            let names: Vec<&str> = Self::all().map(|(_, spec)| spec.name).collect();
            let text =
                format!("There is no figure {}. The figures are {}.", crate::words::quoted(name), names.join(", "));
            Notice::about("embed", text).fix("Show the whole page", "embed", "")
        })
    }
}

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
    pub actions: Vec<(String, Action)>,
    /// The label of the folded tables, if they are more than the chart's numbers.
    pub fold: Option<String>,
}

/// A number to read at a glance.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stat {
    pub label: String,
    pub value: String,
    pub detail: String,
    pub ink: Option<Ink>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Action {
    /// Changes these settings; an empty value clears one.
    Set(String),
    ChooseFile,
    Download(Download),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Download {
    CleanTable,
    Draws,
    StressedCurves,
    SimulatedCurves,
}

impl Figure {
    fn new(title: String, caption: impl Into<String>, basis: String) -> Self {
        Self { text: Text { title, caption: caption.into(), basis, ..Text::default() }, ..Self::default() }
    }

    fn chart(self, chart: Chart) -> Self {
        Self { chart: Some(chart), ..self }
    }

    fn show(mut self, table: Table) -> Self {
        self.shown.push(table);
        self
    }

    fn fold(mut self, table: Table) -> Self {
        self.folded.push(table);
        self
    }

    fn fold_label(mut self, label: impl Into<String>) -> Self {
        self.text.fold = Some(label.into());
        self
    }

    fn stats(mut self, stats: impl IntoIterator<Item = Stat>) -> Self {
        self.text.stats.extend(stats);
        self
    }

    fn warn(mut self, warnings: impl IntoIterator<Item = Notice>) -> Self {
        self.text.warnings.extend(warnings);
        self
    }

    fn action(mut self, label: &str, action: Action) -> Self {
        self.text.actions.push((label.into(), action));
        self
    }

    pub fn into_tables(self) -> Vec<Table> {
        self.shown.into_iter().chain(self.folded).collect()
    }
}

impl Stat {
    fn new(label: impl Into<String>, value: String, detail: impl Into<String>) -> Self {
        Self { label: label.into(), value, detail: detail.into(), ink: None }
    }

    fn ink(self, ink: Ink) -> Self {
        Self { ink: Some(ink), ..self }
    }
}
