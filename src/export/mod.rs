//! Data and results as files.

mod csv;
mod curves;
mod download;
mod panel;
mod snapshot;
mod workbook;

pub use csv::{heading, provenance, tables_csv};
pub use download::{download, unwritten};
pub use panel::panel_csv;
pub use snapshot::snapshot;
pub use workbook::Sheets;
