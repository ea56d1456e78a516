//! The data that all three fits rest on.

use super::horizon::{MonthEnds, month_number, observed_tenors};
use super::{Floor, Horizon, Moves, ONE_IN_200, Transform};
use crate::curve::{BP, Curve, Curves, Date, Gaps, Panel, Tenor, costliest_of};
use crate::error::in_range;
use crate::math::{Matrix, Vector, centred, mean};
use crate::pca::{Components, Scaling};
use crate::{Error, Result, Shortage};

/// With fewer, the variances come out far too low while the chains look fine.
const MIN_EFFECTIVE_ROWS: f64 = 6.0;
/// Fifty years.
pub const MAX_MONTHS: usize = 600;
/// Changes whose root mean square is less are rounding error.
pub(super) const STILL: f64 = 1e-11;
/// Added to every variance of the data, so that interpolated curves, which have no noise, cannot drive sigma to zero.
const JITTER: f64 = 1e-12;

/// The changes of some curves over a horizon, from each month's end.
#[derive(Clone, Debug)]
pub struct Sample {
    pub(crate) horizon: Horizon,
    pub(crate) tenors: Vec<Tenor>,
    pub(crate) moves: Moves,
    /// The moves less their mean: what the models are fitted to.
    pub(crate) changes: Matrix,
    pub(crate) effective_rows: f64,
    /// Whether neighbouring changes share any months.
    pub(crate) overlaps: bool,
    /// The yields that a logarithm could not take, which were interpolated.
    pub(crate) below_floor: usize,
    /// The length of history that the changes span, gaps left out.
    pub(crate) years: f64,
    /// The date on which the first change starts.
    pub(crate) start: Date,
    /// Covariance PCA of the changes.
    pub(crate) classical: Components,
    pub(crate) latest: Curve,
    pub(super) gaps: Gaps,
}

/// All that the likelihood needs of the rows Y.
#[derive(Clone, Debug)]
pub struct Scatter {
    /// The eigenvectors of Y'Y / n, as columns.
    pub axes: Matrix,
    /// Their eigenvalues, largest first.
    pub variances: Vector,
    /// How many independent rows they count for.
    pub rows: f64,
    /// The scale r of the priors.
    pub scale: f64,
}

impl Scatter {
    pub(super) fn spectrum(&self) -> Vec<f64> {
        self.variances.iter().map(|variance| variance / (self.scale * self.scale) + JITTER).collect()
    }
}

