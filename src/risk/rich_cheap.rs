//! Which tenors stand away from the shape that the factors of recent curves predict.

use super::system::SINGULAR;
use crate::curve::{BP, Date, Frequency, Panel};
use crate::math::{Matrix, Vector, centred, condition, deviation};
use crate::pca::{Components, Scaling};

/// In bp: a residual that varies less is rounding error, and has no z-score.
const NO_RESIDUAL: f64 = 1e-9;

/// A year of daily or weekly curves, or three of monthly ones.
const RECENT_CURVES: [usize; 3] = [252, 52, 36];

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
    pub fn butterfly(&self, [short, belly, long]: [usize; 3]) -> Option<Butterfly> {
        let at = |tenors: &[usize]| self.fit.axes.select_rows(tenors).columns(0, 2).transpose();
        let wings = at(&[short, long]).lu().solve(&-at(&[belly]))?;
        let weights = [wings[0], 1.0, wings[1]];
        let spread = self.levels.select_columns(&[short, belly, long]) * Vector::from_column_slice(&weights);
        let standing = Standing::of(spread.as_slice());
        (condition(at(&[short, long])) <= SINGULAR).then_some(Butterfly { weights, standing })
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
