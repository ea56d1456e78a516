//! Data and results as files.

mod csv;
mod curves;
mod download;
mod heading;
mod snapshot;
mod validation;
mod workbook;

#[cfg(any(test, feature = "cli"))]
pub use self::csv::panel_csv;
#[cfg(test)]
pub use self::csv::positions_csv;
pub use self::csv::tables_csv;
pub use download::{download, unwritten};
pub use heading::Provenance;
pub use snapshot::snapshot;
pub use workbook::Sheets;
