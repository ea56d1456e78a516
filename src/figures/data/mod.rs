//! The Data tab.

mod coverage;
mod dropped;
mod largest_moves;
mod source;

pub const SPECS: &[super::Spec] = &[source::SPEC, coverage::SPEC, dropped::SPEC, largest_moves::SPEC];
