//! The user's own word on what a column is.

use super::Unit;
use crate::curve::Tenor;
use crate::{Error, Result};
use std::fmt;
use std::str::FromStr;

const UNITS: [(&str, Unit); 3] = [("percent", Unit::Percent), ("decimal", Unit::Decimal), ("bp", Unit::Bp)];

/// Corrects how one column is read. It is written and parsed like `BAA10Y:skip`, `Z_0.5:6M`, `5Y:bp` or `x:6M bp`.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Correction {
    /// As [`Column::label`](super::Column::label) gives it.
    pub label: String,
    /// The column is left out.
    pub skips: bool,
    /// The column joins the curve at this tenor.
    pub tenor: Option<Tenor>,
    /// The unit of its yields.
    pub unit: Option<Unit>,
}

impl Correction {
    /// With what an earlier correction of the same column said, where this one is silent.
    pub(crate) fn over(self, earlier: Self) -> Self {
        let tenor = self.tenor.or(earlier.tenor).filter(|_| !self.skips);
        Self { tenor, unit: self.unit.or(earlier.unit), ..self }
    }

    pub(super) fn is_of(&self, label: &str) -> bool {
        comparable(&self.label) == comparable(label)
    }
}

/// A semicolon parts one correction from the next.
fn comparable(label: &str) -> String {
    label.trim().replace(';', ",").to_lowercase()
}

impl FromStr for Correction {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let malformed = || Error::malformed(text, "a correction like BAA10Y:skip, Z_0.5:6M or 5Y:bp");
        let (label, meaning) = text.rsplit_once(':').ok_or_else(malformed)?;
        let meaning = meaning.trim().to_lowercase();
        let with_unit = UNITS.iter().find_map(|&(name, unit)| Some((meaning.strip_suffix(name)?.trim(), Some(unit))));
        let (tenor, unit) = with_unit.unwrap_or((&meaning, None));
        let skips = tenor == "skip";
        let tenor = match tenor {
            "skip" => None,
            "" if unit.is_some() => None,
            tenor => Some(tenor.parse().map_err(|_| malformed())?),
        };
        Ok(Self { label: label.trim().into(), skips, tenor, unit })
    }
}

impl fmt::Display for Correction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let tenor = if self.skips { "skip".into() } else { self.tenor.map_or_default(|tenor| tenor.to_string()) };
        let unit = UNITS.iter().find(|&&(_, unit)| Some(unit) == self.unit).map_or("", |(name, _)| name);
        write!(f, "{}:{}", self.label.replace(';', ","), format!("{tenor} {unit}").trim())
    }
}

impl TryFrom<String> for Correction {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

impl From<Correction> for String {
    fn from(correction: Correction) -> Self {
        correction.to_string()
    }
}
