//! The same PCA on many resamples or windows, each close to a fit that is already known.

use super::Components;
use crate::curve::BP;
use crate::math::{LANES, Lanes, Leading, Matrix, packed_index, packed_len};
use pathfinding::kuhn_munkres::kuhn_munkres;

/// Above 2 / sqrt(5), a cosine outweighs any two others in its row and column, so the best assignment includes it.
const SURE_MATCH: f64 = 0.9;

/// The leading factors of many fits, stored flat: for each its loadings, scales, shares and cosines.
#[derive(Clone, Debug, PartialEq)]
pub struct Refits {
    pub(super) tenors: usize,
    pub(super) factors: usize,
    pub(super) values: Vec<f64>,
}

impl Refits {
    pub(super) fn record_len(tenors: usize, factors: usize) -> usize {
        (factors + 1) * tenors + 2 * factors
    }

    fn record(&self, fit: usize) -> &[f64] {
        let length = Self::record_len(self.tenors, self.factors);
        &self.values[fit * length..][..length]
    }

    pub fn count(&self) -> usize {
        self.values.len() / Self::record_len(self.tenors, self.factors)
    }

    pub fn loadings(&self, fit: usize, factor: usize) -> &[f64] {
        &self.record(fit)[factor * self.tenors..][..self.tenors]
    }

    /// What each tenor's changes were divided by.
    pub fn scale(&self, fit: usize) -> &[f64] {
        &self.record(fit)[self.factors * self.tenors..][..self.tenors]
    }

    /// Basis points at one tenor per unit of a factor's score.
    pub fn move_at(&self, fit: usize, factor: usize, tenor: usize) -> f64 {
        let record = self.record(fit);
        record[factor * self.tenors + tenor] * record[self.factors * self.tenors + tenor] * BP
    }

    pub fn share(&self, fit: usize, factor: usize) -> f64 {
        self.record(fit)[(self.factors + 1) * self.tenors + factor]
    }

    /// The absolute cosine with the known fit's factor.
    pub fn cosine(&self, fit: usize, factor: usize) -> f64 {
        self.record(fit)[(self.factors + 1) * self.tenors + self.factors + factor]
    }

    pub(super) fn flip(&mut self, fit: usize, factor: usize) {
        let start = fit * Self::record_len(self.tenors, self.factors) + factor * self.tenors;
        self.values[start..][..self.tenors].iter_mut().for_each(|loading| *loading = -*loading);
    }
}

/// Which of a refit's components stand for the known fit's factors.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Matching {
    /// By the assignment of all components that maximises the total absolute cosine.
    Nearest,
    Largest,
}

pub(super) struct Refitter<'a> {
    known: &'a Components,
    factors: usize,
    matching: Matching,
    leading: Option<Leading>,
    /// Packed, and scaled as the known fit is.
    matrix: Vec<Lanes>,
    record: Vec<Lanes>,
}

impl<'a> Refitter<'a> {
    pub fn new(known: &'a Components, factors: usize, matching: Matching) -> Self {
        let tenors = known.scale.len();
        Self {
            known,
            factors,
            matching,
            leading: Leading::near(&known.variances, &known.axes, factors),
            matrix: vec![Lanes::ZERO; packed_len(tenors)],
            record: vec![Lanes::ZERO; Refits::record_len(tenors, factors)],
        }
    }

    /// Roughly the additions that one refit costs.
    pub fn work(&self) -> usize {
        let tenors = self.known.scale.len();
        // Iterating takes some tens of products with a vector for each factor. A full solution is cubic, and its
        // allocations and assignment outweigh that on a narrow curve.
        tenors * tenors * if self.leading.is_some() { 80 * self.factors } else { 30 * tenors + 1000 }
    }

    /// Appends a record for each lane in use: `rows` holds how many rows its packed covariance is of.
    pub fn refit(&mut self, packed: &[Lanes], rows: &[usize], records: &mut Vec<f64>) {
        let settled = self.iterate(packed, rows);
        for (lane, &rows) in rows.iter().enumerate() {
            if settled[lane] {
                records.extend(self.record.iter().map(|entry| entry[lane]));
            } else {
                let size = self.known.scale.len();
                let covariance = Matrix::from_fn(size, size, |i, j| packed[packed_index(i, j)][lane]);
                self.record_full(&Components::from_covariance(covariance, rows, self.known.scaling), records);
            }
        }
    }

