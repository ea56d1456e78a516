//! How history fared against an envelope.
//!
//! The envelope is centred on no change, so it is held against the moves as they happened, their mean left in.

use super::horizon::{MonthEnds, month_number, observed_tenors};
use super::{Moves, Sample};
use crate::curve::{Curve, Date, DateRange, Panel, TenorChoice};

/// A tenor's most extreme move in one direction, in basis points. If it only ever went the other way, this is its
/// mildest move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Worst {
    pub bp: f64,
    /// When the move ended.
    pub date: Date,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    /// How many overlapping changes there were. A sound envelope is broken by 1 in 200 each way, at each tenor.
    pub changes: usize,
    /// How many of those were observed, not estimated: one count a tenor, as in the next four.
    pub observed: Vec<usize>,
    pub worst_up: Vec<Worst>,
    pub worst_down: Vec<Worst>,
    pub breaches_up: Vec<usize>,
    pub breaches_down: Vec<usize>,
    /// The ends of the changes that broke the envelope at any tenor.
    pub breach_dates: Vec<Date>,
    /// The runs of breaches whose months overlap: each is one event, seen several times.
    pub episodes: usize,
}

impl Record {
    /// `envelope` is a `change_99_5`.
    pub fn new(sample: &Sample, envelope: &[f64]) -> Self {
        Self::of(&sample.moves, envelope, sample.horizon.months)
    }

    fn of(moves: &Moves, envelope: &[f64], months: usize) -> Self {
        let Moves { dates, values, bp, .. } = moves;
        let rows = 0..dates.len();
        let tenors = 0..envelope.len();
        let observed = |tenor: usize| rows.clone().filter(move |&row| !bp[(row, tenor)].is_nan());
        let worst = |sign: f64| {
            let at = |tenor: usize| {
                let size = |row: &usize| sign * bp[(*row, tenor)];
                let row = observed(tenor).max_by(|a, b| size(a).total_cmp(&size(b))).expect("a change is complete");
                Worst { bp: bp[(row, tenor)], date: dates[row] }
            };
            tenors.clone().map(at).collect()
        };
        let breaks = |i: usize, j: usize, sign: f64| sign * values[(i, j)] > envelope[j] && !bp[(i, j)].is_nan();
        let count = |sign| tenors.clone().map(|j| rows.clone().filter(|&i| breaks(i, j, sign)).count()).collect();
        let broken = rows.clone().filter(|&i| tenors.clone().any(|j| breaks(i, j, 1.0) || breaks(i, j, -1.0)));
        let breach_dates: Vec<Date> = broken.map(|i| dates[i]).collect();
        Self {
            changes: dates.len(),
            observed: tenors.clone().map(|tenor| observed(tenor).count()).collect(),
            worst_up: worst(1.0),
            worst_down: worst(-1.0),
            breaches_up: count(1.0),
            breaches_down: count(-1.0),
            episodes: episodes(&breach_dates, months),
            breach_dates,
        }
    }
}

/// How many runs there are of these changes, which end in order, whose months overlap.
pub(super) fn episodes(ends: &[Date], months: usize) -> usize {
    ends.chunk_by(|&a, &b| month_number(b) - month_number(a) < months).count()
}

/// What the data hold after the sample's end.
#[derive(Clone, Debug, PartialEq)]
pub struct Followed {
    /// The last complete curve up to a horizon after the latest one.
    pub curve: Option<Curve>,
    /// Of every complete change that ends in a later month than the sample's last.
    pub record: Option<Record>,
    /// Later changes that could not be held against the whole envelope: they lack a yield, or start from one that the
    /// logarithm cannot take.
    pub unmeasured: usize,
}

impl Followed {
    /// `panel` holds all the data, and `to` is the last date chosen. `None` when the data have nothing later.
    pub fn new(sample: &Sample, panel: &Panel, to: Date, envelope: &[f64]) -> Option<Self> {
        let dates = DateRange { from: Some(sample.start), to: None };
        let curves = panel.select_unscreened(dates, &TenorChoice::List(sample.tenors.clone()), sample.gaps).ok()?;
        let panel = &curves.panel;
        let months = sample.horizon.months;
        let horizon_ends = month_number(sample.latest.date) + months;
        let is_within = |&row: &usize| panel.dates()[row] > to && month_number(panel.dates()[row]) <= horizon_ends;
        let last_within = panel.complete_rows().into_iter().rfind(is_within);
        let curve = last_within.map(|row| panel.curve(row));

        let filled = curves.filled();
        let last_month = month_number(sample.moves.dates[sample.count() - 1]);
        let mut spans = MonthEnds::of(&curves).spans(months);
        spans.retain(|&[_, end]| panel.dates()[end] > to && month_number(panel.dates()[end]) > last_month);
        let later_count = spans.len();
        spans.retain(|&span| observed_tenors(&filled, span) == sample.tenors.len());
        let later = sample.horizon.as_they_happened(&filled, &spans);
        let measured = later.values.row_iter().filter(|row| row.iter().all(|change| !change.is_nan())).count();
        let record = (!spans.is_empty()).then(|| Record::of(&later, envelope, months));
        (curve.is_some() || later_count > 0).then_some(Self { curve, record, unmeasured: later_count - measured })
    }
}
