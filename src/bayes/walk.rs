//! The walk-forward test: refit on the past alone, and hold that envelope against the changes that came next.

use super::chain::Chain;
use super::filter::{Filter, Regime, log_mean};
use super::horizon::{MonthEnds, month_number};
use super::normal::quantile;
use super::volatility::monthly_squares;
use super::{Horizon, Model, ONE_IN_200, Outlook, Prior, Sample, Volatility};
use crate::curve::{Curves, Date};

/// The first fit has this many months.
pub const FIRST_FIT_MONTHS: usize = 120;
pub const MONTHS_BETWEEN_FITS: usize = 6;
/// The chances of passing each end of the 95% and of the 99% envelope.
const TAILS: [f64; 2] = [0.025, 0.005];
// A refit needs one quantile and no diagnostics, and the chain's draws are nearly independent from its first few sweeps
// on. These counts leave an envelope within about 3% of a full run's, at a thirtieth of the work.
const WARM_UP: usize = 20;
const DRAWS: usize = 120;
const REGIMES: usize = 1024;

/// Where the history is cut, and what was then known of volatility. It depends on no horizon and no model.
pub struct Cuts {
    month_ends: Curves,
    cuts: Vec<Cut>,
}

struct Cut {
    /// The number of the last month that is known.
    month: usize,
    /// Empty where there are no monthly changes.
    regimes: Vec<Regime>,
}

impl Cuts {
    /// Only `horizon`'s transform counts.
    pub fn new(curves: &Curves, horizon: Horizon) -> Self {
        let month_ends = curves.at_rows(&MonthEnds::of(curves).rows);
        let months: Vec<usize> = month_ends.panel.dates().iter().map(|&date| month_number(date)).collect();
        let cut_months = (months[0] + FIRST_FIT_MONTHS - 1..months[months.len() - 1]).step_by(MONTHS_BETWEEN_FITS);
        let mut cuts: Vec<Cut> = cut_months.map(|month| Cut { month, regimes: Vec::new() }).collect();

        // Nothing is estimated here, since that would use later rows.
        let monthly = Horizon { months: 1, ..horizon };
        let moves = monthly.as_they_happened(&month_ends.panel, &MonthEnds::of(&month_ends).spans(1));
        let mut squares = monthly_squares(&moves);
        let mean_square = libm::exp(log_mean(&squares));
        if mean_square.is_normal() {
            squares.iter_mut().for_each(|square| *square /= mean_square);
            add_regimes(&mut cuts, &squares, month_number(moves.dates[0]));
        }
        Self { month_ends, cuts }
    }
}

/// One pass of the filter serves every cut. `squares` start in the month numbered `first`.
fn add_regimes(cuts: &mut [Cut], squares: &[f64], first: usize) {
    /// A calmer start than this, in log variance, was a peg: it says nothing of what followed.
    const LOWEST_CENTRE: f64 = -8.0;
    let known = |cut: &Cut| (cut.month + 1).saturating_sub(first).min(squares.len());
    let centre = |cut: &Cut| Some(log_mean(&squares[..known(cut)])).filter(|&centre| centre > LOWEST_CENTRE);
    let mut filter = Filter::new(&cuts.iter().filter_map(centre).collect::<Vec<_>>());
    let mut filtered = 0;
    for cut in cuts {
        squares[filtered..known(cut)].iter().for_each(|&square| filter.update(square));
        filtered = known(cut);
        cut.regimes = centre(cut).map_or_default(|centre| filter.regimes(centre, REGIMES));
    }
}

/// What makes an envelope.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Contender {
    Classical,
    Latent(Outlook),
}

impl Contender {
    pub const ALL: [Self; 4] =
        [Self::Classical, Self::Latent(Outlook::Constant), Self::Latent(Outlook::Cycle), Self::Latent(Outlook::Today)];
}

/// One fit's 95% and 99% change at each tenor, in the transform's units.
pub(super) type Envelope = Vec<[f64; 2]>;

/// A fit, and the changes that started while it was the newest.
pub(super) struct Refit {
    pub envelopes: Vec<(Contender, Envelope)>,
    pub trials: Vec<Trial>,
}

