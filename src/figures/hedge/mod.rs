//! The Hedge tab.

mod backtest;
mod dv01;
mod exposure;
mod playground;
mod scenarios;
mod ticket;

use crate::math::Vector;
use crate::risk::{Method, Rule};
use crate::words;

pub const SPECS: [super::Spec; 6] = [
    dv01::SPEC,
    exposure::SPEC,
    ticket::SPEC.opens("Beyond the book: does the hedge hold?"),
    playground::SPEC,
    backtest::SPEC,
    scenarios::SPEC,
];

/// The decimals that suit amounts on the scale of this ladder, whatever its size.
fn decimals(dv01: &Vector) -> usize {
    words::decimals_for(dv01.amax())
}

/// As a trader says it. Adding DV01 is buying bonds.
fn direction(position: f64, decimals: usize) -> &'static str {
    match position {
        _ if words::fixed(position, decimals) == words::fixed(0.0, decimals) => "flat",
        ..0.0 => "short",
        _ => "long",
    }
}

/// "loses 12.5".
fn outcome(pnl: f64, decimals: usize) -> String {
    let verb = match direction(pnl, decimals) {
        "flat" => "makes",
        "short" => "loses",
        _ => "gains",
    };
    format!("{verb} {}", words::fixed(pnl.abs(), decimals))
}

fn rule_name(rule: Rule) -> &'static str {
    match rule {
        Rule::Unhedged => "Unhedged",
        Rule::Duration => "Duration",
        Rule::Fitted(Method::Factor) => "Factor",
        Rule::Fitted(Method::MinVariance) => "Minimum variance",
    }
}
