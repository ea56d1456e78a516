//! What a curve's yields mean: how they are quoted, and in what currency.

use crate::{Error, Result};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;

/// How yields are quoted, which decides the discount factors that they imply.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Quotes {
    /// The coupons of bonds that are worth par, paid twice a year.
    ParSemiannual,
    /// The same, paid once a year.
    ParAnnual,
    /// Zero-coupon rates, compounded continuously.
    ZeroContinuous,
    /// The same, compounded once a year.
    ZeroAnnual,
    /// The same, compounded twice a year.
    ZeroSemiannual,
}

impl Quotes {
    /// "par yields with semiannual coupons"
    pub(crate) fn described(self) -> &'static str {
        match self {
            Self::ParSemiannual => "par yields with semiannual coupons",
            Self::ParAnnual => "par yields with annual coupons",
            Self::ZeroContinuous => "zero-coupon rates, compounded continuously",
            Self::ZeroAnnual => "zero-coupon rates, compounded annually",
            Self::ZeroSemiannual => "zero-coupon rates, compounded semiannually",
        }
    }
}

/// One of the currencies that the Basel standard has shocks for. It is written and parsed like `USD`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Currency {
    index: usize,
}

const CODES: [&str; 21] = [
    "ARS", "AUD", "BRL", "CAD", "CHF", "CNY", "EUR", "GBP", "HKD", "IDR", "INR", "JPY", "KRW", "MXN", "RUB", "SAR",
    "SEK", "SGD", "TRY", "USD", "ZAR",
];

impl Currency {
    /// In the order of their codes.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..CODES.len()).map(|index| Self { index })
    }

    /// Its three capital letters.
    pub fn code(self) -> &'static str {
        CODES[self.index]
    }

    /// What stands before an amount.
    pub(crate) fn sign(self) -> String {
        match self.code() {
            "USD" => "$".into(),
            "GBP" => "£".into(),
            "EUR" => "€".into(),
            "JPY" => "¥".into(),
            code => format!("{code}\u{a0}"),
        }
    }
}

impl FromStr for Currency {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let found = Self::all().find(|currency| currency.code().eq_ignore_ascii_case(text));
        found.ok_or_else(|| Error::malformed(text, "a currency that has Basel shocks, such as USD, EUR or GBP"))
    }
}

impl fmt::Display for Currency {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.code())
    }
}

impl TryFrom<String> for Currency {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

impl From<Currency> for String {
    fn from(currency: Currency) -> Self {
        currency.code().into()
    }
}
