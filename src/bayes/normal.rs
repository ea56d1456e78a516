//! The standard normal distribution, and mixtures of normals that differ in scale.

use std::f64::consts::{FRAC_1_SQRT_2, TAU};

/// The 99.5% point.
pub const ONE_IN_200: f64 = 2.575_829_303_548_900_4;

pub(super) fn density(z: f64) -> f64 {
    libm::exp(-z * z / 2.0) / TAU.sqrt()
}

/// The chance of exceeding `z`.
pub(super) fn tail(z: f64) -> f64 {
    libm::erfc(z * FRAC_1_SQRT_2) / 2.0
}

/// Abramowitz and Stegun's 26.2.22, then two steps of Halley's method.
pub(super) fn quantile(probability: f64) -> f64 {
    let outer = probability.min(1.0 - probability);
    let t = (-2.0 * libm::log(outer)).sqrt();
    let mut z = t - (2.30753 + 0.27061 * t) / (1.0 + t * (0.99229 + 0.04481 * t));
    for _ in 0..2 {
        let step = (tail(z) - outer) / density(z);
        z += step / (1.0 - z * step / 2.0);
    }
    z.copysign(probability - 0.5)
}

/// One centred normal of a mixture.
struct Part {
    share: f64,
    sd: f64,
}

/// The 99.5% point of an equal mixture of centred normals with these positive variances.
pub(super) fn mixture_99_5(variances: &[f64]) -> f64 {
    // Variances that share their leading bits are within 1/64 of each other. Pooling them at their mean moves the
    // answer by about one part in 100,000, and leaves some hundred terms, however many draws there are.
    let bin = |variance: f64| (variance.to_bits() >> 46) as usize;
    let first = variances.iter().copied().map(bin).min().unwrap_or(0);
    let last = variances.iter().copied().map(bin).max().unwrap_or(0);
    let mut counts = vec![0.0; last - first + 1];
    let mut sums = counts.clone();
    for &variance in variances {
        counts[bin(variance) - first] += 1.0;
        sums[bin(variance) - first] += variance;
    }
    let filled = counts.iter().zip(&sums).filter(|(count, _)| **count > 0.0);
    let parts: Vec<Part> =
        filled.map(|(count, sum)| Part { share: count / variances.len() as f64, sd: (sum / count).sqrt() }).collect();
    // The tail is convex, so Newton's method climbs to the root from any point below it, such as this one.
    let mut point = ONE_IN_200 * parts[0].sd;
    for _ in 0..200 {
        let excess = parts.iter().map(|Part { share, sd }| share * tail(point / sd)).sum::<f64>() - 0.005;
        if excess < 1e-9 {
            break;
        }
        point += excess / parts.iter().map(|Part { share, sd }| share * density(point / sd) / sd).sum::<f64>();
    }
    point
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quantile_inverts_the_tail() {
        for probability in [1e-8, 0.005, 0.3, 0.5, 0.8, 0.999] {
            assert!((tail(-quantile(probability)) / probability - 1.0).abs() < 1e-12, "{probability}");
        }
        assert!((quantile(0.995) - ONE_IN_200).abs() < 1e-13);
    }

    #[test]
    fn one_in_200_of_a_mixture_lies_beyond_its_point() {
        for spread in [0.0, 0.01, 1.0, 30.0] {
            let variances: Vec<f64> = (0..5000).map(|i| libm::exp(spread * f64::from(i) / 5000.0)).collect();
            let point = mixture_99_5(&variances);
            let beyond = variances.iter().map(|variance| tail(point / variance.sqrt())).sum::<f64>() / 5000.0;
            assert!((beyond - 0.005).abs() < 1e-6, "{spread}: {beyond}");
        }
    }
}
