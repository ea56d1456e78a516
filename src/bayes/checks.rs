//! Posterior predictive checks (Gelman, Meng and Stern 1996): the data beside histories drawn from the fit.

use super::horizon::month_number;
use super::random::{Random, Stream};
use super::sample::{STILL, root_mean_square};
use super::{Forecast, Sample};
use crate::curve::Tenor;
use crate::math::{Matrix, Summary, centred, dot, eigen, mean};

/// Fewer histories are drawn the longer they are, to keep near this many yields in all.
const CELLS: usize = 1_500_000;
/// The ends of a 95% range need at least this many histories, and gain little from more than the second.
const FEWEST_HISTORIES: usize = 80;
const MOST_HISTORIES: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Statistic {
    /// The largest change above the mean at any tenor, in that tenor's deviations.
    LargestRise,
    /// The same below the mean, as a positive number.
    LargestFall,
    /// Averaged over the tenors. A normal's is 3.
    Kurtosis,
    /// The mean correlation of neighbouring tenors, once the leading principal components are taken out.
    ResidualCorrelation,
}

const STATISTICS: [Statistic; 4] =
    [Statistic::LargestRise, Statistic::LargestFall, Statistic::Kurtosis, Statistic::ResidualCorrelation];

#[derive(Clone, Debug)]
pub struct Check {
    pub statistic: Statistic,
    pub observed: f64,
    /// Its value in each replicated history, in order of size.
    pub replicated: Vec<f64>,
    pub summary: Summary,
    /// The share of those at or above the observed value.
    pub share_above: f64,
    /// Whether the observed value is outside their central 95%.
    pub missed: bool,
}

#[derive(Clone, Debug)]
pub struct Checks {
    /// The tenors checked: on a wide curve, an evenly spaced few.
    pub tenors: Vec<Tenor>,
    /// Residual correlation is left out unless two tenors more than factors move: it would be fixed by arithmetic.
    pub checks: Vec<Check>,
}

impl Checks {
    pub fn new(Forecast { sample, posterior, volatility, .. }: Forecast, seed: u64) -> Self {
        let tenors = checked_tenors(sample, 10.max(posterior.factors + 4));
        let first = month_number(sample.start);
        let ends: Vec<usize> = sample.moves.dates.iter().map(|&date| month_number(date) - first).collect();
        let width = tenors.len();
        let months = ends[ends.len() - 1];
        let histories = (CELLS / (width * months)).clamp(FEWEST_HISTORIES, MOST_HISTORIES);
        let mut random = Random::new(seed, Stream::Checks);
        let mut storms = Random::new(seed, Stream::Volatility);
        let mut walk = vec![0.0; width * (months + 1)];
        // A random walk by months, differenced on the sample's own dates. No statistic depends on its scale.
        let replicate = |_| {
            let draw = random.below(posterior.chains * posterior.draws);
            let mut next_scale = volatility.history(&mut storms);
            for start in (width..walk.len()).step_by(width) {
                walk.copy_within(start - width..start, start);
                posterior.add_change(draw, &tenors, next_scale(), &mut walk[start..start + width], &mut random);
            }
            let change = |i: usize, j| walk[ends[i] * width + j] - walk[(ends[i] - sample.horizon.months) * width + j];
            statistics(&centred(&Matrix::from_fn(ends.len(), width, change)), posterior.factors)
        };
        let replicates: Vec<Vec<f64>> = (0..histories).map(replicate).collect();
        let observed = statistics(&sample.changes.select_columns(&tenors), posterior.factors);
        let check = |(index, observed): (usize, f64)| {
            Check::new(STATISTICS[index], observed, replicates.iter().map(|found| found[index]).collect())
        };
        Self {
            tenors: tenors.iter().map(|&tenor| sample.tenors[tenor]).collect(),
            checks: observed.into_iter().enumerate().map(check).collect(),
        }
    }
}

impl Check {
    fn new(statistic: Statistic, observed: f64, mut replicated: Vec<f64>) -> Self {
        let summary = Summary::of(&mut replicated);
        replicated.sort_by(f64::total_cmp);
        let share_above =
            replicated.iter().filter(|&&value| value >= observed).count() as f64 / replicated.len() as f64;
        let missed = !(summary.low..=summary.high).contains(&observed);
        Self { statistic, observed, replicated, summary, share_above, missed }
    }
}

/// At most `most` of the tenors that move. The model of some tenors is the same model with the others left out.
fn checked_tenors(sample: &Sample, most: usize) -> Vec<usize> {
    let columns = sample.changes.as_slice().chunks_exact(sample.count()).enumerate();
    let moving: Vec<usize> =
        columns.filter(|(_, column)| root_mean_square(column) > STILL / 2.0).map(|(tenor, _)| tenor).collect();
    if moving.len() <= most { moving } else { (0..most).map(|i| moving[i * (moving.len() - 1) / (most - 1)]).collect() }
}

/// In the order of `STATISTICS`.
fn statistics(centred: &Matrix, factors: usize) -> Vec<f64> {
    let columns: Vec<&[f64]> = centred.as_slice().chunks_exact(centred.nrows()).collect();
    let rows = centred.nrows() as f64;
    let mut products = Matrix::zeros(columns.len(), columns.len());
    let mut rise = 0.0_f64;
    let mut fall = 0.0_f64;
    let mut kurtoses = Vec::new();
    for (j, column) in columns.iter().enumerate() {
        (j..columns.len()).for_each(|i| products[(i, j)] = dot(columns[i], column));
        let mut highest = 0.0;
        let mut lowest = 0.0;
        let mut fourths = 0.0;
        for &x in *column {
            highest = if x > highest { x } else { highest };
            lowest = if x < lowest { x } else { lowest };
            fourths += (x * x) * (x * x);
        }
        let variance = products[(j, j)] / rows;
        rise = rise.max(highest / variance.sqrt());
        fall = fall.max(-lowest / variance.sqrt());
        kurtoses.push(fourths / rows / (variance * variance));
    }
    let mut found = vec![rise, fall, mean(&kurtoses)];
    if columns.len() >= factors + 2 {
        products.fill_upper_triangle_with_lower_triangle();
        found.push(residual_correlation(products, factors));
    }
    found
}

fn residual_correlation(products: Matrix, factors: usize) -> f64 {
    let (variances, axes) = eigen(products);
    // Keeps rounding error from deciding the correlations of a curve that has no residual.
    let floor = 1e-13 * variances[0];
    let left =
        |i, j| (factors..variances.len()).map(|k| (variances[k] + floor) * axes[(i, k)] * axes[(j, k)]).sum::<f64>();
    let correlation = |j| left(j - 1, j) / (left(j - 1, j - 1) * left(j, j)).sqrt().max(f64::MIN_POSITIVE);
    mean(&(1..variances.len()).map(correlation).collect::<Vec<_>>())
}
