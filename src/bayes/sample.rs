//! The data that all three fits rest on.

use super::horizon::{MonthEnds, month_number, observed_tenors};
use super::{Horizon, Moves, ONE_IN_200, Scatter, Transform};
use crate::curve::{Curves, Date, Gaps, Latest, Panel, Tenor};
use crate::math::{Matrix, Vector, centred};
use crate::pca::{Pca, Scaling};
use crate::{Notice, Result, words};

/// With fewer, the variances come out far too low while the chains look fine.
pub const MIN_EFFECTIVE_ROWS: f64 = 6.0;
/// Changes whose root mean square is less are rounding error.
pub(super) const STILL: f64 = 1e-11;

#[derive(Clone, Debug)]
pub struct Sample {
    pub horizon: Horizon,
    pub tenors: Vec<Tenor>,
    pub moves: Moves,
    /// The moves less their mean: what the models are fitted to.
    pub changes: Matrix,
    pub effective_rows: f64,
    /// Whether neighbouring changes share any months.
    pub overlaps: bool,
    /// The yields that a logarithm could not take, which were interpolated.
    pub below_floor: usize,
    /// The length of history that the changes span, gaps left out.
    pub years: f64,
    /// The date on which the first change starts.
    pub start: Date,
    /// Covariance PCA of the changes.
    pub classical: Pca,
    pub latest: Latest,
    pub(super) gaps: Gaps,
}

impl Sample {
    pub fn new(curves: &Curves, horizon: Horizon) -> Result<Self> {
        if horizon.months == 0 {
            return Err(Notice::about("months", "The horizon must be at least 1 month.").fix("Use 1", "months", 1));
        }
        if curves.gaps != Gaps::Interpolate {
            check_floor(&curves.panel, horizon)?;
        }
        let month_ends = MonthEnds::of(curves);
        let moves = horizon.moves(&curves.panel, &month_ends, curves.gaps);
        // Estimates add no knowledge of a tenor.
        let complete = moves.dates.len() - moves.estimates.rows.len();
        if horizon.effective_rows(complete, month_ends.months_apart) < MIN_EFFECTIVE_ROWS {
            check_floor(&curves.panel, horizon)?;
            return Err(too_short(curves, &month_ends, horizon, complete));
        }
        let changes = centred(&moves.values);
        if root_mean_square(changes.as_slice()) < STILL {
            let text = format!("No yield's {}-month change varies, so there is nothing to fit.", horizon.months);
            return Err(Notice::about("months", text + " Choose other dates or another horizon."));
        }
        let months: Vec<usize> = moves.dates.iter().map(|&date| month_number(date)).collect();
        let covered: usize = months.array_windows().map(|[a, b]| (b - a).min(horizon.months)).sum();
        let dates = curves.panel.dates();
        let start = dates[dates.partition_point(|&date| month_number(date) <= months[0] - horizon.months) - 1];
        let usable = horizon.usable(&curves.panel);
        // A filled curve stands in only where none was observed whole.
        let latest = usable.latest().or_else(|| usable.filled(curves.gaps).latest());
        Ok(Self {
            horizon,
            tenors: curves.panel.tenors().to_vec(),
            classical: classical(&changes),
            years: (covered + horizon.months) as f64 / 12.0,
            gaps: curves.gaps,
            effective_rows: horizon.effective_rows(moves.dates.len(), month_ends.months_apart),
            overlaps: horizon.months > month_ends.months_apart,
            below_floor: usable.missing_cells() - curves.panel.missing_cells(),
            latest: latest.expect("a complete change ends on a complete curve"),
            moves,
            changes,
            start,
        })
    }

    pub fn count(&self) -> usize {
        self.changes.nrows()
    }

    pub fn scatter(&self) -> Scatter {
        let rows = self.count() as f64;
        Scatter {
            axes: self.classical.axes.clone(),
            variances: &self.classical.variances * ((rows - 1.0) / rows),
            rows: self.effective_rows,
            scale: root_mean_square(self.changes.as_slice()),
        }
    }

    /// The 1-in-200 move of a weighted sum of the tenors, with its deviation taken as known.
    pub fn classical_move(&self, weights: &Vector) -> f64 {
        self.one_in_200((&self.changes * weights).norm())
    }

    /// Each tenor's classical 1-in-200 move, in the transform's units.
    pub fn classical_change_99_5(&self) -> Vec<f64> {
        self.changes.column_iter().map(|column| self.one_in_200(column.norm())).collect()
    }

    fn one_in_200(&self, norm: f64) -> f64 {
        ONE_IN_200 * norm / ((self.count() - 1) as f64).sqrt()
    }

    /// A change at one tenor in the transform's units, as basis points on the latest curve.
    pub fn in_bp(&self, tenor: usize, change: f64) -> f64 {
        let latest = self.latest.yields[tenor];
        crate::curve::BP * (self.horizon.apply(latest, change) - latest)
    }

    /// A tenor's 1-in-200 move under the latent model of this many factors, with its parameters taken as known: at
    /// their maximum likelihood (Tipping and Bishop, 1999), the noise is the mean of the variances left out.
    pub fn plug_in_move(&self, tenor: usize, factors: usize) -> f64 {
        let (kept, rest) = self.classical.variances.as_slice().split_at(factors);
        let noise = crate::math::mean(rest);
        let explained =
            |(factor, variance): (usize, &f64)| (variance - noise) * self.classical.loadings(factor)[tenor].powi(2);
        ONE_IN_200 * (noise + kept.iter().enumerate().map(explained).sum::<f64>()).sqrt()
    }

