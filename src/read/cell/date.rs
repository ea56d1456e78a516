//! Dates as they are written. A month, quarter or year stands for its first day.

use super::folded;
use crate::curve::Date;
use crate::read::DateOrder;
use jiff::SignedDuration;

/// English, German, French, Spanish, Italian, Portuguese, Dutch and Scandinavian. Any three first letters or more
/// match.
const MONTHS: [&str; 12] = [
    "january januar janvier enero gennaio janeiro januari janner",
    "february februar fevrier febrero febbraio fevereiro februari",
    "march marz maerz mrz mars marzo marco maart mrt marts",
    "april avril abril aprile",
    "may mai mayo maggio maio mei maj",
    "june juni juin junio giugno junho",
    "july juli juillet julio luglio julho",
    "august aout agosto augustus augusti",
    "september septembre septiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember decembre diciembre dicembre dezembro desember",
];
const WEEKDAYS: &str = "monday tuesday wednesday thursday friday saturday sunday";
const FILLERS: [&str; 15] = ["st", "nd", "rd", "th", "er", "of", "de", "m", "年", "月", "日", "년", "월", "일", "t"];
/// Each Japanese era's letter, its name, and the year before its first.
const ERAS: [(&str, &str, u32); 3] = [("s", "昭和", 1925), ("h", "平成", 1988), ("r", "令和", 2018)];
/// Two-digit years from here on are in the 1900s.
const CENTURY_PIVOT: u32 = 50;
/// 1970-01-01 as a spreadsheet's serial number.
const SERIAL_OF_EPOCH: f64 = 25_569.0;

/// Day 0 in Parquet files and in Unix time.
pub const EPOCH: Date = Date::constant(1970, 1, 1);

pub fn after_epoch(days: i32) -> Option<Date> {
    EPOCH.checked_add(SignedDuration::from_hours(24 * i64::from(days))).ok()
}

/// A date that is valid in at least one order of day and month.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Written {
    pub year: i16,
    /// The day, unless the order is open.
    first: i8,
    second: i8,
    /// Written as two numbers and then the year.
    pub order_is_open: bool,
    short_year: bool,
    /// Written as a month's name and one number.
    has_no_day: bool,
}

impl Written {
    pub fn new(year: u32, month: u32, day: u32) -> Option<Self> {
        Self::checked(year, day, month, false)
    }

    fn checked(year: u32, first: u32, second: u32, order_is_open: bool) -> Option<Self> {
        let year = Some(year).filter(|year| (1600..2300).contains(year))? as i16;
        let first = first.try_into().ok()?;
        let second = second.try_into().ok()?;
        let written = Self { year, first, second, order_is_open, short_year: false, has_no_day: false };
        written.date(DateOrder::Dmy).or_else(|| written.date(DateOrder::Mdy)).map(|_| written)
    }

    /// The date if 24/01/15 means 2024-01-15.
    pub fn with_year_first(self) -> Option<Date> {
        let date = Date::new(2000 + i16::from(self.first), self.second, (self.year % 100) as i8);
        date.ok().filter(|_| self.short_year && self.order_is_open)
    }

    /// With a two-digit year taken to be from 2000 on.
    pub fn in_this_century(self) -> Self {
        Self { year: if self.short_year { 2000 + self.year % 100 } else { self.year }, ..self }
    }

    /// Whether Jan-15 could be the fifteenth of January.
    pub fn may_lack_its_year(self) -> bool {
        self.short_year && self.has_no_day && (1..=31).contains(&(self.year % 100))
    }

    pub fn date(self, order: DateOrder) -> Option<Date> {
        let month_first = self.order_is_open && order == DateOrder::Mdy;
        let (month, day) = if month_first { (self.first, self.second) } else { (self.second, self.first) };
        Date::new(self.year, month, day).ok()
    }
}

#[derive(Clone, Copy)]
enum Piece {
    /// A value and how many digits it had.
    Number(u32, usize),
    Month(u32),
    Quarter,
}

/// Anything but a plain number. A time of day and a zone are ignored: the date is the one written.
pub fn spelled(text: &str) -> Option<Written> {
    if let [y0, y1, y2, y3, b'-', m0, m1, b'-', d0, d1] = *text.as_bytes()
        && let (Some(year), Some(month), Some(day)) = (digits(&[y0, y1, y2, y3]), digits(&[m0, m1]), digits(&[d0, d1]))
    {
        return Written::new(year, month, day);
    }
    let marks = text.bytes().filter(|byte| !byte.is_ascii_digit());
    let is_number = marks.clone().all(|byte| b".,".contains(&byte)) && marks.count() < 2;
    if is_number || !(5..=60).contains(&text.len()) || text.starts_with('-') {
        return None;
    }
    let text = folded(text).replace('元', "1");
    let text = text.split_once(':').map_or(&*text, |(date, _)| date.trim_end_matches(|c: char| c.is_ascii_digit()));
    let era = ERAS.iter().find_map(|&(letter, name, year)| {
        let rest = text.strip_prefix(letter).or_else(|| text.strip_prefix(name))?;
        rest.starts_with(|c: char| c.is_ascii_digit()).then_some((rest, year))
    });

    use Piece::{Month, Number, Quarter};
    let parts = parts(era.map_or(text, |(rest, _)| rest))?;
    match (era, &parts[..]) {
        (Some((_, start)), &[Number(year, ..=2), Number(month, _), Number(day, _)]) => {
            Written::new(start + year, month, day)
        }
        (Some(_), _) => None,
        (_, &[Number(year, 4), Number(month, ..=2) | Month(month), Number(day, ..=2)]) => {
            Written::new(year, month, day)
        }
        (_, &[Number(year, 4), Number(month, ..=2) | Month(month)] | &[Number(month, ..=2), Number(year, 4)]) => {
            Written::new(year, month, 1)
        }
        (
            _,
            &[Number(year, 4), Quarter, Number(quarter @ 1..=4, 1)]
            | &[Quarter, Number(quarter @ 1..=4, 1), Number(year, 4)],
        ) => Written::new(year, 3 * quarter - 2, 1),
        (_, &[Number(date, 8)]) => Written::new(date / 10_000, date / 100 % 100, date % 100),
        (_, &[ref rest @ .., Number(year, width @ (2 | 4))]) => {
            let year = year
                + if width == 4 {
                    0
                } else if year < CENTURY_PIVOT {
                    2000
                } else {
                    1900
                };
            let written = match *rest {
                [Number(day, ..=2), Month(month)] | [Month(month), Number(day, ..=2)] => Written::new(year, month, day),
                [Month(month)] => Written::new(year, month, 1),
                [Number(first, ..=2), Number(second, ..=2)] => Written::checked(year, first, second, true),
                _ => None,
            };
            written.map(|written| Written { short_year: width == 2, has_no_day: rest.len() == 1, ..written })
        }
        _ => None,
    }
}

