use crate::bayes::*;
use crate::curve::{Date, Gaps, Panel, Tenor};
use crate::math::{Matrix, Vector};
use crate::tests::support::all_curves;
use rand::RngExt;
use rand_distr::StandardNormal;
use rand_pcg::Pcg64;
use std::sync::LazyLock;

pub const YEAR: Horizon = Horizon { months: 12, transform: Transform::Absolute, shift: 2.0, overlap: Overlap::Adjust };
pub const MONTH: Horizon = Horizon { months: 1, ..YEAR };

pub fn normals(rng: &mut Pcg64, rows: usize, columns: usize) -> Matrix {
    Matrix::from_fn(rows, columns, |_, _| rng.sample(StandardNormal))
}

/// Independent rows of the latent model, with uniformly random axes. Also gives those axes.
pub fn latent_rows_and_axes(
    rng: &mut Pcg64,
    rows: usize,
    tenors: usize,
    variances: &[f64],
    sigma: f64,
) -> (Matrix, Matrix) {
    let axes = normals(rng, tenors, variances.len()).qr().q();
    let deviations = Matrix::from_diagonal(&Vector::from_row_slice(variances).map(f64::sqrt));
    (normals(rng, rows, variances.len()) * deviations * axes.transpose() + normals(rng, rows, tenors) * sigma, axes)
}

pub fn latent_rows(rng: &mut Pcg64, rows: usize, tenors: usize, variances: &[f64], sigma: f64) -> Matrix {
    let (rows, _) = latent_rows_and_axes(rng, rows, tenors, variances, sigma);
    rows
}

/// The 28th of a month, counted from January 1990.
pub fn month(index: usize) -> Date {
    Date::new(1990 + (index / 12) as i16, 1 + (index % 12) as i8, 28).unwrap()
}

/// One row a month, at 1Y, 2Y and so on.
pub fn monthly(yields: &Matrix) -> Panel {
    let tenors = (1..=yields.ncols()).map(|years| Tenor::from_years(years as f64).unwrap()).collect();
    Panel::new((0..yields.nrows()).map(month).collect(), tenors, yields.transpose().data.into()).unwrap()
}

/// The yields that start at 5% and take these steps.
pub fn walk(mut steps: Matrix) -> Matrix {
    for mut column in steps.column_iter_mut() {
        column[0] += 5.0;
        (1..column.len()).for_each(|row| column[row] += column[row - 1]);
    }
    steps
}

pub fn sample_of(yields: &Matrix, horizon: Horizon) -> Sample {
    Sample::new(&all_curves(&monthly(yields), Gaps::Skip), horizon).unwrap()
}

pub fn views(text: &str) -> Vec<ExpertView> {
    text.split_terminator(';').map(|view| view.parse().unwrap()).collect()
}

pub fn fit(sample: &Sample, factors: usize, view_text: &str, draws: usize) -> Posterior {
    let model = Model::new(sample, factors, Prior::Scale, &views(view_text)).unwrap();
    model.sample(Sampling { chains: 4, draws, seed: 42 }).unwrap()
}

static CONSTANT: LazyLock<Volatility> = LazyLock::new(Volatility::constant);

/// At constant volatility, and with no floor.
pub fn plain<'a>(sample: &'a Sample, posterior: &'a Posterior) -> Forecast<'a> {
    Forecast { sample, posterior, volatility: &CONSTANT, floor: Floor::None }
}
