//! Differences between consecutive curves.

use super::frequency::gaps_in_days;
use super::{Curves, Date, Estimates, Frequency, Gaps, Panel, Tenor, estimate, median_spacing};
use crate::math::{Matrix, column, largest};
use crate::{Error, Result, Shortage};
use serde::Serialize;
use std::sync::Arc;

/// With fewer, a tenth of the changes is not even a block of one.
pub const MIN_CHANGES: usize = 10;
/// A change may span a long holiday, or half as long again as is usual, but not a hole in the data.
const LONGEST_HOLIDAY_DAYS: f64 = 14.0;
const LONGEST_IN_SPACINGS: f64 = 1.5;
/// In percentage points: a tenor whose changes differ by less is moving by rounding error alone.
const STILL: f64 = 1e-11;

/// Curves that gave no change, by reason.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Skipped {
    /// Not the last of their week, month or longer period.
    pub inside_period: usize,
    /// They, or the curve before, lack a tenor that could not be estimated.
    pub incomplete: usize,
    /// Too long after the curve before.
    pub too_far_apart: usize,
    /// Equal to the curve before.
    pub unchanged: usize,
}

/// Changes of yield in percentage points: one row a move, dated by its end.
#[derive(Clone, Debug)]
pub struct Changes {
    pub(crate) dates: Vec<Date>,
    pub(crate) tenors: Vec<Tenor>,
    /// Shared with the resamples, which may outlive a call or run on another thread.
    pub(crate) values: Arc<Matrix>,
    /// The date on which the first change starts.
    pub(crate) start: Date,
    /// The median number of days between rows.
    pub(crate) spacing: f64,
    pub(crate) skipped: Skipped,
    pub(crate) filled_cells: usize,
    pub(crate) estimates: Estimates,
    pub(crate) costliest: Option<GapCost>,
}

/// A tenor, and how many changes were lost to its gaps alone.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GapCost {
    pub tenor: Tenor,
    pub changes: usize,
}

/// The two rows of a panel that a change is between.
#[derive(Clone, Copy)]
struct Step {
    from: usize,
    to: usize,
}

impl Step {
    fn change(self, panel: &Panel, column: usize) -> f64 {
        panel.row(self.to)[column] - panel.row(self.from)[column]
    }

    fn missing(self, panel: &Panel) -> impl Iterator<Item = usize> {
        (0..panel.tenors.len()).filter(move |&column| self.change(panel, column).is_nan())
    }
}

impl Curves {
    /// The changes from each period's last curve to the next. If part of the sample is coarser than `frequency`, that
    /// coarser frequency is used throughout.
    pub fn changes(&self, frequency: Frequency) -> Result<Changes> {
        let panel = &*self.filled();
        let width = panel.tenors.len();
        let rows = panel.period_ends(self.frequency_for(frequency));
        let near = near_steps(panel, &rows);
        let observed: Vec<usize> = near.iter().map(|step| width - step.missing(panel).count()).collect();
        let is_usable = estimate::usable(&observed, width, self.gaps == Gaps::Estimate);
        let with_usability = |usable: bool| near.iter().zip(&is_usable).filter(move |(_, own)| **own == usable);
        let mut steps: Vec<Step> = with_usability(true).map(|(&step, _)| step).collect();
        let costliest = costliest(panel, with_usability(false).map(|(&step, _)| step));
        let mut skipped = Skipped {
            inside_period: panel.dates.len() - rows.len(),
            too_far_apart: rows.len().saturating_sub(1) - near.len(),
            incomplete: near.len() - steps.len(),
            unchanged: 0,
        };

        let mut values = Matrix::zeros(steps.len(), width);
        for (row, step) in steps.iter().enumerate() {
            (0..width).for_each(|column| values[(row, column)] = step.change(panel, column));
        }
        let mut estimates = estimate::complete(&mut values);
        // Changes that are zero at every tenor go only now, since they count in the regressions.
        let moved: Vec<usize> =
            (0..steps.len()).filter(|&row| values.row(row).iter().any(|&change| change != 0.0)).collect();
        if moved.len() < steps.len() {
            skipped.unchanged = steps.len() - moved.len();
            values = values.select_rows(&moved);
            steps = moved.iter().map(|&row| steps[row]).collect();
            estimates =
                Estimates::of_cells(steps.len(), width, |row, column| steps[row].change(panel, column).is_nan());
        }

        if steps.len() < MIN_CHANGES {
            let cause = self.shortage(steps.len(), skipped, costliest);
            return Err(Error::TooFewChanges { found: steps.len(), needed: MIN_CHANGES, cause });
        }
        let is_still = |changes: &[f64]| changes.iter().all(|change| (change - changes[0]).abs() < STILL);
        if let Some(still) = (0..width).find(|&tenor| is_still(column(&values, tenor))) {
            return Err(Error::StillTenor { tenor: panel.tenors[still], chosen: panel.tenors.clone() });
        }
        let dates: Vec<Date> = steps.iter().map(|step| panel.dates[step.to]).collect();
        Ok(Changes {
            start: panel.dates[steps[0].from],
            spacing: median_spacing(&dates),
            tenors: panel.tenors.clone(),
            filled_cells: self.filled_cells(),
            dates,
            values: Arc::new(values),
            skipped,
            estimates,
            costliest,
        })
    }

