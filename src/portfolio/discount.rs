//! Discount factors through time.

use super::line::LONGEST_YEARS;
use crate::math::{Lanes, Place};
use std::ops::{Add, Mul, Sub};

/// One number, or one for each of eight scenarios.
pub trait Number: Copy + From<f64> + Add<Output = Self> + Sub<Output = Self> + Mul<f64, Output = Self> {}
impl Number for f64 {}
impl Number for Lanes {}

/// Log discount factors at nodes, linear between them. Past the last node the zero rate is flat.
#[derive(Clone, Debug, PartialEq)]
pub struct DiscountCurve<T = f64> {
    /// In years, from zero.
    pub(super) times: Vec<f64>,
    pub(super) logs: Vec<T>,
}

impl<T: Number> DiscountCurve<T> {
    pub(super) fn with_capacity(nodes: usize) -> Self {
        let mut curve = Self { times: Vec::with_capacity(nodes + 1), logs: Vec::with_capacity(nodes + 1) };
        curve.push(0.0, T::from(0.0));
        curve
    }

    #[inline(always)]
    pub(super) fn push(&mut self, time: f64, log: T) {
        self.times.push(time);
        self.logs.push(log);
    }

    pub(super) fn place(&self, time: f64) -> Place {
        let last = self.times.len() - 1;
        match time > self.times[last] {
            true => Place { left: 0, right: last, weight: time / self.times[last] },
            false => Place::among(time, &self.times),
        }
    }

    pub fn log_at(&self, time: f64) -> T {
        self.place(time).of(&self.logs)
    }

    /// Continuously compounded, as a fraction.
    pub fn forward(&self, from: f64, to: f64) -> T {
        (self.log_at(from) - self.log_at(to)) * (1.0 / (to - from))
    }

    /// Its own nodes, and each whole year up to `last`.
    pub fn nodes_and_years(&self, last: f64) -> Vec<f64> {
        let mut times: Vec<f64> = (1..=last.ceil() as u32).map(f64::from).chain(self.times.clone()).collect();
        times.sort_by(f64::total_cmp);
        times.dedup();
        times
    }
}

impl DiscountCurve<Lanes> {
    pub(super) fn first_lane(self) -> DiscountCurve {
        DiscountCurve { times: self.times, logs: self.logs.iter().map(|log| log[0]).collect() }
    }
}

impl DiscountCurve {
    pub fn discount(&self, time: f64) -> f64 {
        libm::exp(self.log_at(time))
    }

    /// `shock` takes a time and its annually compounded zero rate, as a fraction, and gives the new rate.
    pub fn shocked(&self, shock: impl Fn(f64, f64) -> f64) -> Self {
        let times = self.nodes_and_years(LONGEST_YEARS);
        let mut curve = Self::with_capacity(times.len());
        for &time in &times[1..] {
            curve.push(time, -time * libm::log1p(shock(time, libm::expm1(self.forward(0.0, time)))));
        }
        curve
    }

    /// In percent: the coupon that makes a bond worth par, with its first period pro-rated.
    pub fn par_coupon(&self, years: f64, frequency: u8) -> f64 {
        let period = 1.0 / f64::from(frequency);
        let payments = (0..).map(|before| years - f64::from(before) * period).take_while(|&time| time > 1e-9);
        let annuity: f64 = payments.map(|time| time.min(period) * self.discount(time)).sum();
        100.0 * (1.0 - self.discount(years)) / annuity
    }
}
