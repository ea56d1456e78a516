//! Sorts series into curves.
//!
//! A series joins a curve when its whole label is understood, or when it shares its unknown words with the others.

use super::label::{Kind, Yield, is_maturity};
use super::table::{Located, Series};
use crate::curve::{Currency, Tenor};
use crate::words;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Copy)]
pub struct Member<'a> {
    /// An index into the tables.
    pub table: usize,
    pub series: &'a Series,
    pub meaning: &'a Yield,
}

/// What the series of one curve have in common: the words that are not understood, and the currency.
pub type Family<'a> = (&'a [String], Option<Currency>);

impl<'a> Member<'a> {
    pub fn family(&self) -> Family<'a> {
        (&self.meaning.unknown, self.meaning.currency)
    }
}

/// One file's series that belong together.
pub struct Candidate<'a> {
    /// What the `sheet` setting calls it.
    pub name: String,
    /// Its sheet, kind, words and period. Any one of them also chooses it.
    pub traits: Vec<String>,
    pub kind: Kind,
    pub members: Vec<Member<'a>>,
    pub file: usize,
    pub sheet: Option<&'a str>,
}

pub fn tenors(members: &[Member]) -> BTreeSet<Tenor> {
    members.iter().map(|member| member.meaning.tenor).collect()
}

/// Each series that has values and may be a yield, but for those that the user placed.
fn members<'a>(tables: &'a [Located]) -> impl Iterator<Item = Member<'a>> {
    tables.iter().enumerate().flat_map(|(index, Located { table, .. })| {
        let free = table.series.iter().filter(|series| !series.is_placed && !table.is_empty(series));
        free.filter_map(move |series| Some(Member { table: index, series, meaning: series.meaning.as_ref().ok()? }))
    })
}

/// Leaves out each series whose unknown words no other tenor shares, in any of the files. A series that is all there
/// is has no others, and stays if its label says that it is a yield.
pub fn leave_out_odd_ones(tables: &mut [Located]) {
    let all: Vec<Member> = members(tables).collect();
    let by_words = group_by(&all, |member| member.meaning.unknown.clone());
    let is_odd = |(unknown, alike): &(&Vec<String>, &Vec<Member>)| {
        let stands_alone = by_words.len() == 1 && alike[0].meaning.says_yield;
        !unknown.is_empty() && tenors(alike).len() < 2 && !stands_alone
    };
    let odd: BTreeSet<Vec<String>> = by_words.iter().filter(is_odd).map(|(unknown, _)| unknown.clone()).collect();
    for series in tables.iter_mut().flat_map(|located| &mut located.table.series).filter(|series| !series.is_placed) {
        if let Some(found) = series.meaning.as_ref().ok().filter(|found| odd.contains(&found.unknown)) {
            let unknown = words::quoted(&found.unknown.join(" "));
            series.meaning = Err(format!("its label has {unknown}, which is not understood and no other tenor shares"));
        }
    }
}

pub fn find<'a>(tables: &'a [Located]) -> Vec<Candidate<'a>> {
    let sheets = group_by(&members(tables).collect::<Vec<_>>(), |member| {
        let Located { file, table, .. } = &tables[member.table];
        // Sheets named for a year or a maturity are parts of one curve.
        let names_a_curve = |name: &&str| name.contains(char::is_alphabetic) && !is_maturity(name);
        (*file, table.view.grid.sheet.as_deref().filter(names_a_curve))
    });
    let mut candidates = Vec::new();
    for (&(file, sheet), members) in &sheets {
        let has_other_sheets = sheets.range((file, None)..(file + 1, None)).nth(1).is_some();
        let has_several_kinds = members.iter().any(|member| member.meaning.kind != members[0].meaning.kind);
        for ((kind, period), members) in group_by(members, |member| (member.meaning.kind, member.series.period)) {
            let curves = curves_among(&members, tables);
            let shared_by_all = common_words(&members);
            for members in &curves {
                // The one curve whose labels are all understood needs no words to tell it from the others.
                let is_understood = |curve: &&Vec<Member>| curve[0].meaning.unknown.is_empty();
                let stands_out = is_understood(&members) && curves.iter().filter(is_understood).count() == 1;
                let own_words = own_words(members, &shared_by_all).filter(|_| curves.len() > 1 && !stands_out);
                let counted = period.map(|period| format!("maturities in {}", period.name));
                let parts = [
                    has_several_kinds.then(|| kind.name().to_owned()),
                    own_words.clone(),
                    counted.clone().filter(|_| period.is_some_and(|period| !period.is_likely)),
                ];
                let name = name(sheet.filter(|_| has_other_sheets), parts, kind);
                let traits = [sheet.map(String::from), Some(kind.name().into()), own_words, counted];
                let traits = traits.into_iter().flatten().collect();
                candidates.push(Candidate { name, traits, kind, members: members.clone(), file, sheet });
            }
        }
    }
    candidates
}

/// By family, and then by all the words of the labels if a tenor still comes twice.
fn curves_among<'a>(members: &[Member<'a>], tables: &[Located]) -> Vec<Vec<Member<'a>>> {
    let mut families = group_by(members, Member::family);
    if families.len() == 2
        && let Some(plain) = families.get(&(&[][..], None)).cloned()
        && let Some(mut other) = families.last_entry()
        && (other.get()[0].meaning.unknown.is_empty() || other.get().len() > plain.len())
        && tenors(&plain).is_disjoint(&tenors(other.get()))
    {
        // Labels that say no more than their maturity go with the one family there is.
        other.get_mut().extend(plain);
        families.pop_first();
    }
    let split = |members: Vec<Member<'a>>| {
        let points = group_by(&members, |member| (&tables[member.table].origin, member.meaning.tenor)).len();
        group_by(&members, |member| (points < members.len()).then_some(&member.meaning.words)).into_values()
    };
    families.into_values().flat_map(split).collect()
}

fn name(sheet: Option<&str>, parts: [Option<String>; 3], kind: Kind) -> String {
    let parts = parts.into_iter().flatten().collect::<Vec<_>>().join(", ");
    match (sheet, parts.is_empty()) {
        (Some(sheet), true) => sheet.into(),
        (Some(sheet), false) => format!("{sheet}: {parts}"),
        (None, true) => kind.name().into(),
        (None, false) => parts,
    }
}

pub fn group_by<'a, K: Ord>(members: &[Member<'a>], key: impl Fn(&Member<'a>) -> K) -> BTreeMap<K, Vec<Member<'a>>> {
    let mut groups: BTreeMap<K, Vec<Member>> = BTreeMap::new();
    members.iter().for_each(|member| groups.entry(key(member)).or_default().push(*member));
    groups
}

fn common_words(members: &[Member]) -> Vec<String> {
    let mut common = members[0].meaning.words.clone();
    common.retain(|word| members.iter().all(|member| member.meaning.words.contains(word)));
    common
}

/// What tells these series from the others.
fn own_words(members: &[Member], shared_by_all: &[String]) -> Option<String> {
    let mut own = common_words(members);
    own.retain(|word| !shared_by_all.contains(word));
    if own.is_empty() { members[0].meaning.currency.map(String::from) } else { Some(own.join(" ")) }
}
