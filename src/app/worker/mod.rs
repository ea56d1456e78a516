//! What runs inside workers: the engine that keeps the data, its helpers, and the reader and writer of files.

mod engine;
mod export;
mod files;
mod pool;
mod scope;
mod task;

pub use engine::start_engine;
pub use files::start_files;
