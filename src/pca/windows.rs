//! Fits that walk forward through the sample, each seeing only the rows before it.

use super::refit::{Matching, Refitter};
use super::{Components, Pca, Refits, Scaling};
use crate::math::{LANES, Lanes, Matrix, dot, packed_index, packed_len};

/// Windows that are fitted at a time.
const RUN: usize = 4 * LANES;
/// A full fit is the starting point of the runs after it, until this share of its rows is new.
const DRIFT: f64 = 0.25;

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

/// The covariance of one window's rows.
pub struct WindowCovariance {
    rows: usize,
    pub means: Vec<f64>,
    packed: Vec<f64>,
}

/// Some neighbouring windows, and their fits. A factor's sign there follows no convention.
pub struct Run {
    pub covariances: Vec<WindowCovariance>,
    pub fits: Refits,
}

impl WindowCovariance {
    pub fn at(&self, i: usize, j: usize) -> f64 {
        self.packed[packed_index(i, j)]
    }
}

impl Windows {
    /// The row just after each window.
    pub fn ends(self, rows: usize) -> impl ExactSizeIterator<Item = usize> + Clone {
        (self.length..rows).step_by(self.step)
    }

    pub fn covariances(self, rows: &Matrix) -> impl Iterator<Item = WindowCovariance> {
        let mut head = Moments::new(rows.ncols());
        let mut tail = Moments::new(rows.ncols());
        self.ends(rows.nrows()).map(move |end| {
            head.advance(rows, end);
            if self.history == History::Window {
                tail.advance(rows, end - self.length);
            }
            let rows = head.rows - tail.rows;
            let means = head.sums.iter().zip(&tail.sums).map(|(head, tail)| (head - tail) / rows as f64).collect();
            WindowCovariance { rows, means, packed: head.covariance_since(&tail) }
        })
    }

    /// The largest factors of each window, a few windows at a time. No fit depends on a row after its window.
    pub fn runs(self, rows: &Matrix, scaling: Scaling, factors: usize) -> impl Iterator<Item = Run> {
        let tenors = rows.ncols();
        let mut remaining = self.covariances(rows);
        let mut start: Option<Components> = None;
        let mut new_rows = 0;
        std::iter::from_fn(move || {
            let covariances: Vec<WindowCovariance> = remaining.by_ref().take(RUN).collect();
            let first = covariances.first()?;
            new_rows += RUN * self.step;
            start.take_if(|_| new_rows as f64 > DRIFT * first.rows as f64);
            let known = start.get_or_insert_with(|| {
                new_rows = 0;
                Components::from_covariance(Matrix::from_fn(tenors, tenors, |i, j| first.at(i, j)), first.rows, scaling)
            });
            let mut refitter = Refitter::new(known, factors, Matching::Largest);
            let mut packed = vec![Lanes::ZERO; packed_len(tenors)];
            let mut values = Vec::new();
            for group in covariances.chunks(LANES) {
                for (lane, window) in group.iter().enumerate() {
                    packed.iter_mut().zip(&window.packed).for_each(|(entry, &value)| entry[lane] = value);
                }
                refitter.refit(&packed, &group.iter().map(|window| window.rows).collect::<Vec<_>>(), &mut values);
            }
            Some(Run { covariances, fits: Refits { tenors, factors, values } })
        })
    }

    /// The fit `whole` repeated on each window, with `pause` between every few. Each factor is signed to agree with the
    /// whole sample's: following the window before would let one flip last for ever.
    pub async fn fits(self, rows: &Matrix, whole: &Pca, pause: impl AsyncFn(f64)) -> Refits {
        let mut fits = Refits { tenors: rows.ncols(), factors: whole.factors().len(), values: Vec::new() };
        for run in self.runs(rows, whole.components.scaling, fits.factors) {
            fits.values.extend(run.fits.values);
            pause(fits.count() as f64 / self.ends(rows.nrows()).len() as f64).await;
        }
        for window in 0..fits.count() {
            for factor in whole.factors() {
                if dot(fits.loadings(window, factor.index), &factor.loadings) < 0.0 {
                    fits.flip(window, factor.index);
                }
            }
        }
        fits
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
        // Rows are added in order, but a few at a time, so that each sum is fetched and stored less often.
        while self.rows + 4 <= end {
            self.add::<4>(rows);
        }
        while self.rows < end {
            self.add::<1>(rows);
        }
    }

    fn add<const COUNT: usize>(&mut self, rows: &Matrix) {
        let next = |series: &[f64]| -> [f64; COUNT] { std::array::from_fn(|row| series[self.rows + row]) };
        let columns: Vec<[f64; COUNT]> = rows.as_slice().chunks(rows.nrows()).map(next).collect();
        for (i, (sum, own)) in self.sums.iter_mut().zip(&columns).enumerate() {
            own.iter().for_each(|value| *sum += value);
            for (product, other) in self.products[packed_len(i)..][..=i].iter_mut().zip(&columns) {
                *product = (0..COUNT).fold(*product, |product, row| product + own[row] * other[row]);
            }
        }
        self.rows += COUNT;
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
