//! The Factors tab.

mod block_length;
mod book;
mod curves;
mod loadings;
mod reconstruction;
mod rich_cheap;
mod rolling;
mod scree;
mod shocks;

pub const SPECS: &[super::Spec] = &[
    loadings::SPEC,
    scree::SPEC,
    curves::SPEC,
    shocks::SPEC,
    reconstruction::SPEC,
    book::SPEC,
    rolling::SPEC.opens("Beyond the book: how stable is the split?"),
    block_length::SPEC,
    rich_cheap::SPEC,
];
