//! Times to maturity.

use std::fmt;

/// Chosen so that days, tenths of a month and thousandths of a year are whole, and equal maturities compare equal.
const TICKS_A_YEAR: u32 = 438_000;
const TICKS_A_MONTH: u32 = TICKS_A_YEAR / 12;
const TICKS_A_DAY: u32 = TICKS_A_YEAR / 365;
const LONGEST_YEARS: f64 = 150.0;

/// A time to maturity. It is written and parsed like `3M`, `1.5Y` or `2 weeks`.
///
/// ```
/// let tenor: eigencurve::curve::Tenor = "18 months".parse()?;
/// assert_eq!((tenor.to_string().as_str(), tenor.years()), ("1.5Y", 1.5));
/// # Ok::<(), eigencurve::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tenor {
    ticks: u32,
}

impl Tenor {
    pub(crate) const ONE_YEAR: Self = Self { ticks: TICKS_A_YEAR };

    /// `None` unless it is from a day to 150 years.
    pub fn from_years(years: f64) -> Option<Self> {
        let ticks = (years * f64::from(TICKS_A_YEAR)).round();
        (ticks >= f64::from(TICKS_A_DAY) && years <= LONGEST_YEARS).then_some(Self { ticks: ticks as u32 })
    }

    /// Its length in years of 365 days.
    pub fn years(self) -> f64 {
        f64::from(self.ticks) / f64::from(TICKS_A_YEAR)
    }

    pub(crate) fn is_whole_years(self) -> bool {
        self.ticks.is_multiple_of(TICKS_A_YEAR)
    }

    /// The index of the closest of `tenors`, which must not be empty.
    pub(crate) fn nearest(self, tenors: &[Tenor]) -> usize {
        (0..tenors.len()).min_by_key(|&i| tenors[i].ticks.abs_diff(self.ticks)).expect("at least one tenor")
    }
}

impl fmt::Debug for Tenor {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Display for Tenor {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let divides = |unit| self.ticks.is_multiple_of(unit);
        let months = f64::from(self.ticks) / f64::from(TICKS_A_MONTH);
        if self.ticks >= TICKS_A_YEAR && divides(TICKS_A_YEAR / 100) {
            write!(f, "{}Y", self.years())
        } else if divides(TICKS_A_MONTH / 10) {
            write!(f, "{months}M")
        } else if divides(7 * TICKS_A_DAY) {
            write!(f, "{}W", self.ticks / TICKS_A_DAY / 7)
        } else if divides(TICKS_A_DAY) {
            write!(f, "{}D", self.ticks / TICKS_A_DAY)
        } else {
            write!(f, "{}Y", (self.years() * 1e6).round() / 1e6)
        }
    }
}

impl serde::Serialize for Tenor {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_are_canonical_and_read_back() {
        for (text, label) in [("12m", "1Y"), ("0.5Y", "6M"), ("18 months", "1.5Y"), ("13M", "13M"), ("28d", "4W")] {
            assert_eq!(text.parse::<Tenor>().unwrap().to_string(), label);
        }
        for tenor in (TICKS_A_DAY..30_000_000).step_by(9973).map(|ticks| Tenor { ticks }) {
            assert_eq!(tenor.to_string().parse(), Ok(tenor));
        }
        assert!(["", "Y", "0Y", "-1Y", "nanY", "1e9", "2X"].iter().all(|text| text.parse::<Tenor>().is_err()));
    }
}
