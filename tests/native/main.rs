//! Tests from outside the crate, as one program so that they link once.

mod cli;
mod inputs;
mod layers;
mod library;
mod program;
mod reference;
mod shared;
