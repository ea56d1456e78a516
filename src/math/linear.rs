//! Matrices, and the few things asked of them.

use super::{dot, mean};
use std::ops::Range;

pub type Matrix = nalgebra::DMatrix<f64>;
pub type Vector = nalgebra::DVector<f64>;

pub fn column(matrix: &Matrix, index: usize) -> &[f64] {
    &matrix.as_slice()[index * matrix.nrows()..][..matrix.nrows()]
}

fn column_means(rows: &Matrix) -> Vec<f64> {
    rows.as_slice().chunks(rows.nrows()).map(mean).collect()
}

/// Each column less its mean.
pub fn centred(rows: &Matrix) -> Matrix {
    centred_rows(rows, 0..rows.nrows(), &column_means(rows))
}

fn centred_rows(rows: &Matrix, taken: Range<usize>, means: &[f64]) -> Matrix {
    let mut values = Vec::with_capacity(taken.len() * means.len());
    for (index, mean) in means.iter().enumerate() {
        values.extend(column(rows, index)[taken.clone()].iter().map(|value| value - mean));
    }
    Matrix::from_vec(taken.len(), means.len(), values)
}

/// The covariance of the columns, with divisor n - 1.
pub fn covariance(rows: &Matrix) -> Matrix {
    /// So many rows are centred at a time, which keeps them in cache, and spares a copy of them all.
    const STRIP: usize = 512;
    let (count, size) = rows.shape();
    let means = column_means(rows);
    let mut sums = Matrix::zeros(size, size);
    for first in (0..count).step_by(STRIP) {
        let strip = centred_rows(rows, first..count.min(first + STRIP), &means);
        for i in 0..size {
            (0..=i).for_each(|j| sums[(i, j)] += dot(column(&strip, i), column(&strip, j)));
        }
    }
    sums.fill_upper_triangle_with_lower_triangle();
    sums / (count - 1) as f64
}

/// A covariance matrix's eigenvalues, largest first, and its eigenvectors as columns.
pub fn eigen(covariance: Matrix) -> (Vector, Matrix) {
    let found = covariance.symmetric_eigen();
    let mut order: Vec<usize> = (0..found.eigenvalues.len()).collect();
    order.sort_by(|&a, &b| found.eigenvalues[b].total_cmp(&found.eigenvalues[a]));
    (found.eigenvalues.select_rows(&order).map(|value| value.max(0.0)), found.eigenvectors.select_columns(&order))
}

/// The 2-norm condition number; infinite for a singular matrix.
pub fn condition(matrix: Matrix) -> f64 {
    let values = matrix.try_svd_unordered(false, false, f64::EPSILON, 1000).map(|svd| svd.singular_values);
    values.filter(|values| values.min() > 0.0).map_or(f64::INFINITY, |values| values.max() / values.min())
}

/// Where a symmetric matrix's entry stands when only its lower triangle is kept, row after row.
#[inline]
pub fn packed_index(row: usize, column: usize) -> usize {
    packed_len(row.max(column)) + row.min(column)
}

#[inline]
pub fn packed_len(size: usize) -> usize {
    size * (size + 1) / 2
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::{RngExt, SeedableRng};

    #[test]
    fn a_covariance_is_the_same_however_many_strips_it_takes() {
        let mut rng = rand_pcg::Pcg64::seed_from_u64(2);
        for count in [2, 511, 512, 513, 1500] {
            let rows = Matrix::from_fn(count, 4, |_, column| 1e3 * column as f64 + rng.random_range(-1.0..1.0));
            let means = rows.row_mean();
            let deviations = Matrix::from_fn(count, 4, |row, column| rows[(row, column)] - means[column]);
            let expected = deviations.transpose() * &deviations / (count - 1) as f64;
            assert!((covariance(&rows) - expected).amax() < 1e-12, "{count} rows");
        }
    }

    #[test]
    fn eigenvectors_rebuild_the_matrix_whatever_its_spectrum() {
        let mut rng = rand_pcg::Pcg64::seed_from_u64(1);
        for case in 0..3000 {
            let n = 2 + case % 11;
            let decay = 10f64.powf(-rng.random_range(0.0..4.0));
            let basis = Matrix::from_fn(n, n, |i, j| f64::from(i == j) + rng.random_range(-1.0..1.0) * decay).qr().q();
            let spectrum = Vector::from_fn(n, |i, _| decay.powi((i / (1 + case % 2)) as i32));
            let matrix = &basis * Matrix::from_diagonal(&spectrum) * basis.transpose();
            let (values, vectors) = eigen(matrix.clone());
            let error = (&vectors * Matrix::from_diagonal(&values) * vectors.transpose() - matrix).amax();
            assert!(error < 1e-13, "case {case}: {error:e}");
        }
    }
}
