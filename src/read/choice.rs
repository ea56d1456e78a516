//! Takes one curve from each file.

use super::candidates::{Candidate, Family, Member, group_by, tenors};
use super::label::Kind;
use super::table::Located;
use crate::{Error, Result, words};
use std::collections::BTreeSet;

impl Candidate<'_> {
    fn longest_years(&self) -> f64 {
        tenors(&self.members).last().map_or(0.0, |tenor| tenor.years())
    }

    /// It reads bare maturities in a period that their pattern does not suggest.
    pub fn is_unlikely(&self) -> bool {
        self.members[0].series.period.is_some_and(|period| !period.is_likely)
    }

    fn family(&self) -> Family<'_> {
        self.members[0].family()
    }
}

pub fn names(candidates: &[Candidate]) -> Vec<String> {
    let mut seen = BTreeSet::new();
    candidates.iter().filter(|curve| seen.insert(&curve.name)).map(|curve| curve.name.clone()).collect()
}

/// The curves to merge, the leading one first. There must be some candidates.
pub fn choose<'a>(
    all: &'a [Candidate<'a>],
    tables: &[Located],
    chosen: Option<&str>,
) -> Result<Vec<&'a Candidate<'a>>> {
    let is_chosen =
        |name: &String| chosen.is_some_and(|chosen| chosen.trim().to_lowercase() == name.trim().to_lowercase());
    let is_asked_for = |curve: &&Candidate| is_chosen(&curve.name) || curve.traits.iter().any(is_chosen);
    let mut picks = Vec::new();
    for file in all.chunk_by(|a, b| a.file == b.file) {
        let asked_for: Vec<&Candidate> = file.iter().filter(is_asked_for).collect();
        let has_one_curve = file.iter().filter(|curve| !curve.is_unlikely()).count() == 1;
        match file.iter().find(|curve| is_chosen(&curve.name)) {
            Some(named) => picks.push(named),
            None if !asked_for.is_empty() => picks.push(preferred(&asked_for, all)?),
            None if chosen.is_none() || has_one_curve => picks.push(preferred(&Vec::from_iter(file), all)?),
            None => {}
        }
    }
    let lead = match chosen {
        Some(name) => picks
            .iter()
            .copied()
            .find(is_asked_for)
            .ok_or(Error::NoSuchCurve { name: name.into(), names: names(all) })?,
        None => picks.iter().copied().min_by_key(|curve| curve.kind).expect("every file has a pick"),
    };
    if chosen.is_none() && !lead.kind.is_nominal_yield() {
        return Err(not_nominal(all, lead.kind));
    }
    check_one_market(&picks, tables)?;
    // Unlabelled yields go with zero-coupon or par ones, but those two do not go together.
    picks.retain(|curve| curve.kind == lead.kind || (curve.kind == Kind::Plain && lead.kind < Kind::Plain));
    picks.sort_by_key(|&curve| !std::ptr::eq(curve, lead));
    Ok(picks)
}

/// Of one file's curves, the zero-coupon one, or else the nearest thing to it.
fn preferred<'a>(file: &[&'a Candidate<'a>], all: &[Candidate]) -> Result<&'a Candidate<'a>> {
    let demerits = |curve: &Candidate| {
        let (unknown, _) = curve.family();
        let is_short = tenors(&curve.members).len() < 3;
        (curve.is_unlikely(), !curve.kind.is_nominal_yield(), is_short, curve.kind, !unknown.is_empty())
    };
    let fewest = file.iter().map(|curve| demerits(curve)).min();
    let mut best: Vec<&Candidate> = file.iter().copied().filter(|curve| Some(demerits(curve)) == fewest).collect();
    let longest = *best.iter().max_by(|a, b| a.longest_years().total_cmp(&b.longest_years())).expect("there is one");
    // A sheet that covers only the short end of another is a detail of it.
    best.retain(|curve| curve.sheet == longest.sheet || 4.0 * curve.longest_years() > longest.longest_years());
    match best[..] {
        [only] => Ok(only),
        _ if !longest.kind.is_nominal_yield() => Err(not_nominal(all, longest.kind)),
        _ if longest.is_unlikely() => {
            Err(offer(all, "The maturities are bare numbers, and the file does not say what they count.".into()))
        }
        _ => Err(offer(all, "The data hold several curves.".into())),
    }
}

/// Files join unless they are in different currencies, or differ in words that are not understood.
fn check_one_market(picks: &[&Candidate], tables: &[Located]) -> Result<()> {
    let firsts: Vec<Member> = picks.iter().map(|curve| curve.members[0]).collect();
    let currencies = group_by(&firsts, |member| member.meaning.currency.map(String::from));
    let unknown = group_by(&firsts, |member| {
        let unknown = &member.meaning.unknown;
        (!unknown.is_empty() && !member.meaning.is_coded).then(|| words::quoted(&unknown.join(" ")))
    });
    for groups in [currencies, unknown] {
        let described = |(mark, files): (Option<String>, Vec<Member>)| {
            Some(format!("{} in {}", mark?, tables[files[0].table].origin))
        };
        let markets: Vec<String> = groups.into_iter().filter_map(described).collect();
        if markets.len() > 1 {
            return Err(Error::unreadable(format!(
                "The files seem to be of different curves: {}. Load each on its own, or set each column's tenor to \
                 join them.",
                words::list(markets)
            )));
        }
    }
    Ok(())
}

fn not_nominal(all: &[Candidate], kind: Kind) -> Error {
    offer(all, format!("The data hold {} rates, and no nominal yields.", kind.name()))
}

fn offer(all: &[Candidate], cause: String) -> Error {
    Error::CurveInDoubt { cause, names: names(all) }
}
