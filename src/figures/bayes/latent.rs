//! What every figure of the Bayesian tab starts from.

use crate::bayes::Transform;
use crate::figures::{Figure, phrases};
use crate::report::{Analysis, Fitted};
use crate::settings::{Notice, Outcome};
use crate::words;
use std::ops::Deref;

/// The fitted models, and whether their run can be relied on.
pub struct Latent {
    fitted: Fitted,
    unconverged: Option<Notice>,
}

impl Deref for Latent {
    type Target = Fitted;

    fn deref(&self) -> &Fitted {
        &self.fitted
    }
}

impl Latent {
    pub async fn of(analysis: &Analysis<'_>) -> Outcome<Self> {
        Ok(Self { fitted: analysis.fitted().await?, unconverged: analysis.convergence_warning().await? })
    }

    /// A figure that states its sample and its diagnostics, and warns if the run has not converged.
    pub fn figure(&self, title: String, caption: impl Into<String>) -> Figure {
        let sample = &self.sample;
        let convergence = &self.posterior.convergence;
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

    pub fn horizon(&self) -> String {
        format!("{}-month", self.sample.horizon.months)
    }

    /// The unit of the model's changes.
    pub fn unit(&self) -> &'static str {
        if self.sample.horizon.transform == Transform::Absolute { "percentage points" } else { "log change" }
    }

    pub fn name(&self, factor: usize) -> String {
        self.sample.classical.name(factor)
    }
}

/// "275 bp".
pub fn bp(value: f64) -> String {
    format!("{} bp", words::fixed(value, 0))
}
