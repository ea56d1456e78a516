//! Sums for blocks of one row, where each resample picks most of the rows.
//!
//! Three rows, each taken up to three times, have only 64 sums. Those are worked out once for a whole batch, and a
//! resample then adds one of them in place of three rows. This is the method of the Four Russians.

use crate::math::Lanes;

/// Rows in a group.
const MEMBERS: usize = 3;
/// A row's count is a digit in this base.
const BASE: usize = 4;
const SUMS: usize = BASE.pow(MEMBERS as u32);
/// The sums of this many groups stay in a first-level cache.
const GROUPS: usize = 4;
const STRIP: usize = MEMBERS * GROUPS;

/// How often each resample picks each row.
pub struct Tallies {
    /// Strip after strip, and in each resample after resample: which sum to take from each group.
    codes: Vec<[u8; GROUPS]>,
    /// For each resample, the few picks that are past what a digit holds.
    pub surplus: Vec<Vec<u32>>,
}

impl Tallies {
    pub fn new(rows: usize, resamples: &[&[u32]]) -> Self {
        let mut counts = vec![[[0u8; GROUPS]; MEMBERS]; rows.div_ceil(STRIP)];
        let mut codes = vec![[0; GROUPS]; counts.len() * resamples.len()];
        let mut surplus = Vec::with_capacity(resamples.len());
        for (resample, picks) in resamples.iter().enumerate() {
            let by_row = counts.as_flattened_mut().as_flattened_mut();
            by_row.fill(0);
            // A byte is enough: the chance of picking a row 256 times is below one in 256 factorial.
            picks.iter().for_each(|&row| by_row[row as usize] += 1);
            surplus.push(take_surplus(by_row));
            for (strip, members) in counts.iter().enumerate() {
                // No code passes 63, so four of them are made at once in the bytes of one word.
                let code = members.iter().rfold(0, |code, &digits| code * BASE as u32 + u32::from_le_bytes(digits));
                codes[strip * resamples.len() + resample] = code.to_le_bytes();
            }
        }
        Self { codes, surplus }
    }

    /// Adds to each resample's total the `rows` that it picks, but for its surplus.
    #[inline(always)]
    pub fn add(&self, rows: &[Lanes], totals: &mut [Lanes]) {
        let mut sums = [[Lanes::ZERO; SUMS]; GROUPS];
        for (strip, codes) in rows.chunks(STRIP).zip(self.codes.chunks(totals.len())) {
            for (member, rows) in strip.chunks(GROUPS).enumerate() {
                let place = BASE.pow(member as u32);
                for (sums, &row) in sums.iter_mut().zip(rows) {
                    for code in 0..place {
                        let mut sum = sums[code];
                        for count in 1..BASE {
                            sum = sum + row;
                            sums[(count * place + code) % SUMS] = sum;
                        }
                    }
                }
            }
            for (total, codes) in totals.iter_mut().zip(codes) {
                let mut sum = *total;
                for (sums, &code) in sums.iter().zip(codes) {
                    sum = sum + sums[usize::from(code) % SUMS];
                }
                *total = sum;
            }
        }
    }
}

/// Lowers each count to what a digit holds, and returns the picks that this takes away.
fn take_surplus(counts: &mut [u8]) -> Vec<u32> {
    const PAST_A_DIGIT: u32 = u32::from_le_bytes([!(BASE as u8 - 1); 4]);
    let mut surplus = Vec::with_capacity(counts.len() / 32);
    for (word, four) in counts.as_chunks_mut().0.iter_mut().enumerate() {
        while let excess @ 1.. = u32::from_le_bytes(*four) & PAST_A_DIGIT {
            let place = excess.trailing_zeros() / 8;
            *four = (u32::from_le_bytes(*four) - (1 << (8 * place))).to_le_bytes();
            surplus.push(4 * word as u32 + place);
        }
    }
    surplus
}
