//! A chart in words, for those who cannot see it.

use super::description::Places;
use super::{Chart, Mark, Pane, Shape};
use crate::words;
use std::cmp::Reverse;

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
        let decimals = words::decimals_for(self.y.iter().fold(0.0, |most, y| y.abs().max(most))).min(6);
        // Ranked to three digits more than are printed, so that rounding error does not choose between equal points.
        let scale = 10f64.powi(decimals as i32 + 3);
        let heights: Vec<i64> = self.y.iter().map(|y| (y * scale).round_ties_even() as i64).collect();
        let known = || (0..self.y.len()).filter(|&point| self.y[point].is_finite());
        let low = known().min_by_key(|&point| heights[point]).unwrap_or(0);
        let high = known().min_by_key(|&point| Reverse(heights[point])).unwrap_or(0);
        let at = |point: usize| {
            let place = match &self.x {
                Places::Ticks => pane.across.ticks().swap_remove(point).label.replace('\n', " "),
                Places::Numbers(numbers) => words::amount(numbers[point]),
                Places::Dates(dates) => words::month(dates[point]),
            };
            format!("{} at {place}", words::fixed(self.y[point], decimals))
        };
        match self.y.len() {
            1 => format!("{} is {}", self.name, at(low)),
            _ if low == high => format!("{} is {} throughout", self.name, words::fixed(self.y[low], decimals)),
            _ => format!("{} runs from {} to {}", self.name, at(low), at(high)),
        }
    }
}
