//! Yield-curve PCA: level, slope and curvature, how sure that split is, and the hedges and stresses it implies.
//!
//! Data flows one way, `bytes -> Panel -> Changes -> fits -> results -> Figure -> page`. See `docs/architecture.md`.

#[cfg(all(feature = "web", target_arch = "wasm32"))]
pub mod app;
pub mod bayes;
#[cfg(not(target_arch = "wasm32"))]
pub mod cli;
pub mod curve;
pub mod export;
pub mod figures;
pub mod job;
pub mod math;
pub mod notice;
pub mod number;
pub mod pca;
pub mod read;
pub mod report;
pub mod risk;
pub mod settings;
pub mod words;

pub use notice::{Fix, Notice, Result};
