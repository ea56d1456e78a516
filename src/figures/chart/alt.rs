//! A chart in words, for those who cannot see it.

use super::description::Places;
use super::{Chart, Mark, Pane, Shape};
use crate::math::largest;
use crate::words;

const MOST_PANES: usize = 4;
const MOST_MARKS: usize = 5;

impl Chart {
    pub fn alt(&self) -> String {
        let panes = self.rows.iter().flat_map(|row| &row.panes).filter_map(Pane::alt);
        panes.take(MOST_PANES).collect::<Vec<_>>().join(" ")
    }
}

impl Pane {
    fn alt(&self) -> Option<String> {
        if let Some(heat) = &self.heat {
            return Some(format!("A heat map of yields over time at {}.", words::list(&heat.tenors)));
        }
        let marks = self
            .marks
            .iter()
            .filter(|mark| ![Shape::Band, Shape::Faint, Shape::Strokes].contains(&mark.shape) && !mark.y.is_empty());
        let marks: Vec<String> = marks.take(MOST_MARKS).map(|mark| mark.alt(self)).collect();
        (!marks.is_empty()).then(|| format!("{} ({}): {}.", self.title, self.unit, marks.join("; ")).trim().into())
    }
}

impl Mark {
    fn alt(&self, pane: &Pane) -> String {
        let low = largest(self.y.iter().map(|y| -y));
        let high = largest(self.y.iter().copied());
        let decimals = words::decimals_for(self.y[low].abs().max(self.y[high].abs())).min(6);
        let at = |point: usize| {
            let place = match &self.x {
                Places::Ticks => pane.across.ticks().swap_remove(point).label.replace('\n', " "),
                Places::Numbers(numbers) => words::amount(numbers[point]),
                Places::Dates(dates) => words::month(dates[point]),
            };
            format!("{} at {place}", words::fixed(self.y[point], decimals))
        };
        format!("{} runs from {} to {}", self.name, at(low), at(high))
    }
}
