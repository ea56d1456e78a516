//! Level, slope and curvature, and how sure that split is.
//!
//! ```
//! use eigencurve::curve::{DateRange, Frequency, TenorChoice};
//! use eigencurve::pca::{Bootstrap, Pca, Scaling};
//!
//! let curves = eigencurve::read::bundled().panel.select(DateRange::default(), &TenorChoice::Default)?;
//! let changes = curves.changes(Frequency::Daily)?;
//! let fit = Pca::fit(&changes, Scaling::Correlation)?.with_factors(2)?;
//! let bands = Bootstrap::new(&changes, &fit, 21)?.run(500, 42)?;
//!
//! for (factor, band) in fit.factors().iter().zip(&bands) {
//!     assert!(band.share.low < factor.share && factor.share < band.share.high);
//! }
//! assert_eq!(fit.factors()[1].name, "Slope");
//! assert!(Bootstrap::new(&changes, &fit, 0).is_err());
//! # Ok::<(), eigencurve::Error>(())
//! ```

mod block_sums;
mod bootstrap;
mod components;
mod decomposition;
mod fit;
mod refit;
mod resampler;
mod scores;
mod starts;
mod tallies;
mod windows;

pub use bootstrap::{Band, Bootstrap};
pub use components::Scaling;
pub use fit::{Factor, Pca};

pub(crate) use bootstrap::{MAX_LOADINGS, MAX_RESAMPLES, longest_block};
pub(crate) use components::{Components, MAX_FACTORS};
pub(crate) use decomposition::Decomposition;
pub(crate) use refit::Refits;
pub(crate) use resampler::{Batch, Resampler, Resampling};
pub(crate) use scores::Scores;
pub(crate) use starts::Starts;
pub(crate) use windows::{History, Windows};
