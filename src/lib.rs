//! Yield-curve PCA: level, slope and curvature, how sure that split is, and the hedges and stresses that it implies.
//!
//! Data flow one way: files become a [`Panel`](curve::Panel) of yields, its changes are fitted, and the fit gives
//! bands and hedges.
//!
//! ```
//! use eigencurve::curve::{DateRange, Frequency, Tenor, TenorChoice};
//! use eigencurve::pca::{Bootstrap, Pca, Scaling};
//! use eigencurve::read;
//! use eigencurve::risk::Hedge;
//!
//! # let path = concat!(env!("CARGO_MANIFEST_DIR"), "/data/snapshot.parquet");
//! let files = [read::File { name: "yields.parquet".into(), bytes: std::fs::read(path)? }];
//! let dates = DateRange { from: Some("2007-01-01".parse()?), to: None };
//! let dv01 = "5Y:10,30Y:-4".parse()?;
//! let legs = Tenor::list("2Y,10Y,30Y")?;
//!
//! let panel = read::files(&files)?;
//! let changes = panel.select(dates, &TenorChoice::Default)?.changes(Frequency::Daily)?;
//! let fit = Pca::fit(&changes, Scaling::Correlation)?;
//! let bands = Bootstrap::new(&changes, &fit, 21)?.run(500, 42)?;
//! let hedge = Hedge::neutralise(&fit, &dv01, &legs)?;
//!
//! let level = &fit.factors()[0];
//! println!("{} explains {:.3}, give or take {:.3}", level.name, level.share, bands[0].share.high - level.share);
//! println!("Trade these DV01s: {:?}", hedge.positions());
//! # assert!(level.share > 0.8 && hedge.positions().len() == 3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | to | see |
//! |---|---|
//! | read CSV, Excel or Parquet files as their publishers write them | [`read`] |
//! | choose dates and tenors, clean them, and take changes | [`curve`] |
//! | fit the factors, and bootstrap them | [`pca`] |
//! | value bonds, swaps and cash flows, and revalue them in full | [`portfolio`] |
//! | hedge a DV01 ladder, and measure its risk | [`risk`] |
//! | find the 1-in-200 move over a year | [`bayes`] |
//! | get the command line's whole results from a string of settings | [`report`] |
//!
//! Yields are in percent, changes in percentage points, and DV01s in thousands per basis point. Bad input gives an
//! [`Error`], which says what to do about it.
//!
//! # Features
//!
//! `cli`, which is on by default, builds the command line. `page` and `web` build the page and its workers, and
//! `python` builds the Python package. For the library alone, depend on this crate with `default-features = false`.

#![deny(missing_docs)]
// Only the page uses all of the private code, so only its build can tell what is dead.
#![cfg_attr(not(all(feature = "page", target_arch = "wasm32")), allow(dead_code, unused_imports))]

pub mod bayes;
pub mod curve;
pub mod pca;
pub mod portfolio;
pub mod read;
pub mod report;
pub mod risk;

#[cfg(all(feature = "web", target_arch = "wasm32"))]
#[doc(hidden)]
pub mod app;
#[cfg(feature = "cli")]
#[doc(hidden)]
#[warn(dead_code, unused_imports)]
pub mod cli;
#[cfg(feature = "python")]
mod python;

#[cfg(all(feature = "figures", any(test, feature = "web")))]
mod controller;
mod error;
#[cfg(feature = "figures")]
mod export;
#[cfg(feature = "figures")]
mod figures;
mod first_screen;
mod job;
mod math;
mod number;
mod settings;
mod tenor;
#[cfg(all(test, feature = "figures"))]
#[warn(dead_code, unused_imports)]
mod tests;
mod words;

pub use error::{Error, Result, Shortage};
pub use math::{Interval, Summary};
