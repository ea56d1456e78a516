//! The forms that a setting's value can take.

use crate::bayes::View;
use crate::curve::{Date, Tenor, TenorChoice};
use crate::{Notice, Result, words};
use std::{fmt::Display, str::FromStr};

/// How the page offers a setting.
#[derive(Clone, Debug, PartialEq)]
pub enum Control {
    /// Values and their labels.
    Menu(Vec<(&'static str, &'static str)>),
    Number {
        min: f64,
        max: f64,
    },
    Date,
    Text,
}

pub trait Format<T> {
    /// An error says what is accepted.
    fn read(&self, text: &str) -> Result<T>;
    fn control(&self) -> Control;
}

/// Each option's value, label and meaning.
pub struct OneOf<T, const N: usize>(pub [(&'static str, &'static str, T); N]);

impl<T: Copy, const N: usize> Format<T> for OneOf<T, N> {
    fn read(&self, text: &str) -> Result<T> {
        let found = self.0.iter().find(|option| option.0.eq_ignore_ascii_case(text));
        found
            .map(|option| option.2)
            .ok_or_else(|| Notice::new(format!("Use one of {}.", self.0.map(|option| option.0).join(", "))))
    }

    fn control(&self) -> Control {
        Control::Menu(self.0.iter().map(|option| (option.0, option.1)).collect())
    }
}

/// Inclusive.
pub struct Whole(pub u64, pub u64);

impl<T: TryFrom<u64>> Format<T> for Whole {
    fn read(&self, text: &str) -> Result<T> {
        let value = text.parse().ok().filter(|value| (self.0..=self.1).contains(value));
        value.and_then(|value| T::try_from(value).ok()).ok_or_else(|| {
            let most = if self.1 == u64::MAX { self.1.to_string() } else { words::count(self.1 as usize) };
            Notice::new(format!("Use a whole number from {} to {most}, in digits alone.", self.0))
        })
    }

    fn control(&self) -> Control {
        Control::Number { min: self.0 as f64, max: self.1 as f64 }
    }
}

/// Inclusive.
pub struct Real(pub f64, pub f64);

impl Format<f64> for Real {
    fn read(&self, text: &str) -> Result<f64> {
        let value = text.parse().ok().filter(|value| (self.0..=self.1).contains(value));
        value.ok_or_else(|| Notice::new(format!("Use a number from {} to {}.", self.0, self.1)))
    }

    fn control(&self) -> Control {
        Control::Number { min: self.0, max: self.1 }
    }
}

pub struct IsoDate;

impl Format<Date> for IsoDate {
    fn read(&self, text: &str) -> Result<Date> {
        let date = || match text.split('-').collect::<Vec<_>>()[..] {
            [year, month, day] if year.len() == 4 => {
                Date::new(year.parse().ok()?, month.parse().ok()?, day.parse().ok()?).ok()
            }
            _ => None,
        };
        date().ok_or_else(|| Notice::new("Use a date that exists, written like 2024-12-31."))
    }

    fn control(&self) -> Control {
        Control::Date
    }
}

pub struct Text<T>(pub fn(&str) -> Result<T>);

impl<T> Format<T> for Text<T> {
    fn read(&self, text: &str) -> Result<T> {
        self.0(text)
    }

    fn control(&self) -> Control {
        Control::Text
    }
}

pub fn parsed<T: FromStr<Err: Display>>(text: &str) -> Result<T> {
    text.parse().map_err(|error: T::Err| Notice::new(error.to_string()))
}

pub fn tenor_list(text: &str) -> Result<Vec<Tenor>> {
    let mut labels: Vec<String> = Vec::new();
    for word in text.split([',', '/', ';', ' ', '\t']).filter(|word| !word.is_empty()) {
        match labels.last_mut() {
            // The unit of "10 yr".
            Some(label) if word.starts_with(char::is_alphabetic) => label.push_str(word),
            _ => labels.push(word.into()),
        }
    }
    if labels.is_empty() {
        return Err(Notice::new("Name at least one tenor, like 2Y,10Y."));
    }
    let tenors: Vec<Tenor> = labels.iter().map(|label| label.parse()).collect::<Result<_>>()?;
    match (1..tenors.len()).find(|&i| tenors[..i].contains(&tenors[i])) {
        Some(repeat) => Err(Notice::new(format!("{} is listed twice. Name each tenor once.", tenors[repeat]))),
        None => Ok(tenors),
    }
}

pub fn tenor_choice(text: &str) -> Result<TenorChoice> {
    let Some((shortest, longest)) = text.split_once("..") else { return tenor_list(text).map(TenorChoice::List) };
    match (shortest.parse()?, longest.parse()?) {
        (shortest, longest) if shortest < longest => Ok(TenorChoice::Range(shortest, longest)),
        _ => Err(Notice::new("A range runs from the shorter tenor to the longer, like 1Y..20Y.")),
    }
}

pub fn butterfly(text: &str) -> Result<[Tenor; 3]> {
    let tenors: Option<[Tenor; 3]> = tenor_list(text)?.try_into().ok();
    tenors
        .filter(|tenors| tenors.is_sorted())
        .ok_or_else(|| Notice::new("Give three tenors, shortest first, like 2Y,5Y,10Y."))
}

pub fn views(text: &str) -> Result<Vec<View>> {
    text.split(';').filter(|view| !view.trim().is_empty()).map(str::parse).collect()
}
