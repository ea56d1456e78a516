//! Differences between consecutive curves.

use super::frequency::gaps_in_days;
use super::{Curves, Date, Estimates, Frequency, Gaps, Tenor, estimate, median_spacing};
use crate::math::Matrix;
use crate::{Notice, Result, words};
use serde::Serialize;

/// With fewer, a tenth of the changes is not even a block of one.
pub const MIN_CHANGES: usize = 10;
/// A change may span a long holiday, but not a hole in the data.
const LONGEST_HOLIDAY_DAYS: f64 = 14.0;
/// In percentage points: a tenor whose changes differ by less is moving by rounding error alone.
const STILL: f64 = 1e-11;

/// Curves that gave no change, by reason.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Skipped {
    pub inside_period: usize,
    pub incomplete: usize,
    pub too_far_apart: usize,
    pub unchanged: usize,
}

/// Changes in percentage points: one row a move, dated by its end.
#[derive(Clone, Debug)]
pub struct Changes {
    pub dates: Vec<Date>,
    pub tenors: Vec<Tenor>,
    pub values: Matrix,
    /// The date on which the first change starts.
    pub start: Date,
    /// The median number of days between rows.
    pub spacing: f64,
    pub skipped: Skipped,
    pub filled_cells: usize,
    pub estimates: Estimates,
    /// The tenor whose gaps alone cost the most changes, and how many.
    pub costliest: Option<(Tenor, usize)>,
}

impl Curves {
    pub fn changes(&self, frequency: Frequency) -> Result<Changes> {
        let panel = self.filled();
        let width = panel.tenors.len();
        let rows = panel.period_ends(self.frequency_for(frequency));
        let row_dates: Vec<Date> = rows.iter().map(|&row| panel.dates[row]).collect();
        let longest_span = LONGEST_HOLIDAY_DAYS.max(1.5 * median_spacing(&row_dates));
        let mut skipped = Skipped { inside_period: panel.dates.len() - rows.len(), ..Skipped::default() };
        let change = |[from, to]: [usize; 2], column: usize| panel.row(to)[column] - panel.row(from)[column];
        let missing = |pair: [usize; 2]| (0..width).filter(move |&column| change(pair, column).is_nan());

        let mut pairs: Vec<[usize; 2]> = Vec::with_capacity(rows.len());
        for (&pair, span) in rows.array_windows().zip(gaps_in_days(&row_dates)) {
            if span > longest_span { skipped.too_far_apart += 1 } else { pairs.push(pair) }
        }
        let observed: Vec<usize> = pairs.iter().map(|&pair| width - missing(pair).count()).collect();
        let mut kept = Vec::with_capacity(pairs.len());
        let mut sole_gaps = vec![0; width];
        for (&pair, is_usable) in pairs.iter().zip(estimate::usable(&observed, width, self.gaps == Gaps::Estimate)) {
            if is_usable {
                kept.push(pair);
            } else if let [column] = missing(pair).take(2).collect::<Vec<_>>()[..] {
                sole_gaps[column] += 1;
            }
        }
        skipped.incomplete = pairs.len() - kept.len();

        let mut values = Matrix::zeros(kept.len(), width);
        for (row, &pair) in kept.iter().enumerate() {
            (0..width).for_each(|column| values[(row, column)] = change(pair, column));
        }
        // Changes that are zero at every tenor go only now, since they count in the regressions.
        let mut estimates = estimate::complete(&mut values);
        let unchanged: Vec<usize> =
            (0..kept.len()).filter(|&row| values.row(row).iter().all(|&step| step == 0.0)).collect();
        if !unchanged.is_empty() {
            skipped.unchanged = unchanged.len();
            values = values.select_rows(&without((0..kept.len()).collect(), &unchanged));
            kept = without(kept, &unchanged);
            estimates = Estimates::of_cells(kept.len(), width, |row, column| change(kept[row], column).is_nan());
        }

        let costliest = panel.tenors.iter().copied().zip(sole_gaps).filter(|cost| cost.1 > 0).max_by_key(|cost| cost.1);
        if kept.len() < MIN_CHANGES {
            return Err(self.too_few_changes(kept.len(), skipped, costliest));
        }
        let is_still = |column: &[f64]| column.iter().all(|change| (change - column[0]).abs() < STILL);
        if let Some(still) = values.as_slice().chunks(kept.len()).position(is_still) {
            let tenor = panel.tenors[still];
            let text =
                format!("The {tenor} yield never moves, or only in equal steps, so it has no variance to split.");
            return Err(self.offer_without(tenor, Notice::about("tenors", text)));
        }
        let dates: Vec<Date> = kept.iter().map(|&[_, to]| panel.dates[to]).collect();
        Ok(Changes {
            start: panel.dates[kept[0][0]],
            spacing: median_spacing(&dates),
            tenors: panel.tenors.clone(),
            filled_cells: self.filled_cells(),
            dates,
            values,
            skipped,
            estimates,
            costliest,
        })
    }

    /// Adds the fix that leaves one tenor out.
    pub fn offer_without(&self, tenor: Tenor, notice: Notice) -> Notice {
        let others = words::commas(self.panel.tenors.iter().filter(|&&other| other != tenor));
        if self.panel.tenors.len() > 2 { notice.fix(format!("Leave out {tenor}"), "tenors", others) } else { notice }
    }

    fn too_few_changes(&self, found: usize, skipped: Skipped, costliest: Option<(Tenor, usize)>) -> Notice {
        let shortfall =
            format!("These dates give {}, and at least {MIN_CHANGES} are needed", words::plural(found, "change"));
        match costliest {
            Some((tenor, cost)) if found + cost >= MIN_CHANGES => {
                let text = format!("{shortfall}: the {tenor} yield is missing or never moves on the others.");
                self.offer_without(tenor, Notice::about("tenors", text))
            }
            _ if skipped.incomplete >= MIN_CHANGES => {
                let text = format!("{shortfall}: on the others some tenors are missing or never move. Choose fewer.");
                Notice::about("tenors", text).fix("Use the default tenors", "tenors", "")
            }
            _ if found + self.dropped.repeated >= MIN_CHANGES => Notice::new(format!(
                "{shortfall}: the other curves never move, each repeating the one before. Check the file."
            )),
            _ if skipped.inside_period >= MIN_CHANGES => {
                Notice::about("freq", format!("{shortfall}. Widen the dates.")).fix("Use every row", "freq", "daily")
            }
            _ => Notice::about("from", format!("{shortfall}. Widen the dates, or load a longer history.")),
        }
    }
}

/// `places` ascend.
fn without<T>(items: Vec<T>, places: &[usize]) -> Vec<T> {
    let numbered = items.into_iter().enumerate();
    numbered.filter(|(place, _)| places.binary_search(place).is_err()).map(|(_, item)| item).collect()
}

impl Changes {
    pub fn count(&self) -> usize {
        self.dates.len()
    }

    pub fn frequency(&self) -> Frequency {
        Frequency::spaced(self.spacing)
    }
}