fn parts(mut text: &str) -> Option<Vec<Piece>> {
    let mut parts = Vec::with_capacity(3);
    loop {
        text = text.trim_start_matches([' ', '-', '/', '.', ',', '_', '\'']);
        let Some(first) = text.chars().next() else { return Some(parts) };
        let belongs = |c: char| if first.is_ascii_digit() { c.is_ascii_digit() } else { c.is_alphabetic() };
        let (token, rest) = text.split_at(text.find(|c| !belongs(c)).unwrap_or(text.len()));
        text = rest;
        if first.is_ascii_digit() {
            parts.push(Piece::Number(token.parse().ok()?, token.len()));
        } else if token == "q" {
            parts.push(Piece::Quarter);
        } else if let Some(month) = month_named(token) {
            parts.push(Piece::Month(month));
        } else if !FILLERS.contains(&token) && !abbreviates(token, WEEKDAYS) {
            return None;
        }
    }
}

/// `word` must be folded.
pub fn month_named(word: &str) -> Option<u32> {
    MONTHS.iter().position(|names| abbreviates(word, names)).map(|index| index as u32 + 1)
}

fn abbreviates(word: &str, names: &str) -> bool {
    word.len() >= 3 && names.split(' ').any(|name| name.starts_with(word))
}

fn digits(bytes: &[u8]) -> Option<u32> {
    bytes.iter().try_fold(0, |value, &byte| Some(value * 10 + char::from(byte).to_digit(10)?))
}

/// A plain number in a column of dates. The forms have sizes that do not overlap.
pub fn numeric(text: &str) -> Option<Written> {
    let value: f64 = text.parse().ok()?;
    let from_days = |days: f64| {
        let date = after_epoch(days.floor() as i32)?;
        Written::new(date.year().try_into().ok()?, date.month() as u32, date.day() as u32)
    };
    let whole = value as u32;
    match value {
        1600.0..2300.0 if value.fract() == 0.0 => Written::new(whole, 1, 1),
        // 2024.01 to 2024.12; a spreadsheet writes October as 2024.1.
        1600.0..2300.0 if text.len() <= 7 => Written::new(whole, (value.fract() * 100.0).round() as u32, 1),
        10_000.0..80_000.0 => from_days(value - SERIAL_OF_EPOCH),
        160_000.0..230_000.0 if value.fract() == 0.0 => Written::new(whole / 100, whole % 100, 1),
        16e6..23e6 if value.fract() == 0.0 => Written::new(whole / 10_000, whole / 100 % 100, whole % 100),
        1e8..1e10 => from_days(value / 86_400.0),
        1e11..1e13 => from_days(value / 86_400_000.0),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Option<String> {
        spelled(text).or_else(|| numeric(text))?.date(DateOrder::Dmy).map(|date| date.to_string())
    }

    #[test]
    fn spellings_of_a_day() {
        let spellings = "2019-08-05|2019/8/5|05.08.19|5-Aug-2019|05AUG2019|Monday, August 5th, 2019|5 août 2019|\
            5 de agosto de 2019|2019年8月5日|R1.8.5|令和元年8月5日|2019-08-05T23:30:00-05:00|20190805 00:00|20190805|43682|\
            43682.75|1564963200|1564963200000";
        for text in spellings.split('|') {
            assert_eq!(read(text).as_deref(), Some("2019-08-05"), "{text}");
        }
    }

    #[test]
    fn a_period_is_its_first_day() {
        for text in ["2019-10", "201910", "2019M10", "Oct-19", "Okt 2019", "10/2019", "2019Q4", "Q4 2019", "2019.1"] {
            assert_eq!(read(text).as_deref(), Some("2019-10-01"), "{text}");
        }
    }

    #[test]
    fn yields_labels_and_impossible_days_are_not_dates() {
        for text in
            ["1.2019", "-1.2019", "4,25", "10 Yr", "1.5 Month", "2019-02-30", "13/13/2019", "2019-08-05 4.2 4.3"]
        {
            assert_eq!(read(text), None, "{text}");
        }
    }
}
