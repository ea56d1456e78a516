//! Yields that turn from percent to basis points or decimals, or back, part of the way through a table.

use super::{Date, Panel, Tenor};
use crate::Error;
use crate::math::median;
use std::ops::RangeInclusive;

/// In percentage points. No smaller step is a change of unit, or a bad print.
pub(super) const SMALLEST_JUMP: f64 = 0.5;
/// About a hundred, with room for the yield to move meanwhile.
const HUNDREDFOLD: RangeInclusive<f64> = 50.0..=200.0;
/// Each side's median is of this many yields, which a lift-off from zero does not keep a hundred times apart.
const SIDE: usize = 10;

/// A yield that is about a hundred times the one before, or a hundredth of it, and stays so.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct UnitChange {
    pub date: Date,
    pub tenor: Tenor,
    pub before: f64,
    pub after: f64,
}

impl UnitChange {
    pub(super) fn first_in(panel: &Panel) -> Option<Self> {
        let in_column =
            |column| Self::in_series(panel.tenors[column], panel.dates.iter().copied().zip(panel.column(column)));
        panel.columns_that_step_by(SMALLEST_JUMP).into_iter().filter_map(in_column).min_by_key(|change| change.date)
    }

    /// The first in one tenor's yields, which come in order of date with NaN for a gap.
    pub fn in_series(tenor: Tenor, series: impl Iterator<Item = (Date, f64)>) -> Option<Self> {
        let (dates, values): (Vec<Date>, Vec<f64>) = series.filter(|(_, value)| !value.is_nan()).unzip();
        let is_hundredfold = |a: f64, b: f64| HUNDREDFOLD.contains(&(a / b)) || HUNDREDFOLD.contains(&(b / a));
        let level = |side: &[f64]| median(&mut side.to_vec());
        let at = (1..values.len()).find(|&at| {
            let (earlier, later) = values.split_at(at);
            (later[0] - earlier[at - 1]).abs() > SMALLEST_JUMP
                && is_hundredfold(earlier[at - 1], later[0])
                && is_hundredfold(level(&earlier[at.saturating_sub(SIDE)..]), level(&later[..later.len().min(SIDE)]))
        })?;
        Some(Self { date: dates[at], tenor, before: values[at - 1], after: values[at] })
    }

    /// `as_written` turns a yield back into the file's unit.
    pub fn error(self, as_written: impl Fn(f64) -> f64) -> Error {
        let Self { date, tenor, before, after } = self;
        Error::UnitChanges { date, tenor, before: as_written(before), after: as_written(after) }
    }
}
