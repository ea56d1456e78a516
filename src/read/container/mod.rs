//! From a file's bytes to grids of text. Nothing else in the reader knows the file's format.

mod archive;
mod eiopa;
mod format;
mod ods;
pub mod parquet;
mod records;
mod sheet;
mod text;
mod workbook;

pub use format::{Book, open};
