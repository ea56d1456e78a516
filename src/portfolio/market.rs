//! One day's quotes, and the discount curves that they and their shifts imply.

use super::discount::DiscountCurve;
use super::extrapolation::{Extrapolation, Extrapolator};
use crate::curve::{BP, Date, Quotes, Tenor, Weights};
use crate::math::{LANES, Lanes, Place};
use crate::{Error, Result};

/// A wild scenario can make a discount factor negative. It stops here.
const LOWEST_DISCOUNT: f64 = 1e-6;

/// One day's yields, how they are quoted, and the tenors at which they can be shifted.
///
/// A shift is linear between those tenors and flat outside them, and is added to the quotes.
#[derive(Clone, Debug, PartialEq)]
pub struct Market {
    pub(crate) date: Date,
    pub(crate) quotes: Quotes,
    pub(crate) shifted: Vec<Tenor>,
    pub(crate) years: Vec<f64>,
    /// As fractions.
    rates: Vec<f64>,
    /// Of each quote among the shifted tenors.
    shift_places: Vec<Place>,
    /// Of each coupon date of a par curve among the quotes.
    coupon_places: Vec<Place>,
    extrapolator: Option<Extrapolator>,
}

impl Quotes {
    /// Of coupons or of compounding, in a year. Bonds on a continuous curve are taken to pay twice.
    pub(crate) fn frequency(self) -> u8 {
        if matches!(self, Self::ParAnnual | Self::ZeroAnnual) { 1 } else { 2 }
    }
}

impl Market {
    /// `yields` are in percent. Both they and `shifted` run from the shortest tenor to the longest.
    pub fn new(date: Date, yields: &Weights, quotes: Quotes, shifted: &[Tenor]) -> Result<Self> {
        let (years, rates): (Vec<f64>, Vec<f64>) =
            yields.points().iter().map(|(tenor, percent)| (tenor.years(), percent / 100.0)).unzip();
        let ascends = years.is_sorted_by(|a, b| a < b) && shifted.is_sorted_by(|a, b| a < b);
        if years.is_empty() || shifted.is_empty() || !ascends {
            return Err(Error::Inconsistent("A curve needs at least one tenor, and its tenors must ascend."));
        }
        if !(-9800..=9800).contains(&date.year()) {
            return Err(Error::Inconsistent("The curve's date is too near the end of the calendar to value anything."));
        }
        let frequency = f64::from(quotes.frequency());
        let coupons = (years[years.len() - 1] * frequency - 1e-9).ceil() as u32;
        let market = Self {
            date,
            quotes,
            shifted: Vec::new(),
            shift_places: Vec::new(),
            coupon_places: (1..=coupons).map(|count| Place::among(f64::from(count) / frequency, &years)).collect(),
            years,
            rates,
            extrapolator: None,
        };
        Ok(market.shifted_at(shifted))
    }

    /// The same curve, with other tenors at which it can be shifted.
    pub(crate) fn shifted_at(&self, shifted: &[Tenor]) -> Self {
        let shifted_years: Vec<f64> = shifted.iter().map(|tenor| tenor.years()).collect();
        let shift_places = self.years.iter().map(|&years| Place::among(years, &shifted_years)).collect();
        Self { shifted: shifted.to_vec(), shift_places, ..self.clone() }
    }

    /// The same, with its curve extrapolated again after every shift.
    pub fn extrapolated(self, extrapolation: Extrapolation) -> Result<Self> {
        let weights = extrapolation.llfr.points();
        let total: f64 = weights.iter().map(|(_, weight)| weight).sum();
        if (total - 1.0).abs() > 1e-6 || weights.iter().any(|&(tenor, _)| tenor < extrapolation.liquid) {
            return Err(Error::BadForwardWeights(extrapolation.liquid));
        }
        if !(-10.0..=30.0).contains(&extrapolation.ufr) {
            return Err(Error::Inconsistent("The ultimate forward rate must be from −10% to 30%."));
        }
        Ok(Self { extrapolator: Some(Extrapolator::new(extrapolation, &self.years)), ..self })
    }

    pub(crate) fn extrapolation(&self) -> Option<&Extrapolation> {
        self.extrapolator.as_ref().map(|extrapolator| &extrapolator.settings)
    }

    /// Eight curves, from shifts in percentage points, and whether each had to be floored.
    #[inline(always)]
    pub(super) fn curves(&self, shifts: &[Lanes]) -> (DiscountCurve<Lanes>, [bool; LANES]) {
        let (curve, is_floored) = self.bootstrap(shifts);
        match &self.extrapolator {
            Some(extrapolator) => (extrapolator.apply(&curve, 0.0), is_floored),
            None => (curve, is_floored),
        }
    }

    #[inline(always)]
    fn bootstrap(&self, shifts: &[Lanes]) -> (DiscountCurve<Lanes>, [bool; LANES]) {
        let mut rates = Vec::with_capacity(self.rates.len());
        for (&rate, place) in self.rates.iter().zip(&self.shift_places) {
            rates.push(Lanes::splat(rate) + place.of(shifts) * 0.01);
        }
        let one = Lanes::splat(1.0);
        let period = 1.0 / f64::from(self.quotes.frequency());
        let is_par = matches!(self.quotes, Quotes::ParAnnual | Quotes::ParSemiannual);
        let mut curve = DiscountCurve::with_capacity(rates.len() + self.coupon_places.len());
        for (&years, &rate) in self.years.iter().zip(&rates) {
            let log_growth = match self.quotes {
                Quotes::ZeroContinuous => rate * years,
                _ if !is_par => (one + rate * period).at_least(LOWEST_DISCOUNT).ln() * (years / period),
                // A bill pays simple interest.
                _ if years < period - 1e-9 => (one + rate * years).at_least(LOWEST_DISCOUNT).ln(),
                _ => break,
            };
            curve.push(years, log_growth * -1.0);
        }
        let mut is_floored = [false; LANES];
        if is_par {
            let mut annuity = Lanes::ZERO;
            let mut lowest = one;
            for (count, place) in self.coupon_places.iter().enumerate() {
                let coupon = place.of(&rates) * period;
                let discount = ((one - coupon * annuity) / (one + coupon)).at_least(LOWEST_DISCOUNT);
                annuity = annuity + discount;
                lowest = lowest.lower(discount);
                curve.push((count + 1) as f64 * period, discount.ln());
            }
            is_floored = lowest.values.map(|discount| discount <= LOWEST_DISCOUNT);
        }
        (curve, is_floored)
    }

    /// After a shift in basis points at each tenor that can be shifted.
    pub(crate) fn curve_after(&self, shift_bp: impl Fn(usize) -> f64) -> DiscountCurve {
        let shifts: Vec<Lanes> = (0..self.shifted.len()).map(|tenor| Lanes::splat(shift_bp(tenor) / BP)).collect();
        let (curve, _) = self.curves(&shifts);
        curve.first_lane()
    }

    pub(crate) fn curve(&self) -> DiscountCurve {
        self.curve_after(|_| 0.0)
    }

    /// Shocks the curve as it is quoted, and then extrapolates it to an ultimate rate that is shifted by a fraction.
    pub(crate) fn shocked_before_extrapolation(
        &self,
        shock: impl Fn(f64, f64) -> f64,
        ufr_shift: f64,
    ) -> DiscountCurve {
        let (quoted, _) = self.bootstrap(&vec![Lanes::ZERO; self.shifted.len()]);
        let shocked = quoted.first_lane().shocked(shock);
        self.extrapolator.as_ref().map_or(shocked.clone(), |extrapolator| extrapolator.apply(&shocked, ufr_shift))
    }
}