    /// The quick way. Says in which lanes it provably found what the full solution would.
    fn iterate(&mut self, packed: &[Lanes], rows: &[usize]) -> [bool; LANES] {
        let Some(leading) = &mut self.leading else { return [false; LANES] };
        let tenors = self.known.scale.len();
        let (loadings, rest) = self.record.split_at_mut(self.factors * tenors);
        let (scale, rest) = rest.split_at_mut(tenors);
        let (shares, cosines) = rest.split_at_mut(self.factors);
        // The loadings are written last, so their place can hold the reciprocals until then.
        let reciprocal = &mut loadings[..tenors];
        let mut trace = Lanes::ZERO;
        for i in 0..tenors {
            for (lane, &rows) in rows.iter().enumerate() {
                scale[i][lane] = self.known.scaling.divisor(packed[packed_index(i, i)][lane], rows);
            }
            reciprocal[i] = Lanes::splat(1.0) / scale[i];
            for j in 0..=i {
                self.matrix[packed_len(i) + j] = packed[packed_len(i) + j] * reciprocal[i] * reciprocal[j];
            }
            trace = trace + self.matrix[packed_index(i, i)];
        }
        let mut settled = leading.solve(&mut self.matrix);
        for (k, vector) in leading.vectors.chunks(tenors).enumerate() {
            let pairs = vector.iter().zip(self.known.loadings(k));
            let cosine = pairs.fold(Lanes::ZERO, |sum, (&found, &known)| sum + found * Lanes::splat(known));
            let sign = cosine.map(|cosine| 1f64.copysign(cosine));
            loadings[k * tenors..].iter_mut().zip(vector).for_each(|(loading, &found)| *loading = found * sign);
            shares[k] = leading.values[k] / trace;
            cosines[k] = cosine * sign;
            let (value, bar) = match (self.matching, leading.values.get(k + 1)) {
                (Matching::Nearest, _) => (cosines[k], Lanes::splat(SURE_MATCH)),
                (Matching::Largest, Some(&next)) => (leading.values[k], next),
                // No eigenvalue of what is left exceeds its Frobenius norm.
                (Matching::Largest, None) => (leading.values[k], frobenius_norm(&self.matrix, tenors)),
            };
            settled = std::array::from_fn(|lane| settled[lane] && value[lane] > bar[lane]);
        }
        settled
    }

    fn record_full(&self, fit: &Components, records: &mut Vec<f64>) {
        let cosines = self.known.axes.transpose() * &fit.axes;
        let mut order: Vec<usize> = match self.matching {
            Matching::Largest => (0..self.factors).collect(),
            Matching::Nearest => {
                // The assignment needs whole numbers, and 1e15 keeps every digit of a cosine.
                let weight = |(known, found)| (cosines[(known, found)].abs() * 1e15) as i64;
                let (_, order) =
                    kuhn_munkres(&pathfinding::matrix::Matrix::from_fn(cosines.nrows(), cosines.ncols(), weight));
                order
            }
        };
        order.truncate(self.factors);
        let matched = || order.iter().enumerate().map(|(known, &found)| (found, cosines[(known, found)]));
        for (found, cosine) in matched() {
            records.extend(fit.loadings(found).iter().map(|loading| loading * 1f64.copysign(cosine)));
        }
        records.extend(&fit.scale);
        records.extend(matched().map(|(found, _)| fit.variances[found] / fit.variances.sum().max(f64::MIN_POSITIVE)));
        records.extend(matched().map(|(_, cosine)| cosine.abs()));
    }
}

fn frobenius_norm(packed: &[Lanes], size: usize) -> Lanes {
    let diagonal = (0..size).map(|i| packed[packed_index(i, i)]).fold(Lanes::ZERO, |sum, entry| sum + entry * entry);
    (Lanes::dot(packed, packed) * 2.0 - diagonal).map(f64::sqrt)
}
