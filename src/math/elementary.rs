//! The exponential and the logarithm of eight numbers at once. The standard ones are calls, which SIMD cannot take.

use super::Lanes;
use std::f64::consts::{FRAC_1_SQRT_2, LN_2, LOG2_E};

/// Adding this to a number rounds it, and leaves the whole number in the lowest bits.
const ROUNDER: f64 = 6_755_399_441_055_744.0;
const MANTISSA_BITS: u32 = 52;
const EXPONENT_BIAS: u64 = 1023;
/// The logarithm of two in two parts, the first so short that its multiples are exact.
const LN_2_HIGH: f64 = 0.693_147_180_369_123_8;
const LN_2_LOW: f64 = 1.908_214_929_270_587_7e-10;

/// 1/k!, as far as the last bit needs within half a doubling of zero.
const EXP_SERIES: [f64; 13] = {
    let mut series = [1.0; 13];
    let mut k = 1;
    while k < series.len() {
        series[k] = series[k - 1] / k as f64;
        k += 1;
    }
    series
};
/// Of ln((1 + z) / (1 - z)) / z, in powers of z².
const LN_SERIES: [f64; 10] =
    [2.0, 2.0 / 3.0, 2.0 / 5.0, 2.0 / 7.0, 2.0 / 9.0, 2.0 / 11.0, 2.0 / 13.0, 2.0 / 15.0, 2.0 / 17.0, 2.0 / 19.0];

impl Lanes {
    /// The constant term comes first.
    #[inline(always)]
    pub fn polynomial(self, coefficients: &[f64]) -> Self {
        let mut sum = Self::ZERO;
        for &coefficient in coefficients.iter().rev() {
            sum = sum * self + Self::splat(coefficient);
        }
        sum
    }

    /// Beyond ±700 it stays at its value there.
    #[inline(always)]
    pub fn exp(self) -> Self {
        let x = self.at_least(-700.0).map(|x| if x > 700.0 { 700.0 } else { x });
        let rounded = x * LOG2_E + Self::splat(ROUNDER);
        let doublings = rounded - Self::splat(ROUNDER);
        let rest = x - doublings * LN_2_HIGH - doublings * LN_2_LOW;
        let power_of_two = rounded.map(|x| f64::from_bits(x.to_bits().wrapping_add(EXPONENT_BIAS) << MANTISSA_BITS));
        rest.polynomial(&EXP_SERIES) * power_of_two
    }

    /// Of positive numbers.
    #[inline(always)]
    pub fn ln(self) -> Self {
        // Each is split into a power of two, and a factor from 1/√2 to √2.
        let offset = 1f64.to_bits() - FRAC_1_SQRT_2.to_bits();
        let exponent = |x: f64| x.to_bits().wrapping_add(offset) >> MANTISSA_BITS;
        let doublings =
            self.map(|x| f64::from_bits(ROUNDER.to_bits() | exponent(x)) - (ROUNDER + EXPONENT_BIAS as f64));
        let scaled = |x: f64| x.to_bits().wrapping_sub(exponent(x).wrapping_sub(EXPONENT_BIAS) << MANTISSA_BITS);
        let factor = self.map(|x| f64::from_bits(scaled(x)));
        let z = (factor - Self::splat(1.0)) / (factor + Self::splat(1.0));
        doublings * LN_2 + z * (z * z).polynomial(&LN_SERIES)
    }

    #[inline(always)]
    pub fn at_least(self, floor: f64) -> Self {
        self.map(|x| if x < floor { floor } else { x })
    }
}

#[test]
fn they_agree_with_the_standard_functions() {
    for step in -50_000..50_000 {
        let x = f64::from(step).powi(3) / 2e11;
        assert!((Lanes::splat(x).exp()[3] / x.exp() - 1.0).abs() < 1e-15, "exp {x}");
        assert!((Lanes::splat(x.exp()).ln()[5] - x.exp().ln()).abs() <= 1e-15 * x.abs(), "ln {x}");
    }
}
