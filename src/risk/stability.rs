//! Signs that a hedge's legs move too much alike, which makes its positions explode.

use super::{Hedge, Hedger};
use crate::math::Interval;

/// An error of 1% in the moves can then be one of 100% in the positions.
const LARGE_CONDITION: f64 = 100.0;
/// Positions this many times the ladder's gross size mostly offset each other.
const OUTSIZED: f64 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Instability {
    Condition(f64),
    /// The positions' gross size over the ladder's.
    GrossSize(f64),
    /// A position's interval is wider than the whole ladder.
    WideInterval,
}

impl Hedger {
    /// The condition number past which the positions are unstable. A covariance's number is a square.
    pub fn large_condition(&self) -> f64 {
        if self.minimises_variance() { LARGE_CONDITION * LARGE_CONDITION } else { LARGE_CONDITION }
    }

    pub fn instabilities(&self, hedge: &Hedge, intervals: &[Interval]) -> Vec<Instability> {
        let ladder = self.dv01.abs().sum();
        let gross = hedge.positions.abs().sum();
        let mut signs = Vec::new();
        if hedge.condition() > self.large_condition() {
            signs.push(Instability::Condition(hedge.condition()));
        }
        if gross > OUTSIZED * ladder {
            signs.push(Instability::GrossSize(gross / ladder));
        }
        if intervals.iter().any(|interval| interval.width() > ladder) {
            signs.push(Instability::WideInterval);
        }
        signs
    }
}
