//! Draws replaced by the normal scores of their ranks.

use super::normal;

/// A value and its place among the draws.
#[derive(Clone, Copy)]
pub(super) struct Placed {
    value: f64,
    place: u32,
}

pub(super) fn sorted(values: &[f64]) -> Vec<Placed> {
    let mut placed: Vec<Placed> = values.iter().zip(0..).map(|(&value, place)| Placed { value, place }).collect();
    placed.sort_unstable_by(|a, b| a.value.total_cmp(&b.value));
    placed
}

/// The distances from the median, in order. Each half of `sorted` is in order already, so they are merged.
pub(super) fn folded(sorted: &[Placed]) -> Vec<Placed> {
    let middle = sorted.len() / 2;
    let median = (sorted[(sorted.len() - 1) / 2].value + sorted[middle].value) / 2.0;
    let mut low = 0;
    let mut high = sorted.len() - 1;
    let mut folded = sorted.to_vec();
    for slot in folded.iter_mut().rev() {
        let from_below = median - sorted[low].value > sorted[high].value - median;
        let Placed { value, place } = sorted[if from_below { low } else { high }];
        *slot = Placed { value: (value - median).abs(), place };
        low += usize::from(from_below);
        high = high.saturating_sub(usize::from(!from_below));
    }
    folded
}

/// The score of each rank among some number of draws, which every quantity of a run shares.
pub(super) struct Scores {
    by_rank: Vec<f64>,
}

impl Scores {
    pub fn new(count: usize) -> Self {
        let mut scores: Vec<f64> = (0..count.div_ceil(2)).map(|rank| score(rank as f64, count)).collect();
        (0..count / 2).rev().for_each(|rank| scores.push(-scores[rank]));
        Self { by_rank: scores }
    }

    /// In the draws' own order. Ties share their mean rank.
    pub fn of(&self, sorted: &[Placed]) -> Vec<f64> {
        let mut scores = vec![0.0; sorted.len()];
        let mut rank = 0;
        for tied in sorted.chunk_by(|a, b| a.value == b.value) {
            let shared = match tied.len() {
                1 => self.by_rank[rank],
                count => score(rank as f64 + (count - 1) as f64 / 2.0, sorted.len()),
            };
            tied.iter().for_each(|draw| scores[draw.place as usize] = shared);
            rank += tied.len();
        }
        scores
    }
}

/// Blom's score, for a rank counted from 0.
fn score(rank: f64, count: usize) -> f64 {
    normal::quantile((rank + 0.625) / (count as f64 + 0.25))
}
