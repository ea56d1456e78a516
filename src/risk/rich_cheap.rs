//! Which tenors stand away from the shape that the factors of recent curves predict.

use super::system::SINGULAR;
use crate::curve::{BP, Date, Frequency, Panel};
use crate::math::{Matrix, add_multiple, centred, column, deviation, dot};
use crate::pca::{Components, Scaling};

/// In bp: a residual that varies less is rounding error, and has no z-score.
pub(super) const NO_RESIDUAL: f64 = 1e-9;

/// A year of daily or weekly curves, or three of monthly ones.
pub(super) const RECENT_CURVES: [usize; 3] = [252, 52, 36];

/// From a covariance PCA of yield levels. Positive is cheap: the yield is above the fitted curve.
pub struct RichCheap {
    pub dates: Vec<Date>,
    /// A row a curve, in bp from each tenor's mean.
    levels: Matrix,
    /// A row a curve, in bp.
    residuals: Matrix,
    fit: Components,
}

/// Where the last of a series stands against its mean. Positive is cheap.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Standing {
    pub bp: f64,
    pub z: f64,
}

/// DV01 weights on two wings and a belly that leave no exposure to the first two factors.
pub struct Butterfly {
    /// The belly's is 1.
    pub weights: [f64; 3],
    /// Of the spread with those weights.
    pub standing: Standing,
    /// On each recent curve, in bp from its mean.
    pub spread: Vec<f64>,
}

impl Butterfly {
    /// In rows, from an AR(1) fitted to the spread. `None` if it shows no pull back to its mean.
    pub fn half_life(&self) -> Option<f64> {
        let pairs = self.spread.len() - 1;
        let lagged = centred(&Matrix::from_column_slice(pairs, 1, &self.spread[..pairs]));
        let persistence = dot(lagged.as_slice(), &self.spread[1..]) / lagged.norm_squared();
        (persistence < 1.0 && self.standing.z != 0.0).then(|| libm::log(0.5) / libm::log(persistence.max(0.0)))
    }
}

/// The weights that leave no exposure to two factors. `None` where the wings move too much alike to offset the belly.
pub(super) fn neutral_weights([first, second]: [&[f64]; 2], [short, belly, long]: [usize; 3]) -> Option<[f64; 3]> {
    let minor = |a: usize, b: usize| first[a] * second[b] - first[b] * second[a];
    let size: f64 = [first[short], first[long], second[short], second[long]].iter().map(|x| x * x).sum();
    let wings = minor(short, long);
    // For two by two, this ratio is the condition number plus its reciprocal.
    (size < SINGULAR * wings.abs()).then(|| [minor(long, belly) / wings, 1.0, minor(belly, short) / wings])
}

impl RichCheap {
    /// `None` with fewer than two complete curves.
    pub fn new(curves: &Panel, frequency: Frequency, factors: usize) -> Option<Self> {
        let complete = curves.last_in_each_period(curves.complete_rows(), frequency);
        if complete.len() < 2 {
            return None;
        }
        let dates: Vec<Date> = complete.iter().map(|&row| curves.dates()[row]).collect();
        let first = complete.len().saturating_sub(Frequency::of(&dates).pick(RECENT_CURVES));
        let recent = &complete[first..];
        let levels = Matrix::from_fn(recent.len(), curves.tenors().len(), |row, tenor| curves.row(recent[row])[tenor]);
        let fit = Components::fit(&levels, Scaling::Covariance);
        let residuals = fit.residuals(&levels, factors) * BP;
        Some(Self { dates: dates[first..].to_vec(), levels: centred(&levels) * BP, residuals, fit })
    }

    /// Each tenor's latest residual.
    pub fn latest(&self) -> Vec<Standing> {
        self.residuals.as_slice().chunks(self.dates.len()).map(Standing::of).collect()
    }

    /// The share of the curves on which some tenor's z-score was at least this far from zero.
    pub fn share_reaching(&self, z: f64) -> f64 {
        let mut reached = vec![false; self.dates.len()];
        for residuals in self.residuals.as_slice().chunks(self.dates.len()) {
            let spread = deviation(residuals);
            for (reached, &residual) in reached.iter_mut().zip(residuals) {
                *reached |= z_score(residual, spread).abs() >= z.abs();
            }
        }
        reached.iter().filter(|&&reached| reached).count() as f64 / reached.len() as f64
    }

    /// `None` where the wings move too much alike to offset the belly.
    pub fn butterfly(&self, legs: [usize; 3]) -> Option<Butterfly> {
        let weights = neutral_weights([self.fit.loadings(0), self.fit.loadings(1)], legs)?;
        let mut spread = vec![0.0; self.dates.len()];
        for (leg, weight) in legs.into_iter().zip(weights) {
            add_multiple(&mut spread, weight, column(&self.levels, leg));
        }
        Some(Butterfly { weights, standing: Standing::of(&spread), spread })
    }
}

impl Standing {
    /// `series` is centred.
    fn of(series: &[f64]) -> Self {
        let bp = series[series.len() - 1];
        Self { bp, z: z_score(bp, deviation(series)) }
    }
}

fn z_score(bp: f64, spread: f64) -> f64 {
    if spread < NO_RESIDUAL { 0.0 } else { bp / spread }
}
