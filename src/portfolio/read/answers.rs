//! Answers to what a table of positions leaves open.

use crate::read::DateOrder;
use crate::{Error, Result};
use std::fmt;
use std::str::FromStr;

pub const ALL_SHEETS: &str = "all sheets";

/// They are written and parsed like `paid;dmy;decimal;sheet:Book 7`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Answers {
    /// Whether the amounts in doubt are paid out when they are positive.
    pub are_paid: Option<bool>,
    pub dates: Option<DateOrder>,
    /// Whether a coupon of 0.05 is 5%.
    pub coupons_are_decimals: Option<bool>,
    pub sheet: Option<String>,
}

impl Answers {
    /// `options` are labels, and what each adds to these answers.
    pub(super) fn ask(&self, question: String, options: &[(&str, &str)]) -> Error {
        let with = |answer: &str| format!("{self};{answer}").trim_start_matches(';').to_owned();
        let options = options.iter().map(|&(label, answer)| (label.into(), with(answer))).collect();
        Error::PositionsInDoubt { question, options }
    }
}

impl FromStr for Answers {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut answers = Self::default();
        for answer in text.split(';').map(str::trim).filter(|answer| !answer.is_empty()) {
            match (answer, answer.strip_prefix("sheet:")) {
                ("paid" | "received", _) => answers.are_paid = Some(answer == "paid"),
                ("dmy", _) => answers.dates = Some(DateOrder::Dmy),
                ("mdy", _) => answers.dates = Some(DateOrder::Mdy),
                ("decimal" | "percent", _) => answers.coupons_are_decimals = Some(answer == "decimal"),
                (_, Some(sheet)) => answers.sheet = Some(sheet.into()),
                _ => return Err(Error::malformed(answer, "paid, received, dmy, mdy, percent, decimal or sheet:NAME")),
            }
        }
        Ok(answers)
    }
}

impl fmt::Display for Answers {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let either = |yes: bool, [if_so, if_not]: [&str; 2]| (if yes { if_so } else { if_not }).to_owned();
        let answers = [
            self.are_paid.map(|are_paid| either(are_paid, ["paid", "received"])),
            self.dates.map(|order| either(order == DateOrder::Dmy, ["dmy", "mdy"])),
            self.coupons_are_decimals.map(|are_decimals| either(are_decimals, ["decimal", "percent"])),
            self.sheet.as_ref().map(|sheet| format!("sheet:{sheet}")),
        ];
        f.write_str(&answers.into_iter().flatten().collect::<Vec<_>>().join(";"))
    }
}
