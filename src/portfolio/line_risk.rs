//! Each line's value, sensitivities and carry.

use super::flows::Scheduler;
use super::{DiscountCurve, Ledger, Market, Portfolio};
use crate::math::add_multiple;

/// The horizon of carry and roll.
pub const CARRY_YEARS: f64 = 0.25;
/// Past this many, the lines' own key-rate DV01s are not kept.
const MOST_KEY_RATES: usize = 2_000_000;
/// A duration is shown only where the net value is over this share of the gross.
const LEAST_NET_SHARE: f64 = 0.1;

/// Of one line, or of them all.
#[derive(Clone, Copy, Debug, Default)]
pub struct LineRisk {
    pub value: f64,
    /// What is lost when every quote rises one basis point.
    pub dv01: f64,
    /// What a rise and a fall of one basis point gain between them.
    pub bend: f64,
    /// What is gained in three months if the curve does not move, less financing at its three-month rate.
    pub carry: f64,
    /// Long and short parts add to this alike.
    pub gross_value: f64,
}

impl LineRisk {
    /// In years.
    pub fn duration(&self) -> Option<f64> {
        self.over_value(1e4 * self.dv01)
    }

    /// In years squared.
    pub fn convexity(&self) -> Option<f64> {
        self.over_value(1e8 * self.bend)
    }

    fn over_value(&self, amount: f64) -> Option<f64> {
        (self.value.abs() > LEAST_NET_SHARE * self.gross_value).then(|| amount / self.value)
    }
}

pub struct LineRisks {
    /// For each line that is valued.
    pub lines: Vec<LineRisk>,
    pub total: LineRisk,
    /// For each of those lines, its DV01 at each shifted tenor. Empty if that would be too many.
    pub key_rates: Vec<f64>,
}

/// The curves that a flow is valued on.
struct Bumps {
    today: DiscountCurve,
    /// Down and up: first of every quote, and then at each tenor.
    pairs: Vec<[DiscountCurve; 2]>,
}

impl Bumps {
    /// Of one unit paid at `time`: its value, its bend, its value at the horizon, its DV01 and its key-rate DV01s.
    fn measures(&self, time: f64) -> Box<[f64]> {
        let value = self.today.discount(time);
        let [down, up] = self.pairs[0].each_ref().map(|curve| curve.discount(time));
        // What is paid before the horizon earns interest until then.
        let left = time - CARRY_YEARS;
        let later = if left > 0.0 { self.today.discount(left) } else { 1.0 / self.today.discount(-left) };
        let dv01s = self.pairs.iter().map(|[down, up]| (down.discount(time) - up.discount(time)) / 2.0);
        [value, down + up - 2.0 * value, later].into_iter().chain(dv01s).collect()
    }
}

impl LineRisks {
    pub fn new(portfolio: &Portfolio, ledger: &Ledger, market: &Market) -> Self {
        let tenors = market.shifted.len();
        let keeps_key_rates = tenors * ledger.valued.len().max(ledger.flows.len()) <= MOST_KEY_RATES;
        let pair = |at: Option<usize>| {
            [-1.0, 1.0].map(|side| market.curve_after(|tenor| if at.is_none_or(|at| at == tenor) { side } else { 0.0 }))
        };
        let key_rates = (0..tenors).filter(|_| keeps_key_rates).map(Some);
        let bumps = Bumps { today: market.curve(), pairs: [None].into_iter().chain(key_rates).map(pair).collect() };

        let mut risks = Self { lines: Vec::new(), total: LineRisk::default(), key_rates: Vec::new() };
        let mut scheduler = Scheduler::new(market);
        let mut by_slot: Vec<Option<Box<[f64]>>> = Vec::new();
        let mut sums = vec![0.0; 3 + bumps.pairs.len()];
        let financing = 1.0 / bumps.today.discount(CARRY_YEARS);
        for &(index, spread) in &ledger.valued {
            let line = &portfolio.lines[index];
            scheduler.schedule(line);
            scheduler.apply_spread(spread);
            by_slot.resize(scheduler.calendar.slots(), None);
            sums.fill(0.0);
            let mut gross_value = 0.0;
            for flow in &scheduler.flows {
                let measures = by_slot[flow.payday.slot].get_or_insert_with(|| bumps.measures(flow.payday.time));
                add_multiple(&mut sums, line.face * flow.amount, measures);
                gross_value += (line.face * flow.amount * measures[0]).abs();
            }
            let ([value, bend, later, dv01], key_rates) = sums.split_first_chunk().map(|(a, b)| (*a, b)).expect("four");
            let carry = later * libm::exp(spread * CARRY_YEARS) - value * financing;
            risks.add(LineRisk { value, dv01, bend, carry, gross_value });
            risks.key_rates.extend(key_rates);
        }
        risks
    }

    fn add(&mut self, line: LineRisk) {
        self.total.value += line.value;
        self.total.dv01 += line.dv01;
        self.total.bend += line.bend;
        self.total.carry += line.carry;
        self.total.gross_value += line.value.abs();
        self.lines.push(line);
    }
}
