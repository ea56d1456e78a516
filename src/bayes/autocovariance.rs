//! The mean autocovariance of some centred chains of one length, worked out only as far as it is asked for.

use crate::math::dot;
use nalgebra::Complex;
use std::f64::consts::PI;

/// Chains that mix need a few lags, each a dot product. Past this many, a Fourier transform gives all the rest.
const DIRECT_LAGS: usize = 128;

pub(super) struct Autocovariance<'a> {
    values: &'a [f64],
    length: usize,
    every_lag: Option<Vec<f64>>,
}

impl<'a> Autocovariance<'a> {
    pub fn new(values: &'a [f64], length: usize) -> Self {
        Self { values, length, every_lag: None }
    }

    /// With divisor n.
    pub fn at(&mut self, lag: usize) -> f64 {
        let chains = self.values.chunks_exact(self.length);
        let sum = if lag < DIRECT_LAGS {
            chains.map(|chain| dot(&chain[lag..], chain)).sum()
        } else {
            self.every_lag.get_or_insert_with(|| lagged_products(chains, self.length))[lag]
        };
        sum / self.values.len() as f64
    }
}

/// The transform of the chains' total power spectrum, padded so that no lag wraps round.
fn lagged_products<'a>(chains: impl Iterator<Item = &'a [f64]>, length: usize) -> Vec<f64> {
    let size = (2 * length).next_power_of_two();
    let root = |k: usize| libm::sincos(-2.0 * PI * k as f64 / size as f64);
    let roots: Vec<Complex<f64>> = (0..size / 2).map(root).map(|(sin, cos)| Complex::new(cos, sin)).collect();
    let mut power = vec![0.0; size];
    for chain in chains {
        power.iter_mut().zip(fourier(chain, &roots)).for_each(|(power, term)| *power += term.norm_sqr());
    }
    fourier(&power, &roots)[..length].iter().map(|term| term.re / size as f64).collect()
}

/// The radix-2 transform of Cooley and Tukey, of `values` padded with zeros to twice the length of `roots`.
fn fourier(values: &[f64], roots: &[Complex<f64>]) -> Vec<Complex<f64>> {
    let levels = roots.len().ilog2() + 1;
    let reversed = |index: usize| values.get(index.reverse_bits() >> (usize::BITS - levels)).copied().unwrap_or(0.0);
    let mut terms: Vec<Complex<f64>> = (0..2 * roots.len()).map(|index| reversed(index).into()).collect();
    for half in (0..levels).map(|level| 1 << level) {
        for block in terms.chunks_exact_mut(2 * half) {
            let (evens, odds) = block.split_at_mut(half);
            for ((even, odd), root) in evens.iter_mut().zip(odds).zip(roots.iter().step_by(roots.len() / half)) {
                let turned = *odd * root;
                (*even, *odd) = (*even + turned, *even - turned);
            }
        }
    }
    terms
}
