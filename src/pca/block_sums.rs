//! Each resample's covariance, from the sums and cross products of its blocks.
//!
//! The table of block sums has a row a start and a column a cross product. It is built and used a few columns at a
//! time, which keeps it in cache and bounds memory on wide curves.

use super::tallies::Tallies;
use crate::math::{LANES, Lanes, Matrix, deviation, mean, packed_index, packed_len};
use multiversion::multiversion;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;

/// A tile of this many bytes stays in a second-level cache.
const CACHE_BYTES: usize = 768 << 10;
/// Even the narrowest tile outgrows the cache at this many rows, so a longer one is read a stretch at a time.
const STRETCH: usize = CACHE_BYTES / size_of::<Lanes>();
/// A variance this far below the whole sample's is what subtracting prefix sums leaves of zero.
const PEGGED: f64 = 1e-12;

/// Of a column over the whole sample.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Spread {
    mean: f64,
    variance: f64,
}

impl Spread {
    pub fn of(values: &[f64]) -> Self {
        Self { mean: mean(values), variance: deviation(values).powi(2) }
    }
}

/// A column, which is centred as it is read so that it need not be copied.
#[derive(Clone, Copy)]
struct Series<'a> {
    values: &'a [f64],
    centre: f64,
}

impl Series<'_> {
    #[inline(always)]
    fn centred_from(self, row: usize) -> impl Iterator<Item = f64> {
        self.values[row..].iter().map(move |value| value - self.centre)
    }
}

/// The packed covariances (divisor n - 1) of eight resamples at a time, from their start rows.
pub struct Covariances {
    columns: usize,
    /// For each group of resamples, the packed moments of the centred series with a column of ones before them.
    moments: Vec<Lanes>,
    rows: f64,
    floors: Vec<f64>,
}

impl Covariances {
    pub fn new(values: &Matrix, spreads: &[Spread], block: usize, starts: &[u32]) -> Self {
        let (rows, columns) = values.shape();
        let ones = vec![1.0; rows];
        let mut series = vec![Series { values: &ones, centre: 0.0 }];
        series.extend(
            values.as_slice().chunks(rows).zip(spreads).map(|(values, own)| Series { values, centre: own.mean }),
        );
        let pairs: Vec<[Series; 2]> =
            (0..=columns).flat_map(|i| (0..=i).map(move |j| (i, j))).map(|(i, j)| [series[i], series[j]]).collect();
        let resamples = starts.len() / rows.div_ceil(block);
        let mut moments = vec![Lanes::ZERO; resamples.div_ceil(LANES) * pairs.len()];
        sum_blocks(&pairs, block, starts, &mut moments);
        let floors = spreads.iter().map(|own| PEGGED * own.variance).collect();
        Self { columns, moments, rows: rows as f64, floors }
    }

