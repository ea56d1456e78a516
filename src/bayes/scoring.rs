//! How each envelope of the walk-forward test fared.

use super::horizon::month_number;
use super::record::episodes;
use super::{Contender, Walk};
use crate::curve::{BP, Date, Tenor};
use crate::math::Interval;
use crate::risk::Shock;
use serde::Serialize;

/// One tenor's move, and the ranges that were forecast for it, in basis points.
#[derive(Clone, Copy, Debug)]
pub struct Tested {
    pub end: Date,
    pub bp: f64,
    /// The standard formula has none.
    pub central_95: Option<Interval>,
    pub central_99: Interval,
}

impl Tested {
    pub fn is_breach(&self) -> bool {
        !self.central_99.holds(self.bp)
    }

    /// Lower is better. An envelope cannot improve on it by being wider or narrower than the truth.
    fn quantile_loss(&self) -> f64 {
        let pinball = |point: f64, chance: f64| (self.bp - point) * (chance - f64::from(self.bp < point));
        pinball(self.central_99.low, 0.005) + pinball(self.central_99.high, 0.995)
    }
}

/// An envelope's record at one tenor, or at all of them together.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Score {
    /// How many moves were tested. They overlap.
    pub moves: usize,
    /// How many left the 99% envelope.
    pub breaches: usize,
    /// The share outside the 95% envelope, if there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outside_95: Option<f64>,
    /// The share outside the 99% envelope.
    pub outside_99: f64,
    /// The runs of breaches whose months overlap: each is one event, seen several times.
    pub episodes: usize,
    /// The mean quantile loss at 0.5%, plus that at 99.5%, in basis points. Lower is better.
    pub quantile_loss: f64,
}

impl Walk {
    /// The moves of one tenor, given the ranges for a refit and a starting yield.
    fn tested(&self, tenor: usize, ranges: impl Fn(usize, f64) -> Option<(Option<Interval>, Interval)>) -> Vec<Tested> {
        let mut tested = Vec::new();
        for (index, refit) in self.refits.iter().enumerate() {
            for trial in &refit.trials {
                let bp = BP * (trial.after[tenor] - trial.before[tenor]);
                let is_usable = !bp.is_nan() && self.horizon.floor().is_none_or(|floor| trial.before[tenor] > floor);
                if is_usable && let Some((central_95, central_99)) = ranges(index, trial.before[tenor]) {
                    tested.push(Tested { end: trial.end, bp, central_95, central_99 });
                }
            }
        }
        tested
    }

    /// Empty if that contender could not be fitted.
    pub fn against(&self, contender: Contender, tenor: usize) -> Vec<Tested> {
        self.tested(tenor, |refit, start| {
            let (_, envelope) = self.refits[refit].envelopes.iter().find(|(own, _)| *own == contender)?;
            let moved = |change: f64| BP * (self.horizon.apply(start, change) - start);
            let [central_95, central_99] =
                envelope[tenor].map(|size| Interval { low: moved(-size), high: moved(size) });
            Some((Some(central_95), central_99))
        })
    }

    /// Empty unless the horizon is a year, which is what the formula is for.
    pub fn against_formula(&self, [up, down]: [Shock; 2], place: usize, tenor: Tenor) -> Vec<Tested> {
        self.tested(place, |_, start| {
            let [low, high] = [down, up].map(|shock| BP * shock.shifts(&[tenor], &[start])[0]);
            (self.horizon.months == 12).then_some((None, Interval { low, high }))
        })
    }

    /// `None` if nothing was tested.
    pub fn score(&self, tested: &[Tested]) -> Option<Score> {
        let count = tested.len() as f64;
        let mut broken: Vec<Date> = tested.iter().filter(|test| test.is_breach()).map(|test| test.end).collect();
        broken.sort();
        let outside_95 =
            tested.iter().map(|test| Some(f64::from(!test.central_95?.holds(test.bp)))).sum::<Option<f64>>();
        (!tested.is_empty()).then(|| Score {
            moves: tested.len(),
            breaches: broken.len(),
            outside_95: outside_95.map(|outside| outside / count),
            outside_99: broken.len() as f64 / count,
            episodes: episodes(&broken, self.horizon.months),
            quantile_loss: tested.iter().map(Tested::quantile_loss).sum::<f64>() / count,
        })
    }

    pub fn fits(&self) -> usize {
        self.refits.len()
    }

    /// How many horizons fit end to end into the months that were tested.
    pub fn independent_horizons(&self) -> usize {
        let mut months: Vec<usize> =
            self.refits.iter().flat_map(|refit| &refit.trials).map(|trial| month_number(trial.end)).collect();
        months.dedup_by(|later, kept| *later - *kept < self.horizon.months);
        months.len()
    }
}
