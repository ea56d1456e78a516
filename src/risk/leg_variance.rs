//! The covariance of a hedge's legs, factorised once for all that is asked of it.

use crate::math::{Matrix, Vector, condition};
use nalgebra::{Cholesky, Dyn};
use std::cell::OnceCell;

/// With more legs than this, a walk forward follows the condition number from window to window. Finding it afresh would
/// take ten times as long as the hedge itself.
const FEW_LEGS: usize = 12;
/// Of power iteration, in the first window. Each later one takes one more.
const FIRST_STEPS: usize = 50;

pub(super) struct LegVariance {
    covariance: Matrix,
    /// `None` if some mix of the legs never moves.
    factorised: Option<Cholesky<f64, Dyn>>,
    least: Option<Vector>,
    condition: OnceCell<f64>,
}

/// The mixes of the legs that moved most and least in the last window.
#[derive(Default)]
pub(super) struct Extremes {
    directions: Option<[Vector; 2]>,
}

impl LegVariance {
    /// `covariance` takes two series: each leg, and then the whole ladder.
    pub fn new(legs: usize, covariance: impl Fn(usize, usize) -> f64) -> Self {
        let with_ladder = Vector::from_fn(legs, |leg, _| -covariance(leg, legs));
        let covariance = Matrix::from_fn(legs, legs, covariance);
        let factorised = covariance.clone().cholesky();
        let least = factorised.as_ref().map(|factorised| factorised.solve(&with_ladder));
        Self { covariance, factorised, least, condition: OnceCell::new() }
    }

    /// The positions that leave the least variance.
    pub fn least(&self) -> Option<&Vector> {
        self.least.as_ref()
    }

    /// The covariance's inverse times `columns`.
    pub fn solved(&self, mut columns: Matrix) -> Option<Matrix> {
        self.factorised.as_ref()?.solve_mut(&mut columns);
        Some(columns)
    }

    pub fn condition(&self) -> f64 {
        *self
            .condition
            .get_or_init(|| self.factorised.as_ref().map_or(f64::INFINITY, |_| condition(self.covariance.clone())))
    }

    /// On many legs, sets the condition number by power iteration from the window before. That can only understate it.
    pub fn following(self, extremes: &mut Extremes) -> Self {
        let legs = self.covariance.nrows();
        let Some(factorised) = self.factorised.as_ref().filter(|_| legs > FEW_LEGS) else { return self };
        let steps = if extremes.directions.is_some() { 1 } else { FIRST_STEPS };
        let uneven = || Vector::from_fn(legs, |leg, _| libm::sin((leg * leg + 1) as f64)).normalize();
        let [most, least] = extremes.directions.get_or_insert_with(|| [uneven(), uneven()]);
        let mut estimate = 1.0;
        for _ in 0..steps {
            *most = &self.covariance * &*most;
            factorised.solve_mut(least);
            estimate = most.normalize_mut() * least.normalize_mut();
        }
        if !estimate.is_finite() {
            extremes.directions = None;
            return self;
        }
        Self { condition: estimate.into(), ..self }
    }
}

#[test]
fn a_followed_condition_number_stays_near_the_true_one() {
    use crate::pca::{History, Windows};
    use rand::{RngExt, SeedableRng};
    let mut rng = rand_pcg::Pcg64::seed_from_u64(1);
    let level = Matrix::from_fn(900, 1, |_, _| rng.random_range(-1.0..1.0));
    let series = Matrix::from_fn(900, 31, |row, leg| level[row] + rng.random_range(-0.01..0.01) * (1 + leg % 7) as f64);
    for (step, history) in [(1, History::Window), (21, History::All), (100, History::Window)] {
        let mut extremes = Extremes::default();
        for window in (Windows { length: 200, step, history }).covariances(&series) {
            let variance = || LegVariance::new(30, |i, j| window.at(i, j));
            let ratio = variance().following(&mut extremes).condition() / variance().condition();
            assert!((0.6..1.000001).contains(&ratio), "{step}: {ratio}");
        }
    }
}
