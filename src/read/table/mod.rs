//! From a grid to the dated tables in it.

mod checks;
mod date_column;
mod dated;
mod find;
mod groups;
mod header;
mod order;
mod roles;
mod series;
mod titles;

pub use dated::{DatedTable, Series};
pub use find::find;
