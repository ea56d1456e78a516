//! From a table to curves: holidays, repeated rows and dead series removed, and gaps filled on request.

use super::{Date, Frequency, MixedSpacing, Panel, Tenor};
use serde::Serialize;
use std::borrow::Cow;

/// A tenor that stays exactly flat for this many steps was carried forward after its series ended.
const STALE_RUN: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gaps {
    Estimate,
    Skip,
    Interpolate,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Dropped {
    pub outside_dates: usize,
    pub empty: usize,
    pub repeated: usize,
    pub stale_cells: usize,
}

/// The chosen dates and tenors, cleaned.
#[derive(Clone, Debug)]
pub struct Curves {
    /// Never filled.
    pub panel: Panel,
    pub gaps: Gaps,
    pub dropped: Dropped,
    /// Tenors that a default or a range would have taken, had they been well covered.
    pub left_out: Vec<Tenor>,
    pub mixed_spacing: Option<MixedSpacing>,
}

/// The last curve with an observed yield at every chosen tenor.
#[derive(Clone, Debug, PartialEq)]
pub struct Latest {
    pub date: Date,
    /// In percent.
    pub yields: Vec<f64>,
}

impl Curves {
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
        Self { panel, gaps, dropped, left_out: Vec::new(), mixed_spacing: None }
    }

    /// `wanted`, unless part of the sample is coarser: changes over different spans cannot be pooled.
    pub fn frequency_for(&self, wanted: Frequency) -> Frequency {
        self.mixed_spacing.map_or(wanted, |mixed| mixed.coarsest.max(wanted))
    }

    /// The curves with their gaps treated as the user asked.
    pub fn filled(&self) -> Cow<'_, Panel> {
        self.panel.filled(self.gaps)
    }

    pub fn filled_cells(&self) -> usize {
        match self.gaps {
            Gaps::Interpolate => self.panel.missing_cells() - self.filled().missing_cells(),
            _ => 0,
        }
    }
}

impl Panel {
    /// `None` if no row is complete.
    pub fn latest(&self) -> Option<Latest> {
        let row = (0..self.dates.len()).rfind(|&row| self.row(row).iter().all(|value| !value.is_nan()))?;
        Some(Latest { date: self.dates[row], yields: self.row(row).to_vec() })
    }

    /// With `Gaps::Interpolate`, missing cells are filled linearly from row to row, inside the data only.
    pub fn filled(&self, gaps: Gaps) -> Cow<'_, Panel> {
        if gaps != Gaps::Interpolate {
            return Cow::Borrowed(self);
        }
        let (mut filled, width) = (self.clone(), self.tenors.len());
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
        let (width, mut masked) = (self.tenors.len(), 0);
        for column in 0..width {
            let (values, mut start): (Vec<f64>, _) = (self.column(column).collect(), 0);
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