/// Yields are in percent, with NaN for a gap.
pub(super) struct Trial {
    pub end: Date,
    pub before: Vec<f64>,
    pub after: Vec<f64>,
}

pub struct Walk {
    pub(super) horizon: Horizon,
    pub(super) refits: Vec<Refit>,
}

impl Walk {
    /// A cut that leaves too short a sample is skipped. It calls `pause` after each, with the share that is done.
    pub async fn run(cuts: &Cuts, horizon: Horizon, factors: usize, prior: Prior, pause: impl AsyncFn(f64)) -> Self {
        let panel = &cuts.month_ends.panel;
        let month = |row: usize| month_number(panel.dates()[row]);
        let month_ends = MonthEnds::of(&cuts.month_ends);
        let spans = month_ends.spans(horizon.months);
        let mut refits = Vec::new();
        for (index, cut) in cuts.cuts.iter().enumerate() {
            let tested =
                spans.iter().filter(|&&[from, _]| (cut.month..cut.month + MONTHS_BETWEEN_FITS).contains(&month(from)));
            let trial = |&[from, to]: &[usize; 2]| Trial {
                end: panel.dates()[to],
                before: panel.row(from).to_vec(),
                after: panel.row(to).to_vec(),
            };
            let trials: Vec<Trial> = tested.map(trial).collect();
            let known: Vec<usize> = (0..panel.dates().len()).take_while(|&row| month(row) <= cut.month).collect();
            if !trials.is_empty()
                && (month_ends.months_apart > 1 || !cut.regimes.is_empty())
                && let Ok(sample) = Sample::new(&cuts.month_ends.at_rows(&known), horizon)
                && let Ok(model) = Model::new(&sample, factors, prior, &[])
            {
                let regimes = if month_ends.months_apart > 1 { &[] } else { &cut.regimes[..] };
                refits.push(Refit { envelopes: envelopes(&sample, &model, regimes, index as u64), trials });
            }
            pause((index + 1) as f64 / cuts.cuts.len() as f64).await;
        }
        Self { horizon, refits }
    }
}

fn envelopes(sample: &Sample, model: &Model, regimes: &[Regime], seed: u64) -> Vec<(Contender, Envelope)> {
    let variances = variances_by_tenor(model, seed);
    let envelope = |contender: Contender| {
        let envelope = match contender {
            Contender::Classical => {
                let points = |change: &f64| TAILS.map(|tail| change * quantile(1.0 - tail) / ONE_IN_200);
                sample.classical_change_99_5().iter().map(points).collect()
            }
            Contender::Latent(outlook) if outlook != Outlook::Constant && regimes.is_empty() => return None,
            Contender::Latent(outlook) => {
                let volatility = Volatility::simulate(regimes, outlook, sample.horizon.months, seed);
                let predictives = variances.iter().map(|draws| volatility.predictive(draws));
                predictives.map(|predictive| TAILS.map(|tail| predictive.point(tail))).collect()
            }
        };
        Some((contender, envelope))
    };
    Contender::ALL.into_iter().filter_map(envelope).collect()
}

/// For each tenor, its variance under each draw of a short chain.
fn variances_by_tenor(model: &Model, seed: u64) -> Vec<Vec<f64>> {
    let mut chain = Chain::start(model, seed, 0);
    (0..WARM_UP).for_each(|_| chain.sweep(model));
    let mut by_tenor = vec![Vec::new(); model.tenors()];
    let mut draw = Vec::new();
    for _ in 0..DRAWS {
        chain.sweep(model);
        draw.clear();
        chain.record(model, &mut draw);
        let (variances, rest) = draw.split_at(model.factors);
        let (sigma, loadings) = (rest[0], &rest[1..]);
        for (tenor, draws) in by_tenor.iter_mut().enumerate() {
            let parts = variances.iter().zip(loadings[tenor..].iter().step_by(model.tenors()));
            draws.push(sigma * sigma + parts.map(|(variance, loading)| variance * loading * loading).sum::<f64>());
        }
    }
    by_tenor
}
