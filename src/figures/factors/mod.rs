//! The Factors tab.

mod block_length;
mod book;
mod butterflies;
mod cloud;
mod curves;
mod history;
mod loadings;
mod reconstruction;
mod rich_cheap;
mod rolling;
mod scores;
mod scree;
mod shocks;

pub use history::{EVENTS, percent_of_the_way};

pub const SPECS: &[super::Spec] = &[
    loadings::SPEC,
    history::SPEC.opens("What PCA does"),
    cloud::SPEC,
    scree::SPEC,
    reconstruction::SPEC,
    curves::SPEC.opens("Through time"),
    shocks::SPEC,
    rolling::SPEC,
    scores::SPEC.opens("Signals"),
    rich_cheap::SPEC,
    book::SPEC.opens("Checks"),
    block_length::SPEC.diagnostic(),
];
