//! What an expert believes about the size of a move.

use super::Sample;
use crate::curve::{BP, Weights};
use crate::math::{Summary, Vector};
use crate::{Error, Result, words};
use std::{fmt, str::FromStr};

/// A view this many times larger or smaller than the data's move is in the wrong units. Basis points taken for
/// percentage points are a hundred times out, and a real view is within a few times of the data.
const FARTHEST: f64 = 20.0;

/// An expert is 90% sure that the 1-in-200 move of a weighted sum of tenors lies in a range.
///
/// It is written and parsed like `2Y:-1,10Y:1@100..200bp/12m`. Without `bp`, the range is in the transform's units.
/// Without the months it is for any horizon, and with them it is scaled by the square root of time.
#[derive(Clone, Debug, PartialEq)]
pub struct ExpertView {
    pub(crate) weights: Weights,
    pub(crate) low: f64,
    pub(crate) high: f64,
    /// Whether the range is in basis points on the latest curve.
    pub(crate) in_bp: bool,
    pub(crate) months: Option<usize>,
}

/// A view in the terms of one sample: its tenors, its transform and its horizon.
#[derive(Clone, Debug)]
pub struct PlacedView {
    pub(super) weights: Vector,
    pub(super) low: f64,
    pub(super) high: f64,
    unit: ShownUnit,
}

/// How a move in the model's units is shown to the expert.
#[derive(Clone, Copy, Debug)]
enum ShownUnit {
    LogChange,
    /// The move is in percentage points.
    Bp,
    /// The move is in the logarithm of one yield, which stands this many percentage points above the floor.
    BpOfRise {
        level: f64,
    },
}

impl ExpertView {
    /// A move from `low` to `high` basis points, over `months` or over whatever the horizon is.
    pub fn in_bp(weights: Weights, low: f64, high: f64, months: Option<usize>) -> Result<Self> {
        if months == Some(0) {
            return Err(Error::Inconsistent("A view's horizon must be at least a month."));
        }
        Self { weights, low, high, in_bp: true, months }.checked()
    }

    /// "the 2Y/10Y slope"
    pub(crate) fn subject(&self) -> String {
        let tenors = self.weights.points().iter().map(|(tenor, _)| tenor.to_string()).collect::<Vec<_>>().join("/");
        match self.weights.points().iter().map(|&(_, weight)| weight).collect::<Vec<_>>()[..] {
            [1.0] => format!("the {tenors} yield"),
            [-1.0, 1.0] => format!("the {tenors} slope"),
            [-1.0, 2.0, -1.0] => format!("the {tenors} butterfly"),
            _ => {
                let terms =
                    self.weights.points().iter().map(|(tenor, weight)| format!("{} × {tenor}", words::exact(*weight)));
                format!("the sum of {}", words::list(terms))
            }
        }
    }

    /// A view in percentage points over this horizon, in the form that keeps its meaning under any settings.
    pub(crate) fn points_as_bp(&self, months: usize) -> Self {
        let [low, high] = [self.low, self.high].map(|points| words::rounded(points * BP));
        Self { weights: self.weights.clone(), low, high, in_bp: true, months: self.months.or(Some(months)) }
    }

    /// What the range is multiplied by at this horizon.
    pub(crate) fn stretch_to(&self, horizon: usize) -> f64 {
        self.months.map_or(1.0, |months| (horizon as f64 / months as f64).sqrt())
    }

    pub(crate) fn on(&self, sample: &Sample) -> Result<PlacedView> {
        let beyond = self.weights.beyond(&sample.tenors).tenors();
        if !beyond.is_empty() {
            let span = format!("{} to {}", sample.tenors[0], sample.tenors[sample.tenors.len() - 1]);
            return Err(
                self.refusal(&format!("uses {}, outside the chosen tenors. Keep it from {span}.", words::list(beyond)))
            );
        }
        let weights = self.weights.on(&sample.tenors);
        if weights.amax() == 0.0 {
            return Err(self.refusal("has weights that come to zero at every tenor. Give one a weight."));
        }
        let placed = self.placed(sample, weights);
        let observed = sample.classical_move(&placed.weights);
        if placed.low > FARTHEST * observed || placed.high < observed / FARTHEST {
            let units = match (self.in_bp, sample.horizon.floor()) {
                (true, _) => "basis points",
                (false, None) => "percentage points, or end it with bp",
                (false, Some(_)) => "changes of the logarithm, or end it with bp",
            };
            let observed = placed.described(observed);
            return Err(self.refusal(&format!(
                "is over {FARTHEST} times away from the data's move of {observed}. Give its range in {units}."
            )));
        }
        Ok(placed)
    }

