//! Each resample's covariance, from the sums and cross products of its blocks.
//!
//! The table of block sums has a row a start and a column a cross product. It is built and used a few columns at a
//! time, which keeps it in cache and bounds memory on wide curves.

use super::tallies::Tallies;
use crate::math::{LANES, Lanes, Matrix, packed_index, packed_len};
use multiversion::multiversion;

/// A tile of this many bytes stays in a second-level cache.
const CACHE_BYTES: usize = 768 << 10;
/// A variance this far below the whole sample's is what subtracting prefix sums leaves of zero.
const PEGGED: f64 = 1e-12;

/// The packed covariances (divisor n - 1) of eight resamples at a time, from their start rows.
pub struct Covariances {
    columns: usize,
    /// For each group of resamples, the packed moments of the centred series with a column of ones before them.
    moments: Vec<Lanes>,
    rows: f64,
    floors: Vec<f64>,
}

impl Covariances {
    pub fn new(centred: &Matrix, block: usize, starts: &[u32]) -> Self {
        let (rows, columns) = centred.shape();
        let ones = vec![1.0; rows];
        let series: Vec<&[f64]> = [&ones[..]].into_iter().chain(centred.as_slice().chunks(rows)).collect();
        let pairs: Vec<[&[f64]; 2]> =
            (0..=columns).flat_map(|i| (0..=i).map(move |j| (i, j))).map(|(i, j)| [series[i], series[j]]).collect();
        let resamples = starts.len() / rows.div_ceil(block);
        let mut moments = vec![Lanes::ZERO; resamples.div_ceil(LANES) * pairs.len()];
        sum_blocks(&pairs, block, starts, &mut moments);
        let floors = centred.column_iter().map(|column| PEGGED * column.norm_squared() / rows as f64).collect();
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
fn sum_blocks(pairs: &[[&[f64]; 2]], block: usize, starts: &[u32], moments: &mut [Lanes]) {
    // Tallies keep their own sums in cache, a tile of one `Lanes` at a time.
    if block > 1 && pairs[0][0].len() * size_of::<[Lanes; 2]>() <= CACHE_BYTES {
        sum_tiles::<2>(pairs, block, starts, moments);
    } else {
        sum_tiles::<1>(pairs, block, starts, moments);
    }
}

#[inline(always)]
fn sum_tiles<const W: usize>(pairs: &[[&[f64]; 2]], block: usize, starts: &[u32], moments: &mut [Lanes]) {
    let rows = pairs[0][0].len();
    let blocks = rows.div_ceil(block);
    let cut_length = rows - (blocks - 1) * block;
    let mut tile = vec![[Lanes::ZERO; W]; rows + block + 1];
    let mut sums = vec![[Lanes::ZERO; W]; starts.len() / blocks];
    let whole_blocks: Vec<&[u32]> = starts.chunks_exact(blocks).map(|picks| &picks[..blocks - 1]).collect();
    let tallies = (block == 1).then(|| Tallies::new(rows, &whole_blocks));
    for (index, tile_pairs) in pairs.chunks(W * LANES).enumerate() {
        write_prefix_sums(tile_pairs, &mut tile);
        // Each resample's last block is cut short, to end with the sample.
        for (sum, picks) in sums.iter_mut().zip(starts.chunks_exact(blocks)) {
            let start = picks[blocks - 1] as usize;
            *sum = minus(&tile[start + cut_length], &tile[start]);
        }
        for start in 0..rows {
            tile[start] = minus(&tile[start + block], &tile[start]);
        }
        if let Some(tallies) = &tallies {
            tallies.add(tile[..rows].as_flattened(), sums.as_flattened_mut());
        }
        for (resample, &picks) in whole_blocks.iter().enumerate() {
            let left = tallies.as_ref().map_or(picks, |tallies| &tallies.surplus[resample]);
            let sum = gather(&tile, left, sums[resample]);
            let targets = &mut moments[resample / LANES * pairs.len() + index * W * LANES..][..tile_pairs.len()];
            for (column, target) in targets.iter_mut().enumerate() {
                target[resample % LANES] = sum[column / LANES][column % LANES];
            }
        }
    }
}

/// Row r of the tile becomes the sum of the first r products, carrying on round the end of the sample.
#[inline(always)]
fn write_prefix_sums<const W: usize>(pairs: &[[&[f64]; 2]], tile: &mut [[Lanes; W]]) {
    const STRIP: usize = 64;
    let rows = pairs[0][0].len();
    let mut total = [Lanes::ZERO; W];
    tile[0] = total;
    let mut products = [total; STRIP];
    for (strip, sums) in tile[1..=rows].chunks_mut(STRIP).enumerate() {
        for (column, [left, right]) in pairs.iter().enumerate() {
            for ((row, a), b) in products.iter_mut().zip(&left[strip * STRIP..]).zip(&right[strip * STRIP..]) {
                row[column / LANES][column % LANES] = a * b;
            }
        }
        for (sum, row) in sums.iter_mut().zip(&products) {
            total = plus(&total, row);
            *sum = total;
        }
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
