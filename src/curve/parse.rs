//! Tenors and weights, as people write them.

use super::{Tenor, Weights};
use crate::{Error, Result, number};
use std::str::FromStr;

impl FromStr for Tenor {
    type Err = Error;

    /// `3M`, `1.5Y`, `2 weeks`, `10 yr`. A bare number is years.
    fn from_str(text: &str) -> Result<Self> {
        let label = text.trim().to_ascii_lowercase();
        let (number, unit) = label.split_at(label.find(|c: char| c.is_alphabetic()).unwrap_or(label.len()));
        let malformed = || Error::malformed(text, "a tenor: write it like 3M or 1.5Y, up to 150Y");
        let years_each = match unit.strip_suffix('s').filter(|rest| !rest.is_empty()).unwrap_or(unit) {
            "" | "y" | "yr" | "year" => 1.0,
            "m" | "mo" | "mth" | "month" => 1.0 / 12.0,
            "w" | "wk" | "week" => 7.0 / 365.0,
            "d" | "day" => 1.0 / 365.0,
            _ => return Err(malformed()),
        };
        let number: f64 = number.trim_end_matches([' ', '-']).parse().map_err(|_| malformed())?;
        Self::from_years(number * years_each).ok_or_else(malformed)
    }
}

impl Tenor {
    /// Several tenors, each once, with commas, slashes or spaces between them: `2Y,10Y,30Y`.
    pub fn list(text: &str) -> Result<Vec<Self>> {
        let mut labels: Vec<String> = Vec::new();
        for word in text.split([',', '/', ';', ' ', '\t']).filter(|word| !word.is_empty()) {
            match labels.last_mut() {
                // The unit of "10 yr".
                Some(label) if word.starts_with(char::is_alphabetic) => label.push_str(word),
                _ => labels.push(word.into()),
            }
        }
        let mut tenors = Vec::new();
        for label in labels {
            let tenor = label.parse()?;
            if tenors.contains(&tenor) {
                return Err(Error::RepeatedTenor(tenor));
            }
            tenors.push(tenor);
        }
        if tenors.is_empty() { Err(Error::malformed(text, "a list of tenors, like 2Y,10Y")) } else { Ok(tenors) }
    }
}

impl FromStr for Weights {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let point = |point: &str| {
            let parts = point.split_once(':');
            let (tenor, amount) =
                parts.ok_or_else(|| Error::malformed(point, "a tenor and an amount, like 10Y:1.5"))?;
            let amount = number::typed(amount).ok_or_else(|| Error::malformed(amount, "an amount, like 1.5"))?;
            Ok((tenor.parse()?, amount))
        };
        Self::new(text.split(',').map(point).collect::<Result<Vec<_>>>()?)
    }
}

impl<'de> serde::Deserialize<'de> for Tenor {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
