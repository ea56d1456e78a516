//! Bayesian PCA of changes over a horizon, and the 1-in-200 moves that it implies.
//!
//! A [`Sample`] holds the changes, a [`Model`] adds the priors and any [`ExpertView`]s, and [`Model::sample`] draws
//! from its [`Posterior`]. A [`Clustering`] says how far the coming months' [`Volatility`] may be from the sample's
//! average, and a [`Forecast`] joins the two. `docs/bayesian.md` describes the models and the sampler.
//!
//! ```
//! use eigencurve::bayes::{Clustering, Floor, Forecast, Horizon, Model, Outlook, Prior, Sample, Sampling};
//! use eigencurve::curve::{DateRange, TenorChoice};
//!
//! let curves = eigencurve::read::bundled().panel.select(DateRange::default(), &TenorChoice::Default)?;
//! let horizon = Horizon::default();
//! let sample = Sample::new(&curves, horizon)?;
//! let volatility = Clustering::filter(&curves, horizon).unwrap().volatility(Outlook::Cycle, horizon.months);
//! let view = "10Y:1@290..310bp".parse()?;
//! let posterior = Model::new(&sample, 3, Prior::Scale, &[view])?.under(&volatility).sample(Sampling::default())?;
//! let forecast = Forecast { sample: &sample, posterior: &posterior, volatility: &volatility, floor: Floor::Eu };
//!
//! let ten_years = sample.tenors().binary_search(&"10Y".parse()?).unwrap();
//! assert!(posterior.convergence().converged);
//! assert!((2.9..3.1).contains(&forecast.change_99_5()[ten_years]));
//! # Ok::<(), eigencurve::Error>(())
//! ```

mod autocovariance;
mod capital;
mod chain;
mod checks;
mod densities;
mod diagnostics;
mod filter;
mod fixed;
mod floor;
mod forecast;
mod horizon;
mod mixture;
mod model;
mod normal;
mod posterior;
mod random;
mod ranks;
mod record;
mod rotation;
mod sample;
mod sampler;
mod scoring;
mod stress;
mod view;
mod volatility;
mod walk;

pub use diagnostics::Convergence;
pub use floor::Floor;
pub use forecast::Forecast;
pub use horizon::{Horizon, Overlap, Transform};
pub use model::{Model, Prior};
pub use posterior::{Posterior, Quantity};
pub use sample::Sample;
pub use sampler::Sampling;
pub use scoring::Score;
pub use view::ExpertView;
pub use volatility::{Clustering, Outlook, Volatility};

pub(crate) use capital::Capital;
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
pub(crate) use scoring::Tested;
pub(crate) use stress::{MAX_SIMULATED, Stress, Stresses};
pub(crate) use view::PlacedView;
pub(crate) use walk::{Contender, Cuts, FIRST_FIT_MONTHS, MONTHS_BETWEEN_FITS, Walk};
