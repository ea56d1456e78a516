//! The chains and their diagnostics, as a job.

use super::chain::Chain;
use super::diagnostics::{Diagnosed, diagnose};
use super::{Convergence, Diagnosis, MIN_DRAWS, MIN_ESS, Model, Posterior, WARM_UP};
use crate::Result;
use crate::error::in_range;
use crate::job::{self, Job, Slice, as_bytes};
use crate::pca::MAX_LOADINGS;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

pub const MAX_CHAINS: usize = 64;
/// In all chains. Ranking one quantity's draws takes many times their own memory.
pub const MAX_DRAWS: usize = 1_000_000;
/// A run that has not converged is tried again with the next of these.
const SWEEPS_A_DRAW: [usize; 3] = [1, 4, 16];

// Slices are sized by rough times in WebAssembly, in nanoseconds. No result depends on them.
/// About a frame, so that a newer request is soon heard.
const SLICE_TIME: usize = 20_000_000;
/// Mostly the sort that ranks the draws.
const DIAGNOSIS_TIME_A_DRAW: usize = 40;
/// A slice step on one variance evaluates the density about six times, each with an exponential and a logarithm.
const RESIZE_TIME: usize = 500;
/// An exact rotation draws two random numbers and takes three roots, then turns two numbers a factor.
const ROTATION_TIME: usize = 30;
const ROTATION_TIME_A_FACTOR: usize = 5;
/// With views a rotation is a slice step, whose density has a term for each factor, and for each view a logarithm and
/// another term for each factor.
const SLICED_ROTATION_TIME: usize = 100;
const SLICED_TIME_A_FACTOR: usize = 50;
const VIEW_TIME: usize = 50;
const VIEW_TIME_A_FACTOR: usize = 20;

/// How much to sample. The default is four chains of 1,000 draws.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sampling {
    /// From 1 to 64.
    pub chains: usize,
    /// Kept from each chain. There may be a million in all, and 12 million loadings.
    pub draws: usize,
    /// The same seed gives the same draws on every platform.
    pub seed: u64,
}

impl Default for Sampling {
    fn default() -> Self {
        Self { chains: 4, draws: 1000, seed: 42 }
    }
}

impl Sampling {
    /// The most draws a chain that the limits allow, given the loadings in one draw.
    pub(crate) fn most_draws(self, loadings: usize) -> usize {
        (MAX_LOADINGS / loadings).min(MAX_DRAWS) / self.chains
    }
}

impl Model {
    /// Draws from the posterior. A run that does not converge is repeated with more work for each draw, twice at most.
    pub fn sample(&self, sampling: Sampling) -> Result<Posterior> {
        Ok(job::finish(Sampler::new(self, sampling)?).posterior())
    }
}

pub struct Sampler {
    model: Arc<Model>,
    draws: usize,
    attempt: usize,
    /// The chains that wait for their next slice.
    waiting: Vec<ChainState>,
    chains: usize,
    /// One a quantity, holding chain after chain.
    columns: Vec<Vec<f64>>,
    steps_done: usize,
    columns_sent: usize,
    diagnosed: Vec<Option<Diagnosed>>,
}

/// A chain, and how many draws it has made, warm-up included.
#[derive(Serialize, Deserialize)]
pub struct ChainState {
    index: usize,
    position: usize,
    chain: Chain,
}

#[derive(Serialize, Deserialize)]
pub enum SamplerSlice {
    Draw {
        model: Arc<Model>,
        state: Box<ChainState>,
        steps: usize,
        sweeps: usize,
    },
    Diagnose {
        first: usize,
        chains: usize,
        draws: usize,
        #[serde(with = "as_bytes")]
        columns: Vec<f64>,
    },
}

#[derive(Serialize, Deserialize)]
pub enum Done {
    /// `values` holds the kept draws, one after another.
    Drawn {
        state: Box<ChainState>,
        steps: usize,
        #[serde(with = "as_bytes")]
        values: Vec<f64>,
    },
    Diagnosed {
        first: usize,
        results: Vec<Diagnosed>,
    },
}

impl Slice for SamplerSlice {
    const KIND: &'static str = "sampler";
    type Done = Done;

    fn run(self) -> Done {
        match self {
            Self::Draw { model, mut state, steps, sweeps } => {
                let mut values = Vec::with_capacity(steps * model.quantities());
                for position in state.position..state.position + steps {
                    (0..sweeps).for_each(|_| state.chain.sweep(&model));
                    if position >= WARM_UP {
                        state.chain.record(&model, &mut values);
                    }
                }
                state.position += steps;
                Done::Drawn { state, steps, values }
            }
            Self::Diagnose { first, chains, draws, columns } => {
                Done::Diagnosed { first, results: diagnose(&columns, chains, draws) }
            }
        }
    }
}

impl Sampler {
    pub fn new(model: &Model, sampling: Sampling) -> Result<Self> {
        let Sampling { chains, draws, seed } = sampling;
        in_range("The number of chains", chains, 1, MAX_CHAINS)?;
        in_range("The number of draws", draws, MIN_DRAWS, sampling.most_draws(model.factors * model.tenors()))?;
        let start = |index| ChainState { index, position: 0, chain: Chain::start(model, seed, index) };
        Ok(Self {
            model: Arc::new(model.clone()),
            draws,
            attempt: 0,
            waiting: (0..chains).map(start).collect(),
            chains,
            columns: (0..model.quantities()).map(|_| vec![0.0; chains * draws]).collect(),
            steps_done: 0,
            columns_sent: 0,
            diagnosed: vec![None; model.quantities()],
        })
    }

