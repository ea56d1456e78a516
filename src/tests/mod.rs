//! Tests that see inside the crate. Those of the library's surface and of the command line are in `tests/native`.

mod bayes;
mod controller;
mod figures;
mod headlines;
mod ladder;
mod pca;
mod portfolio;
mod read;
mod risk;
mod robustness;
#[path = "../../tests/native/shared.rs"]
mod shared;
mod signals;
mod spoilt;
mod support;
