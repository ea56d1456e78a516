//! A few eigenvectors of eight matrices at once, each close to one whose eigenvectors are known.
//!
//! Chebyshev iteration with deflation (Saad, Numerical Methods for Large Eigenvalue Problems, 2011, chapter 7) costs
//! some tens of products with a vector, where a full solution costs the cube of the size.

use super::{LANES, Lanes, Matrix, Vector, packed_len};
use multiversion::multiversion;

const MAX_STEPS: usize = 72;
const STEPS_A_CHECK: usize = 3;
/// The error allowed in an eigenvector: its residual over the gap to the next eigenvalue.
const TOLERANCE: f64 = 1e-11;
/// A residual cannot be driven below this fraction of the largest eigenvalue.
const ROUNDING: f64 = 4e-15;

pub struct Leading {
    size: usize,
    starts: Vec<f64>,
    /// Each eigenvalue's successor over itself, in the known matrix: the part of the spectrum to damp.
    ratios: Vec<f64>,
    residual_limit: f64,
    work: [Vec<Lanes>; 3],
    pub values: Vec<Lanes>,
    /// One unit vector after another.
    pub vectors: Vec<Lanes>,
}

impl Leading {
    /// `None` where the known eigenvalues are so close that iterating would be slow or inexact.
    pub fn near(values: &Vector, vectors: &Matrix, count: usize) -> Option<Self> {
        let size = values.len();
        let gap = (0..count).map(|k| values[k] - values[k + 1]).fold(f64::INFINITY, f64::min);
        let ratios: Vec<f64> = (0..count).map(|k| (values[k + 1] / values[k]).max(0.02)).collect();
        (gap > 1e-7 * values[0] && ratios.iter().all(|&ratio| ratio < 0.9)).then(|| Self {
            size,
            starts: vectors.as_slice()[..count * size].to_vec(),
            ratios,
            residual_limit: (TOLERANCE * gap).max(ROUNDING * values[0]),
            work: std::array::from_fn(|_| vec![Lanes::ZERO; size]),
            values: vec![Lanes::ZERO; count],
            vectors: vec![Lanes::ZERO; count * size],
        })
    }

    /// Says which lanes converged, and leaves the packed `matrix` without the eigenpairs found.
    /// No lane's result depends on another lane.
    pub fn solve(&mut self, matrix: &mut [Lanes]) -> [bool; LANES] {
        solve(self, matrix)
    }

    #[inline(always)]
    fn iterate(&mut self, k: usize, matrix: &[Lanes], wanted: [bool; LANES]) -> [bool; LANES] {
        let [current, previous, product] = &mut self.work;
        let found = &mut self.vectors[k * self.size..][..self.size];
        for (entry, &start) in current.iter_mut().zip(&self.starts[k * self.size..]) {
            *entry = Lanes::splat(start);
        }
        let mut waiting = wanted;
        let mut stretch = Lanes::ZERO;
        let two = Lanes::splat(2.0);
        for step in 0..=MAX_STEPS {
            multiply(matrix, current, product);
            if step == 0 {
                stretch = Lanes::splat(2.0 / self.ratios[k]) / Lanes::dot(current, product);
                for ((next, &now), &moved) in previous.iter_mut().zip(&*current).zip(&*product) {
                    *next = stretch * moved - now;
                }
            } else {
                for ((next, &now), &moved) in previous.iter_mut().zip(&*current).zip(&*product) {
                    *next = two * (stretch * moved - now) - *next;
                }
            }
            if step > STEPS_A_CHECK && step % STEPS_A_CHECK == 0 {
                let length = Lanes::dot(current, current);
                let value = Lanes::dot(current, product) / length;
                let mut residual = Lanes::ZERO;
                for (&now, &moved) in current.iter().zip(&*product) {
                    residual = residual + (moved - value * now) * (moved - value * now);
                }
                let limit = length * Lanes::splat(self.residual_limit.powi(2));
                let done: [bool; LANES] =
                    std::array::from_fn(|i| waiting[i] && residual[i] < limit[i] && limit[i].is_finite());
                if done.contains(&true) {
                    let shrink = length.map(|squared| 1.0 / squared.sqrt());
                    self.values[k] = value.or(self.values[k], done);
                    for (entry, &now) in found.iter_mut().zip(&*current) {
                        *entry = (now * shrink).or(*entry, done);
                    }
                    waiting = std::array::from_fn(|i| waiting[i] && !done[i]);
                }
                if !waiting.contains(&true) {
                    break;
                }
            }
            std::mem::swap(current, previous);
        }
        std::array::from_fn(|i| wanted[i] && !waiting[i])
    }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn solve(leading: &mut Leading, matrix: &mut [Lanes]) -> [bool; LANES] {
    let mut converged = [true; LANES];
    for k in 0..leading.values.len() {
        converged = leading.iterate(k, matrix, converged);
        let vector = &leading.vectors[k * leading.size..][..leading.size];
        for (i, &entry) in vector.iter().enumerate() {
            let weight = leading.values[k] * entry;
            for (cell, &other) in matrix[packed_len(i)..][..=i].iter_mut().zip(vector) {
                *cell = *cell - weight * other;
            }
        }
    }
    converged
}

/// A row of the packed `matrix` runs along to the diagonal, and then down the column.
#[inline(always)]
fn multiply(matrix: &[Lanes], vector: &[Lanes], product: &mut [Lanes]) {
    for (i, entry) in product.iter_mut().enumerate() {
        let mut sum = Lanes::ZERO;
        let mut at = packed_len(i);
        for (j, &other) in vector.iter().enumerate() {
            sum = sum + matrix[at] * other;
            at += if j < i { 1 } else { j + 1 };
        }
        *entry = sum;
    }
}
