//! The walk-forward test: fit on the past, hold for a step, repeat.

use super::hedge::SINGULAR;
use super::{Hedger, Method};
use crate::curve::BP;
use crate::math::{Matrix, deviation, packed_index};
use crate::pca::{Refits, Windows};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rule {
    Unhedged,
    /// The net DV01 offset at the middle leg by maturity.
    Duration,
    Fitted(Method),
}

impl Rule {
    pub const ALL: [Self; 4] =
        [Self::Unhedged, Self::Duration, Self::Fitted(Method::Factor), Self::Fitted(Method::MinVariance)];
}

/// One rule's history.
#[derive(Clone, Debug)]
pub struct Track {
    pub rule: Rule,
    /// A column a window, a row a leg.
    pub positions: Matrix,
    /// Of each window's system; 1 where the rule solves none.
    pub conditions: Vec<f64>,
    /// Windows that were singular, and so kept the positions before.
    pub singular: usize,
    /// For each change after the first window.
    pub pnl: Vec<f64>,
    step: usize,
}

pub struct Backtest {
    pub windows: Windows,
    /// In the order of `Rule::ALL`.
    pub tracks: [Track; 4],
    /// The windows in which the factor rule's legs moved too much alike.
    pub nearly_singular: Vec<usize>,
}

impl Backtest {
    /// `fits` are those of `windows` on `changes`.
    pub fn run(changes: &Matrix, windows: Windows, fits: &Refits, hedger: &Hedger) -> Self {
        let series = changes * hedger.projection();
        let legs = hedger.legs.len();
        let mut by_maturity = hedger.legs.clone();
        by_maturity.sort_unstable();
        let mut tracks = Rule::ALL.map(|rule| Track {
            rule,
            positions: Matrix::from_fn(legs, fits.count(), |leg, _| {
                let offsets = rule == Rule::Duration && hedger.legs[leg] == by_maturity[legs / 2];
                if offsets { -hedger.dv01.sum() } else { 0.0 }
            }),
            conditions: vec![1.0; fits.count()],
            singular: 0,
            pnl: Vec::new(),
            step: windows.step,
        });
        let hedgers =
            Rule::ALL.map(|rule| if let Rule::Fitted(method) = rule { Some(hedger.by(method)) } else { None });
        for (window, (_, covariance)) in windows.covariances(&series).enumerate() {
            for (track, hedger) in tracks.iter_mut().zip(&hedgers) {
                let Some(hedger) = hedger else { continue };
                let system =
                    hedger.system(|k, tenor| fits.move_at(window, k, tenor), |i, j| covariance[packed_index(i, j)]);
                track.conditions[window] = system.condition();
                let solved = system.solve().filter(|_| track.conditions[window] <= SINGULAR);
                track.singular += usize::from(solved.is_none());
                let positions = solved.unwrap_or_else(|| track.positions.column(window.saturating_sub(1)).into_owned());
                track.positions.set_column(window, &positions);
            }
        }
        for track in &mut tracks {
            track.pnl = series.column(legs).iter().skip(windows.length).map(|change| -BP * change).collect();
            for (leg, changes) in series.as_slice().chunks(series.nrows()).take(legs).enumerate() {
                let steps = track.pnl.chunks_mut(windows.step).zip(changes[windows.length..].chunks(windows.step));
                for ((pnl, changes), position) in steps.zip(&track.positions.row(leg)) {
                    pnl.iter_mut().zip(changes).for_each(|(pnl, change)| *pnl -= BP * position * change);
                }
            }
        }
        let mut backtest = Self { windows, tracks, nearly_singular: Vec::new() };
        let conditions = &backtest.track(Rule::Fitted(Method::Factor)).conditions;
        let limit = hedger.by(Method::Factor).large_condition();
        backtest.nearly_singular = (0..conditions.len()).filter(|&window| conditions[window] > limit).collect();
        backtest
    }

    pub fn track(&self, rule: Rule) -> &Track {
        self.tracks.iter().find(|track| track.rule == rule).expect("every rule is run")
    }

    /// The share of windows in which a rule's squared P&L was below the duration hedge's.
    pub fn win_rate(&self, track: &Track) -> f64 {
        let pairs = track.squared_by_window().zip(self.track(Rule::Duration).squared_by_window());
        pairs.filter(|(own, duration)| own < duration).count() as f64 / track.conditions.len() as f64
    }
}

impl Track {
    pub fn volatility(&self) -> f64 {
        deviation(&self.pnl)
    }

    /// The mean DV01 traded at each rebalancing after the first.
    pub fn turnover(&self) -> f64 {
        let (values, legs) = (self.positions.as_slice(), self.positions.nrows());
        let traded: f64 = values.iter().zip(&values[legs..]).map(|(before, after)| (after - before).abs()).sum();
        traded / (self.positions.ncols() - 1).max(1) as f64
    }

    /// The window with the largest squared P&L, and its share of the total.
    pub fn wildest_window(&self) -> (usize, f64) {
        let (window, squared) =
            self.squared_by_window().enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
        (window, squared / self.squared_by_window().sum::<f64>().max(f64::MIN_POSITIVE))
    }

    /// The window with the lowest P&L, and its loss: zero if no window lost.
    pub fn worst_window(&self) -> (usize, f64) {
        let losses = self.pnl.chunks(self.step).map(|pnl| -pnl.iter().sum::<f64>());
        let (window, loss) = losses.enumerate().max_by(|(_, a), (_, b)| a.total_cmp(b)).unwrap_or_default();
        (window, loss.max(0.0))
    }

    fn squared_by_window(&self) -> impl Iterator<Item = f64> {
        self.pnl.chunks(self.step).map(|pnl| pnl.iter().map(|pnl| pnl * pnl).sum())
    }
}
