//! Random numbers that are the same on every platform.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, RngExt, SeedableRng};
use rand_distr::{Exp1, StandardNormal};
use serde::{Deserialize, Serialize};

/// Each shrinkage about halves the interval, so after this many it is a point.
const MAX_SHRINKS: usize = 100;

/// What the numbers are for. Each use of one seed has a stream of its own.
#[derive(Clone, Copy)]
pub(super) enum Stream {
    Checks,
    Curves,
    Prior,
    Chain(usize),
    Volatility,
}

/// Xoshiro, because WebAssembly has no quick wide multiplication for PCG.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Random {
    generator: Xoshiro256PlusPlus,
}

impl Random {
    pub fn new(seed: u64, stream: Stream) -> Self {
        let stream = match stream {
            Stream::Checks => 0,
            Stream::Curves => 1,
            Stream::Prior => 2,
            Stream::Chain(index) => 3 + index as u64,
            Stream::Volatility => u64::MAX,
        };
        let scrambled = Xoshiro256PlusPlus::seed_from_u64(seed).next_u64();
        Self { generator: Xoshiro256PlusPlus::seed_from_u64(scrambled.wrapping_add(stream)) }
    }

    /// From 0 up to 1.
    #[inline]
    pub fn uniform(&mut self) -> f64 {
        self.generator.random()
    }

    pub fn below(&mut self, count: usize) -> usize {
        (self.uniform() * count as f64) as usize
    }

    /// Drawn in single precision, which rounds away the last bit of the platform's logarithm in the ziggurat's tail.
    #[inline]
    pub fn normal(&mut self) -> f64 {
        f64::from(self.generator.sample::<f32, _>(StandardNormal))
    }

    #[inline]
    pub fn exponential(&mut self) -> f64 {
        f64::from(self.generator.sample::<f32, _>(Exp1))
    }

    /// One update of the slice sampler (Neal 2003), from `start`. The interval grows to at most
    /// `widths` times `width`. A NaN density counts as outside the slice.
    pub fn slice(&mut self, start: f64, width: f64, widths: usize, mut log_density: impl FnMut(f64) -> f64) -> f64 {
        let level = log_density(start) - self.exponential();
        let mut left = start - width * self.uniform();
        let mut right = left + width;
        let leftward = self.below(widths);
        for (end, step, steps) in [(&mut left, -width, leftward), (&mut right, width, widths - 1 - leftward)] {
            for _ in 0..steps {
                if log_density(*end) > level { *end += step } else { break }
            }
        }
        for _ in 0..MAX_SHRINKS {
            let point = left + (right - left) * self.uniform();
            if log_density(point) > level {
                return point;
            }
            if point < start { left = point } else { right = point }
        }
        start
    }
}
