//! The Hedge tab.

mod backtest;
mod dv01;
mod exposure;
mod playground;
mod scenarios;
mod ticket;
mod wording;

pub const SPECS: &[super::Spec] = &[
    dv01::SPEC,
    playground::SPEC,
    exposure::SPEC,
    ticket::SPEC.opens("Does the hedge hold?"),
    backtest::SPEC,
    scenarios::SPEC,
];
