//! Bayesian PCA of changes over a horizon, and the 1-in-200 moves that it implies.
//!
//! A [`Sample`] holds the changes, a [`Model`] adds the priors and any [`ExpertView`]s, and [`Model::sample`] draws
//! from its [`Posterior`]. `docs/bayesian.md` describes the model and its sampler.
//!
//! ```
//! use eigencurve::bayes::{Horizon, Model, Prior, Sample, Sampling};
//! use eigencurve::curve::{DateRange, TenorChoice};
//!
//! let curves = eigencurve::read::bundled().panel.select(DateRange::default(), &TenorChoice::Default)?;
//! let sample = Sample::new(&curves, Horizon::default())?;
//! let view = "10Y:1@290..310bp".parse()?;
//! let posterior = Model::new(&sample, 3, Prior::Scale, &[view])?.sample(Sampling::default())?;
//!
//! let ten_years = sample.tenors().binary_search(&"10Y".parse()?).unwrap();
//! assert!(posterior.convergence().converged);
//! assert!((2.9..3.1).contains(&posterior.change_99_5()[ten_years]));
//! # Ok::<(), eigencurve::Error>(())
//! ```

mod autocovariance;
mod chain;
mod checks;
mod densities;
mod diagnostics;
mod fixed;
mod horizon;
mod model;
mod normal;
mod posterior;
mod random;
mod ranks;
mod record;
mod rotation;
mod sample;
mod sampler;
mod stress;
mod view;

pub use diagnostics::Convergence;
pub use horizon::{Horizon, Overlap, Transform};
pub use model::{Model, Prior};
pub use posterior::{Posterior, Quantity};
pub use sample::Sample;
pub use sampler::Sampling;
pub use view::ExpertView;

#[cfg(test)]
pub(crate) use chain::Chain;
pub(crate) use chain::WARM_UP;
pub(crate) use checks::{Check, Checks, Statistic};
pub(crate) use densities::Densities;
pub(crate) use diagnostics::{Diagnosis, MAX_RHAT, MIN_DRAWS, MIN_ESS};
pub(crate) use fixed::FixedAxes;
pub(crate) use horizon::Moves;
pub(crate) use normal::ONE_IN_200;
pub(crate) use record::{Followed, Record, Worst};
pub(crate) use sample::{MAX_MONTHS, Scatter};
pub(crate) use sampler::{MAX_CHAINS, MAX_DRAWS, Sampler, SamplerSlice};
pub(crate) use stress::{MAX_SIMULATED, Stress, Stresses, simulated_changes};
pub(crate) use view::PlacedView;
