//! From a grid to the dated tables in it.

mod checks;
mod correct;
mod date_column;
mod dated;
mod find;
mod groups;
mod header;
mod order;
mod roles;
mod series;
mod titles;

pub use correct::correct;
pub use dated::{DatedTable, Located, Series};
pub use find::find;
