//! Parquet files.

mod cells;
mod codecs;
mod file;
mod pages;

pub use cells::grid;
pub use file::ParquetFile;