    pub fn write(&self, group: usize, packed: &mut [Lanes]) {
        let moments = &self.moments[group * packed_len(self.columns + 1)..];
        let per_row = Lanes::splat(1.0 / self.rows);
        let unbiased = Lanes::splat(1.0 / (self.rows - 1.0));
        for i in 0..self.columns {
            let mean = moments[packed_len(i + 1)] * per_row;
            for j in 0..=i {
                let product = moments[packed_len(i + 1) + j + 1];
                packed[packed_len(i) + j] = (product - mean * moments[packed_len(j + 1)]) * unbiased;
            }
        }
        for (i, &floor) in self.floors.iter().enumerate() {
            let moving = packed[packed_index(i, i)].values.map(|variance| variance > floor);
            if moving.contains(&false) {
                (0..self.columns)
                    .map(|j| packed_index(i, j))
                    .for_each(|at| packed[at] = packed[at].or(Lanes::ZERO, moving));
            }
        }
    }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn sum_blocks(pairs: &[[Series; 2]], block: usize, starts: &[u32], moments: &mut [Lanes]) {
    if block == 1 {
        sum_single_rows(pairs, starts, moments);
    } else if pairs[0][0].values.len() * size_of::<[Lanes; 2]>() <= CACHE_BYTES {
        sum_long_blocks::<2>(pairs, block, starts, moments);
    } else {
        sum_long_blocks::<1>(pairs, block, starts, moments);
    }
}

#[inline(always)]
fn sum_single_rows(pairs: &[[Series; 2]], starts: &[u32], moments: &mut [Lanes]) {
    let rows = pairs[0][0].values.len();
    let tallies = Tallies::new(rows, &starts.chunks_exact(rows).collect::<Vec<_>>());
    let mut tile = vec![[Lanes::ZERO]; rows];
    let mut sums = vec![[Lanes::ZERO]; starts.len() / rows];
    for first in (0..pairs.len()).step_by(LANES) {
        write_products(&pairs[first..], &mut tile);
        for (sum, surplus) in sums.iter_mut().zip(&tallies.surplus) {
            *sum = gather(&tile, surplus, [Lanes::ZERO]);
        }
        tallies.add(tile.as_flattened(), sums.as_flattened_mut());
        record(&sums, first, pairs.len(), moments);
    }
}

#[inline(always)]
fn sum_long_blocks<const W: usize>(pairs: &[[Series; 2]], block: usize, starts: &[u32], moments: &mut [Lanes]) {
    let rows = pairs[0][0].values.len();
    let blocks = rows.div_ceil(block);
    let cut_length = rows - (blocks - 1) * block;
    let mut tile = vec![[Lanes::ZERO; W]; rows + block + 1];
    let mut sums = vec![[Lanes::ZERO; W]; starts.len() / blocks];
    let stretches = by_stretch(starts.chunks_exact(blocks).map(|picks| &picks[..blocks - 1]), rows);
    for first in (0..pairs.len()).step_by(W * LANES) {
        write_prefix_sums(&pairs[first..], &mut tile);
        // Each resample's last block is cut short, to end with the sample.
        for (sum, picks) in sums.iter_mut().zip(starts.chunks_exact(blocks)) {
            let start = picks[blocks - 1] as usize;
            *sum = minus(&tile[start + cut_length], &tile[start]);
        }
        for start in 0..rows {
            tile[start] = minus(&tile[start + block], &tile[start]);
        }
        for stretch in &stretches {
            for (sum, picks) in sums.iter_mut().zip(stretch) {
                *sum = gather(&tile, picks, *sum);
            }
        }
        record(&sums, first, pairs.len(), moments);
    }
}

/// For each stretch of rows, the picks of each resample that fall in it.
fn by_stretch<'a>(resamples: impl Iterator<Item = &'a [u32]>, rows: usize) -> Vec<Vec<Cow<'a, [u32]>>> {
    if rows <= STRETCH {
        return vec![resamples.map(Cow::Borrowed).collect()];
    }
    let mut stretches = vec![Vec::new(); rows.div_ceil(STRETCH)];
    let mut sorted = vec![Vec::new(); stretches.len()];
    for picks in resamples {
        for &pick in picks {
            sorted[pick as usize / STRETCH].push(pick);
        }
        for (stretch, own) in stretches.iter_mut().zip(&mut sorted) {
            stretch.push(Cow::Owned(own.clone()));
            own.clear();
        }
    }
    stretches
}

/// Puts each resample's sums in its lane of the moments, from the `first` of its `count` on.
#[inline(always)]
fn record<const W: usize>(sums: &[[Lanes; W]], first: usize, count: usize, moments: &mut [Lanes]) {
    for (group, moments) in sums.chunks(LANES).zip(moments.chunks_mut(count)) {
        for (column, moment) in moments[first..].iter_mut().take(W * LANES).enumerate() {
            for (lane, sum) in group.iter().enumerate() {
                moment[lane] = sum[column / LANES][column % LANES];
            }
        }
    }
}

