//! Which dates and tenors an analysis rests on.

use super::{Curves, Date, Gaps, MixedSpacing, Panel, Tenor};
use crate::{Notice, Result, words};

pub const MAX_TENORS: usize = 120;
/// Past this many, the default keeps whole years only.
const CROWDED: usize = 40;
/// Under this many, the default takes the bills too.
const SPARSE: usize = 4;

/// Inclusive at both ends.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct DateRange {
    pub from: Option<Date>,
    pub to: Option<Date>,
}

impl DateRange {
    pub fn contains(self, date: Date) -> bool {
        self.from.is_none_or(|from| from <= date) && self.to.is_none_or(|to| date <= to)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum TenorChoice {
    /// The well-covered tenors from 1Y up.
    Default,
    /// Taken as it is.
    List(Vec<Tenor>),
    /// The well-covered tenors between these two.
    Range(Tenor, Tenor),
}

impl Panel {
    pub fn select(&self, dates: DateRange, tenors: &TenorChoice, gaps: Gaps) -> Result<Curves> {
        let rows = self.rows_in(dates)?;
        let between = |shortest: Tenor, longest: Tenor| -> Vec<usize> {
            (0..self.tenors.len()).filter(|&c| (shortest..=longest).contains(&self.tenors[c])).collect()
        };
        let longest = self.tenors[self.tenors.len() - 1];
        let (columns, patchy) = match tenors {
            TenorChoice::List(list) => (self.columns_of(list)?, Vec::new()),
            TenorChoice::Range(shortest, longest) => self.by_coverage(&rows, &between(*shortest, *longest), gaps),
            TenorChoice::Default => match self.by_coverage(&rows, &between(Tenor::ONE_YEAR, longest), gaps) {
                (covered, _) if covered.len() < SPARSE => {
                    self.by_coverage(&rows, &between(self.tenors[0], longest), gaps)
                }
                (covered, patchy) => (self.thinned(covered), patchy),
            },
        };
        let left_out: Vec<Tenor> = patchy.iter().map(|&column| self.tenors[column]).collect();
        self.check_tenor_count(columns.len(), &left_out)?;
        let curves = Curves::clean(self, &rows, &columns, gaps);
        Ok(Curves { left_out, mixed_spacing: MixedSpacing::of(&curves.panel.dates), ..curves })
    }

    /// The tenors that have any yield on these dates.
    pub fn tenors_quoted(&self, dates: DateRange) -> Vec<Tenor> {
        let rows = || (0..self.dates.len()).rev().filter(|&row| dates.contains(self.dates[row]));
        let quoted = (0..self.tenors.len()).filter(|&column| rows().any(|row| !self.row(row)[column].is_nan()));
        quoted.map(|column| self.tenors[column]).collect()
    }

    fn rows_in(&self, dates: DateRange) -> Result<Vec<usize>> {
        let rows: Vec<usize> = (0..self.dates.len()).filter(|&row| dates.contains(self.dates[row])).collect();
        if !rows.is_empty() {
            return Ok(rows);
        }
        let (first, last) = (self.dates[0], self.dates[self.dates.len() - 1]);
        let key = if dates.to.is_some_and(|to| to < first) { "to" } else { "from" };
        let text = format!("No curve lies between from and to. The data run from {first} to {last}.");
        Err(Notice::about(key, text).fix("Clear this date", key, ""))
    }

    fn columns_of(&self, tenors: &[Tenor]) -> Result<Vec<usize>> {
        if let Some(missing) = tenors.iter().find(|tenor| !self.tenors.contains(tenor)) {
            let text = format!("The data have no {missing} yield. Choose tenors among {}.", words::list(&self.tenors));
            return Err(Notice::about("tenors", text).fix("Use the default tenors", "tenors", ""));
        }
        Ok((0..self.tenors.len()).filter(|&column| tenors.contains(&self.tenors[column])).collect())
    }

    /// Splits `columns` into the well covered and the rest. One patchy tenor would remove whole years of changes.
    fn by_coverage(&self, rows: &[usize], columns: &[usize], gaps: Gaps) -> (Vec<usize>, Vec<usize>) {
        let curves = Curves::clean(self, rows, columns, gaps);
        let filled = curves.filled();
        columns.iter().partition(|column| {
            let values = filled.column(columns.partition_point(|other| other < column));
            let present = values.clone().filter(|value| !value.is_nan()).count();
            let since_first = values.skip_while(|value| value.is_nan()).count();
            present > 0 && 2 * present >= filled.dates.len() && 20 * present >= 19 * since_first
        })
    }

    fn thinned(&self, columns: Vec<usize>) -> Vec<usize> {
        let whole_years: Vec<usize> = columns.iter().copied().filter(|&c| self.tenors[c].is_whole_years()).collect();
        let columns = if columns.len() > CROWDED && whole_years.len() >= SPARSE { whole_years } else { columns };
        columns.iter().copied().step_by(columns.len().div_ceil(MAX_TENORS)).collect()
    }

    fn check_tenor_count(&self, count: usize, left_out: &[Tenor]) -> Result<()> {
        let text = match count {
            2..=MAX_TENORS => return Ok(()),
            0 | 1 if self.tenors.len() == 1 => {
                format!("The data hold only the {} yield. Load at least two tenors together.", self.tenors[0])
            }
            0 | 1 if !left_out.is_empty() => format!(
                "Fewer than two tenors are well covered on these dates: {} never moved or had too many gaps. \
                 List the tenors, change the dates, or fill the gaps.",
                words::list(left_out)
            ),
            0 | 1 => format!("A curve needs at least two tenors. Choose among {}.", words::list(&self.tenors)),
            _ => format!("{count} tenors are chosen, and the limit is {MAX_TENORS}. Choose fewer."),
        };
        Err(Notice::about("tenors", text))
    }
}
