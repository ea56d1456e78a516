//! One Markov chain over the axes U, their variances L and the noise.

use super::model::{Model, PerFactor, Projection, Sizes};
use super::random::{Random, Stream};
use super::rotation::{Rotation, Tilt};
use crate::math::{add_multiple, dot};
use crate::pca::MAX_FACTORS;
use serde::{Deserialize, Serialize};
use std::array;
use std::f64::consts::PI;

/// The draws that each chain discards.
pub const WARM_UP: usize = 200;
/// How far a slice of a log variance may grow, in widths.
const WIDTHS: usize = 32;

#[derive(Clone, Serialize, Deserialize)]
pub struct Chain {
    /// The columns of U, in the basis of the classical axes and in no order.
    axes: Vec<Vec<f64>>,
    sizes: Sizes,
    projection: Projection,
    random: Random,
}

impl Chain {
    /// At the classical axes, with L and sigma each up to e times too large or too small.
    pub fn start(model: &Model, seed: u64, index: usize) -> Self {
        let mut random = Random::new(seed, Stream::Chain(index));
        let mut offset = || 2.0 * random.uniform() - 1.0;
        let (kept, rest) = model.spectrum.split_at(model.factors);
        let mut sizes = Sizes::default().with_log_noise(libm::log(crate::math::mean(rest)) + 2.0 * offset());
        for (k, &variance) in kept.iter().enumerate() {
            sizes = sizes.with_log_variance(k, libm::log(variance) + offset());
        }
        let axes = (0..model.factors).map(|k| (0..model.tenors()).map(|i| f64::from(i == k)).collect()).collect();
        let mut chain = Self { axes, sizes, projection: Projection::default(), random };
        chain.project(model);
        chain
    }

    /// Updates every parameter once.
    pub fn sweep(&mut self, model: &Model) {
        self.resize(model);
        let held = (!model.beliefs.is_empty()).then(|| self.random.below(model.beliefs.len()));
        if let Some(view) = held.filter(|_| model.factors > 1) {
            self.resize_holding(model, view);
            self.turn_within(model, held);
        }
        self.turn_within(model, None);
        // These are most of the work, so they follow the ridge in only half the sweeps and cross it in the rest.
        let held = held.filter(|_| self.random.uniform() < 0.5);
        self.turn_outward(model, held);
        self.orthonormalise();
        self.project(model);
    }

    /// Appends the variances, largest first, then sigma, then each factor's loadings, signed as the classical axes.
    pub fn record(&self, model: &Model, draw: &mut Vec<f64>) {
        let mut order: [usize; MAX_FACTORS] = array::from_fn(|k| k);
        let order = &mut order[..model.factors];
        order.sort_by(|&a, &b| self.sizes.variances[b].total_cmp(&self.sizes.variances[a]));
        draw.extend(order.iter().map(|&k| self.sizes.variances[k] * model.scale * model.scale));
        draw.push(self.sizes.noise.sqrt() * model.scale);
        for (rank, axis) in order.iter().map(|&k| &self.axes[k]).enumerate() {
            let start = draw.len();
            let sign = axis[rank].signum();
            draw.resize(start + axis.len(), 0.0);
            for (classical, weight) in model.basis.as_slice().chunks_exact(axis.len()).zip(axis) {
                add_multiple(&mut draw[start..], sign * weight, classical);
            }
        }
    }

    /// Each variance in turn, then the noise. The widths are about four posterior deviations of a logarithm.
    fn resize(&mut self, model: &Model) {
        let Self { sizes, projection, random, .. } = self;
        let width = log_variance_width(model.rows);
        for k in 0..model.factors {
            let density = |log| model.log_density(&sizes.with_log_variance(k, log), projection);
            *sizes = sizes.with_log_variance(k, random.slice(sizes.log_variances[k], width, WIDTHS, density));
        }
        let width = log_variance_width(model.rows * (model.tenors() - model.factors) as f64);
        let density = |log| model.log_density(&sizes.with_log_noise(log), projection);
        *sizes = sizes.with_log_noise(random.slice(sizes.log_noise, width, WIDTHS, density));
    }

    /// A tight view leaves a narrow ridge. This moves each variance along it, by rescaling them all so that the
    /// view's move stays as it is. In log L that is a shear, whose Jacobian is 1.
    fn resize_holding(&mut self, model: &Model, view: usize) {
        let Self { sizes, projection, random, .. } = self;
        let exposure = &projection.exposures[view];
        let target = sizes.along(exposure);
        for k in (0..model.factors).filter(|_| target > 0.0) {
            let moved = |step| sizes.with_log_variance(k, sizes.log_variances[k] + step).holding(exposure, target);
            let density = |step| model.log_density(&moved(step), projection);
            *sizes = moved(random.slice(0.0, log_variance_width(model.rows / 2.0), WIDTHS, density));
        }
    }

