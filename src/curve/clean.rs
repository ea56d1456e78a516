//! From a table to curves: holidays, repeated rows and dead series removed, and gaps filled on request.

use super::{Date, Frequency, MixedSpacing, Panel, Suspect, Tenor, Weights};
use crate::{Error, Result};
use serde::Serialize;
use std::borrow::Cow;

/// A tenor that stays exactly flat for this many steps was carried forward after its series ended.
const STALE_RUN: usize = 60;

/// What to do about a change that lacks some tenors.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Gaps {
    /// Estimate the missing changes from the tenors beside them.
    #[default]
    Estimate,
    /// Leave the change out.
    Skip,
    /// Fill the missing yields in a straight line through time.
    Interpolate,
}

/// What cleaning took out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Dropped {
    /// Rows outside the chosen dates.
    pub outside_dates: usize,
    /// Rows with no yield at any chosen tenor.
    pub empty: usize,
    /// Rows equal to the one before.
    pub repeated: usize,
    /// Cells of a tenor that stayed flat for so long that it must have been carried forward.
    pub stale_cells: usize,
}

/// The chosen dates and tenors, cleaned.
#[derive(Clone, Debug)]
pub struct Curves {
    /// Never filled.
    pub(crate) panel: Panel,
    pub(crate) gaps: Gaps,
    pub(crate) dropped: Dropped,
    pub(crate) left_out: Vec<Tenor>,
    pub(crate) suspects: Vec<Suspect>,
    pub(crate) mixed_spacing: Option<MixedSpacing>,
}

/// One date's yields.
#[derive(Clone, Debug, PartialEq)]
pub struct Curve {
    /// The day on which they were observed.
    pub date: Date,
    /// In percent, in the order of the tenors.
    pub yields: Vec<f64>,
}

impl Curves {
    /// The yields that are left. Nothing in them is filled or estimated.
    pub fn panel(&self) -> &Panel {
        &self.panel
    }

    /// The tenors that a default or a range would have taken, had they been well covered.
    pub fn left_out(&self) -> &[Tenor] {
        &self.left_out
    }

    /// The yields on these dates, at any tenor, that look like mistakes, whether they were dropped or kept.
    pub fn suspects(&self) -> &[Suspect] {
        &self.suspects
    }

    /// The last curve with an observed yield at every chosen tenor.
    pub fn latest(&self) -> Result<Curve> {
        self.panel.latest().ok_or(Error::NoCompleteCurves)
    }

    /// Of the complete curves after the first: those at the start, the quarters and the end.
    pub(crate) fn five_across(&self) -> Result<[Curve; 5]> {
        let complete = self.panel.complete_rows();
        let rows = complete.get(1..).filter(|rows| !rows.is_empty()).ok_or(Error::NoCompleteCurves)?;
        Ok([0, 1, 2, 3, 4].map(|quarter| self.panel.curve(rows[(rows.len() * quarter / 4).min(rows.len() - 1)])))
    }

    pub(super) fn clean(source: &Panel, rows: &[usize], columns: &[usize], gaps: Gaps) -> Self {
        let mut kept = rows.to_vec();
        kept.retain(|&row| columns.iter().any(|&column| !source.row(row)[column].is_nan()));
        let with_values = kept.len();
        kept.dedup_by(|later, earlier| source.repeats(*earlier, *later, columns.iter().copied()));
        let mut panel = source.subset(&kept, columns);
        let dropped = Dropped {
            outside_dates: source.dates.len() - rows.len(),
            empty: rows.len() - with_values,
            repeated: with_values - kept.len(),
            stale_cells: panel.mask_stale(),
        };
        Self { panel, gaps, dropped, left_out: Vec::new(), suspects: Vec::new(), mixed_spacing: None }
    }

    /// Only these rows, which are taken to be evenly spaced.
    pub(crate) fn at_rows(&self, rows: &[usize]) -> Self {
        let panel = self.panel.subset(rows, &(0..self.panel.tenors.len()).collect::<Vec<_>>());
        let Self { gaps, dropped, .. } = *self;
        Self { panel, gaps, dropped, left_out: Vec::new(), suspects: Vec::new(), mixed_spacing: None }
    }

    /// `wanted`, unless part of the sample is coarser: changes over different spans cannot be pooled.
    pub(crate) fn frequency_for(&self, wanted: Frequency) -> Frequency {
        self.mixed_spacing.map_or(wanted, |mixed| mixed.coarsest.max(wanted))
    }

    /// The curves with their gaps treated as the user asked.
    pub(crate) fn filled(&self) -> Cow<'_, Panel> {
        self.panel.filled(self.gaps)
    }

    pub(crate) fn filled_cells(&self) -> usize {
        match self.gaps {
            Gaps::Interpolate => self.panel.missing_cells() - self.filled().missing_cells(),
            _ => 0,
        }
    }
}

impl Panel {
    pub(crate) fn curve(&self, row: usize) -> Curve {
        Curve { date: self.dates[row], yields: self.row(row).to_vec() }
    }

    /// The last complete curve.
    pub(crate) fn latest(&self) -> Option<Curve> {
        (0..self.dates.len()).rfind(|&row| self.is_complete(row)).map(|row| self.curve(row))
    }

    /// Every yield of one of the panel's dates, but for dead series that were carried forward.
    pub(crate) fn quoted_on(&self, date: Date) -> Weights {
        let row = self.dates.partition_point(|&own| own < date);
        let is_dead = |column: usize| {
            row >= STALE_RUN && (row - STALE_RUN..row).all(|past| self.row(past)[column] == self.row(row)[column])
        };
        let mut columns: Vec<usize> =
            (0..self.tenors.len()).filter(|&column| !self.row(row)[column].is_nan()).collect();
        if !columns.iter().copied().all(is_dead) {
            columns.retain(|&column| !is_dead(column));
        }
        let day = self.subset(&[row], &columns);
        Weights::along(&day.tenors, &day.yields.into())
    }

    /// With `Gaps::Interpolate`, missing cells are filled linearly from row to row, inside the data only.
    pub(crate) fn filled(&self, gaps: Gaps) -> Cow<'_, Panel> {
        if gaps != Gaps::Interpolate {
            return Cow::Borrowed(self);
        }
        let mut filled = self.clone();
        let width = self.tenors.len();
        for column in 0..width {
            let known: Vec<(usize, f64)> = self.column(column).enumerate().filter(|(_, y)| !y.is_nan()).collect();
            for &[(start, from), (end, to)] in known.array_windows() {
                let slope = (to - from) / (end - start) as f64;
                for row in start + 1..end {
                    filled.yields[row * width + column] = slope * (row - start) as f64 + from;
                }
            }
        }
        Cow::Owned(filled)
    }

    /// Blanks the repeats in each dead run, and counts them.
    fn mask_stale(&mut self) -> usize {
        let width = self.tenors.len();
        let mut masked = 0;
        for column in 0..width {
            let values: Vec<f64> = self.column(column).collect();
            let mut start = 0;
            for run in values.chunk_by(|a, b| a == b) {
                if run.len() > STALE_RUN {
                    (start + 1..start + run.len()).for_each(|row| self.yields[row * width + column] = f64::NAN);
                    masked += run.len() - 1;
                }
                start += run.len();
            }
        }
        masked
    }
}
