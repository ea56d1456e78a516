//! How far apart the rows of a table are.

use super::{Date, Panel};
use crate::math::median;

/// Fewer wide gaps in a row than this may be holidays, or a quiet spell whose repeated rows were dropped.
const COARSE_RUN: usize = 8;
/// Fewer narrow gaps in a row than this may be one row with an odd date.
const FINE_RUN: usize = 3;

/// How often a curve is observed. A coarser frequency compares as greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Frequency {
    /// Every row as it comes.
    Daily,
    /// Weeks from Monday to Sunday.
    Weekly,
    /// Calendar months.
    Monthly,
    /// Calendar quarters.
    Quarterly,
    /// From January to June, and from July to December.
    HalfYearly,
    /// Calendar years.
    Yearly,
}

/// A table whose spacing changes, such as weekly rows followed by daily ones.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MixedSpacing {
    pub finest: Frequency,
    pub coarsest: Frequency,
    /// The date from which the rows stay finer than the coarsest, unless the table ends on coarse ones.
    pub finer_from: Option<Date>,
}

impl Frequency {
    /// What the median spacing of these dates says they are.
    pub(crate) fn of(dates: &[Date]) -> Self {
        Self::spaced(median_spacing(dates))
    }

    /// The frequency of rows this many days apart.
    pub(crate) fn spaced(days: f64) -> Self {
        match days {
            ..=4.0 => Self::Daily,
            ..=10.0 => Self::Weekly,
            ..=45.0 => Self::Monthly,
            ..=135.0 => Self::Quarterly,
            ..=270.0 => Self::HalfYearly,
            _ => Self::Yearly,
        }
    }

    /// About how many days apart its rows are.
    pub(crate) fn days(self) -> f64 {
        [1.0, 7.0, 30.44, 91.31, 182.62, 365.25][self as usize]
    }

    /// One of three values: for daily rows, for weekly ones, and for monthly or coarser ones.
    pub(crate) fn pick<T: Copy>(self, [daily, weekly, monthly]: [T; 3]) -> T {
        match self {
            Self::Daily => daily,
            Self::Weekly => weekly,
            _ => monthly,
        }
    }

    /// Numbers the days, the Monday-to-Sunday weeks, the months and so on, consecutively.
    pub(crate) fn period(self, date: Date) -> i32 {
        let month = i32::from(date.year()) * 12 + i32::from(date.month()) - 1;
        match self {
            Self::Daily => day_number(date),
            Self::Weekly => day_number(date).div_euclid(7),
            Self::Monthly => month,
            Self::Quarterly => month.div_euclid(3),
            Self::HalfYearly => month.div_euclid(6),
            Self::Yearly => month.div_euclid(12),
        }
    }

    /// "weekly"
    pub(crate) fn adjective(self) -> &'static str {
        ["daily", "weekly", "monthly", "quarterly", "half-yearly", "yearly"][self as usize]
    }

    /// "week"
    pub(crate) fn noun(self) -> &'static str {
        ["day", "week", "month", "quarter", "half-year", "year"][self as usize]
    }
}

/// Counted from a Monday, so that weeks start at multiples of seven.
pub(super) fn day_number(date: Date) -> i32 {
    (date.duration_since(Date::constant(1970, 1, 5)).as_hours() / 24) as i32
}

/// The days from each date to the next.
pub(super) fn gaps_in_days(dates: &[Date]) -> Vec<f64> {
    let days: Vec<i32> = dates.iter().copied().map(day_number).collect();
    days.array_windows().map(|[earlier, later]| f64::from(later - earlier)).collect()
}

/// In days.
pub fn median_spacing(dates: &[Date]) -> f64 {
    if dates.len() < 2 { 0.0 } else { median(&mut gaps_in_days(dates)) }
}

impl MixedSpacing {
    /// `None` where the dates keep to one frequency.
    pub(super) fn of(dates: &[Date]) -> Option<Self> {
        let gaps: Vec<Frequency> = gaps_in_days(dates).into_iter().map(Frequency::spaced).collect();
        let usual = Frequency::of(dates);
        let finest_in = |run: &[Frequency]| run.iter().copied().fold(Frequency::Yearly, Frequency::min);
        let coarsest_in = |run: &[Frequency]| run.iter().copied().fold(Frequency::Daily, Frequency::max);
        let coarsest = gaps.windows(COARSE_RUN).map(finest_in).fold(usual, Frequency::max);
        let finest = gaps.windows(FINE_RUN).map(coarsest_in).fold(usual, Frequency::min);
        if finest == coarsest {
            return None;
        }
        let last_coarse_run = gaps.windows(COARSE_RUN).rposition(|run| finest_in(run) == coarsest);
        let first_finer = last_coarse_run.map(|start| start + COARSE_RUN).filter(|&row| row < gaps.len());
        Some(Self { finest, coarsest, finer_from: first_finer.map(|row| dates[row]) })
    }
}

impl Panel {
    /// Each period's last row.
    pub(crate) fn period_ends(&self, frequency: Frequency) -> Vec<usize> {
        self.last_in_each_period((0..self.dates.len()).collect(), frequency)
    }

    /// Of these rows, the last in each period.
    pub(crate) fn last_in_each_period(&self, rows: Vec<usize>, frequency: Frequency) -> Vec<usize> {
        if frequency == Frequency::Daily {
            return rows;
        }
        let period = |row: usize| frequency.period(self.dates[row]);
        rows.chunk_by(|&a, &b| period(a) == period(b)).map(|alike| alike[alike.len() - 1]).collect()
    }
}
