//! The stream of `numpy.random.default_rng(seed).integers(0, n)`, so that intervals equal the book's digit for digit.

use rand::Rng;
use rand_pcg::Pcg64;
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub struct Starts {
    generator: Pcg64,
    /// NumPy uses each 64-bit output as two draws, and carries an unused one into the next call.
    spare: Option<u32>,
    rows: u32,
}

impl Starts {
    pub fn new(seed: u64, rows: usize) -> Self {
        let words = seed_sequence(seed).map(u128::from);
        let wide = |at: usize| words[at + 1] << 96 | words[at] << 64 | words[at + 3] << 32 | words[at + 2];
        Self { generator: Pcg64::new(wide(0), wide(4)), spare: None, rows: rows as u32 }
    }

    /// The next `count` start rows, by Lemire's (2019) bounded draw.
    pub fn take(&mut self, count: usize) -> Vec<u32> {
        let rows = u64::from(self.rows);
        let rejected_below = self.rows.wrapping_neg() % self.rows;
        let mut starts = vec![0; count + 1];
        let mut filled = 0;
        if let Some(spare) = self.spare.take() {
            starts[0] = spare;
            filled = 1;
        }
        let mut generator = self.generator.clone();
        while filled < count {
            let output = generator.next_u64();
            for scaled in [(output & 0xffff_ffff) * rows, (output >> 32) * rows] {
                starts[filled] = (scaled >> 32) as u32;
                filled += usize::from(scaled as u32 >= rejected_below);
            }
        }
        self.generator = generator;
        self.spare = starts.pop().filter(|_| filled > count);
        starts
    }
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
