//! The times at which lines pay. Each has a slot, so that what depends only on the time is worked out once.

use super::line::{DAYS_A_YEAR, LONGEST_YEARS, When};
use crate::curve::Date;
use std::collections::HashMap;

/// The days that can be paid on, from today. Each is its own slot.
const DAYS: usize = (LONGEST_YEARS * DAYS_A_YEAR) as usize + 2;
/// The months start this many years ago, which holds the coupon before today of any line.
const YEARS_BACK: i16 = 2;

#[derive(Clone, Copy)]
pub struct Payday {
    pub time: f64,
    pub slot: usize,
}

pub struct Calendar {
    pub today: Date,
    /// The first day of each month, counted from today.
    month_starts: Vec<i32>,
    /// The slots of times that were given in years, by their bits.
    other_slots: HashMap<u64, usize>,
    other_times: Vec<f64>,
}

impl Calendar {
    pub fn new(today: Date) -> Self {
        let first_year = today.year() - YEARS_BACK;
        let years = first_year..=first_year + YEARS_BACK + LONGEST_YEARS as i16 + 2;
        let firsts = years.flat_map(|year| (1..=12).flat_map(move |month| Date::new(year, month, 1)));
        let month_starts = firsts.map(|first| (first.duration_since(today).as_hours() / 24) as i32).collect();
        Self { today, month_starts, other_slots: HashMap::new(), other_times: Vec::new() }
    }

    pub fn slots(&self) -> usize {
        DAYS + self.other_times.len()
    }

    pub fn time(&self, slot: usize) -> f64 {
        slot.checked_sub(DAYS).map_or(slot as f64 / DAYS_A_YEAR, |other| self.other_times[other])
    }

    /// A time in the past counts as today.
    pub fn payday(&mut self, when: When) -> Payday {
        let time = when.years_from(self.today).max(0.0);
        let slot = match when {
            When::Date(_) => (time * DAYS_A_YEAR).round() as usize,
            When::Years(_) => *self.other_slots.entry(time.to_bits()).or_insert_with(|| {
                self.other_times.push(time);
                DAYS + self.other_times.len() - 1
            }),
        };
        Payday { time, slot }
    }

    /// Fills `paydays` with the coupon dates after today, the last first, and returns the time of the one before them.
    /// A maturity at the end of a month keeps to the ends of months.
    pub fn schedule(&mut self, maturity: When, frequency: u8, paydays: &mut Vec<Payday>) -> f64 {
        paydays.clear();
        match maturity {
            When::Years(end) => {
                let time = |before: u32| end - f64::from(before) / f64::from(frequency);
                let count = ((end * f64::from(frequency) - 1e-9).ceil() as u32).max(1);
                paydays.extend((0..count).map(|before| self.payday(When::Years(time(before)))));
                time(count)
            }
            When::Date(end) => {
                let day_of_month = if end == end.last_of_month() { 31 } else { i32::from(end.day()) };
                let mut month = 12 * (end.year() - self.today.year() + YEARS_BACK) as usize + end.month() as usize - 1;
                loop {
                    let day = (self.month_starts[month] + day_of_month).min(self.month_starts[month + 1]) - 1;
                    let time = f64::from(day) / DAYS_A_YEAR;
                    if day <= 0 {
                        return time;
                    }
                    paydays.push(Payday { time, slot: day as usize });
                    month -= usize::from(12 / frequency);
                }
            }
        }
    }
}
