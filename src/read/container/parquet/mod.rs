//! Parquet files.

mod cells;
mod codecs;
mod deltas;
mod file;
mod pages;

pub use cells::grid;
pub use file::ParquetFile;
