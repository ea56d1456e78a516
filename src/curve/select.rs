//! Which dates and tenors an analysis rests on.

use super::{Curves, Date, Gaps, MIN_CHANGES, MixedSpacing, Panel, Screening, Suspects, Tenor, UnitChange};
use crate::{Error, Result, Shortage};

const MAX_TENORS: usize = 120;
/// Past this many, the default keeps whole years only.
const CROWDED: usize = 40;
/// Under this many, the default takes the bills too.
const SPARSE: usize = 4;

/// Dates, inclusive at both ends. The default is all of them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct DateRange {
    /// `None` starts with the data.
    pub from: Option<Date>,
    /// `None` ends with the data.
    pub to: Option<Date>,
}

impl DateRange {
    fn contains(self, date: Date) -> bool {
        self.from.is_none_or(|from| from <= date) && self.to.is_none_or(|to| date <= to)
    }
}

/// Which tenors to use. One is *well covered* if it has a yield on half the dates, and on 95% of those since its first.
#[derive(Clone, Debug, PartialEq)]
pub enum TenorChoice {
    /// The well-covered tenors from 1Y up.
    Default,
    /// Taken as it is.
    List(Vec<Tenor>),
    /// The well-covered tenors between these two.
    Range(Tenor, Tenor),
}

/// What to do about the faults of a table. The default estimates gaps and drops suspect yields.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cleaning {
    /// For missing yields.
    pub gaps: Gaps,
    /// For yields that look like mistakes.
    pub suspects: Suspects,
}

/// Columns, by whether they are well covered.
struct Coverage {
    covered: Vec<usize>,
    patchy: Vec<usize>,
}

impl Panel {
    /// The curves on these dates and tenors, with the default [`Cleaning`].
    pub fn select(&self, dates: DateRange, tenors: &TenorChoice) -> Result<Curves> {
        self.select_with(dates, tenors, Cleaning::default())
    }

    /// The curves on these dates and tenors, cleaned as asked.
    pub fn select_with(&self, dates: DateRange, tenors: &TenorChoice, cleaning: Cleaning) -> Result<Curves> {
        self.select_screened(&Screening::of(self), dates, tenors, cleaning)
    }

    /// Refuses yields that no choice of dates and tenors could analyse.
    pub(crate) fn check_usable(&self) -> Result<()> {
        let moves = |column: &usize| {
            let mut yields = self.column(*column).filter(|value| !value.is_nan());
            yields.next().is_some_and(|first| yields.any(|later| later != first))
        };
        let too_few = |found, cause| Err(Error::TooFewChanges { found, needed: MIN_CHANGES, cause });
        match self.tenors[..] {
            [only] => Err(Error::OneTenor(only)),
            _ if self.dates.len() <= MIN_CHANGES => too_few(self.dates.len() - 1, Shortage::FewDates),
            _ if (0..self.tenors.len()).filter(moves).count() < 2 => too_few(0, Shortage::RepeatedCurves),
            _ => UnitChange::first_in(self).map_or(Ok(()), |change| Err(change.error(|percent| percent))),
        }
    }

    /// For a caller that selects many times, and so screens only once.
    pub(crate) fn select_screened(
        &self,
        screening: &Screening,
        dates: DateRange,
        tenors: &TenorChoice,
        cleaning: Cleaning,
    ) -> Result<Curves> {
        if let Some(change) = screening.unit_change.filter(|_| cleaning.suspects == Suspects::Drop) {
            return Err(change.error(|percent| percent));
        }
        let curves = screening.apply(self, cleaning.suspects).select_unscreened(dates, tenors, cleaning.gaps)?;
        let suspects = screening.suspects.iter().copied().filter(|suspect| dates.contains(suspect.date)).collect();
        Ok(Curves { suspects, ..curves })
    }

