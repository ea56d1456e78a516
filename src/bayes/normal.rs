//! The standard normal distribution.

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
}
