//! The Bayesian numerics.

mod calibration;
mod diagnostics;
mod sample;
mod sampler;
mod stresses;
mod views;

use eigencurve::bayes::{Horizon, Model, Overlap, Posterior, Prior, Sample, Sampler, Transform, View};
use eigencurve::curve::{Curves, Date, DateRange, Gaps, Panel, Tenor, TenorChoice};
use eigencurve::job;
use eigencurve::math::{Matrix, Vector};
use rand::RngExt;
use rand_distr::StandardNormal;
use rand_pcg::Pcg64;

const YEAR: Horizon = Horizon { months: 12, transform: Transform::Absolute, shift: 2.0, overlap: Overlap::Adjust };
const MONTH: Horizon = Horizon { months: 1, ..YEAR };

fn normals(rng: &mut Pcg64, rows: usize, columns: usize) -> Matrix {
    Matrix::from_fn(rows, columns, |_, _| rng.sample(StandardNormal))
}

/// Independent rows of the latent model, with uniformly random axes. Also gives those axes.
fn latent_rows(rng: &mut Pcg64, rows: usize, tenors: usize, variances: &[f64], sigma: f64) -> (Matrix, Matrix) {
    let axes = normals(rng, tenors, variances.len()).qr().q();
    let deviations = Matrix::from_diagonal(&Vector::from_row_slice(variances).map(f64::sqrt));
    (normals(rng, rows, variances.len()) * deviations * axes.transpose() + normals(rng, rows, tenors) * sigma, axes)
}

/// The 28th of a month, counted from January 1990.
fn month(index: usize) -> Date {
    Date::new(1990 + (index / 12) as i16, 1 + (index % 12) as i8, 28).unwrap()
}

/// One row a month, at 1Y, 2Y and so on.
fn monthly(yields: &Matrix) -> Panel {
    let tenors = (1..=yields.ncols()).map(|years| Tenor::from_years(years as f64).unwrap()).collect();
    Panel::new((0..yields.nrows()).map(month).collect(), tenors, yields.transpose().data.into()).unwrap()
}

/// The yields that start at 5% and take these steps.
fn walk(mut steps: Matrix) -> Matrix {
    for mut column in steps.column_iter_mut() {
        column[0] += 5.0;
        (1..column.len()).for_each(|row| column[row] += column[row - 1]);
    }
    steps
}

fn curves(panel: &Panel, gaps: Gaps) -> Curves {
    panel.select(DateRange::default(), &TenorChoice::List(panel.tenors().to_vec()), gaps).unwrap()
}

fn sample_of(yields: &Matrix, horizon: Horizon) -> Sample {
    Sample::new(&curves(&monthly(yields), Gaps::Skip), horizon).unwrap()
}

fn views(text: &str) -> Vec<View> {
    text.split_terminator(';').map(|view| view.parse().unwrap()).collect()
}

fn fit(sample: &Sample, factors: usize, view_text: &str, draws: usize) -> Posterior {
    let model = Model::new(sample, factors, Prior::Scale, &views(view_text)).unwrap();
    job::finish(Sampler::new(&model, 4, draws, 42)).posterior()
}