    /// Rotates each pair of axes in their own plane.
    fn turn_within(&mut self, model: &Model, held: Option<usize>) {
        for (i, j) in (0..model.factors).flat_map(|j| (0..j).map(move |i| (i, j))) {
            let pair = self.axes[i].iter().zip(&self.axes[j]);
            let transfer = Tilt::of(model.spectrum.iter().zip(pair).map(|(&variance, (&x, &y))| (variance, x, y)));
            let precision = |k: usize| model.rows / 2.0 / (self.sizes.variances[k] + self.sizes.noise);
            let tilt = transfer.times(precision(j) - precision(i));
            let rotation = if model.beliefs.is_empty() {
                tilt.draw(&mut self.random)
            } else {
                // A slice's width may not depend on what the move changes, and holding a view changes L.
                let width = if held.is_some() { PI } else { angle_width(tilt.concentration()) };
                self.turn_with_views(model, held, width, |rotation, _, projection| {
                    let gain = transfer.gain(rotation);
                    projection.captured[i] += gain;
                    projection.captured[j] -= gain;
                    projection.exposures.iter_mut().for_each(|exposure| rotation.turn(exposure, i, j));
                })
            };
            let [first, second] = self.axes.get_disjoint_mut([i, j]).expect("two axes");
            first.iter_mut().zip(second).for_each(|(x, y)| (*x, *y) = rotation.of(*x, *y));
        }
    }

    /// Rotates all of U in each plane of a leading classical axis and a later one. The scatter matrix is diagonal
    /// there, so a rotation touches two numbers a factor, however many tenors there are.
    fn turn_outward(&mut self, model: &Model, held: Option<usize>) {
        // What the log likelihood gains for each unit of variance that an axis captures.
        let Sizes { variances, noise, .. } = self.sizes;
        let rewards: PerFactor = variances.map(|variance| model.rows / 2.0 * variance / (noise * (variance + noise)));
        for a in 0..model.factors {
            for b in model.factors..model.tenors() {
                let gap = model.spectrum[a] - model.spectrum[b];
                let rotation = if model.beliefs.is_empty() {
                    let terms = rewards.iter().zip(&self.axes).map(|(&reward, axis)| (reward, axis[a], axis[b]));
                    Tilt::of(terms).times(gap).draw(&mut self.random)
                } else {
                    let width = angle_width(model.rows / 4.0 * gap / noise);
                    self.turn_with_views(model, held, width, |rotation, axes, projection| {
                        for (k, axis) in axes.iter().enumerate() {
                            let (x, y) = rotation.of(axis[a], axis[b]);
                            let gain = gap * (axis[b] - y) * (axis[b] + y);
                            projection.captured[k] += gain;
                            projection.residual -= gain;
                            for (exposure, belief) in projection.exposures.iter_mut().zip(&model.beliefs) {
                                exposure[k] +=
                                    belief.direction[a] * (x - axis[a]) + belief.direction[b] * (y - axis[b]);
                            }
                        }
                    })
                };
                self.axes.iter_mut().for_each(|axis| rotation.turn(axis, a, b));
            }
        }
    }

    /// Views spoil the von Mises form, so the angle is slice-sampled, along the ridge of the view `held` if there is
    /// one. `effect` applies a rotation to a projection. The caller turns the axes.
    fn turn_with_views(
        &mut self,
        model: &Model,
        held: Option<usize>,
        width: f64,
        effect: impl Fn(Rotation, &[Vec<f64>], &mut Projection),
    ) -> Rotation {
        let Self { axes, sizes, projection, random } = self;
        let ridge =
            held.map(|view| (view, sizes.along(&projection.exposures[view]))).filter(|&(_, target)| target > 0.0);
        let turned = |angle: f64, trial: &mut Projection| {
            effect(Rotation::by(angle), axes, trial);
            ridge.map_or(*sizes, |(view, target)| sizes.holding(&trial.exposures[view], target))
        };
        let mut trial = projection.clone();
        let angle = random.slice(0.0, width, 1, |angle| {
            trial.captured = projection.captured;
            trial.residual = projection.residual;
            trial.exposures.copy_from_slice(&projection.exposures);
            model.log_density(&turned(angle, &mut trial), &trial)
        });
        *sizes = turned(angle, projection);
        Rotation::by(angle)
    }

    /// Clears rounding error, which would otherwise outgrow the residual of a curve that has no noise.
    fn orthonormalise(&mut self) {
        for k in 0..self.axes.len() {
            let (earlier, rest) = self.axes.split_at_mut(k);
            let axis = &mut rest[0];
            for other in earlier {
                let overlap = dot(axis, other);
                add_multiple(axis, -overlap, other);
            }
            let shrink = 1.0 / dot(axis, axis).sqrt();
            axis.iter_mut().for_each(|x| *x *= shrink);
        }
    }

    fn project(&mut self, model: &Model) {
        let Self { axes, projection, .. } = self;
        let outside = |i: usize| (1.0 - axes.iter().map(|axis| axis[i] * axis[i]).sum::<f64>()).max(0.0);
        projection.residual = model.spectrum.iter().enumerate().map(|(i, variance)| variance * outside(i)).sum();
        for (captured, axis) in projection.captured.iter_mut().zip(&*axes) {
            *captured = model.spectrum.iter().zip(axis).map(|(variance, x)| variance * x * x).sum();
        }
        let exposure = |direction: &[f64]| array::from_fn(|k| axes.get(k).map_or(0.0, |axis| dot(axis, direction)));
        projection.exposures = model.beliefs.iter().map(|belief| exposure(&belief.direction)).collect();
    }
}

fn log_variance_width(observations: f64) -> f64 {
    4.0 * (2.0 / observations).sqrt()
}

/// About twelve deviations of an angle with this von Mises concentration, and at most its period.
fn angle_width(concentration: f64) -> f64 {
    PI.min(6.0 / concentration.sqrt())
}