    /// Takes every yield as it is.
    pub(crate) fn select_unscreened(&self, dates: DateRange, tenors: &TenorChoice, gaps: Gaps) -> Result<Curves> {
        let rows = self.rows_in(dates)?;
        let between = |shortest: Tenor, longest: Tenor| {
            let columns = (0..self.tenors.len()).filter(|&column| (shortest..=longest).contains(&self.tenors[column]));
            self.coverage(&rows, &columns.collect::<Vec<_>>(), gaps)
        };
        let longest = self.tenors[self.tenors.len() - 1];
        let Coverage { covered, patchy } = match tenors {
            TenorChoice::List(list) => Coverage { covered: self.columns_of(list)?, patchy: Vec::new() },
            TenorChoice::Range(shortest, longest) => between(*shortest, *longest),
            TenorChoice::Default => match between(Tenor::ONE_YEAR, longest) {
                bonds if bonds.covered.len() < SPARSE => between(self.tenors[0], longest),
                bonds => Coverage { covered: self.thinned(bonds.covered), ..bonds },
            },
        };
        let left_out: Vec<Tenor> = patchy.iter().map(|&column| self.tenors[column]).collect();
        self.check_tenor_count(covered.len(), &left_out)?;
        let curves = Curves::clean(self, &rows, &covered, gaps);
        Ok(Curves { left_out, mixed_spacing: MixedSpacing::of(&curves.panel.dates), ..curves })
    }

    /// The tenors that have any yield on these dates.
    pub(crate) fn tenors_quoted(&self, dates: DateRange) -> Vec<Tenor> {
        let rows = || (0..self.dates.len()).rev().filter(|&row| dates.contains(self.dates[row]));
        let quoted = (0..self.tenors.len()).filter(|&column| rows().any(|row| !self.row(row)[column].is_nan()));
        quoted.map(|column| self.tenors[column]).collect()
    }

    fn rows_in(&self, dates: DateRange) -> Result<Vec<usize>> {
        let rows: Vec<usize> = (0..self.dates.len()).filter(|&row| dates.contains(self.dates[row])).collect();
        if rows.is_empty() {
            let ends_too_early = dates.to.is_some_and(|to| to < self.first_date());
            return Err(Error::NoDates { first: self.first_date(), last: self.last_date(), ends_too_early });
        }
        Ok(rows)
    }

    fn columns_of(&self, tenors: &[Tenor]) -> Result<Vec<usize>> {
        if let Some(&tenor) = tenors.iter().find(|tenor| !self.tenors.contains(tenor)) {
            return Err(Error::NoSuchTenor { tenor, available: self.tenors.clone() });
        }
        Ok((0..self.tenors.len()).filter(|&column| tenors.contains(&self.tenors[column])).collect())
    }

    fn coverage(&self, rows: &[usize], columns: &[usize], gaps: Gaps) -> Coverage {
        let curves = Curves::clean(self, rows, columns, gaps);
        let filled = curves.filled();
        let (covered, patchy) = columns.iter().partition(|column| {
            let values = filled.column(columns.partition_point(|other| other < column));
            let present = values.clone().filter(|value| !value.is_nan()).count();
            let since_first = values.skip_while(|value| value.is_nan()).count();
            present > 0 && 2 * present >= filled.dates.len() && 20 * present >= 19 * since_first
        });
        Coverage { covered, patchy }
    }

    fn thinned(&self, columns: Vec<usize>) -> Vec<usize> {
        let mut whole_years = columns.clone();
        whole_years.retain(|&column| self.tenors[column].is_whole_years());
        let columns = if columns.len() > CROWDED && whole_years.len() >= SPARSE { whole_years } else { columns };
        columns.iter().copied().step_by(columns.len().div_ceil(MAX_TENORS)).collect()
    }

    fn check_tenor_count(&self, chosen: usize, left_out: &[Tenor]) -> Result<()> {
        Err(match chosen {
            2..=MAX_TENORS => return Ok(()),
            0 | 1 if self.tenors.len() == 1 => Error::OneTenor(self.tenors[0]),
            0 | 1 if !left_out.is_empty() => Error::PoorCoverage { left_out: left_out.to_vec() },
            0 | 1 => Error::TooFewTenors { available: self.tenors.clone() },
            _ => Error::TooManyTenors { chosen, limit: MAX_TENORS },
        })
    }
}
