//! The Bayesian numerics.

mod calibration;
mod capital;
mod diagnostics;
mod sample;
mod sampler;
mod stresses;
mod support;
mod views;
mod volatility;
mod walk;
