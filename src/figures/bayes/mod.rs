//! The Bayesian tab.

mod capital;
mod checks;
mod headline;
mod latent;
mod loadings;
mod sensitivity;
mod stresses;
mod traces;
mod validation;
mod variances;
mod volatility;

pub const SPECS: &[super::Spec] = &[
    headline::SPEC,
    stresses::SPEC,
    capital::SPEC,
    validation::SPEC.opens("Can it be trusted?"),
    volatility::SPEC,
    sensitivity::SPEC,
    loadings::SPEC.opens("Inside the model"),
    variances::SPEC,
    checks::SPEC,
    traces::SPEC,
];
