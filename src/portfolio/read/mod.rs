//! Tables of positions, as desks and actuaries write them.

mod answers;
mod cells;
mod edit;
mod files;
mod header;
mod rows;
mod table;
mod vocabulary;

pub use answers::Answers;
pub use edit::{Edit, Field, typed_amount};
pub use files::{SAMPLES, holds_positions};