    /// The changes that later rows would not alter: none is estimated or interpolated, and the last week or month,
    /// which may not be over, is left out.
    pub(crate) fn settled_changes(&self, frequency: Frequency) -> Result<Changes> {
        let frequency = self.frequency_for(frequency);
        let ends = self.panel.period_ends(frequency);
        let unfinished = usize::from(frequency != Frequency::Daily && ends.len() > 1);
        Self { gaps: Gaps::Skip, ..self.at_rows(&ends[..ends.len() - unfinished]) }.changes(Frequency::Daily)
    }

    fn shortage(&self, found: usize, skipped: Skipped, costliest: Option<GapCost>) -> Shortage {
        match costliest {
            Some(cost) if found + cost.changes >= MIN_CHANGES => {
                Shortage::OneTenor { tenor: cost.tenor, chosen: self.panel.tenors.clone() }
            }
            _ if skipped.incomplete >= MIN_CHANGES => Shortage::SeveralTenors,
            _ if found + self.dropped.repeated >= MIN_CHANGES => Shortage::RepeatedCurves,
            _ if skipped.inside_period >= MIN_CHANGES => Shortage::CoarseFrequency,
            _ => Shortage::FewDates,
        }
    }
}

/// From each of `rows` to the next, unless there is a hole between them.
fn near_steps(panel: &Panel, rows: &[usize]) -> Vec<Step> {
    let dates: Vec<Date> = rows.iter().map(|&row| panel.dates[row]).collect();
    let longest = LONGEST_HOLIDAY_DAYS.max(LONGEST_IN_SPACINGS * median_spacing(&dates));
    let spans = rows.array_windows().zip(gaps_in_days(&dates));
    spans.filter(|(_, days)| *days <= longest).map(|(&[from, to], _)| Step { from, to }).collect()
}

/// The tenor that alone is missing from the most changes, given the columns that each lost change lacks.
pub(crate) fn costliest_of(tenors: &[Tenor], missing: impl Iterator<Item = Vec<usize>>) -> Option<GapCost> {
    let mut costs = vec![0; tenors.len()];
    for columns in missing {
        if let [column] = columns[..] {
            costs[column] += 1;
        }
    }
    let worst = largest(costs.iter().map(|&cost| cost as f64));
    (costs[worst] > 0).then(|| GapCost { tenor: tenors[worst], changes: costs[worst] })
}

fn costliest(panel: &Panel, lost: impl Iterator<Item = Step>) -> Option<GapCost> {
    costliest_of(&panel.tenors, lost.map(|step| step.missing(panel).take(2).collect()))
}

impl Changes {
    /// The date on which each change ends.
    pub fn dates(&self) -> &[Date] {
        &self.dates
    }

    /// Shortest first.
    pub fn tenors(&self) -> &[Tenor] {
        &self.tenors
    }

    /// One tenor's changes, if it is among these.
    pub fn at(&self, tenor: Tenor) -> Option<&[f64]> {
        Some(column(&self.values, self.tenors.binary_search(&tenor).ok()?))
    }

    /// How many changes there are.
    pub fn count(&self) -> usize {
        self.dates.len()
    }

    /// What their median spacing says they are.
    pub fn frequency(&self) -> Frequency {
        Frequency::spaced(self.spacing)
    }

    /// How many of each tenor's changes were estimated.
    pub fn estimated(&self) -> &[usize] {
        &self.estimates.by_tenor
    }

    pub(crate) fn last_date(&self) -> Date {
        self.dates[self.count() - 1]
    }
}
