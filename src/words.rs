//! Numbers, dates and lists as they are written in a sentence.

use jiff::civil::Date;
use std::fmt::Display;

/// Stands for a value that does not exist, so that NaN is never shown.
pub const NO_VALUE: &str = "–";

/// A longer list, or a longer quotation in characters, would bury the rest of its sentence.
const MOST_LISTED: usize = 12;
const LONGEST_QUOTE: usize = 60;

/// `6226` as "6,226".
pub fn count(n: usize) -> String {
    fixed(n as f64, 0)
}

/// "1 row", "6,226 rows".
pub fn plural(n: usize, noun: &str) -> String {
    format!("{} {noun}{}", count(n), if n == 1 { "" } else { "s" })
}

/// Thousands grouped, a true minus sign, and never "−0.00".
pub fn fixed(value: f64, decimals: usize) -> String {
    if !value.is_finite() {
        return NO_VALUE.into();
    }
    let mut text = format!("{:.decimals$}", value.abs());
    let whole_digits = text.find('.').unwrap_or(text.len());
    for group in 1..whole_digits.div_ceil(3) {
        text.insert(whole_digits - 3 * group, ',');
    }
    if value < 0.0 && text.contains(|c| ('1'..='9').contains(&c)) {
        text.insert(0, '−');
    }
    text
}

/// The decimals that show `value` to three significant figures.
pub fn decimals_for(value: f64) -> usize {
    if value.is_normal() { (2.0 - value.abs().log10().floor()).clamp(0.0, 12.0) as usize } else { 2 }
}

/// Three significant figures, or every whole digit.
pub fn amount(value: f64) -> String {
    fixed(value, decimals_for(value))
}

/// As it was typed, without the last bits that a change of unit leaves.
pub fn exact(value: f64) -> String {
    rounded(value).to_string()
}

/// To twelve significant figures.
pub fn rounded(value: f64) -> f64 {
    format!("{value:.11e}").parse().unwrap_or(value)
}

/// A fraction as a percentage.
pub fn percent(fraction: f64, decimals: usize) -> String {
    format!("{}%", fixed(100.0 * fraction, decimals))
}

/// "24 Sep 2024".
pub fn day(date: Date) -> String {
    format!("{} {}", date.day(), month(date))
}

/// "2 Jan 1990 to 24 Sep 2024".
pub fn span(first: Date, last: Date) -> String {
    format!("{} to {}", day(first), day(last))
}

/// "3 months ago". `None` for the last week, and for the future.
pub fn age(date: Date, today: Date) -> Option<String> {
    let (count, noun) = match usize::try_from(today.duration_since(date).as_hours() / 24).ok()? {
        ..7 => return None,
        days @ ..61 => (days, "day"),
        days @ ..731 => (days * 12 / 365, "month"),
        days => (days * 4 / 1461, "year"),
    };
    Some(format!("{} ago", plural(count, noun)))
}

/// "Sep 2024".
pub fn month(date: Date) -> String {
    const NAMES: [&str; 12] = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
    format!("{} {}", NAMES[date.month() as usize - 1], date.year())
}

/// "2Y, 10Y and 30Y". A long list is cut short, and says by how much.
pub fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    // "And 2 more" would be no shorter than naming them.
    if items.len() > MOST_LISTED + 2 {
        let hidden = items.split_off(MOST_LISTED);
        items.push(format!("{} more", hidden.len()));
    }
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// "2Y,10Y,30Y", as a setting's value.
pub fn commas(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(",")
}

/// The user's own text, quoted and cut to a length that fits a message.
pub fn quoted(text: &str) -> String {
    let short: String = text.chars().take(LONGEST_QUOTE).map(|c| if c.is_control() { ' ' } else { c }).collect();
    format!("\"{short}{}\"", if text.chars().nth(LONGEST_QUOTE).is_some() { "…" } else { "" })
}

/// As the text of an HTML element.
pub fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

pub fn capitalised(text: &str) -> String {
    text.chars().take(1).flat_map(char::to_uppercase).chain(text.chars().skip(1)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_well() {
        assert_eq!(fixed(-1234567.891, 2), "−1,234,567.89");
        assert_eq!(fixed(-0.0001, 2), "0.00");
        assert_eq!(fixed(f64::NAN, 2), NO_VALUE);
        assert_eq!(
            [amount(4.701), amount(34.52), amount(0.04567), amount(1327.2)],
            ["4.70", "34.5", "0.0457", "1,327"]
        );
        let aged = |today: &str| age(Date::constant(2024, 9, 24), today.parse().unwrap()).unwrap_or_default();
        let ages = ["2024-09-01", "2024-09-30", "2024-10-04", "2025-01-02", "2027-01-04"].map(aged);
        assert_eq!(ages, ["", "", "10 days ago", "3 months ago", "2 years ago"]);
        assert_eq!([list(["a"]), list(["a", "b", "c"])], ["a", "a, b and c"]);
    }
}
