//! Amounts, coupons, prices and times, as they are written.

use super::vocabulary::suffix_scale;
use crate::curve::Date;
use crate::number::{DecimalMark, Number, Symbol};
use crate::portfolio::When;
use crate::read::{DateOrder, Words, Written, folded, maturity_of, numeric_date, spelled_date};

/// An amount, and whether it has a scale of its own, as "25mm" does.
pub fn amount(text: &str, mark: DecimalMark) -> Option<(f64, bool)> {
    if let Ok(plain) = text.parse::<i64>() {
        return Some((plain as f64, false));
    }
    let text = folded(text);
    let suffix: String = text.chars().filter(char::is_ascii_alphabetic).collect();
    let scale = suffix_scale(&suffix);
    let digits = if scale.is_some() { text.replace(&suffix, "") } else { text };
    let number = Number::read(&digits).filter(|number| matches!(number.symbol, None | Some(Symbol::Currency)))?;
    Some((number.with_decimal(mark) * scale.unwrap_or(1.0), scale.is_some()))
}

/// A coupon, and whether it is certainly in percent, as "4.25%" and "4 1/4" are.
pub fn coupon(text: &str) -> Option<(f64, bool)> {
    if let Some(plain) = text.parse::<f64>().ok().filter(|plain| plain.is_finite()) {
        return Some((plain, false));
    }
    match Number::read(text) {
        Some(Number { value, symbol: None, .. }) => Some((value, false)),
        Some(Number { value, symbol: Some(Symbol::Percent), .. }) => Some((value, true)),
        Some(_) => None,
        None => Some((with_fraction(text.trim_end_matches(['%', ' ']))?, true)),
    }
}

/// "4 1/4", "4-1/4", "4¼" or "1/8".
fn with_fraction(text: &str) -> Option<f64> {
    const EIGHTHS: [char; 7] = ['⅛', '¼', '⅜', '½', '⅝', '¾', '⅞'];
    let whole = |text: &str| if text.is_empty() { Some(0.0) } else { text.parse::<u16>().ok().map(f64::from) };
    if let Some(place) = EIGHTHS.iter().position(|&eighth| text.ends_with(eighth)) {
        return Some(whole(text.trim_end_matches(EIGHTHS).trim())? + (place + 1) as f64 / 8.0);
    }
    let (before, denominator) = text.split_once('/')?;
    let (before, numerator) = before.rsplit_once([' ', '-']).unwrap_or(("", before));
    let fraction = whole(numerator)? / whole(denominator)?;
    (fraction < 1.0).then_some(whole(before.trim())? + fraction)
}

/// A decimal, or 32nds: "99-16" is 99.5, "99-16+" adds half a 32nd, and "99-162" two eighths of one.
pub fn price(text: &str) -> Option<f64> {
    if let Some((decimal, _)) = coupon(text) {
        return Some(decimal);
    }
    if let Some(Number { value, symbol: Some(Symbol::Currency), .. }) = Number::read(text) {
        return Some(value);
    }
    let (whole, rest) = text.split_once(['-', '\'', ':', '’'])?;
    let (ticks, part) = rest.split_at_checked(2)?;
    let part = match part.trim() {
        "" => 0.0,
        "+" => 0.5,
        eighths if eighths.len() == 1 => f64::from(eighths.parse::<u8>().ok().filter(|&eighths| eighths < 8)?) / 8.0,
        fraction => with_fraction(fraction).filter(|&fraction| fraction < 1.0)?,
    };
    let ticks = ticks.parse::<u8>().ok().filter(|&ticks| ticks < 32)?;
    Some(f64::from(whole.parse::<u16>().ok()?) + (f64::from(ticks) + part) / 32.0)
}

/// Coupons a year.
pub fn frequency(text: &str) -> Option<u8> {
    const NAMES: [(u8, &str); 4] = [
        (1, "0,1,a,ann,annual,annually,yearly,1y,12m,zero"),
        (2, "2,s,sa,s/a,semi,semiannual,semi-annual,semi annual,semiannually,semi-annually,6m"),
        (4, "4,q,qtr,quarterly,3m"),
        (12, "12,m,monthly,1m"),
    ];
    let text = folded(text);
    let text = text.strip_suffix(".0").or(text.strip_suffix(",0")).unwrap_or(&text);
    NAMES.iter().find(|(_, names)| names.split(',').any(|name| name == text)).map(|&(frequency, _)| frequency)
}

/// A time, before the order of day and month is known.
#[derive(Clone, Copy)]
pub enum Time {
    Years(f64),
    CalendarYear(i16),
    Date(Written),
}

impl Time {
    /// A plain number counts `period` years, unless it is the size of a year or of a date.
    pub fn read(text: &str, period: f64) -> Option<Self> {
        if let Some(written) = spelled_date(text) {
            return Some(Self::Date(written));
        }
        match Number::read(text).filter(|number| number.symbol.is_none()).map(|number| number.value) {
            Some(year @ 1900.0..2300.0) if year.fract() == 0.0 => Some(Self::CalendarYear(year as i16)),
            Some(10_000.0..) => numeric_date(text).map(Self::Date),
            Some(count) => Some(Self::Years(count * period)),
            None if Words::of(text).is_one_of("today,spot,now") => Some(Self::Years(0.0)),
            None => {
                // Years need not be a tenor's whole ticks, nor within its limit: the line's own check names that.
                let years = text.strip_suffix(['Y', 'y']).and_then(|count| count.trim().parse().ok());
                years.or_else(|| maturity_of(text).map(|tenor| tenor.years())).map(Self::Years)
            }
        }
    }

    /// A calendar year stands for its last day. A maturity's two-digit year is never in the last century.
    pub fn when(self, order: DateOrder, is_maturity: bool) -> Option<When> {
        match self {
            Self::Years(years) => Some(When::Years(years)),
            Self::CalendarYear(year) => Date::new(year, 12, 31).ok().map(When::Date),
            Self::Date(written) if is_maturity => written.in_this_century().date(order).map(When::Date),
            Self::Date(written) => written.date(order).map(When::Date),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_as_desks_write_them() {
        for text in ["4.25", "4,25", "4.25%", "4 1/4", "4-1/4", "4¼", "4 ¼ %"] {
            assert_eq!(coupon(text).unwrap().0, 4.25, "{text}");
        }
        for (text, ticks) in [
            ("99-16", 16.0),
            ("99'16+", 16.5),
            ("99-162", 16.25),
            ("99-16 1/4", 16.25),
            ("99 3/32", 3.0),
            ("$99.50", 16.0),
        ] {
            assert_eq!(price(text), Some(99.0 + ticks / 32.0), "{text}");
        }
        assert_eq!([price("99-32"), price("99-1"), price("par")], [None; 3]);
        for text in ["-25000000", "(25,000,000)", "-25mm", "($25m)", "-25,000k", "−0.025 bn", "-2.5e7"] {
            assert_eq!(amount(text, DecimalMark::Point).unwrap().0, -25e6, "{text}");
        }
        assert_eq!([amount("25%", DecimalMark::Point), amount("25x", DecimalMark::Point)], [None; 2]);
    }
}
