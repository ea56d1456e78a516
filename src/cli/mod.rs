//! The command line: reads the files, and calls the same stages as the page.

mod arguments;
mod inputs;
mod outputs;
mod run;
mod tables;
mod terminal;

pub use run::main;
