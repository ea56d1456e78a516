//! The walk-forward test: fit on the past, hold for a step, repeat.

use super::leg_variance::{Extremes, LegVariance};
use super::system::{SINGULAR, System};
use super::{Hedger, Method};
use crate::curve::BP;
use crate::math::{Matrix, column, deviation, largest};
use crate::pca::{Refits, Windows};

/// One method is clearly better when its volatility is under this share of the other's.
const CLEARLY_BETTER: f64 = 0.8;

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

    /// Its place in `ALL`.
    pub fn index(self) -> usize {
        Self::ALL.iter().position(|&rule| rule == self).expect("every rule is listed")
    }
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
    /// `fits` are those of `windows` on `changes`. It calls `pause` after each window, with the share that is done.
    pub async fn run(
        changes: &Matrix,
        windows: Windows,
        fits: &Refits,
        hedger: &Hedger,
        pause: impl AsyncFn(f64),
    ) -> Self {
        let series = changes * hedger.projection();
        let mut tracks = Rule::ALL.map(|rule| Track::unfitted(rule, hedger, fits.count(), windows.step));
        let hedgers =
            Rule::ALL.map(|rule| if let Rule::Fitted(method) = rule { Some(hedger.by(method)) } else { None });
        let mut extremes = Extremes::default();
        for (window, covariance) in windows.covariances(&series).enumerate() {
            let variance = LegVariance::new(hedger.legs.len(), |i, j| covariance.at(i, j)).following(&mut extremes);
            for (track, hedger) in tracks.iter_mut().zip(&hedgers) {
                if let Some(hedger) = hedger {
                    let moves = |factor, tenor| fits.move_at(window, factor, tenor);
                    track.fit(window, hedger.system(moves, Some(&variance)));
                }
            }
            pause((window + 1) as f64 / fits.count() as f64).await;
        }
        tracks.iter_mut().for_each(|track| track.hold(&series, windows.length));
        let mut backtest = Self { windows, tracks, nearly_singular: Vec::new() };
        let conditions = &backtest.track(Rule::Fitted(Method::Factor)).conditions;
        let limit = hedger.by(Method::Factor).large_condition();
        backtest.nearly_singular = (0..conditions.len()).filter(|&window| conditions[window] > limit).collect();
        backtest
    }

    /// Whether the other method did clearly better than this one, by more than rounding error.
    pub fn is_clearly_beaten(&self, method: Method) -> bool {
        let own = self.track(Rule::Fitted(method)).volatility();
        let other = self.track(Rule::Fitted(method.other())).volatility();
        other < CLEARLY_BETTER * own && own > 1e-9 * self.track(Rule::Unhedged).volatility()
    }

    pub fn track(&self, rule: Rule) -> &Track {
        &self.tracks[rule.index()]
    }

    /// The share of windows in which a rule's squared P&L was below the duration hedge's.
    pub fn win_rate(&self, track: &Track) -> f64 {
        let pairs = track.squared_by_window().zip(self.track(Rule::Duration).squared_by_window());
        pairs.filter(|(own, duration)| own < duration).count() as f64 / track.conditions.len() as f64
    }
}

/// One window of a track, and something measured on it.
#[derive(Clone, Copy, Debug)]
pub struct Extreme {
    pub window: usize,
    pub size: f64,
}

impl Track {
    /// With the positions of a rule that fits nothing, and otherwise none yet.
    fn unfitted(rule: Rule, hedger: &Hedger, windows: usize, step: usize) -> Self {
        let duration = hedger.duration_hedge();
        let position = |leg: usize, _| if rule == Rule::Duration { duration[leg] } else { 0.0 };
        let positions = Matrix::from_fn(hedger.legs.len(), windows, position);
        Self { rule, positions, conditions: vec![1.0; windows], singular: 0, pnl: Vec::new(), step }
    }

    fn fit(&mut self, window: usize, system: System) {
        self.conditions[window] = system.condition();
        let solved = system.solve().filter(|_| self.conditions[window] <= SINGULAR);
        self.singular += usize::from(solved.is_none());
        let positions = solved.unwrap_or_else(|| self.positions.column(window.saturating_sub(1)).into_owned());
        self.positions.set_column(window, &positions);
    }

    /// Works out the P&L from the row `first` on. `series` holds each leg's changes, then the ladder's.
    fn hold(&mut self, series: &Matrix, first: usize) {
        let legs = self.positions.nrows();
        self.pnl = column(series, legs)[first..].iter().map(|change| -BP * change).collect();
        for leg in 0..legs {
            let steps = self.pnl.chunks_mut(self.step).zip(column(series, leg)[first..].chunks(self.step));
            for ((pnl, changes), position) in steps.zip(&self.positions.row(leg)) {
                pnl.iter_mut().zip(changes).for_each(|(pnl, change)| *pnl -= BP * position * change);
            }
        }
    }

    pub fn volatility(&self) -> f64 {
        deviation(&self.pnl)
    }

    /// The mean DV01 traded at each rebalancing after the first.
    pub fn turnover(&self) -> f64 {
        let values = self.positions.as_slice();
        let legs = self.positions.nrows();
        let traded: f64 = values.iter().zip(&values[legs..]).map(|(before, after)| (after - before).abs()).sum();
        traded / (self.positions.ncols() - 1).max(1) as f64
    }

    /// The window with the largest squared P&L, and its share of the total.
    pub fn wildest_window(&self) -> Extreme {
        let squares: Vec<f64> = self.squared_by_window().collect();
        let window = largest(squares.iter().copied());
        Extreme { window, size: squares[window] / squares.iter().sum::<f64>().max(f64::MIN_POSITIVE) }
    }

    /// The window with the lowest P&L, and its loss: zero if no window lost.
    pub fn worst_window(&self) -> Extreme {
        let losses: Vec<f64> = self.pnl.chunks(self.step).map(|pnl| -pnl.iter().sum::<f64>()).collect();
        let window = largest(losses.iter().copied());
        Extreme { window, size: losses[window].max(0.0) }
    }

    fn squared_by_window(&self) -> impl Iterator<Item = f64> {
        self.pnl.chunks(self.step).map(|pnl| pnl.iter().map(|pnl| pnl * pnl).sum())
    }
}
