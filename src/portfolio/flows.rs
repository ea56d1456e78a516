//! Each line's cash flows, and all of them added up by date.

use super::calendar::{Calendar, Payday};
use super::line::{LONGEST_YEARS, MAX_LINES};
use super::{DiscountCurve, Instrument, Line, Market, Portfolio, When};
use crate::{Error, Result, words};

/// Maturities in years that all differ could fill memory, where dates cannot.
const MAX_SLOTS: usize = 1_000_000;
/// As fractions: no bond's price lies further from the curve.
const SPREADS: std::ops::RangeInclusive<f64> = -1.0..=5.0;

#[derive(Clone, Copy)]
pub struct Flow {
    pub payday: Payday,
    pub amount: f64,
}

/// Makes one line's flows after another, without keeping them.
pub(super) struct Scheduler {
    pub calendar: Calendar,
    usual_frequency: u8,
    paydays: Vec<Payday>,
    pub flows: Vec<Flow>,
}

impl Scheduler {
    pub fn new(market: &Market) -> Self {
        let calendar = Calendar::new(market.date);
        Self { calendar, usual_frequency: market.quotes.frequency(), paydays: Vec::new(), flows: Vec::new() }
    }

    /// Fills `flows` for a face of one, and returns the accrued interest.
    pub fn schedule(&mut self, line: &Line) -> f64 {
        self.flows.clear();
        if line.kind == Instrument::Cash {
            self.flows.push(Flow { payday: self.calendar.payday(line.maturity), amount: 1.0 });
            return 0.0;
        }
        let frequency = line.frequency.unwrap_or(self.usual_frequency);
        let coupon = line.coupon / 100.0 / f64::from(frequency);
        let first_start = self.calendar.schedule(line.maturity, frequency, &mut self.paydays);
        self.flows.extend(self.paydays.iter().map(|&payday| Flow { payday, amount: coupon }));
        let share_after = |start: f64, index: usize| {
            let end = self.paydays[index].time;
            let period_start = self.paydays.get(index + 1).map_or(first_start, |before| before.time);
            ((end - start) / (end - period_start)).clamp(0.0, 1.0)
        };
        if line.kind == Instrument::Swap {
            // The floating leg is worth its notional on the day that it starts.
            let start = self.calendar.payday(line.start.unwrap_or(When::Years(0.0)));
            self.flows.iter_mut().enumerate().for_each(|(index, flow)| flow.amount *= share_after(start.time, index));
            self.flows.push(Flow { payday: start, amount: -1.0 });
        }
        self.flows[0].amount += 1.0;
        coupon * (1.0 - share_after(0.0, self.paydays.len() - 1))
    }

    /// Folds a spread into the flows, so that they are discounted on the curve alone.
    pub fn apply_spread(&mut self, spread: f64) {
        if spread != 0.0 {
            self.flows.iter_mut().for_each(|flow| flow.amount *= libm::exp(-spread * flow.payday.time));
        }
    }

    /// The spread at which the flows are worth `dirty`, by Newton's method on the logarithm of their value.
    fn spread_for(&self, dirty: f64, curve: &DiscountCurve) -> Option<f64> {
        let logs: Vec<f64> = self.flows.iter().map(|flow| curve.log_at(flow.payday.time)).collect();
        let mut spread = 0.0;
        for _ in 0..50 {
            let mut value = 0.0;
            let mut slope = 0.0;
            for (Flow { payday, amount }, log) in self.flows.iter().zip(&logs) {
                let present = amount * libm::exp(log - spread * payday.time);
                value += present;
                slope += present * payday.time;
            }
            let step = libm::log(value / dirty) * value / slope;
            spread += step;
            // The next step would be about the square of this one.
            if step.abs() < 1e-8 {
                return SPREADS.contains(&spread).then_some(spread);
            }
        }
        None
    }
}

