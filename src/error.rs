//! Everything that can go wrong between a file and a result.

use crate::tenor::Tenor;
use crate::words::{count, exact, fixed, list, plural, quoted};
use jiff::civil::Date;

/// The result of anything in this library that can fail.
pub type Result<T> = std::result::Result<T, Error>;

/// Why there is no result. Each case displays as whole sentences that name the cause and what to do about it.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each case's message says what it and its fields mean")]
pub enum Error {
    // What the caller gave.
    #[error("{} is not {expected}.", quoted(text))]
    Malformed { text: String, expected: &'static str },
    #[error("{what} must be from {} to {}, and is {}.", count(*least), count(*most), count(*value))]
    OutOfRange { what: &'static str, value: usize, least: usize, most: usize },
    #[error("{0}")]
    Inconsistent(&'static str),
    #[error(
        "The changes up to {end} move in fewer than {factors} independent ways. Keep fewer factors, or lengthen the \
         window."
    )]
    WindowTooSimple { end: Date, factors: usize },
    #[error("{0} is listed twice. Name each tenor once.")]
    RepeatedTenor(Tenor),
    #[error("The amount at {0} must be zero, or of a size from 1e-12 to 1e12.")]
    AmountOutOfRange(Tenor),

    // Reading.
    #[error("{0}")]
    Unreadable(String),
    #[error("The file is {0}. Save or download its table as CSV, Excel or Parquet.")]
    NotATable(&'static str),
    #[error("{origin}: {cause}")]
    Within { origin: String, cause: Box<Error> },
    #[error("The data have more than {} {what}, the limit. Keep fewer.", count(*limit))]
    TooLarge { what: &'static str, limit: usize },
    #[error("{question}")]
    UnitInDoubt { question: String, example: f64 },
    #[error("The dates could have the day or the month first, as in {example}. Choose one.")]
    DateOrderInDoubt { example: String, day_first: Option<Date>, month_first: Option<Date> },
    #[error("{0}")]
    WrongDateOrder(String),
    #[error("{cause} Choose from: {}.", quoted_list(names))]
    CurveInDoubt { cause: String, names: Vec<String> },
    #[error("There is no curve or sheet called {}. Choose from: {}.", quoted(name), quoted_list(names))]
    NoSuchCurve { name: String, names: Vec<String> },
    #[error("There is no column {}. The columns are {labels}.", quoted(label))]
    NoSuchColumn { label: String, labels: String },
    #[error(
        "The unit seems to change on {date}: the {tenor} yield goes from {} to {}, and stays there. Put the whole file \
         in one unit.",
        exact(*before), exact(*after)
    )]
    UnitChanges { date: Date, tenor: Tenor, before: f64, after: f64 },

    // Choosing dates and tenors.
    #[error("No curve lies between from and to. The data run from {first} to {last}.")]
    NoDates { first: Date, last: Date, ends_too_early: bool },
    #[error("The data have no {tenor} yield. Choose tenors among {}.", list(available))]
    NoSuchTenor { tenor: Tenor, available: Vec<Tenor> },
    #[error("The data hold only the {0} yield. Load at least two tenors together.")]
    OneTenor(Tenor),
    #[error("A curve needs at least two tenors. Choose among {}.", list(available))]
    TooFewTenors { available: Vec<Tenor> },
    #[error(
        "Fewer than two tenors are well covered on these dates: {} never moved or had too many gaps. List the tenors, \
         change the dates, or fill the gaps.",
        list(left_out)
    )]
    PoorCoverage { left_out: Vec<Tenor> },
    #[error("{chosen} tenors are chosen, and the limit is {limit}. Choose fewer.")]
    TooManyTenors { chosen: usize, limit: usize },
    #[error("These dates give {}, and at least {needed} are needed{cause}", plural(*found, "change"))]
    TooFewChanges { found: usize, needed: usize, cause: Shortage },
    #[error("The {tenor} yield never moves, or only in equal steps, so it has no variance to split.")]
    StillTenor { tenor: Tenor, chosen: Vec<Tenor> },
    #[error("Fewer than two dates have a yield at every chosen tenor before filling. Choose fewer tenors.")]
    NoCompleteCurves,

    // Portfolios.
    /// Each option is a label, and the answers that it gives.
    #[error("{question}")]
    PositionsInDoubt { question: String, options: Vec<(String, String)> },
    #[error("Line {number}, {}, cannot be used: {fault}.", quoted(name))]
    BadLine { number: usize, name: String, fault: String },
    #[error("The weights of the last liquid forward rate must add up to 1, at tenors of {0} or more.")]
    BadForwardWeights(Tenor),

    // Hedging.
    #[error("The ladder needs {}, which the chosen tenors lack. Moving its DV01s would hide risk.", list(needed))]
    LadderNeedsTenors { needed: Vec<Tenor>, chosen: Vec<Tenor> },
    #[error(
        "The hedge at {} is singular: these legs do not move independently, so no one set of positions solves it. Use \
         fewer legs, or legs further apart.",
        list(legs)
    )]
    SingularHedge { legs: Vec<Tenor> },
    #[error("The hedge is singular in every resample. Use fewer legs.")]
    SingularInEveryResample,

    #[error("The pinned tenors move too much alike to be set apart. Pin fewer, or tenors further apart.")]
    PinsMoveAlike,

    // The Bayesian fit.
    #[error("These curves are {apart} months apart, so the horizon must be a multiple of {apart} months.")]
    HorizonBetweenRows { apart: usize, next: usize },
    #[error(
        "These dates give {} over {}, worth {} independent ones, and at least {needed} are needed{cause}",
        plural(*found, "complete change"), plural(*months, "month"), fixed((10.0 * worth).floor() / 10.0, 1)
    )]
    ShortSample {
        found: usize,
        months: usize,
        worth: f64,
        needed: f64,
        cause: Shortage,
        longest_horizon: Option<usize>,
        interpolating_helps: bool,
    },
    #[error(
        "No yield's {months}-month change varies, so there is nothing to fit. Choose other dates or another horizon."
    )]
    NothingVaries { months: usize },
    #[error(
        "The {tenor} yield is {}% on {date}, and a logarithm needs yields above zero. Shift them first, or use \
         absolute changes.",
        fixed(*percent, 2)
    )]
    NotPositive { tenor: Tenor, date: Date, percent: f64 },
    #[error(
        "The {tenor} yield is {}% on {date}, and a shift of {shift} does not lift it above zero. Raise the shift.",
        fixed(*percent, 2)
    )]
    ShiftTooSmall { tenor: Tenor, date: Date, percent: f64, shift: f64, enough: f64 },
    #[error("There are more than {limit} views. Keep fewer.")]
    TooManyViews { limit: usize },
    #[error("The view on {subject} {fault}")]
    BadView { subject: String, fault: String },
}