    fn placed(&self, sample: &Sample, mut weights: Vector) -> PlacedView {
        let unit = match sample.horizon.floor() {
            None => ShownUnit::Bp,
            Some(_) if !self.in_bp => ShownUnit::LogChange,
            Some(floor) => {
                // To first order, a yield moves by its height above the floor times the change in its logarithm.
                weights.iter_mut().zip(&sample.latest.yields).for_each(|(weight, latest)| *weight *= latest - floor);
                match weights.iter().filter(|&&weight| weight != 0.0).count() {
                    1 => ShownUnit::BpOfRise { level: weights.normalize_mut() },
                    _ => ShownUnit::Bp,
                }
            }
        };
        let stretch = self.stretch_to(sample.horizon.months);
        let [low, high] = [self.low, self.high].map(|bound| match unit {
            _ if !self.in_bp => stretch * bound,
            ShownUnit::BpOfRise { level } => libm::log1p(stretch * bound / BP / level),
            _ => stretch * bound / BP,
        });
        PlacedView { weights, low, high, unit }
    }

    fn checked(self) -> Result<Self> {
        if 0.0 < self.low && self.low < self.high && (self.high / self.low).is_finite() {
            return Ok(self);
        }
        Err(self.refusal("needs a range with 0 < low < high: it gives the size of a move, not its direction."))
    }

    fn refusal(&self, fault: &str) -> Error {
        Error::BadView { subject: self.subject(), fault: fault.into() }
    }
}

impl PlacedView {
    /// Whether the expert's range lies wholly outside the 95% interval of the move in a run without views.
    pub fn conflicts_with(&self, without_views: &Summary) -> bool {
        self.low > without_views.high || self.high < without_views.low
    }

    /// The expert's own range, at the sample's horizon.
    pub fn range(&self) -> String {
        self.described_range(self.low, self.high)
    }

    /// "250 to 350 bp", from moves in the model's units.
    pub fn described_range(&self, low: f64, high: f64) -> String {
        format!("{} to {}", words::amount(self.shown(low)), self.described(high))
    }

    /// "250 bp", from a move in the model's units.
    pub fn described(&self, change: f64) -> String {
        let unit = if matches!(self.unit, ShownUnit::LogChange) { "in log change" } else { "bp" };
        format!("{} {unit}", words::amount(self.shown(change)))
    }

    fn shown(&self, change: f64) -> f64 {
        match self.unit {
            ShownUnit::LogChange => change,
            ShownUnit::Bp => BP * change,
            ShownUnit::BpOfRise { level } => (BP * level * libm::expm1(change)).min(f64::MAX),
        }
    }
}

impl FromStr for ExpertView {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let malformed = || Error::malformed(text, "a view: write weights, then @, then a range, like 10Y:1@150..250bp");
        let (weights, range) = text.trim().split_once('@').ok_or_else(malformed)?;
        let (range, months) = match range.split_once('/') {
            Some((range, horizon)) => {
                let months = horizon.trim_end_matches(['m', 'M']).parse().ok().filter(|&months| months > 0);
                (range, Some(months.ok_or_else(malformed)?))
            }
            None => (range, None),
        };
        let in_bp = range.ends_with("bp");
        // "1...2" could be read two ways.
        let bounds = range.trim_end_matches("bp").split_once("..").filter(|_| !range.contains("..."));
        let (low, high) = bounds.ok_or_else(malformed)?;
        let bound = |text: &str| text.trim().parse::<f64>().map_err(|_| malformed());
        Self { weights: weights.parse()?, low: bound(low)?, high: bound(high)?, in_bp, months }.checked()
    }
}

impl fmt::Display for ExpertView {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}@{}..{}{}", self.weights, self.low, self.high, if self.in_bp { "bp" } else { "" })?;
        self.months.map_or(Ok(()), |months| write!(f, "/{months}m"))
    }
}
