//! How the Hedge tab speaks of amounts.

use crate::math::Vector;
use crate::risk::Rule;
use crate::words;

/// The decimals that suit amounts on the scale of this ladder, whatever its size.
pub fn decimals(dv01: &Vector) -> usize {
    words::decimals_for(dv01.amax())
}

/// One of three words, for an amount that shows as negative, as zero or as positive.
fn by_sign(amount: f64, decimals: usize, [negative, zero, positive]: [&'static str; 3]) -> &'static str {
    match amount {
        _ if words::fixed(amount, decimals) == words::fixed(0.0, decimals) => zero,
        ..0.0 => negative,
        _ => positive,
    }
}

/// As a trader says it. Adding DV01 is buying bonds.
pub fn direction(position: f64, decimals: usize) -> &'static str {
    by_sign(position, decimals, ["short", "flat", "long"])
}

/// "loses 12.5".
pub fn outcome(pnl: f64, decimals: usize) -> String {
    format!("{} {}", by_sign(pnl, decimals, ["loses", "makes", "gains"]), words::fixed(pnl.abs(), decimals))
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