/// A portfolio on one day.
pub struct Ledger {
    /// The index of each line that is valued, and its spread as a fraction.
    pub valued: Vec<(usize, f64)>,
    pub matured: Vec<usize>,
    /// Times in years, ascending, and the net amount at each. Spreads are folded in.
    pub flows: Vec<(f64, f64)>,
    /// For each year ahead, what comes in and what goes out, as promised.
    pub yearly: Vec<[f64; 2]>,
}

impl Ledger {
    pub fn new(portfolio: &Portfolio, market: &Market) -> Result<Self> {
        if portfolio.lines.len() > MAX_LINES {
            return Err(Error::TooLarge { what: "lines", limit: MAX_LINES });
        }
        let curve = market.curve();
        let mut scheduler = Scheduler::new(market);
        let mut ledger = Self { valued: Vec::new(), matured: Vec::new(), flows: Vec::new(), yearly: Vec::new() };
        let mut by_slot = Vec::new();
        for (index, line) in portfolio.lines.iter().enumerate().filter(|(_, line)| line.is_on) {
            let refuse = |fault: &str| Error::BadLine { number: index + 1, name: line.title(), fault: fault.into() };
            let years = line.maturity.years_from(market.date);
            if years <= 0.0 && (line.kind != Instrument::Cash || line.maturity != When::Years(0.0)) {
                ledger.matured.push(index);
                continue;
            }
            if let Some(fault) = fault_on_the_day(line, market) {
                return Err(refuse(&fault));
            }
            let accrued = scheduler.schedule(line);
            ledger.add_promised(&scheduler.flows, line.face);
            let spread = match line.price.filter(|_| line.kind == Instrument::Bond) {
                Some(clean) => (scheduler.spread_for(clean / 100.0 + accrued, &curve))
                    .ok_or_else(|| refuse("its price is too far from the curve. Correct it, or leave it out"))?,
                None => 0.0,
            };
            scheduler.apply_spread(spread);
            if scheduler.calendar.slots() > MAX_SLOTS {
                return Err(Error::TooLarge { what: "different times of payment", limit: MAX_SLOTS });
            }
            by_slot.resize(scheduler.calendar.slots(), 0.0);
            scheduler.flows.iter().for_each(|flow| by_slot[flow.payday.slot] += line.face * flow.amount);
            ledger.valued.push((index, spread));
        }
        let paid = by_slot.into_iter().enumerate().filter(|&(_, amount)| amount != 0.0);
        ledger.flows = paid.map(|(slot, amount)| (scheduler.calendar.time(slot), amount)).collect();
        ledger.flows.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        Ok(ledger)
    }

    /// The share of the flows' gross sensitivity that lies past some years.
    pub fn share_past(&self, years: f64, curve: &DiscountCurve) -> f64 {
        let size = |&(time, amount): &(f64, f64)| (amount * time * curve.discount(time)).abs();
        let past: f64 = self.flows.iter().filter(|(time, _)| *time > years).map(size).sum();
        past / self.flows.iter().map(size).sum::<f64>().max(f64::MIN_POSITIVE)
    }

    fn add_promised(&mut self, flows: &[Flow], face: f64) {
        for Flow { payday, amount } in flows {
            let year = (payday.time - 1e-9) as usize;
            if year >= self.yearly.len() {
                self.yearly.resize(year + 1, [0.0; 2]);
            }
            self.yearly[year][usize::from(face * amount < 0.0)] += face * amount;
        }
    }
}

fn fault_on_the_day(line: &Line, market: &Market) -> Option<String> {
    let years = line.maturity.years_from(market.date);
    let starts_too_late = |start: When| line.kind == Instrument::Swap && start.years_from(market.date) >= years;
    match line.fault() {
        Some(fault) => Some(fault.into()),
        None if years > LONGEST_YEARS => Some(format!("it must end within 150 years of {}", words::day(market.date))),
        None => line.start.is_some_and(starts_too_late).then(|| "it must start before it ends".into()),
    }
}
