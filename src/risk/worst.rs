//! The periods of the sample in which today's positions would have lost most.

use super::Exposure;
use crate::curve::{Changes, Date, Frequency};
use crate::math::{Matrix, column};

/// The P&L of one period, before and after the hedge.
#[derive(Clone, Copy, Debug)]
pub struct Loss {
    pub ending: Date,
    pub before: f64,
    pub after: f64,
}

/// The `count` periods in which the unhedged positions lost most, worst first.
pub fn worst_periods(
    changes: &Changes,
    period: Frequency,
    before: &Exposure,
    after: &Exposure,
    count: usize,
) -> Vec<Loss> {
    let periods: Vec<&[Date]> = changes.dates.chunk_by(|&a, &b| period.period(a) == period.period(b)).collect();
    let mut totals = Vec::with_capacity(periods.len() * changes.tenors.len());
    for tenor in 0..changes.tenors.len() {
        let mut rows = column(&changes.values, tenor).iter();
        totals.extend(periods.iter().map(|dates| rows.by_ref().take(dates.len()).sum::<f64>()));
    }
    let moves = Matrix::from_vec(periods.len(), changes.tenors.len(), totals);
    let gains = before.gains(&moves).amounts;
    let by_loss = |a: &usize, b: &usize| gains[*a].total_cmp(&gains[*b]).then(a.cmp(b));
    let mut worst: Vec<usize> = (0..periods.len()).collect();
    if worst.len() > count {
        worst.select_nth_unstable_by(count, by_loss);
        worst.truncate(count);
    }
    worst.sort_by(by_loss);
    let hedged = after.gains(&moves.select_rows(&worst)).amounts;
    let loss =
        |(&at, after): (&usize, f64)| Loss { ending: periods[at][periods[at].len() - 1], before: gains[at], after };
    worst.iter().zip(hedged).map(loss).collect()
}
