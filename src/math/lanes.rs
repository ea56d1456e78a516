//! Eight problems solved side by side.

use std::ops::{Add, Div, Index, IndexMut, Mul, Sub};

pub const LANES: usize = 8;

/// One number from each of eight independent problems. The compiler turns its arithmetic into SIMD of any width.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub struct Lanes {
    pub values: [f64; LANES],
}

impl Index<usize> for Lanes {
    type Output = f64;

    #[inline(always)]
    fn index(&self, lane: usize) -> &f64 {
        &self.values[lane]
    }
}

impl IndexMut<usize> for Lanes {
    #[inline(always)]
    fn index_mut(&mut self, lane: usize) -> &mut f64 {
        &mut self.values[lane]
    }
}

impl Lanes {
    pub const ZERO: Self = Self { values: [0.0; LANES] };

    #[inline(always)]
    pub fn splat(value: f64) -> Self {
        Self { values: [value; LANES] }
    }

    #[inline(always)]
    pub fn map(mut self, change: impl Fn(f64) -> f64) -> Self {
        for value in &mut self.values {
            *value = change(*value);
        }
        self
    }

    /// `self` in the lanes where `chosen` holds, and `other` in the rest.
    #[inline(always)]
    pub fn or(mut self, other: Self, chosen: [bool; LANES]) -> Self {
        for (lane, value) in self.values.iter_mut().enumerate() {
            *value = if chosen[lane] { *value } else { other[lane] };
        }
        self
    }

    /// The lower of the two in each lane.
    #[inline(always)]
    pub fn lower(mut self, other: Self) -> Self {
        for lane in 0..LANES {
            self[lane] = if other[lane] < self[lane] { other[lane] } else { self[lane] };
        }
        self
    }

    #[inline(always)]
    pub fn dot(left: &[Self], right: &[Self]) -> Self {
        let mut sum = Self::ZERO;
        for (&a, &b) in left.iter().zip(right) {
            sum = sum + a * b;
        }
        sum
    }
}

macro_rules! lanewise {
    ($($name:ident $method:ident),*) => {$(
        impl $name for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for lane in 0..LANES {
                    self[lane] = self[lane].$method(other[lane]);
                }
                self
            }
        }
    )*};
}

lanewise!(Add add, Sub sub, Mul mul, Div div);

impl Mul<f64> for Lanes {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f64) -> Self {
        self * Self::splat(factor)
    }
}

impl From<f64> for Lanes {
    #[inline(always)]
    fn from(value: f64) -> Self {
        Self::splat(value)
    }
}
