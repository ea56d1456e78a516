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
    exposure::SPEC,
    ticket::SPEC.opens("Beyond the book: does the hedge hold?"),
    playground::SPEC,
    backtest::SPEC,
    scenarios::SPEC,
];