    /// The latest curve after a change at each tenor, in percent.
    pub fn shifted(&self, changes: impl IntoIterator<Item = f64>) -> Vec<f64> {
        self.latest.yields.iter().zip(changes).map(|(&percent, change)| self.horizon.apply(percent, change)).collect()
    }
}

/// `tr_mul` adds in one order everywhere, unlike the general product, whose last bit depends on the processor. Where a
/// factor is weak, that bit is enough to send a chain another way.
fn classical(changes: &Matrix) -> Pca {
    let rows = changes.nrows();
    Pca::from_covariance(changes.tr_mul(changes) / (rows - 1) as f64, rows, Scaling::Covariance)
}

pub(super) fn root_mean_square(values: &[f64]) -> f64 {
    (values.iter().map(|value| value * value).sum::<f64>() / values.len() as f64).sqrt()
}

fn check_floor(panel: &Panel, horizon: Horizon) -> Result<()> {
    let Some(floor) = horizon.floor() else { return Ok(()) };
    let cells = || (0..panel.dates().len()).flat_map(|row| panel.row(row).iter().enumerate().map(move |c| (row, c)));
    let Some((row, (column, &percent))) = cells().find(|&(_, (_, &percent))| percent <= floor) else { return Ok(()) };
    let lowest = cells().fold(percent, |lowest, (_, (_, &percent))| lowest.min(percent));
    let enough = (1.0 - lowest).ceil().max(2.0);
    let found =
        format!("The {} yield is {}% on {}", panel.tenors()[column], words::fixed(percent, 2), panel.dates()[row]);
    let notice = if horizon.transform == Transform::Log {
        let text = format!("{found}, and a logarithm needs yields above zero. Use shifted-log, or absolute changes.");
        Notice::about("transform", text).fix("Shift the yields first", "transform", "shifted-log")
    } else {
        let text = format!("{found}, and a shift of {} does not lift it above zero. Raise the shift.", horizon.shift);
        Notice::about("shift", text).fix(format!("Shift by {enough}"), "shift", enough)
    };
    Err(notice.fix("Use absolute changes", "transform", "absolute"))
}

/// Names what limits the sample: one tenor, gaps in several, or the dates.
fn too_short(curves: &Curves, month_ends: &MonthEnds, horizon: Horizon, found: usize) -> Notice {
    let apart = month_ends.months_apart;
    if found == 0 && !horizon.months.is_multiple_of(apart) {
        let months = horizon.months.next_multiple_of(apart);
        let text =
            format!("These curves are {apart} months apart, so the horizon must be a multiple of {apart} months.");
        return Notice::about("months", text).fix(format!("Use {months} months"), "months", months);
    }
    let enough = |horizon: Horizon, rows: usize| horizon.effective_rows(rows, apart) >= MIN_EFFECTIVE_ROWS;
    let shortfall = format!(
        "These dates give {} over {}, worth {} independent ones, and at least {MIN_EFFECTIVE_ROWS} are needed",
        words::plural(found, "complete change"),
        words::plural(horizon.months, "month"),
        words::fixed((10.0 * horizon.effective_rows(found, apart)).floor() / 10.0, 1),
    );
    let panel = curves.filled();
    let spans = month_ends.spans(horizon.months);
    // For each tenor, the spans that lack it, and those that lack it alone.
    let mut lacking = vec![(0, 0); panel.tenors().len()];
    for &[from, to] in &spans {
        let missing: Vec<usize> =
            (0..lacking.len()).filter(|&j| (panel.row(to)[j] - panel.row(from)[j]).is_nan()).collect();
        for &j in &missing {
            lacking[j] = (lacking[j].0 + 1, lacking[j].1 + usize::from(missing.len() == 1));
        }
    }
    let tenors = || panel.tenors().iter().copied().zip(&lacking);
    let mut notice = match tenors().max_by_key(|(_, lacking)| lacking.1) {
        Some((tenor, &(_, alone))) if enough(horizon, found + alone) => {
            let text = format!("{shortfall}: the {tenor} yield is missing or never moves on the others.");
            curves.offer_without(tenor, Notice::about("tenors", text))
        }
        _ if enough(horizon, spans.len()) => {
            let patchy = words::list(tenors().filter(|(_, lacking)| lacking.0 > 0).map(|(tenor, _)| tenor));
            let text = format!("{shortfall}: {patchy} are missing or never move on the others. Choose fewer tenors.");
            Notice::about("tenors", text)
        }
        _ => {
            let range = panel.dates().first().zip(panel.dates().last());
            let range = range.map_or(String::new(), |(first, last)| format!(" The curves run from {first} to {last}."));
            Notice::about("months", format!("{shortfall}.{range} Widen the dates, or shorten the horizon."))
        }
    };
    let complete_changes = |panel: &Panel, months: usize| {
        month_ends
            .spans(months)
            .into_iter()
            .filter(|&span| observed_tenors(panel, span) == panel.tenors().len())
            .count()
    };
    let mut shorter = (1..horizon.months).rev().map(|months| Horizon { months, ..horizon });
    let fits = |&shorter: &Horizon| enough(shorter, complete_changes(&panel, shorter.months));
    if let Some(Horizon { months, .. }) = shorter.find(fits) {
        notice = notice.fix(format!("Use {}", words::plural(months, "month")), "months", months);
    }
    if enough(horizon, complete_changes(&curves.panel.filled(Gaps::Interpolate), horizon.months)) {
        notice = notice.fix("Fill the gaps", "gaps", "interpolate");
    }
    notice
}