    /// More than 1 once a run has failed to converge and is being repeated.
    fn sweeps_a_draw(&self) -> usize {
        SWEEPS_A_DRAW[self.attempt]
    }

    /// The result of a finished job.
    pub fn posterior(self) -> Posterior {
        let convergence = self.convergence().expect("a finished job");
        let diagnosed = self.diagnosed.into_iter().flatten();
        Posterior::new(&self.model, self.chains, self.columns, diagnosed, convergence)
    }

    fn convergence(&self) -> Option<Convergence> {
        let diagnoses: Option<Vec<Diagnosis>> =
            self.diagnosed.iter().map(|result| Some(result.as_ref()?.diagnosis)).collect();
        Some(Convergence::of(&diagnoses?, |quantity| self.model.name_of(quantity), self.sweeps_a_draw()))
    }

    fn steps_a_chain(&self) -> usize {
        WARM_UP + self.draws
    }

    fn time_a_draw(&self) -> usize {
        let tenors = self.model.tenors();
        let factors = self.model.factors;
        let rotation = match self.model.beliefs.len() {
            0 => ROTATION_TIME + factors * ROTATION_TIME_A_FACTOR,
            views => {
                SLICED_ROTATION_TIME
                    + factors * SLICED_TIME_A_FACTOR
                    + views * (VIEW_TIME + factors * VIEW_TIME_A_FACTOR)
            }
        };
        // The last terms are plain multiplications: keeping the axes orthonormal, and turning them into loadings.
        let sweep = factors * RESIZE_TIME + factors * tenors * rotation + 2 * tenors * factors * factors;
        self.sweeps_a_draw() * sweep + tenors * tenors * factors / 2
    }

    fn next_draws(&mut self) -> Option<SamplerSlice> {
        let length = self.steps_a_chain();
        let state = Box::new(self.waiting.swap_remove(self.waiting.iter().position(|state| state.position < length)?));
        let slices = length.div_ceil((SLICE_TIME / self.time_a_draw()).max(1));
        let steps = length.div_ceil(slices).min(length - state.position);
        Some(SamplerSlice::Draw { model: self.model.clone(), state, steps, sweeps: self.sweeps_a_draw() })
    }

    fn next_diagnosis(&mut self) -> Option<SamplerSlice> {
        let first = self.columns_sent;
        let count = (SLICE_TIME / 2 / DIAGNOSIS_TIME_A_DRAW / (self.chains * self.draws)).max(1);
        self.columns_sent = self.columns.len().min(first + count);
        let columns = self.columns[first..self.columns_sent].concat();
        (!columns.is_empty()).then_some(SamplerSlice::Diagnose {
            first,
            chains: self.chains,
            draws: self.draws,
            columns,
        })
    }

    /// More sweeps make the draws independent at best, which is no use if there are too few of them.
    fn could_do_better(&self) -> bool {
        self.attempt + 1 < SWEEPS_A_DRAW.len() && (self.chains * self.draws) as f64 >= MIN_ESS
    }

    /// The chains go on from where they are, through a new warm-up, and their draws replace the old.
    fn try_again(&mut self) {
        self.attempt += 1;
        self.steps_done = 0;
        self.columns_sent = 0;
        self.waiting.iter_mut().for_each(|state| state.position = 0);
        self.diagnosed.fill(None);
    }
}

impl Job for Sampler {
    type Slice = SamplerSlice;

    fn next_slice(&mut self) -> Option<SamplerSlice> {
        if self.steps_done < self.chains * self.steps_a_chain() { self.next_draws() } else { self.next_diagnosis() }
    }

    fn absorb(&mut self, done: Done) {
        match done {
            Done::Drawn { state, steps, values } => {
                let width = self.columns.len();
                let end = state.index * self.draws + state.position.saturating_sub(WARM_UP);
                for (quantity, column) in self.columns.iter_mut().enumerate() {
                    let cells = column[end - values.len() / width..end].iter_mut();
                    cells.zip(values.chunks_exact(width)).for_each(|(cell, draw)| *cell = draw[quantity]);
                }
                self.steps_done += steps;
                self.waiting.push(*state);
            }
            Done::Diagnosed { first, results } => {
                self.diagnosed[first..].iter_mut().zip(results).for_each(|(slot, result)| *slot = Some(result));
                if self.could_do_better() && self.convergence().is_some_and(|found| !found.converged) {
                    self.try_again();
                }
            }
        }
    }

    /// Of the current attempt.
    fn progress(&self) -> f64 {
        let drawn = self.steps_done as f64 / (self.chains * self.steps_a_chain()) as f64;
        let diagnosed = self.diagnosed.iter().flatten().count() as f64 / self.diagnosed.len() as f64;
        // Drawing takes about three times as long as diagnosing.
        (3.0 * drawn + diagnosed) / 4.0
    }
}
