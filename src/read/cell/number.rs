//! A cell as a yield or a missing-value mark.

use super::folded;
use crate::number::{self, DecimalMark, Marking, Symbol};
use crate::read::Unit;

const MISSING: &str = "|.|..|...|…|-|--|---|:|*|?|x|na|n/a|n.a.|n.a|n/d|n.d.|nd|nc|n/e|nan|nat|null|none|nil|\
    missing|\\n|\
    <na>|#n/a|#na|#n/a n/a|#nv|#n/d|#n/b|k.a.|no data|not available|holiday|bank holiday";
/// In bytes.
const LONGEST_MARK: usize = 16;
/// Numbers that stand for no value. No yield comes near them, in any unit.
const SENTINELS: [f64; 7] = [-99.99, -999.0, -999.9, -999.99, -9999.0, -9999.99, -99999.0];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cell {
    Missing,
    Number(Number),
    Text,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Number {
    pub value: f64,
    /// From a `%` or `bp` in the cell itself.
    pub unit: Option<Unit>,
    /// "1,234" is 1.234 or 1234: only the other cells can tell.
    pub comma_may_group: bool,
}

pub fn is_number(text: &str) -> bool {
    matches!(parse(text), Cell::Number(_))
}

/// Whether it is empty, or a mark such as "n/a". A number that stands for no yield may well be an amount.
pub fn is_missing(text: &str) -> bool {
    text.len() < LONGEST_MARK && is_missing_mark(&folded(text))
}

/// A number with no unit on it.
pub fn bare(text: &str) -> Option<f64> {
    match parse(text) {
        Cell::Number(Number { value, unit: None, .. }) => Some(value),
        _ => None,
    }
}

#[inline]
pub fn parse(text: &str) -> Cell {
    match short_decimal(text) {
        Some(value) => Cell::Number(Number { value, unit: None, comma_may_group: false }),
        _ if text.is_empty() => Cell::Missing,
        _ => parse_any(text),
    }
}

/// Nearly every cell is like "-4.25". Both its digits and the power of ten are exact, so their quotient is
/// correctly rounded.
#[inline]
pub fn short_decimal(text: &str) -> Option<f64> {
    const POWERS: [f64; 14] = [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13];
    let text = text.as_bytes();
    let (sign, text) = text.strip_prefix(b"-").map_or((1.0, text), |rest| (-1.0, rest));
    let [first, b'.', decimals @ ..] = text else { return None };
    let power = POWERS.get(decimals.len())?;
    let digit = |byte: &u8| byte.is_ascii_digit().then(|| i64::from(byte - b'0'));
    let digits = decimals.iter().try_fold(digit(first)?, |value, byte| Some(10 * value + digit(byte)?))?;
    Some(sign * digits as f64 / power)
}

fn parse_any(text: &str) -> Cell {
    let number = match text.parse::<f64>() {
        Ok(value) if value.is_finite() => Number { value, unit: None, comma_may_group: false },
        _ => match written(text) {
            Some(number) => number,
            None if is_missing(text) => return Cell::Missing,
            None => return Cell::Text,
        },
    };
    if number.value < -99.0 && SENTINELS.contains(&number.value) { Cell::Missing } else { Cell::Number(number) }
}

fn is_missing_mark(text: &str) -> bool {
    MISSING.split('|').any(|mark| mark == text)
}

fn written(text: &str) -> Option<Number> {
    let number::Number { value, symbol, marking } = number::Number::read(text)?;
    let unit = match symbol {
        Some(Symbol::Percent) => Some(Unit::Percent),
        Some(Symbol::Bp) => Some(Unit::Bp),
        Some(Symbol::Currency) => return None,
        None => None,
    };
    Some(Number { value, unit, comma_may_group: marking == Marking::Doubtful(DecimalMark::Comma) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_decimals_equal_the_standard_parser() {
        for step in 0..20_000 {
            let text = format!("{:.*}", 1 + step % 13, 9.9 * (step as f64).sin());
            assert_eq!(short_decimal(&text), text.parse().ok());
        }
    }

    #[test]
    fn spellings_of_a_number() {
        for text in ["-1.25", "−1,25", "(1.25)", "1.25-", "▲1.25", "－１．２５", "-125e-2"] {
            assert_eq!(bare(text), Some(-1.25), "{text}");
        }
        assert_eq!([bare("1,234.5"), bare("1.234,5"), bare("4%")], [Some(1234.5), Some(1234.5), None]);
        for text in ["", ".", "NaN", "#N/A N/A", "–", "-999.99"] {
            assert_eq!(parse(text), Cell::Missing, "{text}");
        }
        for text in ["inf", "4.2.1", "1,2,3", "4,2.5", "--4", "4.25*", "#REF!", "4 25"] {
            assert_eq!(parse(text), Cell::Text, "{text}");
        }
    }
}
