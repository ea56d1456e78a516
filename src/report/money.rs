//! Amounts of money in a sentence: "$4.70k", "−£148m".

use super::Analysis;
use crate::curve::Currency;
use crate::risk::THOUSAND;
use crate::settings::keys::CURRENCY;
use crate::words;

#[derive(Clone, Copy)]
pub struct Money {
    currency: Option<Currency>,
    /// Smaller amounts are rounding error, and show as zero.
    negligible: f64,
}

impl Analysis<'_> {
    /// Of the curve that positions are valued on. It sets the sizes of the Basel shocks.
    pub fn currency(&self) -> Option<Currency> {
        let usual = || self.base_currency().or(self.value(CURRENCY)).or_else(|| self.portfolio_currency());
        self.own(CURRENCY).unwrap_or_else(usual)
    }

    /// A portfolio's amounts are never converted, so they keep its own currency on any curve.
    pub fn money(&self) -> Money {
        Money { currency: self.portfolio_currency().or_else(|| self.currency()), negligible: 0.0 }
    }

    fn portfolio_currency(&self) -> Option<Currency> {
        self.portfolio().ok()??.currency
    }

    /// A base curve counts only while a portfolio is valued on it.
    pub(super) fn base_currency(&self) -> Option<Currency> {
        self.portfolio().ok()?.and(self.base().ok()?)?.source.currency
    }
}

impl Money {
    /// For amounts that are compared with this many thousand.
    pub fn beside(self, thousands: f64) -> Self {
        Self { negligible: 1e-6 * THOUSAND * thousands.abs(), ..self }
    }

    /// To three significant figures.
    pub fn of(self, amount: f64) -> String {
        if !amount.is_finite() {
            return words::NO_VALUE.into();
        }
        let sign = self.currency.map_or_default(Currency::sign);
        if amount.abs() <= self.negligible {
            return format!("{sign}0");
        }
        let size: f64 = format!("{:.2e}", amount.abs()).parse().unwrap_or_default();
        let scales = [(1e12, "tn"), (1e9, "bn"), (1e6, "m"), (1e3, "k")];
        let (scale, suffix) = scales.into_iter().find(|&(scale, _)| size >= scale).unwrap_or((1.0, ""));
        format!("{}{sign}{}{suffix}", if amount < 0.0 { "−" } else { "" }, words::amount(size / scale))
    }

    pub fn thousands(self, thousands: f64) -> String {
        self.of(THOUSAND * thousands)
    }

    /// One of three words, for a number of thousands that shows as negative, as zero or as positive.
    pub fn by_sign(self, thousands: f64, [negative, zero, positive]: [&'static str; 3]) -> &'static str {
        match THOUSAND * thousands {
            amount if amount.abs() <= self.negligible => zero,
            ..0.0 => negative,
            _ => positive,
        }
    }

    /// "loses $12.5k", from thousands.
    pub fn outcome(self, pnl: f64) -> String {
        format!("{} {}", self.by_sign(pnl, ["loses", "makes", "gains"]), self.thousands(pnl.abs()))
    }

    /// The title of an axis of amounts: "Loss, USD".
    pub fn axis(self, what: &str) -> String {
        self.currency.map_or(what.into(), |currency| format!("{what}, {currency}"))
    }
}
