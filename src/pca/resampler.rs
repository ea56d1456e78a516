//! Resamples as a job: batches of them, which any worker can run.

use super::block_sums::{Covariances, Spread};
use super::refit::{Matching, Refitter};
use super::starts::Starts;
use super::{Components, Pca, Refits};
use crate::job::{Job, Slice, as_bytes, matrix_as_bytes};
use crate::math::{LANES, Lanes, Matrix, packed_len};
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;
use std::sync::Arc;

/// Work is counted in additions. A row of the table of block sums takes about this many for each cross product.
const TABLE_WORK: usize = 5;
/// With blocks of one row the table takes this many, but a resample adds only a third of the rows.
const TALLIED_TABLE_WORK: usize = 25;
/// Drawing a block's start takes about as long as this many.
const START_WORK: usize = 10;
/// Each batch builds the table anew, so its resamples should take this many times as long as that does...
const REPAYMENT: f64 = 16.0;
/// ...but at least some milliseconds, which repay a message, and at most about half a second, so that Cancel is heard.
const BATCH_WORK: RangeInclusive<f64> = 6e7..=4e9;
/// A batch holds at most this many starts, and this many sums: 12 MB and 16 MB.
const MOST_STARTS: usize = 3_000_000;
const MOST_SUMS: usize = 2_000_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Resampling {
    pub resamples: usize,
    pub block: usize,
    pub seed: u64,
}

#[derive(Serialize, Deserialize)]
struct Inputs {
    #[serde(with = "matrix_as_bytes")]
    values: Arc<Matrix>,
    spreads: Vec<Spread>,
    block: usize,
    /// Without it, a resample's record is its packed covariance.
    refit: Option<Refit>,
}

/// The fit to repeat on each resample.
#[derive(Serialize, Deserialize)]
struct Refit {
    known: Components,
    factors: usize,
}

pub struct Resampler {
    inputs: Arc<Inputs>,
    starts: Starts,
    resamples: usize,
    batch_size: usize,
    issued: usize,
    absorbed: usize,
    records: Vec<f64>,
}

impl Resampler {
    /// Refits `fit` on every resample of `rows`.
    pub fn of_factors(rows: &Arc<Matrix>, fit: &Pca, resampling: Resampling) -> Self {
        Self::new(rows, Some(Refit { known: fit.components.clone(), factors: fit.factors().len() }), resampling)
    }

    /// Finds only the covariance of every resample. The same `resampling` picks the same rows.
    pub fn of_covariances(rows: &Arc<Matrix>, resampling: Resampling) -> Self {
        Self::new(rows, None, resampling)
    }

    fn new(rows: &Arc<Matrix>, refit: Option<Refit>, Resampling { resamples, block, seed }: Resampling) -> Self {
        let spreads = rows.as_slice().chunks(rows.nrows()).map(Spread::of).collect();
        let inputs = Inputs { values: rows.clone(), spreads, block, refit };
        Self {
            starts: Starts::new(seed, rows.nrows()),
            resamples,
            batch_size: inputs.batch_size(resamples, 1),
            issued: 0,
            absorbed: 0,
            records: vec![0.0; resamples * inputs.record_len()],
            inputs: Arc::new(inputs),
        }
    }

    pub fn refits(self) -> Refits {
        let factors = self.inputs.refit.as_ref().map_or(0, |refit| refit.factors);
        Refits { tenors: self.inputs.columns(), factors, values: self.records }
    }

    /// One packed covariance a column.
    pub fn covariances(self) -> Matrix {
        Matrix::from_vec(self.inputs.record_len(), self.resamples, self.records)
    }
}

impl Inputs {
    fn rows(&self) -> usize {
        self.values.nrows()
    }

    fn columns(&self) -> usize {
        self.values.ncols()
    }

    fn blocks(&self) -> usize {
        self.rows().div_ceil(self.block)
    }

    fn record_len(&self) -> usize {
        self.refit
            .as_ref()
            .map_or(packed_len(self.columns()), |refit| Refits::record_len(self.columns(), refit.factors))
    }

