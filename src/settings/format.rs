//! The forms that a setting's value can take.

use super::MenuItem;
use crate::curve::{Currency, Date, Tenor, TenorChoice, Weights};
use crate::portfolio::typed_amount;
use crate::words;
use std::fmt::Display;
use std::str::FromStr;

/// A value, or a sentence that says what is accepted.
pub type Reading<T> = Result<T, String>;

/// `read` takes back whatever `write` gives.
pub trait Format<T>: Sync {
    fn read(&self, text: &str) -> Reading<T>;
    fn write(&self, value: &T) -> String;

    /// Every value, if they are few.
    fn options(&self) -> Vec<MenuItem> {
        Vec::new()
    }
}

/// Each option's text in a query, its label and its meaning.
pub struct OneOf<T: 'static> {
    pub options: &'static [(&'static str, &'static str, T)],
}

pub const fn one_of<T>(options: &'static [(&'static str, &'static str, T)]) -> OneOf<T> {
    OneOf { options }
}

impl<T: Copy + PartialEq + Sync> Format<T> for OneOf<T> {
    fn read(&self, text: &str) -> Reading<T> {
        match self.options.iter().find(|(own, ..)| own.eq_ignore_ascii_case(text)) {
            Some(&(.., value)) => Ok(value),
            None => {
                Err(format!("Use one of {}.", self.options.iter().map(|&(own, ..)| own).collect::<Vec<_>>().join(", ")))
            }
        }
    }

    fn write(&self, value: &T) -> String {
        let (text, ..) = self.options.iter().find(|(.., own)| own == value).expect("the setting has this option");
        text.to_string()
    }

    fn options(&self) -> Vec<MenuItem> {
        self.options.iter().map(|&(value, label, _)| MenuItem { value: value.into(), label: label.into() }).collect()
    }
}

/// Inclusive.
pub struct Between<T> {
    least: T,
    most: T,
}

pub const fn between<T>(least: T, most: T) -> Between<T> {
    Between { least, most }
}

impl Format<usize> for Between<usize> {
    fn read(&self, text: &str) -> Reading<usize> {
        let value = text.parse().ok().filter(|value| (self.least..=self.most).contains(value));
        value.ok_or_else(|| {
            format!("Use a whole number from {} to {}, in digits alone.", self.least, words::count(self.most))
        })
    }

    fn write(&self, value: &usize) -> String {
        value.to_string()
    }
}

impl Format<f64> for Between<f64> {
    fn read(&self, text: &str) -> Reading<f64> {
        let value = text.parse().ok().filter(|value| (self.least..=self.most).contains(value));
        value.ok_or_else(|| format!("Use a number from {} to {}.", self.least, self.most))
    }

    fn write(&self, value: &f64) -> String {
        value.to_string()
    }
}

/// A format that is a pair of functions.
pub struct Text<T> {
    read: fn(&str) -> Reading<T>,
    write: fn(&T) -> String,
}

impl<T> Format<T> for Text<T> {
    fn read(&self, text: &str) -> Reading<T> {
        (self.read)(text)
    }

    fn write(&self, value: &T) -> String {
        (self.write)(value)
    }
}

/// For a type that parses and displays itself.
pub const fn plain<T: FromStr<Err: Display> + Display>() -> Text<T> {
    Text { read: parsed, write: T::to_string }
}

pub const SEED: Text<u64> = Text {
    read: |text| text.parse().map_err(|_| format!("Use a whole number from 0 to {}, in digits alone.", u64::MAX)),
    write: u64::to_string,
};
pub const DATE: Text<Date> = Text { read: iso_date, write: Date::to_string };
pub const TENOR_LIST: Text<Vec<Tenor>> = Text { read: tenor_list, write: |tenors| words::commas(tenors) };
pub const BUTTERFLY: Text<Vec<Tenor>> = Text { read: butterfly, ..TENOR_LIST };
pub const PAIR: Text<Vec<Tenor>> = Text { read: pair, ..TENOR_LIST };
pub const TENOR_CHOICE: Text<TenorChoice> = Text {
    read: tenor_choice,
    write: |choice| match choice {
        TenorChoice::Default => String::new(),
        TenorChoice::List(tenors) => words::commas(tenors),
        TenorChoice::Range(shortest, longest) => format!("{shortest}..{longest}"),
    },
};
pub const PERIOD: Text<[Date; 2]> = Text { read: period, write: |[from, to]| format!("{from}..{to}") };
pub const PINS: Text<Weights> = Text {
    read: |text| by_tenor(text, |bp| bp.abs() <= 1000.0, "Each move must be from −1,000 to 1,000 bp."),
    write: Weights::to_string,
};
pub const CONTRACTS: Text<Weights> = Text {
    read: |text| by_tenor(text, |dv01| dv01 > 0.0, "A contract's DV01 must be above zero."),
    write: Weights::to_string,
};
pub const AMOUNT: Text<f64> = Text {
    read: |text| {
        let amount = typed_amount(text).filter(|amount| (1e-6..=1e15).contains(amount));
        amount.ok_or_else(|| "Use an amount above zero, like 250000 or 10m.".into())
    },
    write: f64::to_string,
};