/// What keeps a sample short. It displays as the end of a sentence.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each case's message says what it and its fields mean")]
pub enum Shortage {
    #[error(": the {tenor} yield is missing or never moves on the others.")]
    OneTenor { tenor: Tenor, chosen: Vec<Tenor> },
    #[error(": on the others some tenors are missing or never move. Choose fewer.")]
    SeveralTenors,
    #[error(": the other curves never move, each repeating the one before. Check the file.")]
    RepeatedCurves,
    #[error(". Widen the dates, or use every row.")]
    CoarseFrequency,
    #[error(". Widen the dates, or load a longer history.")]
    FewDates,
    #[error(". The curves run from {first} to {last}. Widen the dates, or shorten the horizon.")]
    LongHorizon { first: Date, last: Date },
}

impl Error {
    /// The same error, said of a file, a sheet or a row.
    pub(crate) fn within(self, origin: &str) -> Self {
        Self::Within { origin: origin.into(), cause: Box::new(self) }
    }

    pub(crate) fn unreadable(text: impl Into<String>) -> Self {
        Self::Unreadable(text.into())
    }

    pub(crate) fn malformed(text: &str, expected: &'static str) -> Self {
        Self::Malformed { text: text.into(), expected }
    }
}

/// `value`, if it is from `least` to `most`. `what` starts the sentence that says otherwise.
pub(crate) fn in_range(what: &'static str, value: usize, least: usize, most: usize) -> Result<usize> {
    if (least..=most).contains(&value) { Ok(value) } else { Err(Error::OutOfRange { what, value, least, most }) }
}

fn quoted_list(names: &[String]) -> String {
    list(names.iter().map(|name| quoted(name)))
}
