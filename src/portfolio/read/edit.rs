//! Changes to a portfolio that are typed in the page.

use super::cells::{self, Time};
use crate::number::DecimalMark;
use crate::portfolio::{Instrument, Line, Portfolio, When};
use crate::read::DateOrder;
use crate::{Error, Result};
use serde::{Deserialize, Serialize};

/// A column of the clean table.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Field {
    Kind,
    Maturity,
    Coupon,
    Face,
    Frequency,
    Price,
    Start,
    Name,
    Off,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Edit {
    Cell {
        line: usize,
        field: Field,
        text: String,
    },
    /// Multiplies every amount.
    Scale(f64),
}

impl Field {
    pub const ALL: [Self; 9] = [
        Self::Kind,
        Self::Maturity,
        Self::Coupon,
        Self::Face,
        Self::Frequency,
        Self::Price,
        Self::Start,
        Self::Name,
        Self::Off,
    ];

    pub fn label(self) -> &'static str {
        match self {
            Self::Kind => "kind",
            Self::Maturity => "maturity",
            Self::Coupon => "coupon %",
            Self::Face => "face",
            Self::Frequency => "frequency",
            Self::Price => "price",
            Self::Start => "start",
            Self::Name => "name",
            Self::Off => "off",
        }
    }

    /// As it reads back.
    pub fn of(self, line: &Line) -> String {
        fn given(value: Option<impl ToString>) -> String {
            value.map_or_default(|value| value.to_string())
        }
        match self {
            Self::Kind => line.kind.to_string(),
            Self::Maturity => line.maturity.to_string(),
            Self::Coupon => given((line.kind != Instrument::Cash).then_some(line.coupon)),
            Self::Face => line.face.to_string(),
            Self::Frequency => given(line.frequency),
            Self::Price => given(line.price),
            Self::Start => given(line.start),
            Self::Name => line.name.clone(),
            Self::Off => given((!line.is_on).then_some("off")),
        }
    }

    fn set(self, line: &mut Line, text: &str) -> std::result::Result<(), &'static str> {
        fn optional<T>(text: &str, read: impl Fn(&str) -> Option<T>) -> Option<Option<T>> {
            if text.is_empty() { Some(None) } else { read(text).map(Some) }
        }
        let a_time = "a date or a tenor, like 2034-05-15 or 10Y";
        match self {
            Self::Kind => {
                let kinds = [Instrument::Bond, Instrument::Swap, Instrument::Cash];
                line.kind = kinds.into_iter().find(|kind| kind.to_string() == text).ok_or("bond, swap or cash")?;
            }
            Self::Maturity => line.maturity = unambiguous(text).ok_or(a_time)?,
            Self::Coupon => (line.coupon, _) = cells::coupon(text).ok_or("a coupon like 4.25 or 4 1/4")?,
            Self::Face => line.face = typed_amount(text).ok_or("an amount like 25m")?,
            Self::Frequency => line.frequency = optional(text, cells::frequency).ok_or("1, 2, 4 or 12")?,
            Self::Price => line.price = optional(text, cells::price).ok_or("a price like 99.5 or 99-16")?,
            Self::Start => line.start = optional(text, unambiguous).ok_or(a_time)?,
            Self::Name => line.name = text.into(),
            Self::Off => line.is_on = text.is_empty(),
        }
        Ok(())
    }
}

/// Such as "25m" or "(1,500)".
pub fn typed_amount(text: &str) -> Option<f64> {
    cells::amount(text, DecimalMark::Point).map(|(amount, _)| amount)
}

/// `None` for a date that could have the day or the month first.
fn unambiguous(text: &str) -> Option<When> {
    match [DateOrder::Dmy, DateOrder::Mdy].map(|order| Time::read(text, 1.0)?.when(order, true)) {
        [Some(day_first), Some(month_first)] if day_first != month_first => None,
        [day_first, month_first] => day_first.or(month_first),
    }
}

impl Portfolio {
    pub(crate) fn edited(mut self, edit: &Edit) -> Result<Self> {
        let changed = match edit {
            Edit::Cell { line, field, text } => {
                let own = self.lines.get_mut(*line).ok_or(Error::Inconsistent("There is no such line."))?;
                field.set(own, text.trim()).map_err(|expected| Error::malformed(text, expected))?;
                *line..*line + 1
            }
            Edit::Scale(factor) => {
                self.lines.iter_mut().for_each(|line| line.face *= factor);
                0..self.lines.len()
            }
        };
        if let Some((index, fault)) = changed.into_iter().find_map(|index| Some((index, self.lines[index].fault()?))) {
            return Err(Error::BadLine { number: index + 1, name: self.lines[index].title(), fault: fault.into() });
        }
        if !self.name.ends_with(EDITED) {
            self.name += EDITED;
        }
        Ok(Self { file: None, ..self })
    }
}

const EDITED: &str = ", edited";