/// A list of such values, parted by semicolons.
pub const fn separated<T: FromStr<Err: Display> + Display>() -> Text<Vec<T>> {
    Text {
        read: |text| text.split(';').filter(|item| !item.trim().is_empty()).map(parsed).collect(),
        write: |items| items.iter().map(T::to_string).collect::<Vec<_>>().join(";"),
    }
}

/// A currency, or `none`.
pub struct Currencies;

impl Format<Option<Currency>> for Currencies {
    fn read(&self, text: &str) -> Reading<Option<Currency>> {
        if text.eq_ignore_ascii_case("none") { Ok(None) } else { parsed(text).map(Some) }
    }

    fn write(&self, currency: &Option<Currency>) -> String {
        currency.map_or("none", Currency::code).into()
    }

    fn options(&self) -> Vec<MenuItem> {
        let item = |currency: Option<Currency>| MenuItem {
            value: self.write(&currency),
            label: currency.map_or("Not chosen", Currency::code).into(),
        };
        [None].into_iter().chain(Currency::all().map(Some)).map(item).collect()
    }
}

fn parsed<T: FromStr<Err: Display>>(text: &str) -> Reading<T> {
    text.parse().map_err(|error: T::Err| error.to_string())
}

fn iso_date(text: &str) -> Reading<Date> {
    let date = || match text.split('-').collect::<Vec<_>>()[..] {
        [year, month, day] if year.len() == 4 => {
            Date::new(year.parse().ok()?, month.parse().ok()?, day.parse().ok()?).ok()
        }
        _ => None,
    };
    date().ok_or_else(|| "Use a date that exists, written like 2024-12-31.".into())
}

fn tenor_list(text: &str) -> Reading<Vec<Tenor>> {
    Tenor::list(text).map_err(|error| error.to_string())
}

fn tenor_choice(text: &str) -> Reading<TenorChoice> {
    let Some((shortest, longest)) = text.split_once("..") else { return tenor_list(text).map(TenorChoice::List) };
    match (parsed(shortest)?, parsed(longest)?) {
        (shortest, longest) if shortest < longest => Ok(TenorChoice::Range(shortest, longest)),
        _ => Err("A range runs from the shorter tenor to the longer, like 1Y..20Y.".into()),
    }
}

fn butterfly(text: &str) -> Reading<Vec<Tenor>> {
    match tenor_list(text)? {
        tenors if tenors.len() == 3 && tenors.is_sorted() => Ok(tenors),
        _ => Err("Give three tenors, shortest first, like 2Y,5Y,10Y.".into()),
    }
}

fn pair(text: &str) -> Reading<Vec<Tenor>> {
    Some(tenor_list(text)?).filter(|tenors| tenors.len() == 2).ok_or_else(|| "Give two tenors, like 2Y,10Y.".into())
}

fn period(text: &str) -> Reading<[Date; 2]> {
    let (from, to) = text.split_once("..").ok_or("Give two dates, like 2021-12-31..2022-12-30.")?;
    match [iso_date(from)?, iso_date(to)?] {
        [from, to] if from < to => Ok([from, to]),
        _ => Err("A period must end after it starts.".into()),
    }
}

/// One amount a tenor, each of which `is_fit`.
fn by_tenor(text: &str, is_fit: fn(f64) -> bool, otherwise: &str) -> Reading<Weights> {
    let amounts: Weights = parsed(text)?;
    tenor_list(&words::commas(amounts.points().iter().map(|(tenor, _)| tenor)))?;
    if amounts.points().iter().all(|&(_, amount)| is_fit(amount)) { Ok(amounts) } else { Err(otherwise.into()) }
}