/// Each row of the tile becomes that row's products, of as many pairs as it has room for.
#[inline(always)]
fn write_products<const W: usize>(pairs: &[[Series; 2]], tile: &mut [[Lanes; W]]) {
    /// So many rows stay in a first-level cache while each column is written.
    const STRIP: usize = 64;
    for (strip, products) in tile.chunks_mut(STRIP).enumerate() {
        for (column, [left, right]) in pairs.iter().take(W * LANES).enumerate() {
            let factors = left.centred_from(strip * STRIP).zip(right.centred_from(strip * STRIP));
            for (row, (a, b)) in products.iter_mut().zip(factors) {
                row[column / LANES][column % LANES] = a * b;
            }
        }
    }
}

/// Row r of the tile becomes the sum of the first r products, carrying on round the end of the sample.
#[inline(always)]
fn write_prefix_sums<const W: usize>(pairs: &[[Series; 2]], tile: &mut [[Lanes; W]]) {
    let rows = pairs[0][0].values.len();
    let mut total = [Lanes::ZERO; W];
    tile[0] = total;
    write_products(pairs, &mut tile[1..=rows]);
    for row in &mut tile[1..=rows] {
        total = plus(&total, row);
        *row = total;
    }
    for row in rows + 1..tile.len() {
        tile[row] = plus(&total, &tile[row - rows]);
    }
}

#[inline(always)]
fn gather<const W: usize>(tile: &[[Lanes; W]], picks: &[u32], mut sum: [Lanes; W]) -> [Lanes; W] {
    let (twos, rest) = picks.as_chunks::<2>();
    for &[a, b] in twos {
        sum = plus(&sum, &plus(&tile[a as usize], &tile[b as usize]));
    }
    for &a in rest {
        sum = plus(&sum, &tile[a as usize]);
    }
    sum
}

#[inline(always)]
fn plus<const W: usize>(left: &[Lanes; W], right: &[Lanes; W]) -> [Lanes; W] {
    let mut sum = *left;
    for i in 0..W {
        sum[i] = sum[i] + right[i];
    }
    sum
}

#[inline(always)]
fn minus<const W: usize>(left: &[Lanes; W], right: &[Lanes; W]) -> [Lanes; W] {
    let mut difference = *left;
    for i in 0..W {
        difference[i] = difference[i] - right[i];
    }
    difference
}

#[cfg(test)]
mod tests {
    use super::super::starts::Starts;
    use super::*;

    #[test]
    fn a_long_history_gives_the_covariances_of_its_resampled_rows() {
        let block = 21;
        for rows in [STRETCH, STRETCH + 1, 2 * STRETCH + 500] {
            let noise = Starts::new(1, 1000).take(2 * rows);
            let values = Matrix::from_iterator(rows, 2, noise.into_iter().map(f64::from));
            let spreads: Vec<Spread> = values.as_slice().chunks(rows).map(Spread::of).collect();
            let starts = Starts::new(2, rows).take(3 * rows.div_ceil(block));
            let mut packed = [Lanes::ZERO; 3];
            Covariances::new(&values, &spreads, block, &starts).write(0, &mut packed);

            for (resample, picks) in starts.chunks(rows.div_ceil(block)).enumerate() {
                let picked = picks.iter().flat_map(|&start| (start as usize..).take(block)).take(rows);
                let [short, long] =
                    [0, 1].map(|column| picked.clone().map(|row| values[(row % rows, column)]).collect::<Vec<_>>());
                for (found, (left, right)) in packed.iter().zip([(&short, &short), (&long, &short), (&long, &long)]) {
                    let (left_mean, right_mean) = (mean(left), mean(right));
                    let products: f64 = left.iter().zip(right).map(|(a, b)| (a - left_mean) * (b - right_mean)).sum();
                    let expected = products / (rows - 1) as f64;
                    assert!((found[resample] - expected).abs() < 1e-6, "{rows} rows, resample {resample}");
                }
            }
        }
    }
}
