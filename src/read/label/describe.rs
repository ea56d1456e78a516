//! From a series' labels to the yield that they describe.

use super::maturity::{self, Maturity};
use super::publishers::{self, Code, Publisher};
use super::vocabulary::{Kind, Words, is_understood};
use crate::curve::{Currency, Tenor};
use crate::read::Unit;
use crate::read::cell::folded;

pub const NO_MATURITY: &str = "its label names no maturity";
const SEVERAL: &str = "it is a spread, or spans several maturities";

/// A series that is a yield at one maturity.
#[derive(Clone, Debug)]
pub struct Yield {
    pub tenor: Tenor,
    pub kind: Kind,
    pub unit: Option<Unit>,
    /// Labelled with a publisher's code, which suggests percent but does not survive a rescaling.
    pub is_coded: bool,
    pub publisher: Option<&'static Publisher>,
    pub currency: Option<Currency>,
    /// The words of its labels, but for the maturity.
    pub words: Vec<String>,
    /// Those of them that are not understood, in order. It belongs only with series that have the same.
    pub unknown: Vec<String>,
    /// Its labels say that it is a yield or a rate.
    pub says_yield: bool,
}

impl Yield {
    /// As the user set it, whatever its labels say.
    pub fn at(tenor: Tenor) -> Self {
        Self {
            tenor,
            kind: Kind::Plain,
            unit: None,
            is_coded: false,
            publisher: None,
            currency: None,
            words: Vec::new(),
            unknown: Vec::new(),
            says_yield: true,
        }
    }
}

/// The yield that `labels` describe, or why they describe none. The first label to give a maturity counts, and
/// `tenor` stands in if none does.
pub fn describe(labels: &[&str], tenor: Option<Tenor>) -> Result<Yield, &'static str> {
    let words = Words::of(&labels.join(" | "));
    if let Some(reason) = words.not_a_yield() {
        return Err(reason);
    }
    let labels: Vec<String> = labels.iter().map(|label| folded(label)).collect();
    let coded = labels.iter().find_map(|label| Some((label, code_in(label)?)));
    let spelled = labels.iter().map(|label| (label, maturity::find(label))).min_by_key(|(_, found)| found.doubt());
    let (source, tenor) = match (coded, spelled, tenor) {
        (Some((label, code)), ..) => (Some(label), code?.tenor),
        (.., Some(tenor)) => (None, tenor),
        (_, Some((label, Maturity::Clear(tenor) | Maturity::InCode(tenor))), _) => (Some(label), tenor),
        (_, Some((_, Maturity::Several)), _) => return Err(SEVERAL),
        _ => return Err(NO_MATURITY),
    };
    let code = coded.and_then(|(_, code)| code.ok());
    let telling = labels.iter().filter(|&label| Some(label) == source || !is_identifier(label));
    let all_words: Vec<String> = telling.flat_map(|label| words_of(label)).collect();
    // A code vouches for the prose in the rows around it, but not for what is added to it, as in DGS10_PC1.
    let mut unknown = match (code, source) {
        (Some(code), Some(label)) => words_of(&label.replace(code.word, " ")),
        _ => all_words.clone(),
    };
    unknown.retain(|word| !is_understood(word));
    unknown.sort();
    unknown.dedup();
    let publisher = code.map(|code| code.publisher).or_else(|| Publisher::marked_in(&words));
    Ok(Yield {
        tenor,
        kind: Kind::most_telling(words.kinds().chain(code.map(|code| code.kind))),
        unit: words.unit(),
        is_coded: code.is_some(),
        publisher,
        currency: publisher.and_then(Publisher::currency).or_else(|| words.currency()),
        words: all_words,
        unknown,
        says_yield: words.names_yields(),
    })
}

/// A label with codes for two maturities, such as DGS10-DGS2, is of a spread.
fn code_in(label: &str) -> Option<Result<Code<'_>, &'static str>> {
    let mut codes = publishers::codes(label);
    let first = codes.next()?;
    Some(if codes.all(|other| other.tenor == first.tenor) { Ok(first) } else { Err(SEVERAL) })
}

pub fn is_maturity(label: &str) -> bool {
    maturity_of(label).is_some()
}

pub fn maturity_of(label: &str) -> Option<Tenor> {
    let label = folded(label);
    match (code_in(&label), maturity::find(&label)) {
        (Some(code), _) => code.ok().map(|code| code.tenor),
        (_, Maturity::Clear(tenor) | Maturity::InCode(tenor)) => Some(tenor),
        _ => None,
    }
}

/// Whether a text that names no maturity says more than is understood.
pub fn is_unknown(text: &str) -> bool {
    is_identifier(text) || !words_of(&folded(text)).iter().all(|word| is_understood(word))
}

/// Series numbers and dates differ from one maturity to the next, and say nothing of the curve.
fn is_identifier(label: &str) -> bool {
    label.contains(|c: char| c.is_ascii_digit())
}

fn words_of(label: &str) -> Vec<String> {
    let words = label.split(|c: char| !c.is_alphabetic()).map(maturity::without_quantity);
    words.filter(|word| !word.is_empty()).map(String::from).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_give_their_tenor() {
        let cases = [
            ("10Y", "10 Yr|DGS10|USGG10YR Index|US10YT=RR|USSW10 Curncy|SEGVB10YC|IUDMNZC|10 ans|10 años|10 anni|10年"),
            ("10Y", "BD.CDN.10YR.DQ.YLD|Ten-year bond|y10|rate_120m|１０Ｙ|X10.Yr|ZC1000YR|10 år|tcmnom_y10|F2_10Y"),
            ("10Y", "^TNX|THREEFY1000.B|THREEFY10|Yr_10"),
            ("6M", "0,5 Jahr(e)|.5Y|6 mois|6 meses|6ヶ月|DGS6MO|RIFLGFCM06_N.B|BBSIS.D.I.ZST.R005X.R|6-month bill"),
            ("6M", "V39066|USOSFRF Curncy|Mo_6"),
            ("1.25Y", "SR_1Y3M|1-year 3-month spot rate|15 m|1 year and 3 months|USOSFR1C|Fifteen months"),
            ("1M", "0.0833Y|0.08 years|V39063"),
            ("25Y", "Twenty five year|twenty-five years"),
            ("40Y", "Forty year"),
        ];
        for (tenor, labels) in cases {
            for label in labels.split('|') {
                assert_eq!(describe(&[label], None).map(|found| found.tenor.to_string()), Ok(tenor.into()), "{label}");
            }
        }
    }

    #[test]
    fn other_series_are_not_yields() {
        let labels = "T10Y2Y|T10Y3M|10Y-3M|5y5y|1 to 3 year|3-5 years|CDN.AVG.1YTO3Y.AVG|over 10 years|10Y+|1/2 year|\
            10Y spread|T10YIE|DFF|BETA0|2Y change|DTB3|10Y_FLAGS|0_5y|5Y CDS|Discount factor 1Y|^IRX|EUSA0105|\
            DGS10-DGS2|EURUSD 1M|GBP/JPY 3M|7Y Return";
        for label in labels.split('|') {
            assert!(describe(&[label], None).is_err(), "{label}");
        }
    }
}
