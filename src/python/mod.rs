//! The Python package's extension module. It hands tables to the reader and settings to the stages, as the command line
//! does. `python/eigencurve` turns DataFrames into its arguments, and its results into DataFrames.

mod interruptible;
mod module;
mod table;
