//! Calm and stormy years come in runs. This gives the coming months' variance as a ratio to the sample's average.

use super::filter::{Filter, LogVariance, Regime, log_mean};
use super::horizon::{MonthEnds, Moves, month_number};
use super::mixture::Mixture;
use super::random::{Random, Stream};
use super::{Horizon, ONE_IN_200};
use crate::curve::{Curves, Date};
use crate::math::{LANES, Lanes, Summary, mean};

/// They give the tail multiple to about a third of a percent.
const REGIMES: usize = 16_384;

/// Which volatility the coming months are taken to have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outlook {
    /// It starts anywhere in its long-run distribution. This suits capital, which should not fall in a calm year.
    Cycle,
    /// It starts where it stands today.
    Today,
    /// It is always the sample's average, as in the published model.
    Constant,
}

/// How the volatility of monthly changes has risen and fallen.
#[derive(Clone, Debug)]
pub struct Clustering {
    /// The end of each month that has a change.
    pub(crate) dates: Vec<Date>,
    /// The root mean square of that change over the tenors, in the transform's units.
    pub(crate) sizes: Vec<f64>,
    /// Relative to the square of `average`.
    pub(crate) path: Vec<LogVariance>,
    /// The root mean square of `sizes`.
    pub(crate) average: f64,
    regimes: Vec<Regime>,
}

/// Each calendar month's mean squared change over its known tenors, from the first change on. NaN where it has none.
pub(super) fn monthly_squares(moves: &Moves) -> Vec<f64> {
    let mut squares = Vec::new();
    for (row, &date) in moves.dates.iter().enumerate() {
        squares.resize(month_number(date) - month_number(moves.dates[0]), f64::NAN);
        let known: Vec<f64> = moves.values.row(row).iter().filter(|x| x.is_finite()).map(|x| x * x).collect();
        squares.push(mean(&known));
    }
    squares
}

impl Clustering {
    /// Of the changes in `horizon`'s transform. `None` if the rows are over a month apart, or no month has a change.
    pub fn filter(curves: &Curves, horizon: Horizon) -> Option<Self> {
        let month_ends = MonthEnds::of(curves);
        let moves = Horizon { months: 1, ..horizon }.moves(&curves.panel, &month_ends, curves.gaps);
        let squares = monthly_squares(&moves);
        let mean_square = libm::exp(log_mean(&squares));
        if month_ends.months_apart > 1 || !mean_square.is_normal() {
            return None;
        }
        let mut filter = Filter::new(&[]);
        let mut path = Vec::new();
        for square in &squares {
            filter.update(square / mean_square);
            path.extend((!square.is_nan()).then(|| filter.log_variance()));
        }
        Some(Self {
            dates: moves.dates,
            sizes: squares.iter().filter(|square| !square.is_nan()).map(|square| square.sqrt()).collect(),
            path,
            average: mean_square.sqrt(),
            regimes: filter.regimes(0.0, REGIMES),
        })
    }

    /// The variance of the next `months` months.
    pub fn volatility(&self, outlook: Outlook, months: usize) -> Volatility {
        Volatility::simulate(&self.regimes, outlook, months, 0)
    }

    /// In months: the posterior's geometric mean of the time in which a storm or a calm fades by half.
    pub(crate) fn half_life(&self) -> f64 {
        let logs = self
            .regimes
            .chunk_by(|a, b| a.persistence == b.persistence)
            .map(|alike| alike.len() as f64 * libm::log(libm::log(0.5) / libm::log(alike[0].persistence)));
        libm::exp(logs.sum::<f64>() / self.regimes.len() as f64)
    }
}

/// What is believed of the coming months' variance, as a ratio to the sample's average.
#[derive(Clone, Debug)]
pub struct Volatility {
    /// Empty where volatility is constant.
    regimes: Vec<Regime>,
    /// Equally likely.
    pub(super) ratios: Vec<f64>,
    mixture: Mixture,
}

impl Volatility {
    /// The ratio is one.
    pub fn constant() -> Self {
        Self { regimes: Vec::new(), ratios: vec![1.0], mixture: Mixture::coarse(&[1.0]) }
    }

    /// One path of the state for each regime.
    pub(super) fn simulate(regimes: &[Regime], outlook: Outlook, months: usize, seed: u64) -> Self {
        if outlook == Outlook::Constant {
            return Self::constant();
        }
        let mut random = Random::new(seed, Stream::Volatility);
        // Every other lane mirrors its neighbour, whose regime is nearly the same. That cancels much of the noise.
        let mut normals = || {
            let halves: [f64; LANES / 2] = std::array::from_fn(|_| random.normal());
            Lanes {
                values: std::array::from_fn(|lane| if lane % 2 == 0 { halves[lane / 2] } else { -halves[lane / 2] }),
            }
        };
        let mut ratios = Vec::with_capacity(regimes.len());
        for group in regimes.as_chunks::<LANES>().0 {
            let each = |pick: fn(Regime) -> f64| Lanes { values: group.map(pick) };
            let persistence = each(|regime| regime.persistence);
            let renewal = each(Regime::renewal);
            let spread = each(|regime| regime.spread);
            let centre = each(Regime::centre);
            let mut state = if outlook == Outlook::Today { each(|regime| regime.state) } else { normals() };
            let mut total = Lanes::ZERO;
            for _ in 0..months {
                state = persistence * state + renewal * normals();
                total = total + (centre + spread * state).exp();
            }
            ratios.extend((total * (1.0 / months as f64)).values);
        }
        Self { regimes: regimes.to_vec(), mixture: Mixture::coarse(&ratios), ratios }
    }

    /// Its distribution.
    pub fn variance_ratio(&self) -> Summary {
        // A deviation needs two draws.
        Summary::of(&mut if self.regimes.is_empty() { vec![1.0; 2] } else { self.ratios.clone() })
    }

    /// The 1-in-200 move of a normal whose variance is this uncertain, over that of one whose variance is known.
    pub fn tail_multiple(&self) -> f64 {
        if self.regimes.is_empty() { 1.0 } else { self.mixture.point(0.005) / ONE_IN_200 }
    }

    /// The distribution of a change that has one of these variances at the average volatility.
    pub(super) fn predictive(&self, variances: &[f64]) -> Mixture {
        if self.regimes.is_empty() { Mixture::fine(variances) } else { Mixture::coarse(variances).times(&self.mixture) }
    }

    /// Scales draws of a variance by the doubt about its long-run level.
    pub(super) fn to_long_run(&self, variances: &mut [f64]) {
        for (draw, variance) in variances.iter_mut().enumerate().filter(|_| !self.regimes.is_empty()) {
            // A stride with no factor in common with the count visits the regimes evenly.
            *variance *= libm::exp(self.regimes[draw % self.regimes.len() * 10_127 % self.regimes.len()].level);
        }
    }

    /// What to multiply each month's change by, through a made-up history.
    pub(super) fn history<'a>(&self, random: &'a mut Random) -> impl FnMut() -> f64 + use<'a> {
        let regime = self.regimes.get(random.below(self.regimes.len())).copied();
        let mut state = random.normal();
        move || {
            let Some(regime) = regime else { return 1.0 };
            state = regime.persistence * state + regime.renewal() * random.normal();
            libm::exp((regime.centre() + regime.spread * state) / 2.0)
        }
    }
}

impl Regime {
    /// The deviation of a month's step of the state.
    fn renewal(self) -> f64 {
        (1.0 - self.persistence * self.persistence).sqrt()
    }

    /// The mean of the log variance.
    fn centre(self) -> f64 {
        self.level - self.spread * self.spread / 2.0
    }
}
