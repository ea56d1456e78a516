//! Results as the reader sees them: a title that states the finding, a chart, a caption and the numbers.
//!
//! To add a figure, write its file with a `SPEC`, and list it in its folder's `mod.rs`.

mod bayes;
pub mod chart;
mod data;
mod factors;
mod figure;
mod form;
mod hedge;
mod phrases;
mod portfolio;
mod registry;
mod spec;
mod table;

pub use figure::{Action, Button, Download, EditableLine, Figure, Stat, Text};
pub use form::{Form, Preset};
pub use spec::Spec;
pub use table::{Cells, Column, Printed, Table};
