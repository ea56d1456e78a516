//! What is known of each publisher: its series codes, its currency, and how it quotes.

use super::Kind::{self, Forward, Par, Plain, Real, Swap, Zero};
use super::Words;
use super::maturity::{MONTH, tenor_of};
use crate::curve::Quotes::{self, ParAnnual, ParSemiannual, ZeroAnnual, ZeroContinuous};
use crate::curve::{Currency, Tenor};

#[derive(Debug)]
pub struct Publisher {
    currency: &'static str,
    /// Phrases in its files' labels, titles or names that no one else uses.
    marks: &'static str,
    /// Of its zero-coupon curves, and of its other government yields.
    zero: Option<Quotes>,
    par: Option<Quotes>,
    /// Codes, the years that the number in them counts, and the kind of rate. A run of `#` is that many digits or one
    /// more, and a code without one counts once. `@` is the letter that Bloomberg adds for months.
    codes: &'static [(&'static str, f64, Kind)],
}

const fn vendor(currency: &'static str, codes: &'static [(&'static str, f64, Kind)]) -> Publisher {
    Publisher { currency, marks: "", zero: None, par: None, codes }
}

const PUBLISHERS: [Publisher; 16] = [
    // The US Treasury and the Federal Reserve System
    Publisher {
        currency: "USD",
        marks: "daily treasury,treasury constant maturity,treasury par yields,bc month,mo | yr | yr",
        zero: Some(ZeroContinuous),
        par: Some(ParSemiannual),
        codes: &[
            ("dgs# gs# wgs#yr cmt# riflgfcy#", 1.0, Plain),
            ("dgs#mo gs#m wgs#mo riflgfcm#", MONTH, Plain),
            ("dfii# fii# wfii# tipsy# tipspy#", 1.0, Real),
            ("dswp# mswp# wswp#", 1.0, Swap),
            ("sveny# threefy# acmy#", 1.0, Zero),
            ("threefy####", 0.01, Zero),
            ("svenpy#", 1.0, Par),
            ("svenf# sven1f# threeff#", 1.0, Forward),
        ],
    },
    // Bank of England: daily, end of month and monthly average
    Publisher {
        currency: "GBP",
        marks: "uk nominal spot curve,uk real spot curve,uk ois spot curve",
        zero: Some(ZeroContinuous),
        par: Some(ParSemiannual),
        codes: &[
            ("iudsnzc iumsnzc iumasnzc", 5.0, Zero),
            ("iudmnzc iummnzc iumamnzc", 10.0, Zero),
            ("iudlnzc iumlnzc iumalnzc", 20.0, Zero),
            ("iudsnpy iumsnpy iumasnpy", 5.0, Par),
            ("iudmnpy iummnpy iumamnpy", 10.0, Par),
            ("iudlnpy iumlnpy iumalnpy", 20.0, Par),
        ],
    },
    // Bank of Canada: its zero curve, bills and benchmark bonds
    Publisher {
        currency: "CAD",
        marks: "bd cdn",
        zero: Some(ZeroContinuous),
        par: None,
        codes: &[
            ("zc###yr", 0.01, Zero),
            ("v39063", MONTH, Plain),
            ("v39064", 2.0 * MONTH, Plain),
            ("v39065", 0.25, Plain),
            ("v39066", 0.5, Plain),
            ("v39067", 1.0, Plain),
            ("v39051", 2.0, Plain),
            ("v39052", 3.0, Plain),
            ("v39053", 5.0, Plain),
            ("v39054", 7.0, Plain),
            ("v39055", 10.0, Plain),
        ],
    },
    // Deutsche Bundesbank
    Publisher {
        currency: "EUR",
        marks: "bbsis,listed federal securities,bundeswertpapiere",
        zero: Some(ZeroAnnual),
        par: Some(ParAnnual),
        codes: &[("r##xx", 1.0, Plain), ("r###x", 0.1, Plain)],
    },
    // European Central Bank
    Publisher { marks: "sv c ym", zero: Some(ZeroContinuous), ..vendor("EUR", &[]) },
    // Banque de France
    Publisher { par: Some(ParAnnual), ..vendor("EUR", &[("tec# frmoytec#", 1.0, Plain)]) },
    // Japan's Ministry of Finance
    Publisher { marks: "jgbcm,jgbcme,国債金利情報", par: Some(ParSemiannual), ..vendor("JPY", &[]) },
    // EIOPA, whose curves each name their currency
    Publisher { marks: "eiopa", zero: Some(ZeroAnnual), ..vendor("", &[]) },
    // The Reserve Bank of Australia, Sveriges Riksbank and the Swiss National Bank
    vendor("AUD", &[("fcmygbag# fcmygbag#d gacgb#", 1.0, Plain), ("fzcy##d fzcy####d", 0.01, Zero)]),
    vendor("SEK", &[("segvb#yc", 1.0, Plain), ("setb#mbench setb#mbenchc", MONTH, Plain)]),
    Publisher { marks: "rendoblim,rendoblid", ..vendor("CHF", &[("sfsw#", 1.0, Swap)]) },
    // Yahoo, Bloomberg and Refinitiv
    Publisher {
        par: Some(ParSemiannual),
        ..vendor("USD", &[("fvx", 5.0, Plain), ("tnx", 10.0, Plain), ("tyx", 30.0, Plain)])
    },
    vendor(
        "USD",
        &[
            ("gt# usgg#yr us#yt", 1.0, Plain),
            ("usgg#m us#mt", MONTH, Plain),
            ("usggt#y", 1.0, Real),
            ("ussw# usswap# usosfr# usosfr#@ usosfr@", 1.0, Swap),
        ],
    ),
    vendor("EUR", &[("gdbr# gfrn# gbtpgr#", 1.0, Plain), ("eusa# eeswe# eeswe#@ eeswe@", 1.0, Swap)]),
    vendor("GBP", &[("gukg#", 1.0, Plain), ("bpsw# bpsws# bpsws#@ bpsws@", 1.0, Swap)]),
    vendor("JPY", &[("gjgb#", 1.0, Plain), ("jysw#", 1.0, Swap)]),
];

/// A series code that is known.
#[derive(Clone, Copy)]
pub struct Code<'a> {
    pub word: &'a str,
    pub tenor: Tenor,
    pub kind: Kind,
    pub publisher: &'static Publisher,
}

/// The codes in a folded label.
pub fn codes(label: &str) -> impl Iterator<Item = Code<'_>> {
    label.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| word.len() > 2).filter_map(code)
}

