//! The stream of `numpy.random.default_rng(seed).integers(0, n)`, so that intervals equal the book's digit for digit.

use multiversion::multiversion;
use serde::{Deserialize, Serialize};

/// Of PCG64 (O'Neill, 2014), whose step multiplies its state by this and adds an increment.
const MULTIPLIER: u128 = 0x2360_ed05_1fc6_5da4_4385_df64_9fcc_f645;
/// So many consecutive states are kept, and each leaps that many steps at once, so that none waits for another. Wasm's
/// vectors multiply slowly, so there it is as many as fit in plain registers.
const STATES: usize = if cfg!(target_arch = "wasm32") { 4 } else { 32 };
/// The low half of a word.
const HALF: u64 = 0xffff_ffff;

#[derive(Clone, Serialize, Deserialize)]
pub struct Starts {
    /// The halves of each state.
    high: [u64; STATES],
    low: [u64; STATES],
    /// The multiplier and the increment of a leap.
    leap: [u128; 2],
    /// Drawn, but not yet asked for.
    spare: Vec<u32>,
    rows: u32,
}

impl Starts {
    pub fn new(seed: u64, rows: usize) -> Self {
        let words = seed_sequence(seed).map(u128::from);
        let wide = |at: usize| words[at + 1] << 96 | words[at] << 64 | words[at + 3] << 32 | words[at + 2];
        let increment = wide(4) << 1 | 1;
        let step = |state: u128| state.wrapping_mul(MULTIPLIER).wrapping_add(increment);
        let mut state = step(wide(0).wrapping_add(increment));
        let states: [u128; STATES] = std::array::from_fn(|_| {
            state = step(state);
            state
        });
        Self {
            high: states.map(|state| (state >> 64) as u64),
            low: states.map(|state| state as u64),
            leap: [MULTIPLIER.wrapping_pow(STATES as u32), (0..STATES).fold(0, |sum, _| step(sum))],
            spare: Vec::new(),
            rows: rows as u32,
        }
    }

    /// The next `count` start rows.
    pub fn take(&mut self, count: usize) -> Vec<u32> {
        let mut starts = Vec::with_capacity(count + 2 * STATES);
        starts.append(&mut self.spare);
        draw_until(count, self, &mut starts);
        self.spare = starts.split_off(count);
        starts
    }
}

/// Each state gives 64 bits, and each half of those gives a row by Lemire's (2019) bounded draw.
#[multiversion(targets("x86_64+avx512f+avx512dq", "x86_64+avx2"))]
fn draw_until(count: usize, stream: &mut Starts, starts: &mut Vec<u32>) {
    let Starts { mut high, mut low, leap, rows, .. } = *stream;
    let rejected_below = rows.wrapping_neg() % rows;
    while starts.len() < count {
        let mut draws = [[0; 2]; STATES];
        let mut remainders = [[0; 2]; STATES];
        for state in 0..STATES {
            let output = (high[state] ^ low[state]).rotate_right((high[state] >> 58) as u32);
            let scaled = [(output & HALF) * u64::from(rows), (output >> 32) * u64::from(rows)];
            draws[state] = [(scaled[0] >> 32) as u32, (scaled[1] >> 32) as u32];
            remainders[state] = [scaled[0] as u32, scaled[1] as u32];
            (high[state], low[state]) = leapt(high[state], low[state], leap);
        }
        let (draws, remainders) = (draws.as_flattened(), remainders.as_flattened());
        if remainders.iter().fold(u32::MAX, |least, &remainder| least.min(remainder)) >= rejected_below {
            starts.extend_from_slice(draws);
        } else {
            let kept = draws.iter().zip(remainders).filter(|&(_, &remainder)| remainder >= rejected_below);
            starts.extend(kept.map(|(&draw, _)| draw));
        }
    }
    (stream.high, stream.low) = (high, low);
}

/// The state times the multiplier, plus the increment. It is long multiplication, since neither SIMD nor wasm has a
/// product of 128 bits.
#[inline(always)]
fn leapt(high: u64, low: u64, [multiplier, increment]: [u128; 2]) -> (u64, u64) {
    let [by_high, by_low] = [(multiplier >> 64) as u64, multiplier as u64];
    let [plus_high, plus_low] = [(increment >> 64) as u64, increment as u64];
    let first = (low & HALF) * (by_low & HALF) + (plus_low & HALF);
    let second = (low >> 32) * (by_low & HALF) + (first >> 32) + (plus_low >> 32);
    let third = (low & HALF) * (by_low >> 32) + (second & HALF);
    let carried = (low >> 32) * (by_low >> 32) + (second >> 32) + (third >> 32);
    let crossed = high.wrapping_mul(by_low).wrapping_add(low.wrapping_mul(by_high));
    (carried.wrapping_add(crossed).wrapping_add(plus_high), third << 32 | first & HALF)
}

/// Eight words from a seed, by O'Neill's `seed_seq_fe` hash with the constants of NumPy's `SeedSequence`.
fn seed_sequence(seed: u64) -> [u32; 8] {
    let fold = |word: u32| word ^ (word >> 16);
    let hasher = |mut key: u32, step: u32| {
        move |word: u32| {
            let keyed = word ^ key;
            key = key.wrapping_mul(step);
            fold(keyed.wrapping_mul(key))
        }
    };
    let mut hash = hasher(0x43b0_d7e5, 0x931e_8875);
    let mut pool = [seed as u32, (seed >> 32) as u32, 0, 0].map(&mut hash);
    for source in 0..4 {
        for target in (0..4).filter(|&target| target != source) {
            let mixed = hash(pool[source]).wrapping_mul(0x4973_f715);
            pool[target] = fold(pool[target].wrapping_mul(0xca01_f9dd).wrapping_sub(mixed));
        }
    }
    let mut output = hasher(0x8b51_f9dd, 0x58f3_8ded);
    std::array::from_fn(|index| output(pool[index % 4]))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Expected values are from `numpy.random.default_rng(seed).integers(0, n, size)`.
    #[test]
    fn follows_numpy_across_calls_and_rejections() {
        let mut stream = Starts::new(42, 1000);
        assert_eq!([stream.take(3), stream.take(1), stream.take(1)].concat(), [89, 773, 654, 438, 433]);
        // Three draws in ten are rejected at this size.
        let mut stream = Starts::new(u64::MAX - 7, 3_000_000_000);
        let drawn: Vec<u32> = (0..99).flat_map(|_| stream.take(7)).collect();
        assert_eq!(drawn[690..], [2313757760, 915107625, 468452045]);
    }
}
