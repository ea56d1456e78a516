//! The Bayesian tab.

mod checks;
mod headline;
mod loadings;
mod stresses;
mod traces;
mod variances;

use super::{Figure, Spec, phrases};
use crate::bayes::{Posterior, Sample, Transform};
use crate::curve::Tenor;
use crate::report::{Analysis, Shared};
use crate::{Notice, Result, words};

pub const SPECS: [Spec; 6] = [
    headline::SPEC,
    stresses::SPEC,
    loadings::SPEC,
    variances::SPEC,
    checks::SPEC.opens("Can the model be trusted?"),
    traces::SPEC,
];

/// What every figure of this tab starts from.
struct Fitted {
    sample: Shared<Sample>,
    posterior: Shared<Posterior>,
    unconverged: Option<Notice>,
}

impl Fitted {
    async fn of(analysis: &Analysis<'_>) -> Result<Self> {
        Ok(Self {
            sample: analysis.horizon_sample()?,
            posterior: analysis.posterior().await?,
            unconverged: analysis.convergence_warning().await?,
        })
    }

    /// A figure that states its sample and its diagnostics, and warns if the run has not converged.
    fn figure(&self, title: String, caption: impl Into<String>) -> Figure {
        let (sample, convergence) = (&self.sample, &self.posterior.convergence);
        let diagnostics =
            format!("R-hat {}, ESS {}", words::fixed(convergence.max_rhat, 3), words::fixed(convergence.min_ess, 0));
        let span = phrases::span(sample.start, sample.moves.dates[sample.count() - 1], &sample.tenors);
        let basis = format!(
            "{} changes over {}, {span}. {diagnostics}.",
            words::count(sample.count()),
            words::plural(sample.horizon.months, "month")
        );
        let basis = phrases::with_estimates(basis, &sample.moves.estimates, &sample.tenors, sample.count());
        Figure::new(title, caption, basis).warn(self.unconverged.clone())
    }

    fn horizon(&self) -> String {
        format!("{}-month", self.sample.horizon.months)
    }

    /// The unit of the model's changes.
    fn unit(&self) -> &'static str {
        if self.sample.horizon.transform == Transform::Absolute { "percentage points" } else { "log change" }
    }

    fn name(&self, factor: usize) -> String {
        self.sample.classical.name(factor)
    }

    /// The tenor that a sentence speaks of: the one nearest to ten years.
    fn benchmark(&self) -> usize {
        Tenor::from_years(10.0).map_or(0, |tenor| tenor.nearest(&self.sample.tenors))
    }
}
