//! Changes over some months, on a chosen scale.

use crate::curve::{BP, Curves, Date, Estimates, Frequency, Gaps, Panel, estimate, median_spacing};
use crate::math::Matrix;

/// A last month whose daily or weekly rows end before this day is too short to count as one.
const MID_MONTH: i8 = 15;

/// What the changes are changes of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Transform {
    /// The yield, in percentage points.
    Absolute,
    /// Its logarithm.
    Log,
    /// The logarithm of the yield plus a shift.
    ShiftedLog,
}

/// How to count changes that share most of their months.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Overlap {
    /// For the number of independent changes that they are worth.
    Adjust,
    /// As independent, which makes every interval too narrow.
    Ignore,
}

/// The span and the scale of the changes. The default is absolute changes over twelve months, adjusted for overlap.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Horizon {
    /// At least one.
    pub months: usize,
    /// The scale.
    pub transform: Transform,
    /// In percent. Only [`Transform::ShiftedLog`] uses it.
    pub shift: f64,
    /// How neighbouring changes count.
    pub overlap: Overlap,
}

impl Default for Horizon {
    fn default() -> Self {
        Self { months: 12, transform: Transform::Absolute, shift: 2.0, overlap: Overlap::Adjust }
    }
}

/// Changes as they happened, one row a month's end, with no mean taken out.
#[derive(Clone, Debug)]
pub struct Moves {
    /// Where each change ends.
    pub dates: Vec<Date>,
    /// In the transform's units.
    pub values: Matrix,
    /// The same changes of yield, in basis points. NaN where `values` holds an estimate.
    pub bp: Matrix,
    pub estimates: Estimates,
}

/// The rows that stand for months, or for quarters or years if the data are that sparse.
#[derive(Clone, Debug)]
pub(super) struct MonthEnds {
    pub rows: Vec<usize>,
    months: Vec<usize>,
    /// The usual number of months from one to the next.
    pub months_apart: usize,
}

impl MonthEnds {
    pub fn of(curves: &Curves) -> Self {
        let dates = curves.panel.dates();
        let mut rows = curves.panel.period_ends(curves.frequency_for(Frequency::Monthly));
        let finest = curves.mixed_spacing.map_or_else(|| Frequency::of(dates), |mixed| mixed.finest);
        rows.pop_if(|&mut last| finest < Frequency::Monthly && dates[last].day() < MID_MONTH);
        let ends: Vec<Date> = rows.iter().map(|&row| dates[row]).collect();
        Self {
            months_apart: ((median_spacing(&ends) / Frequency::Monthly.days()).round() as usize).max(1),
            months: ends.into_iter().map(month_number).collect(),
            rows,
        }
    }

    /// The pairs of rows that are `months` apart by the calendar, so that a missing month makes no false change.
    pub fn spans(&self, months: usize) -> Vec<[usize; 2]> {
        let span = |(&to, month): (&usize, &usize)| {
            Some([self.rows[self.months.binary_search(&month.checked_sub(months)?).ok()?], to])
        };
        self.rows.iter().zip(&self.months).filter_map(span).collect()
    }
}

pub(super) fn month_number(date: Date) -> usize {
    (Frequency::Monthly.period(date) - Frequency::Monthly.period(Date::MIN)) as usize
}

impl Horizon {
    /// The yield that a logarithm needs every yield to be above.
    pub(crate) fn floor(self) -> Option<f64> {
        match self.transform {
            Transform::Absolute => None,
            Transform::Log => Some(0.0),
            Transform::ShiftedLog => Some(-self.shift),
        }
    }

    /// A yield after a change in the transform's units.
    pub fn apply(self, percent: f64, change: f64) -> f64 {
        self.floor().map_or(percent + change, |floor| ((percent - floor) * libm::exp(change) + floor).min(f64::MAX))
    }

    /// A fall through the floor is larger than any change that the model allows. From below it there is no change.
    fn change(self, from: f64, to: f64) -> f64 {
        match self.floor() {
            None => to - from,
            Some(floor) if from <= floor => f64::NAN,
            Some(floor) if to <= floor => f64::NEG_INFINITY,
            Some(floor) => libm::log((to - floor) / (from - floor)),
        }
    }

    /// How many independent rows say as much about a variance as `rows` overlapping ones. Changes of a random walk
    /// that end j rows apart have correlation 1 - j/h, and the squares of those sum to (2h² + 1) / 3h.
    pub(crate) fn effective_rows(self, rows: usize, months_apart: usize) -> f64 {
        let h = (self.months as f64 / months_apart as f64).max(1.0);
        match self.overlap {
            Overlap::Adjust => rows as f64 * 3.0 * h / (2.0 * h * h + 1.0),
            Overlap::Ignore => rows as f64,
        }
    }

    /// The yields that the transform cannot take become missing.
    pub(super) fn usable(self, panel: &Panel) -> Panel {
        let floor = self.floor().unwrap_or(f64::NEG_INFINITY);
        panel.map(|percent| if percent > floor { percent } else { f64::NAN })
    }

    /// The changes that have a usable yield at both ends of every tenor, or can be completed by estimates.
    pub(super) fn moves(self, curves: &Panel, month_ends: &MonthEnds, gaps: Gaps) -> Moves {
        let usable = self.usable(curves);
        let usable = usable.filled(gaps);
        let spans = month_ends.spans(self.months);
        let observed: Vec<usize> = spans.iter().map(|&span| observed_tenors(&usable, span)).collect();
        let is_kept = estimate::usable(&observed, curves.tenors().len(), gaps == Gaps::Estimate);
        let spans: Vec<[usize; 2]> =
            spans.into_iter().zip(is_kept).filter_map(|(span, kept)| kept.then_some(span)).collect();
        let mut values = table(&usable, &spans, |from, to| self.change(from, to));
        let estimates = estimate::complete(&mut values);
        Moves { values, estimates, ..self.as_they_happened(&curves.filled(gaps), &spans) }
    }

    /// The changes over these spans, with nothing masked or estimated.
    pub(super) fn as_they_happened(self, panel: &Panel, spans: &[[usize; 2]]) -> Moves {
        Moves {
            dates: spans.iter().map(|&[_, to]| panel.dates()[to]).collect(),
            values: table(panel, spans, |from, to| self.change(from, to)),
            bp: table(panel, spans, |from, to| BP * (to - from)),
            estimates: Estimates::default(),
        }
    }
}

/// How many tenors have a yield at both ends of a span.
pub(super) fn observed_tenors(panel: &Panel, [from, to]: [usize; 2]) -> usize {
    panel.row(from).iter().zip(panel.row(to)).filter(|(from, to)| !(*to - *from).is_nan()).count()
}

fn table(panel: &Panel, spans: &[[usize; 2]], change: impl Fn(f64, f64) -> f64) -> Matrix {
    Matrix::from_fn(spans.len(), panel.tenors().len(), |span, tenor| {
        let [from, to] = spans[span];
        change(panel.row(from)[tenor], panel.row(to)[tenor])
    })
}
