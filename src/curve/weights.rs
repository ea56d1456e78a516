use super::Tenor;
use crate::math::{Vector, interpolate};
use crate::{Notice, Result, number, words};
use std::{fmt, str::FromStr};

/// Beyond these sizes, squares and their sums leave the range that floating point holds well.
const SIZES: std::ops::RangeInclusive<f64> = 1e-12..=1e12;

/// Amounts at tenors, such as a DV01 ladder or a slope: `2Y:-1,10Y:1`.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights(pub Vec<(Tenor, f64)>);

impl Weights {
    /// The amounts on a grid: shared linearly between two tenors, and moved to the end tenor beyond them.
    pub fn on(&self, grid: &[Tenor]) -> Vector {
        let years: Vec<f64> = grid.iter().map(|tenor| tenor.years()).collect();
        let indices: Vec<f64> = (0..grid.len()).map(|index| index as f64).collect();
        let mut shared = Vector::zeros(grid.len());
        for (tenor, amount) in &self.0 {
            let place = interpolate(tenor.years(), &years, &indices);
            shared[place as usize] += amount * (1.0 - place.fract());
            shared[place.ceil() as usize] += amount * place.fract();
        }
        shared
    }

    /// The same amounts as points of a grid, rounded to hide the last bit of the sharing.
    pub fn moved_onto(&self, grid: &[Tenor]) -> Self {
        Self(
            grid.iter()
                .zip(&self.on(grid))
                .filter(|point| *point.1 != 0.0)
                .map(|(&t, &amount)| (t, words::rounded(amount)))
                .collect(),
        )
    }

    /// The tenors with an amount that lie beyond either end of a grid.
    pub fn beyond(&self, grid: &[Tenor]) -> Vec<Tenor> {
        let span = grid[0]..=grid[grid.len() - 1];
        self.tenors().into_iter().filter(|tenor| !span.contains(tenor)).collect()
    }

    pub fn at(&self, tenor: Tenor) -> f64 {
        self.0.iter().filter(|point| point.0 == tenor).fold(0.0, |sum, point| sum + point.1)
    }

    /// The same, with another amount at one tenor.
    pub fn with(&self, tenor: Tenor, amount: f64) -> Self {
        let mut points: Vec<(Tenor, f64)> = self.0.iter().copied().filter(|&(other, _)| other != tenor).collect();
        points.push((tenor, amount));
        points.sort_by_key(|&(tenor, _)| tenor);
        Self(points)
    }

    /// The sum of the amounts' sizes.
    pub fn gross(&self) -> f64 {
        self.0.iter().map(|(_, amount)| amount.abs()).sum()
    }

    pub fn divided_by(&self, divisor: f64) -> Self {
        Self(self.0.iter().map(|&(tenor, amount)| (tenor, words::rounded(amount / divisor))).collect())
    }

    /// The tenors whose amounts do not come to zero, shortest first.
    pub fn tenors(&self) -> Vec<Tenor> {
        let mut tenors: Vec<Tenor> = self.0.iter().map(|&(tenor, _)| tenor).collect();
        tenors.sort();
        tenors.dedup();
        tenors.retain(|&tenor| self.at(tenor) != 0.0);
        tenors
    }

    /// How far either way sliders for these amounts should reach, and their step.
    pub fn slider_range(&self) -> (f64, f64) {
        let largest = self.0.iter().map(|point| point.1.abs()).fold(0.0, f64::max);
        let power = (largest / 10.0).log10().ceil().max(0.0) as i32;
        (10f64.powi(power + 1), 10f64.powi(power) / 100.0)
    }

    /// One point, if its amount is of a size that can be worked with.
    pub fn point(tenor: Tenor, amount: f64) -> Result<(Tenor, f64)> {
        if amount == 0.0 || SIZES.contains(&amount.abs()) {
            return Ok((tenor, amount));
        }
        Err(Notice::new(format!("The amount at {tenor} must be zero, or of a size from 1e-12 to 1e12.")))
    }
}

impl FromStr for Weights {
    type Err = Notice;

    fn from_str(text: &str) -> Result<Self> {
        let point = |point: &str| match point.split_once(':') {
            Some((tenor, amount)) => match number::typed(amount) {
                Some(amount) => Self::point(tenor.parse()?, amount),
                None => Err(Notice::new(format!("{} is not an amount, like 1.5.", words::quoted(amount)))),
            },
            None => Err(Notice::new(format!("{} is not a tenor and an amount, like 10Y:1.5.", words::quoted(point)))),
        };
        text.split(',').map(point).collect::<Result<_>>().map(Self)
    }
}

impl fmt::Display for Weights {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&words::commas(self.0.iter().map(|(tenor, amount)| format!("{tenor}:{amount}"))))
    }
}
