//! Moves of the curve to replay on today's positions: a period of the past, and what-ifs.

use super::study::Factored;
use super::{Analysis, Noted, Shared};
use crate::curve::{Curve, Date, Tenor, Weights};
use crate::math::Vector;
use crate::risk::{Move, Split, THOUSAND, WhatIf, reverse_stress};
use crate::settings::keys::{FREQ, LOSS, PERIOD, PIN};
use crate::settings::{Notice, Outcome};
use crate::words;

/// Some tenors' moves, and what history says of moves there.
pub struct Pinned {
    pub places: Vec<usize>,
    pub bp: Vector,
    pub history: Shared<WhatIf>,
}

impl Analysis<'_> {
    /// The last that has every chosen tenor, anywhere in the data.
    pub fn curve_on_or_before(&self, date: Date) -> Outcome<Option<Curve>> {
        let panel = self.panel();
        let columns: Vec<usize> = self.tenors()?.iter().map(|tenor| tenor.nearest(panel.tenors())).collect();
        let is_whole = |row: &usize| columns.iter().all(|&column| !panel.row(*row)[column].is_nan());
        let row = (0..panel.dates().partition_point(|&own| own <= date)).rfind(is_whole);
        Ok(row.map(|row| Curve {
            date: panel.dates()[row],
            yields: columns.iter().map(|&column| panel.row(row)[column]).collect(),
        }))
    }

    pub fn period(&self) -> Outcome<Move> {
        let Some([from, to]) = self.given(PERIOD) else { return self.last_move() };
        let refusal = |text: String| Notice::new(text).about(PERIOD.key).fix("Show the last move", PERIOD.cleared());
        match (self.curve_on_or_before(from)?, self.curve_on_or_before(to)?) {
            (Some(start), Some(end)) if start.date < end.date => Ok(Move { start, end }),
            (Some(start), _) => Err(refusal(format!(
                "The last whole curve is that of {} at both ends of this period. Choose a longer or an earlier one.",
                words::day(start.date)
            ))),
            (None, _) => Err(refusal(format!(
                "No curve has every chosen tenor by {}. Start the period later.",
                words::day(from)
            ))),
        }
    }

    fn last_move(&self) -> Outcome<Move> {
        let curves = self.curves()?;
        let frequency = curves.frequency_for(self.value(FREQ));
        match curves.panel.last_in_each_period(curves.panel.complete_rows(), frequency)[..] {
            [.., start, end] => Ok(Move { start: curves.panel.curve(start), end: curves.panel.curve(end) }),
            _ => Err(crate::Error::NoCompleteCurves.into()),
        }
    }

    pub fn split(&self, shift_bp: Vector) -> Outcome<Split> {
        let fit = self.fit()?;
        Ok(Split::new(shift_bp, &fit.components, fit.factors().len()))
    }

    pub fn pinned(&self) -> Outcome<Noted<Pinned>> {
        let (wanted, bp): (Vec<Tenor>, Vec<f64>) = self.value(PIN).points().iter().copied().unzip();
        let nearest = |tenors: &[Tenor]| wanted.iter().map(|tenor| tenors[tenor.nearest(tenors)]).collect();
        let write = |tenors: Vec<Tenor>| PIN.to(Weights::along(&tenors, &bp.clone().into()));
        let Noted { value: places, notes } = self.places(&wanted, nearest, write)?;
        let history = self
            .study
            .memos
            .what_if
            .get((self.factored()?, places.clone()), |(Factored { changes, fit }, places)| {
                WhatIf::new(changes, &fit.covariance, places)
            })?;
        Ok(Noted { value: Pinned { places, bp: bp.into(), history }, notes })
    }

    /// `None` if no loss is given, or no move within reach loses that much.
    pub fn reverse_stress(&self) -> Outcome<Option<Vector>> {
        let Some(loss) = self.given(LOSS) else { return Ok(None) };
        Ok(reverse_stress(&self.fit()?.covariance, &*self.exposure()?, loss / THOUSAND))
    }
}
