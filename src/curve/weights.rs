//! Amounts at tenors.

use super::Tenor;
use crate::math::{Vector, interpolate};
use crate::{Error, Result, words};
use std::fmt;

/// Beyond these sizes, squares and their sums leave the range that floating point holds well.
const SIZES: std::ops::RangeInclusive<f64> = 1e-12..=1e12;

/// Amounts at tenors, such as a DV01 ladder or a slope. They are written and parsed like `2Y:-1,10Y:1`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Weights {
    points: Vec<(Tenor, f64)>,
}

impl Weights {
    /// Each amount must be zero, or of a size from 1e-12 to 1e12. Amounts at one tenor add up.
    pub fn new(points: impl IntoIterator<Item = (Tenor, f64)>) -> Result<Self> {
        let points: Vec<(Tenor, f64)> = points.into_iter().collect();
        match points.iter().find(|(_, amount)| *amount != 0.0 && !SIZES.contains(&amount.abs())) {
            Some(&(tenor, _)) => Err(Error::AmountOutOfRange(tenor)),
            None => Ok(Self { points }),
        }
    }

    /// One amount for each tenor of a grid, as arithmetic left them.
    pub(crate) fn along(grid: &[Tenor], amounts: &Vector) -> Self {
        Self { points: grid.iter().copied().zip(amounts.iter().copied()).collect() }
    }

    /// Each tenor and its amount, in the order given.
    pub fn points(&self) -> &[(Tenor, f64)] {
        &self.points
    }

    /// The amount at one tenor: zero if there is none.
    pub fn at(&self, tenor: Tenor) -> f64 {
        self.points.iter().filter(|(own, _)| *own == tenor).fold(0.0, |sum, (_, amount)| sum + amount)
    }

    /// The sum of the amounts' sizes.
    pub fn gross(&self) -> f64 {
        self.points.iter().fold(0.0, |sum, (_, amount)| sum + amount.abs())
    }

    /// The tenors whose amounts do not come to zero, shortest first.
    pub(crate) fn tenors(&self) -> Vec<Tenor> {
        let mut tenors: Vec<Tenor> = self.points.iter().map(|&(tenor, _)| tenor).collect();
        tenors.sort();
        tenors.dedup();
        tenors.retain(|&tenor| self.at(tenor) != 0.0);
        tenors
    }

    /// The amounts on a grid: shared linearly between two tenors, and moved to the end tenor beyond them.
    pub(crate) fn on(&self, grid: &[Tenor]) -> Vector {
        let years: Vec<f64> = grid.iter().map(|tenor| tenor.years()).collect();
        let indices: Vec<f64> = (0..grid.len()).map(|index| index as f64).collect();
        let mut shared = Vector::zeros(grid.len());
        for (tenor, amount) in &self.points {
            let place = interpolate(tenor.years(), &years, &indices);
            shared[place as usize] += amount * (1.0 - place.fract());
            shared[place.ceil() as usize] += amount * place.fract();
        }
        shared
    }

    /// The same amounts as points of a grid, rounded to hide the last bit of the sharing.
    pub(crate) fn moved_onto(&self, grid: &[Tenor]) -> Self {
        let mut moved = Self::along(grid, &self.on(grid).map(words::rounded));
        moved.points.retain(|&(_, amount)| amount != 0.0);
        moved
    }

    /// The amounts that lie beyond either end of a grid.
    pub(crate) fn beyond(&self, grid: &[Tenor]) -> Self {
        let span = grid[0]..=grid[grid.len() - 1];
        let outside = self.tenors().into_iter().filter(|tenor| !span.contains(tenor));
        Self { points: outside.map(|tenor| (tenor, self.at(tenor))).collect() }
    }

    pub(crate) fn without(&self, tenor: Tenor) -> Self {
        Self { points: self.points.iter().copied().filter(|&(other, _)| other != tenor).collect() }
    }

    /// The same, with another amount at one tenor.
    pub fn with(&self, tenor: Tenor, amount: f64) -> Result<Self> {
        let mut points = self.without(tenor).points;
        points.push((tenor, amount));
        points.sort_by_key(|&(tenor, _)| tenor);
        Self::new(points)
    }

    /// Every amount times `factor`, to twelve significant figures.
    pub fn times(&self, factor: f64) -> Result<Self> {
        Self::new(self.points.iter().map(|&(tenor, amount)| (tenor, words::rounded(amount * factor))))
    }
}

impl fmt::Display for Weights {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&words::commas(self.points.iter().map(|(tenor, amount)| format!("{tenor}:{amount}"))))
    }
}
