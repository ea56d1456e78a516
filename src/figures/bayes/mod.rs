//! The Bayesian tab.

mod checks;
mod headline;
mod latent;
mod loadings;
mod stresses;
mod traces;
mod variances;

pub const SPECS: &[super::Spec] = &[
    headline::SPEC,
    stresses::SPEC,
    loadings::SPEC,
    variances::SPEC,
    checks::SPEC.opens("Can the model be trusted?"),
    traces::SPEC,
];