    fn refitter(&self) -> Option<Refitter<'_>> {
        self.refit.as_ref().map(|refit| Refitter::new(&refit.known, refit.factors, Matching::Nearest))
    }

    /// Equal batches, and unless one will do, as many for each thread.
    fn batch_size(&self, resamples: usize, threads: usize) -> usize {
        let fewest = resamples.div_ceil(self.largest_batch());
        let batches = if fewest > 1 { fewest.next_multiple_of(threads) } else { 1 };
        resamples.div_ceil(batches).next_multiple_of(LANES)
    }

    /// Enough resamples to repay building the block sums, and few enough to stay quick to cancel and small in memory.
    fn largest_batch(&self) -> usize {
        let moments = packed_len(self.columns() + 1);
        let (row_work, additions) =
            if self.block == 1 { (TALLIED_TABLE_WORK, moments / 3) } else { (TABLE_WORK, moments) };
        let table_work = (row_work * self.rows() * moments) as f64;
        let resample_work =
            self.blocks() * (additions + START_WORK) + self.refitter().map_or(0, |refitter| refitter.work());
        let by_work = (REPAYMENT * table_work).clamp(*BATCH_WORK.start(), *BATCH_WORK.end()) / resample_work as f64;
        (by_work as usize).min(MOST_STARTS / self.blocks()).min(MOST_SUMS / moments).max(1)
    }
}

impl Job for Resampler {
    type Slice = Batch;

    fn next_slice(&mut self) -> Option<Batch> {
        let first = self.issued;
        let count = self.batch_size.min(self.resamples - self.issued);
        self.issued += count;
        let inputs = self.inputs.clone();
        let stream = self.starts.clone();
        (count > 0).then(|| Batch { starts: self.starts.take(count * inputs.blocks()), inputs, first, count, stream })
    }

    fn absorb(&mut self, done: Records) {
        let length = self.inputs.record_len();
        self.records[done.first * length..][..done.values.len()].copy_from_slice(&done.values);
        self.absorbed += done.values.len() / length;
    }

    fn share_among(&mut self, threads: usize) {
        self.batch_size = self.inputs.batch_size(self.resamples, threads);
    }

    fn slice_bytes(&self) -> usize {
        size_of_val(self.inputs.values.as_slice())
    }

    fn progress(&self) -> f64 {
        self.absorbed as f64 / self.resamples as f64
    }
}

/// Consecutive resamples. NumPy's stream cannot be entered part of the way along, so the job walks it for every batch.
#[derive(Serialize, Deserialize)]
pub struct Batch {
    inputs: Arc<Inputs>,
    first: usize,
    count: usize,
    stream: Starts,
    /// A helper draws these again from `stream`, which is quicker than sending them.
    #[serde(skip)]
    starts: Vec<u32>,
}

#[derive(Serialize, Deserialize)]
pub struct Records {
    first: usize,
    #[serde(with = "as_bytes")]
    values: Vec<f64>,
}

impl Slice for Batch {
    const KIND: &'static str = "bootstrap";
    type Done = Records;

    fn run(mut self) -> Records {
        let (rows, columns) = self.inputs.values.shape();
        let count = self.count;
        if self.starts.is_empty() {
            self.starts = self.stream.take(count * self.inputs.blocks());
        }
        let covariances = Covariances::new(&self.inputs.values, &self.inputs.spreads, self.inputs.block, &self.starts);
        let mut refitter = self.inputs.refitter();
        let mut packed = vec![Lanes::ZERO; packed_len(columns)];
        let mut values = Vec::with_capacity(count * self.inputs.record_len());
        for (group, rows) in vec![rows; count].chunks(LANES).enumerate() {
            covariances.write(group, &mut packed);
            match &mut refitter {
                Some(refitter) => refitter.refit(&packed, rows, &mut values),
                None => (0..rows.len()).for_each(|lane| values.extend(packed.iter().map(|entry| entry[lane]))),
            }
        }
        Records { first: self.first, values }
    }
}
