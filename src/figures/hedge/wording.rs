//! How the Hedge tab speaks of amounts.

use crate::math::Vector;
use crate::report::Money;
use crate::risk::Rule;
use crate::words;

/// The decimals that suit amounts on the scale of this ladder, whatever its size.
pub fn decimals(dv01: &Vector) -> usize {
    words::decimals_for(dv01.amax())
}

/// As a trader says it. Adding DV01 is buying bonds.
pub fn direction(money: Money, position: f64) -> &'static str {
    money.by_sign(position, ["short", "flat", "long"])
}

pub fn rule_name(rule: Rule) -> String {
    match rule {
        Rule::Unhedged => "Unhedged".into(),
        Rule::Duration => "Duration".into(),
        Rule::Fitted(method) => words::capitalised(method.name()),
    }
}

/// Whether one volatility is below another by more than the rounding error of the `unhedged` one.
pub fn is_lower(own: f64, other: f64, unhedged: f64) -> bool {
    own < other - 1e-9 * unhedged
}
