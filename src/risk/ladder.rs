//! Ladders, legs, and what they are worth.

use crate::curve::{BP, Tenor, Weights};
use crate::math::{Matrix, Vector};
use crate::{Error, Result};

pub const BOOK_LADDER: &str = "1Y:0.1,2Y:0.25,3Y:0.4,5Y:0.8,7Y:1.2,10Y:1.6,20Y:1.2,30Y:0.8";
/// Legs whose maturities are closer than this ratio move too much alike to be a default.
const LEG_SPACING: f64 = 1.4;

/// A ladder at each of these tenors. Moving a DV01 in from beyond them could hide risk, so that is an error.
pub(super) fn on_curve(ladder: &Weights, tenors: &[Tenor]) -> Result<Vector> {
    match ladder.beyond(tenors).tenors() {
        needed if needed.is_empty() => Ok(ladder.on(tenors)),
        needed => Err(Error::LadderNeedsTenors { needed, chosen: tenors.to_vec() }),
    }
}

/// The P&L of each row of changes, in thousands.
pub fn pnl(changes: &Matrix, dv01: &Vector) -> Vector {
    changes * (dv01 * -BP)
}

/// The tenors to add to `chosen`, of those `quoted` in the data, for the ladder to be measured as far as it can be.
///
/// Sharing a DV01 between its neighbours, or moving it to the end of the curve, can cancel real risk. So a quoted
/// tenor is always needed, and for any other the curve must reach past it, or else to the end of the data.
pub fn tenors_needed(ladder: &Weights, chosen: &[Tenor], quoted: &[Tenor]) -> Vec<Tenor> {
    let mut grid = chosen.to_vec();
    grid.extend(ladder.tenors().into_iter().filter(|tenor| quoted.contains(tenor)));
    grid.sort();
    for tenor in ladder.beyond(&grid).tenors() {
        let past = match tenor < grid[0] {
            true => quoted.iter().rfind(|&&other| other < tenor).or(quoted.first()),
            false => quoted.iter().find(|&&other| other > tenor).or(quoted.last()),
        };
        grid.extend(past);
    }
    quoted.iter().copied().filter(|tenor| grid.contains(tenor) && !chosen.contains(tenor)).collect()
}

/// The face amount of a semiannual par bond that has this DV01.
pub fn face_millions(dv01: f64, tenor: Tenor, yield_percent: f64) -> f64 {
    let rate = yield_percent / 100.0;
    let duration = match rate {
        0.0 => tenor.years(),
        _ => -(-2.0 * tenor.years() * (rate / 2.0).ln_1p()).exp_m1() / rate,
    };
    // A million of face loses 0.1 thousand a basis point for each year of duration.
    dv01 / (0.1 * duration)
}

/// The tenors of `grid` nearest to those wanted. Where two would meet or crowd, the inner legs spread out instead,
/// since neighbouring legs move alike and make the positions explode.
pub fn fitted_legs(wanted: &[Tenor], grid: &[Tenor]) -> Vec<Tenor> {
    let nearest = |years: f64, among: &[Tenor]| Tenor::from_years(years).map_or(0, |tenor| tenor.nearest(among));
    let mut legs: Vec<usize> = wanted.iter().map(|tenor| tenor.nearest(grid)).collect();
    legs.sort_unstable();
    let count = legs.len().min(grid.len());
    if !legs.array_windows().all(|&[a, b]| grid[b].years() >= LEG_SPACING * grid[a].years()) {
        let mut first = legs[0];
        let mut last = legs[legs.len() - 1];
        if last - first + 1 < count {
            first = 0;
            last = grid.len() - 1;
        }
        legs = vec![first];
        for remaining in (0..count - 1).rev() {
            let from = legs[legs.len() - 1];
            let ratio = (grid[last].years() / grid[from].years()).powf(1.0 / (remaining + 1) as f64);
            legs.push(from + 1 + nearest(grid[from].years() * ratio, &grid[from + 1..=last - remaining]));
        }
    }
    legs.into_iter().map(|leg| grid[leg]).collect()
}