fn code(word: &str) -> Option<Code<'_>> {
    PUBLISHERS.iter().find_map(|publisher| {
        publisher.codes.iter().find_map(|&(patterns, years, kind)| {
            let count = patterns.split(' ').find_map(|pattern| count_in(word, pattern))?;
            Some(Code { word, tenor: tenor_of(count, years)?, kind, publisher })
        })
    })
}

fn count_in(word: &str, pattern: &str) -> Option<f64> {
    if word.as_bytes()[0] != pattern.as_bytes()[0] {
        return None;
    }
    let (word, pattern, months) = match (pattern.strip_suffix('@'), word.as_bytes()[word.len() - 1]) {
        (Some(pattern), letter @ b'a'..=b'k') => (&word[..word.len() - 1], pattern, Some(letter - b'a' + 1)),
        _ => (word, pattern, None),
    };
    let added = months.map(|months| f64::from(months) * MONTH);
    let Some((prefix, rest)) = pattern.split_once('#') else { return (word == pattern).then(|| added.unwrap_or(1.0)) };
    let suffix = rest.trim_start_matches('#');
    let digits = word.strip_circumfix(prefix, suffix)?;
    let fewest = 1 + rest.len() - suffix.len();
    let count = digits.parse::<u16>().ok().filter(|_| (fewest..=fewest + 1).contains(&digits.len()))?;
    Some(f64::from(count) + added.unwrap_or(0.0))
}

impl Publisher {
    pub fn marked_in(words: &Words) -> Option<&'static Self> {
        PUBLISHERS.iter().find(|publisher| !publisher.marks.is_empty() && words.has(publisher.marks))
    }

    pub fn currency(&self) -> Option<Currency> {
        self.currency.parse().ok()
    }

    pub fn quotes(&self, kind: Kind) -> Option<Quotes> {
        match kind {
            Zero => self.zero,
            Par | Plain => self.par,
            _ => None,
        }
    }
}
