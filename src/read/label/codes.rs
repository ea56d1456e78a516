//! Publishers' series codes that the general rules cannot read.

use super::Kind::{self, Forward, Par, Plain, Real, Swap, Zero};
use super::maturity::{MONTH, tenor_of};
use crate::curve::Tenor;

/// Codes with a number in them, the years that it counts, and the kind of rate. Each `#` is at least one digit.
const NUMBERED: [(&str, f64, Kind); 18] = [
    // The Federal Reserve System
    ("dgs# gs# wgs#yr cmt# riflgfcy#", 1.0, Plain),
    ("dgs#mo gs#m wgs#mo riflgfcm#", MONTH, Plain),
    ("dfii# fii# wfii# tipsy# tipspy#", 1.0, Real),
    ("dswp# mswp# wswp#", 1.0, Swap),
    ("sveny# threefy# acmy#", 1.0, Zero),
    ("svenpy#", 1.0, Par),
    ("svenf# sven1f# threeff#", 1.0, Forward),
    // Bank of Canada
    ("zc###yr", 0.01, Zero),
    // Deutsche Bundesbank
    ("r##xx", 1.0, Plain),
    ("r###x", 0.1, Plain),
    // Banque de France
    ("tec# frmoytec#", 1.0, Plain),
    // Reserve Bank of Australia
    ("fcmygbag# fcmygbag#d", 1.0, Plain),
    ("fzcy#d", 0.01, Zero),
    // Sveriges Riksbank
    ("segvb#yc", 1.0, Plain),
    ("setb#mbench", MONTH, Plain),
    // Bloomberg
    ("gt# gdbr# gukg# gjgb# gfrn# gbtpgr# gacgb#", 1.0, Plain),
    ("ussw# usswap# usosfr# eusa# eeswe# bpsw# bpsws# jysw# sfsw#", 1.0, Swap),
    ("usggt#y", 1.0, Real),
];

/// Codes that do not show their maturity, in years.
const NAMED: [(&str, f64, Kind); 11] = [
    // Bank of England: daily, end of month and monthly average
    ("iudsnzc iumsnzc iumasnzc", 5.0, Zero),
    ("iudmnzc iummnzc iumamnzc", 10.0, Zero),
    ("iudlnzc iumlnzc iumalnzc", 20.0, Zero),
    ("iudsnpy iumsnpy iumasnpy", 5.0, Par),
    ("iudmnpy iummnpy iumamnpy", 10.0, Par),
    ("iudlnpy iumlnpy iumalnpy", 20.0, Par),
    // Bank of Canada: daily benchmark bonds
    ("v39051", 2.0, Plain),
    ("v39052", 3.0, Plain),
    ("v39053", 5.0, Plain),
    ("v39054", 7.0, Plain),
    ("v39055", 10.0, Plain),
];

/// `label` must be folded. A label with codes for two maturities, such as DGS10-DGS2, has none.
pub fn look_up(label: &str) -> Option<(Tenor, Kind)> {
    let mut found = label.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| word.len() > 2).filter_map(code);
    let first = found.next()?;
    found.all(|other| other == first).then_some(first)
}

fn code(word: &str) -> Option<(Tenor, Kind)> {
    if let Some(&(_, years, kind)) = NAMED.iter().find(|(codes, ..)| codes.split(' ').any(|code| code == word)) {
        return Some((Tenor::from_years(years)?, kind));
    }
    NUMBERED.iter().filter(|_| word.contains(|c: char| c.is_ascii_digit())).find_map(|&(codes, years, kind)| {
        let count = codes.split(' ').find_map(|code| {
            let prefix = code.split('#').next()?;
            let suffix = code.rsplit('#').next()?;
            word.strip_prefix(prefix)?.strip_suffix(suffix)?.parse::<u16>().ok().filter(|_| word.len() >= code.len())
        })?;
        Some((tenor_of(f64::from(count), years)?, kind))
    })
}
