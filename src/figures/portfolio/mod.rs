//! The Portfolio tab.

mod lines;
mod period;
mod value;
mod what_if;

pub use period::{PERIODS, is_too_old};
pub use value::invitation;

pub const SPECS: &[super::Spec] =
    &[value::SPEC, lines::SPEC, period::SPEC.opens("When the curve moves"), what_if::SPEC];
