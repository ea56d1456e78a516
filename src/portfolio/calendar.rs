//! The times at which lines pay. Each has a slot, so that what depends only on the time is worked out once.

use super::line::{DAYS_A_YEAR, LONGEST_YEARS, When};
use crate::curve::Date;
use jiff::civil::date;
use std::collections::HashMap;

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
    /// The slots of dates, by their days from today.
    day_slots: Vec<Option<u32>>,
    /// The slots of times that were given in years, by their bits.
    other_slots: HashMap<u64, usize>,
    /// Each slot's time.
    times: Vec<f64>,
}

impl Calendar {
    pub fn new(today: Date) -> Self {
        let first = date(today.year() - YEARS_BACK, 1, 1);
        let mut month_starts = vec![(first.duration_since(today).as_hours() / 24) as i32];
        for year in first.year()..=today.year() + LONGEST_YEARS as i16 + 2 {
            let february = date(year, 2, 1).days_in_month().into();
            for days in [31, february, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31] {
                month_starts.push(month_starts[month_starts.len() - 1] + days);
            }
        }
        Self { today, month_starts, day_slots: Vec::new(), other_slots: HashMap::new(), times: Vec::new() }
    }

    pub fn slots(&self) -> usize {
        self.times.len()
    }

    pub fn time(&self, slot: usize) -> f64 {
        self.times[slot]
    }

    /// `day` is counted from today.
    fn payday_on(&mut self, day: usize) -> Payday {
        if day >= self.day_slots.len() {
            self.day_slots.resize(day + 1, None);
        }
        let time = day as f64 / DAYS_A_YEAR;
        let slot = self.day_slots[day].get_or_insert_with(|| {
            self.times.push(time);
            self.times.len() as u32 - 1
        });
        Payday { time, slot: *slot as usize }
    }

    /// A time in the past counts as today.
    pub fn payday(&mut self, when: When) -> Payday {
        let time = when.years_from(self.today).max(0.0);
        if let When::Date(_) = when {
            return self.payday_on((time * DAYS_A_YEAR).round() as usize);
        }
        let slot = *self.other_slots.entry(time.to_bits()).or_insert_with(|| {
            self.times.push(time);
            self.times.len() - 1
        });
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
                    if day <= 0 {
                        return f64::from(day) / DAYS_A_YEAR;
                    }
                    paydays.push(self.payday_on(day as usize));
                    month -= usize::from(12 / frequency);
                }
            }
        }
    }
}
