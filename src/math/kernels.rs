//! Inner loops. Their order of arithmetic is fixed, so every platform gives the same bits.

/// Over the length of `a`, in eight running sums so that the additions need not wait for each other.
pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    let (b, b_rest) = b[..a.len()].as_chunks::<8>();
    let (a, a_rest) = a.as_chunks::<8>();
    let mut sums = [0.0; 8];
    for (a, b) in a.iter().zip(b) {
        (0..8).for_each(|lane| sums[lane] += a[lane] * b[lane]);
    }
    sums.iter().sum::<f64>() + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f64>()
}

pub fn add_multiple(sums: &mut [f64], multiple: f64, values: &[f64]) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += multiple * value);
}
