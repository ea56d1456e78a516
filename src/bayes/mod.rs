//! Bayesian PCA of changes over a horizon, and the 1-in-200 stresses it implies. See `docs/bayesian.md`.
//!
//! `Curves -> Sample -> Model -> Sampler -> Posterior`, and from there the stresses, densities and checks.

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

pub use chain::{Chain, WARM_UP};
pub use checks::{Check, Checks, Statistic};
pub use densities::Densities;
pub use diagnostics::{Convergence, Diagnosis, MAX_RHAT, MIN_DRAWS, MIN_ESS};
pub use fixed::FixedAxes;
pub use horizon::{Horizon, Moves, Overlap, Transform};
pub use model::{MAX_VIEWS, Model, Prior, Scatter};
pub use normal::ONE_IN_200;
pub use posterior::{Posterior, Quantity, Summary};
pub use record::{Followed, Record, Worst};
pub use sample::{MIN_EFFECTIVE_ROWS, Sample};
pub use sampler::{Sampler, SamplerSlice};
pub use stress::{MAX_SIMULATED, Stress, Stresses, simulated_changes};
pub use view::{PlacedView, View};
