//! Fits that walk forward through the sample, each seeing only the rows before it.

use super::refit::{Matching, Refitter};
use super::{Pca, Refits, Scaling};
use crate::math::{LANES, Lanes, Matrix, dot, packed_index, packed_len};

/// Windows that share one full fit as their starting point.
const RUN: usize = 4 * LANES;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum History {
    All,
    Window,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Windows {
    pub length: usize,
    pub step: usize,
    pub history: History,
}

impl Windows {
    /// The row just after each window.
    pub fn ends(self, rows: usize) -> impl ExactSizeIterator<Item = usize> + Clone {
        (self.length..rows).step_by(self.step)
    }

    /// Each window's row count and packed covariance.
    pub fn covariances(self, rows: &Matrix) -> impl Iterator<Item = (usize, Vec<f64>)> {
        let (mut head, mut tail) = (Moments::new(rows.ncols()), Moments::new(rows.ncols()));
        self.ends(rows.nrows()).map(move |end| {
            head.advance(rows, end);
            if self.history == History::Window {
                tail.advance(rows, end - self.length);
            }
            (head.rows - tail.rows, head.covariance_since(&tail))
        })
    }

    /// The fits, a few windows at a time so that the caller can pause between them. Join them with `Refits::join`.
    pub fn fits(self, rows: &Matrix, scaling: Scaling, factors: usize) -> impl Iterator<Item = Refits> {
        let (tenors, mut covariances) = (rows.ncols(), self.covariances(rows));
        std::iter::from_fn(move || {
            let run: Vec<(usize, Vec<f64>)> = covariances.by_ref().take(RUN).collect();
            let (count, first) = run.first()?;
            let known = Pca::from_covariance(
                Matrix::from_fn(tenors, tenors, |i, j| first[packed_index(i, j)]),
                *count,
                scaling,
            );
            let mut refitter = Refitter::new(&known, factors, Matching::Largest);
            let (mut packed, mut values) = (vec![Lanes::ZERO; first.len()], Vec::new());
            for group in run.chunks(LANES) {
                for (lane, (_, covariance)) in group.iter().enumerate() {
                    packed.iter_mut().zip(covariance).for_each(|(entry, &value)| entry.0[lane] = value);
                }
                refitter.refit(&packed, &group.iter().map(|window| window.0).collect::<Vec<_>>(), &mut values);
            }
            Some(Refits { tenors, factors, values })
        })
    }
}

impl Refits {
    /// Appends later windows, each factor signed to agree with the `whole` sample's. Following the window before
    /// would let one flip last for ever.
    pub fn join(earlier: Option<Self>, mut later: Self, whole: &Pca) -> Self {
        for fit in 0..later.count() {
            for factor in 0..later.factors {
                if dot(later.loadings(fit, factor), whole.loadings(factor)) < 0.0 {
                    later.flip(fit, factor);
                }
            }
        }
        let Some(mut all) = earlier else { return later };
        all.values.extend(later.values);
        all
    }
}

/// Sums and packed cross products of the first `rows` rows. They are not centred: the mean would look ahead.
struct Moments {
    rows: usize,
    sums: Vec<f64>,
    products: Vec<f64>,
}

impl Moments {
    fn new(columns: usize) -> Self {
        Self { rows: 0, sums: vec![0.0; columns], products: vec![0.0; packed_len(columns)] }
    }

    fn advance(&mut self, rows: &Matrix, end: usize) {
        let mut row = vec![0.0; rows.ncols()];
        for index in self.rows..end {
            row.iter_mut().enumerate().for_each(|(column, value)| *value = rows[(index, column)]);
            for (i, (sum, &value)) in self.sums.iter_mut().zip(&row).enumerate() {
                *sum += value;
                self.products[packed_len(i)..][..=i]
                    .iter_mut()
                    .zip(&row)
                    .for_each(|(product, other)| *product += value * other);
            }
        }
        self.rows = end;
    }

    fn covariance_since(&self, earlier: &Self) -> Vec<f64> {
        let rows = (self.rows - earlier.rows) as f64;
        let sum = |i: usize| self.sums[i] - earlier.sums[i];
        let mut packed: Vec<f64> = self.products.iter().zip(&earlier.products).map(|(a, b)| a - b).collect();
        for i in 0..self.sums.len() {
            let mean = sum(i) / rows;
            for (j, entry) in packed[packed_len(i)..][..=i].iter_mut().enumerate() {
                *entry = (*entry - mean * sum(j)) / (rows - 1.0);
            }
        }
        packed
    }
}
