//! What betting on a butterfly's return to its mean would have earned, knowing only the past.

use super::rich_cheap::{NO_RESIDUAL, RECENT_CURVES, neutral_weights};
use crate::curve::{BP, Date, Frequency, Panel};
use crate::math::Matrix;
use crate::pca::{History, Scaling, Windows};

/// A trade opens when the spread is this many deviations from its mean.
pub const ENTRY_Z: f64 = 2.0;
/// It closes after three months at the latest.
const LONGEST_DAYS: i64 = 91;

/// Gains are in basis points of the belly's DV01, before costs.
pub struct Fading {
    /// From the first curve that has a whole window behind it.
    pub dates: Vec<Date>,
    /// From the curve before to each of those.
    pub gains: Vec<f64>,
    pub trades: Vec<Trade>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trade {
    /// Places in `dates`. The last trade may still be open.
    pub opened: usize,
    pub closed: Option<usize>,
    pub gain: f64,
}

/// An open trade, which keeps the weights and the mean of its first day.
struct Position {
    /// Signed, so that the trade gains as the spread with these weights falls to `target`.
    weights: [f64; 3],
    target: f64,
}

impl Fading {
    /// It calls `pause` between every few curves, with the share that is done.
    pub async fn walk(curves: &Panel, frequency: Frequency, legs: [usize; 3], pause: impl AsyncFn(f64)) -> Self {
        let rows = curves.last_in_each_period(curves.complete_rows(), frequency);
        let dates: Vec<Date> = rows.iter().map(|&row| curves.dates()[row]).collect();
        // The first curves say what the spacing is, so that later ones cannot change the window.
        let length = Frequency::of(&dates[..dates.len().min(RECENT_CURVES[2])]).pick(RECENT_CURVES);
        // A window ends before a row, so one more row lets the last end on the last curve.
        let level = |row: usize, tenor: usize| BP * curves.row(rows[row.min(rows.len() - 1)])[tenor];
        let levels = Matrix::from_fn(rows.len() + 1, curves.tenors().len(), level);
        let spread = |weights: [f64; 3], values: [f64; 3]| weights.iter().zip(values).map(|(w, x)| w * x).sum::<f64>();
        let spread_at = |weights: [f64; 3], row: usize| spread(weights, legs.map(|leg| levels[(row, leg)]));

        let mut fading =
            Self { dates: dates.get(length - 1..).unwrap_or_default().into(), gains: Vec::new(), trades: Vec::new() };
        let mut position: Option<Position> = None;
        for run in (Windows { length, step: 1, history: History::Window }).runs(&levels, Scaling::Covariance, 2) {
            for (fit, past) in run.covariances.iter().enumerate() {
                let today = fading.gains.len();
                let row = length - 1 + today;
                if let Some(Position { weights, target }) = position {
                    let now = spread_at(weights, row);
                    if fading.hold(spread_at(weights, row - 1) - now, now <= target) {
                        position = None;
                    }
                    continue;
                }
                fading.gains.push(0.0);
                let Some(weights) = neutral_weights([0, 1].map(|k| run.fits.loadings(fit, k)), legs) else { continue };
                let mean = spread(weights, legs.map(|leg| past.means[leg]));
                let variance = spread(weights, legs.map(|i| spread(weights, legs.map(|j| past.at(i, j)))));
                let distance = spread_at(weights, row) - mean;
                // Rounding error in a variance of levels is far above that in a yield.
                if variance > NO_RESIDUAL.sqrt() && distance.abs() >= ENTRY_Z * variance.sqrt() {
                    let side = distance.signum();
                    position = Some(Position { weights: weights.map(|weight| side * weight), target: side * mean });
                    fading.trades.push(Trade { opened: today, closed: None, gain: 0.0 });
                }
            }
            pause(fading.gains.len() as f64 / fading.dates.len() as f64).await;
        }
        fading
    }

    /// Books one more curve's gain to the open trade, and says whether that closes it.
    fn hold(&mut self, gain: f64, has_returned: bool) -> bool {
        let today = self.gains.len();
        let trade = self.trades.last_mut().expect("a position has its trade");
        self.gains.push(gain);
        trade.gain += gain;
        let days = self.dates[today].duration_since(self.dates[trade.opened]).as_hours() / 24;
        trade.closed = (has_returned || days >= LONGEST_DAYS).then_some(today);
        trade.closed.is_some()
    }

    /// Each curve's gain, less `cost` on the day that a trade opens.
    pub fn after(&self, cost: f64) -> Vec<f64> {
        let mut gains = self.gains.clone();
        self.trades.iter().for_each(|trade| gains[trade.opened] -= cost);
        gains
    }
}
