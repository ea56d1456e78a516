//! How low a stressed yield may go.

use crate::curve::Tenor;
use crate::risk::floor_2027;
use crate::{Error, Result};
use std::{fmt, str::FromStr};

/// Stressed and simulated yields stop here, or at the latest yield if that is lower.
///
/// It is written and parsed as `eu`, `none`, or a yield in percent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Floor {
    /// That of the EU's standard formula from 2027: -1.25% up to 7 years, rising to -0.893% from 20.
    Eu,
    /// Yields may fall without limit.
    None,
    /// One yield at every tenor, in percent.
    At(f64),
}

impl Floor {
    /// In percent.
    pub(crate) fn under(self, tenor: Tenor, latest: f64) -> f64 {
        match self {
            Self::Eu => floor_2027(tenor.years()).min(latest),
            Self::None => f64::NEG_INFINITY,
            Self::At(percent) => percent.min(latest),
        }
    }
}

impl FromStr for Floor {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let percent = || crate::number::typed(text.trim_end_matches('%')).filter(|percent| percent.abs() <= 100.0);
        match text.to_lowercase().as_str() {
            "eu" => Ok(Self::Eu),
            "none" => Ok(Self::None),
            _ => percent().map(Self::At).ok_or_else(|| Error::malformed(text, "eu, none, or a yield in percent")),
        }
    }
}

impl fmt::Display for Floor {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Eu => f.write_str("eu"),
            Self::None => f.write_str("none"),
            Self::At(percent) => percent.fmt(f),
        }
    }
}
