//! Factor scores that use nothing from the future.

use super::components::orientation;
use super::windows::WindowCovariance;
use super::{Refits, Scaling, Windows};
use crate::curve::{BP, Changes, Date};
use crate::math::{add_multiple, dot};
use crate::{Error, Result};
use std::ops::Range;

/// A factor with a smaller share of the variance is rounding error, and has no deviation to count in.
const LEAST_SHARE: f64 = 1e-13;

/// For each change after the first window.
pub struct Scores {
    pub dates: Vec<Date>,
    /// The end of the last change in the fit that scored it.
    pub fitted_to: Vec<Date>,
    /// For each factor, in that fit's standard deviations.
    pub by_factor: Vec<Vec<f64>>,
    /// For each tenor, what the factors leave of its change, in basis points.
    pub residuals: Vec<Vec<f64>>,
}

impl Scores {
    /// It calls `pause` between every few fits, with the share that is done.
    pub async fn walk(
        changes: &Changes,
        windows: Windows,
        scaling: Scaling,
        factors: usize,
        pause: impl AsyncFn(f64),
    ) -> Result<Self> {
        let mut scores = Self {
            dates: changes.dates[windows.length..].to_vec(),
            fitted_to: Vec::new(),
            by_factor: vec![Vec::new(); factors],
            residuals: vec![Vec::new(); changes.tenors.len()],
        };
        let mut ends = windows.ends(changes.count());
        for run in windows.runs(&changes.values, scaling, factors) {
            for ((fit, covariance), end) in run.covariances.iter().enumerate().zip(&mut ends) {
                if run.fits.share(fit, factors - 1) < LEAST_SHARE {
                    return Err(Error::WindowTooSimple { end: changes.dates[end - 1], factors });
                }
                scores.add(changes, end..changes.count().min(end + windows.step), &run.fits, fit, covariance);
            }
            pause(scores.fitted_to.len() as f64 / scores.dates.len() as f64).await;
        }
        Ok(scores)
    }

    /// Scores the `rows` that follow one fit.
    fn add(&mut self, changes: &Changes, rows: Range<usize>, fits: &Refits, fit: usize, past: &WindowCovariance) {
        let scale = fits.scale(fit);
        let total_variance: f64 = scale.iter().enumerate().map(|(i, scale)| past.at(i, i) / (scale * scale)).sum();
        let unit = |factor: usize| {
            let deviation = (fits.share(fit, factor) * total_variance).sqrt();
            if orientation(factor, fits.loadings(fit, factor)) < 0.0 { -deviation } else { deviation }
        };
        let units: Vec<f64> = (0..self.by_factor.len()).map(unit).collect();
        let mut left = vec![0.0; scale.len()];
        self.fitted_to.extend(rows.clone().map(|_| changes.dates[rows.start - 1]));
        for row in rows {
            for (tenor, left) in left.iter_mut().enumerate() {
                *left = (changes.values[(row, tenor)] - past.means[tenor]) / scale[tenor];
            }
            for (factor, scores) in self.by_factor.iter_mut().enumerate() {
                let loadings = fits.loadings(fit, factor);
                let score = dot(&left, loadings);
                add_multiple(&mut left, -score, loadings);
                scores.push(score / units[factor]);
            }
            for (tenor, residuals) in self.residuals.iter_mut().enumerate() {
                residuals.push(BP * left[tenor] * scale[tenor]);
            }
        }
    }
}
