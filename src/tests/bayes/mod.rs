//! The Bayesian numerics.

mod calibration;
mod diagnostics;
mod sample;
mod sampler;
mod stresses;
mod support;
mod views;