impl Sample {
    /// The complete changes must be worth at least six independent ones.
    pub fn new(curves: &Curves, horizon: Horizon) -> Result<Self> {
        in_range("The horizon in months", horizon.months, 1, MAX_MONTHS)?;
        if !horizon.shift.is_finite() {
            return Err(Error::Inconsistent("The shift must be a finite number."));
        }
        if curves.panel.dates().is_empty() {
            return Err(Error::NoCompleteCurves);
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
            return Err(Error::NothingVaries { months: horizon.months });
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

    /// Shortest first.
    pub fn tenors(&self) -> &[Tenor] {
        &self.tenors
    }

    /// How many independent changes these are worth.
    pub fn effective_rows(&self) -> f64 {
        self.effective_rows
    }

    /// How many changes there are.
    pub fn count(&self) -> usize {
        self.changes.nrows()
    }

    /// The place of the tenor that a sentence speaks of: the one nearest to ten years.
    pub(crate) fn benchmark(&self) -> usize {
        Tenor::from_years(10.0).map_or(0, |tenor| tenor.nearest(&self.tenors))
    }

    pub(crate) fn scatter(&self) -> Scatter {
        let rows = self.count() as f64;
        Scatter {
            axes: self.classical.axes.clone(),
            variances: &self.classical.variances * ((rows - 1.0) / rows),
            rows: self.effective_rows,
            scale: root_mean_square(self.changes.as_slice()),
        }
    }

    /// The 1-in-200 move of a weighted sum of the tenors, with its deviation taken as known.
    pub(crate) fn classical_move(&self, weights: &Vector) -> f64 {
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
    pub(crate) fn in_bp(&self, tenor: usize, change: f64) -> f64 {
        let latest = self.latest.yields[tenor];
        BP * (self.horizon.apply(latest, change) - latest)
    }

    /// A tenor's 1-in-200 move under the latent model of this many factors, with its parameters taken as known: at
    /// their maximum likelihood (Tipping and Bishop, 1999), the noise is the mean of the variances left out.
    pub(crate) fn plug_in_move(&self, tenor: usize, factors: usize) -> f64 {
        let (kept, rest) = self.classical.variances.as_slice().split_at(factors);
        let noise = mean(rest);
        let explained =
            |(factor, variance): (usize, &f64)| (variance - noise) * self.classical.loadings(factor)[tenor].powi(2);
        ONE_IN_200 * (noise + kept.iter().enumerate().map(explained).sum::<f64>()).sqrt()
    }

    /// The latest curve after a change at each tenor, in percent.
    pub fn shifted(&self, changes: impl IntoIterator<Item = f64>, floor: Floor) -> Vec<f64> {
        let moved =
            self.latest.yields.iter().zip(changes).map(|(&percent, change)| self.horizon.apply(percent, change));
        moved.zip(self.floors(floor)).map(|(percent, floor)| percent.max(floor)).collect()
    }

    pub(crate) fn floors(&self, floor: Floor) -> Vec<f64> {
        self.tenors.iter().zip(&self.latest.yields).map(|(&tenor, &latest)| floor.under(tenor, latest)).collect()
    }
}

/// `tr_mul` adds in one order everywhere, unlike the general product, whose last bit depends on the processor. Where a
/// factor is weak, that bit is enough to send a chain another way.
fn classical(changes: &Matrix) -> Components {
    let rows = changes.nrows();
    Components::from_covariance(changes.tr_mul(changes) / (rows - 1) as f64, rows, Scaling::Covariance)
}

pub(super) fn root_mean_square(values: &[f64]) -> f64 {
    (values.iter().map(|value| value * value).sum::<f64>() / values.len() as f64).sqrt()
}

fn check_floor(panel: &Panel, horizon: Horizon) -> Result<()> {
    let Some(floor) = horizon.floor() else { return Ok(()) };
    for (&date, yields) in panel.dates().iter().zip(panel.rows()) {
        let Some((&tenor, &percent)) = panel.tenors().iter().zip(yields).find(|(_, percent)| **percent <= floor) else {
            continue;
        };
        if horizon.transform == Transform::Log {
            return Err(Error::NotPositive { tenor, date, percent });
        }
        let lowest = panel.rows().flatten().copied().fold(percent, f64::min);
        // A whole number, which leaves the lowest yield a point clear of zero.
        let enough = (1.0 - lowest).ceil().max(Horizon::default().shift);
        return Err(Error::ShiftTooSmall { tenor, date, percent, shift: horizon.shift, enough });
    }
    Ok(())
}

/// Names what limits the sample: one tenor, gaps in several, or the dates.
fn too_short(curves: &Curves, month_ends: &MonthEnds, horizon: Horizon, found: usize) -> Error {
    let apart = month_ends.months_apart;
    if found == 0 && !horizon.months.is_multiple_of(apart) {
        return Error::HorizonBetweenRows { apart, next: horizon.months.next_multiple_of(apart) };
    }
    let is_enough =
        |months: usize, rows: usize| Horizon { months, ..horizon }.effective_rows(rows, apart) >= MIN_EFFECTIVE_ROWS;
    let has_enough = |panel: &Panel, months: usize| {
        let is_complete = |span: &[usize; 2]| observed_tenors(panel, *span) == panel.tenors().len();
        is_enough(months, month_ends.spans(months).into_iter().filter(is_complete).count())
    };
    let panel = curves.filled();
    let tenors = panel.tenors();
    let spans = month_ends.spans(horizon.months);
    let missing = |&[from, to]: &[usize; 2]| {
        (0..tenors.len()).filter(|&tenor| (panel.row(to)[tenor] - panel.row(from)[tenor]).is_nan()).collect()
    };
    let cause = match costliest_of(tenors, spans.iter().map(missing)) {
        Some(cost) if is_enough(horizon.months, found + cost.changes) => {
            Shortage::OneTenor { tenor: cost.tenor, chosen: tenors.to_vec() }
        }
        _ if is_enough(horizon.months, spans.len()) => Shortage::SeveralTenors,
        _ => Shortage::LongHorizon { first: panel.first_date(), last: panel.last_date() },
    };
    Error::ShortSample {
        found,
        months: horizon.months,
        worth: horizon.effective_rows(found, apart),
        needed: MIN_EFFECTIVE_ROWS,
        cause,
        longest_horizon: (1..horizon.months).rfind(|&months| has_enough(&panel, months)),
        interpolating_helps: has_enough(&curves.panel.filled(Gaps::Interpolate), horizon.months),
    }
}
