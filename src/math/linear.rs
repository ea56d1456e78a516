//! Matrices, and the few things asked of them.

use super::summary::mean;

pub type Matrix = nalgebra::DMatrix<f64>;
pub type Vector = nalgebra::DVector<f64>;

pub fn column(matrix: &Matrix, index: usize) -> &[f64] {
    &matrix.as_slice()[index * matrix.nrows()..][..matrix.nrows()]
}

/// Each column less its mean.
pub fn centred(rows: &Matrix) -> Matrix {
    let mut centred = rows.clone();
    for column in centred.as_mut_slice().chunks_mut(rows.nrows()) {
        let mean = mean(column);
        column.iter_mut().for_each(|value| *value -= mean);
    }
    centred
}

/// The covariance of the columns, with divisor n - 1.
pub fn covariance(rows: &Matrix) -> Matrix {
    let centred = centred(rows);
    centred.tr_mul(&centred) / (rows.nrows() - 1) as f64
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
