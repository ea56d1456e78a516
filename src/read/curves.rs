//! Sorts series into curves, and takes one.

use super::label::{Kind, Yield, is_maturity};
use super::table::{DatedTable, Series};
use crate::curve::Tenor;
use crate::{Error, Result, words};
use std::collections::{BTreeMap, BTreeSet};

/// A table, and the index of the file that it is in.
pub struct Located<'a> {
    pub file: usize,
    /// The file's name, and the sheet's if it is one of several.
    pub origin: String,
    pub table: DatedTable<'a>,
}

#[derive(Clone, Copy)]
pub struct Member<'a> {
    /// An index into the tables.
    pub table: usize,
    pub series: &'a Series,
    meaning: &'a Yield,
}

/// One file's series that belong together.
pub struct Candidate<'a> {
    /// What the `sheet` setting calls it.
    pub name: String,
    pub kind: Kind,
    pub members: Vec<Member<'a>>,
    file: usize,
    sheet: Option<&'a str>,
}

impl Candidate<'_> {
    fn tenors(&self) -> BTreeSet<Tenor> {
        self.members.iter().map(|member| member.meaning.tenor).collect()
    }

    fn longest_years(&self) -> f64 {
        self.tenors().last().map_or(0.0, |tenor| tenor.years())
    }

    /// Two of its labels, quoted, if they may name different issuers or instruments.
    pub fn unlike_labels(&self) -> Option<[String; 2]> {
        let first = self.members.first()?;
        let other = self
            .members
            .iter()
            .find(|other| !other.meaning.is_coded && other.meaning.family != first.meaning.family)?;
        Some([first, other].map(|member| words::quoted(&member.series.label)))
    }

    fn is_called(&self, name: &str) -> bool {
        self.name.trim().to_lowercase() == name.trim().to_lowercase()
    }
}

pub fn find<'a>(tables: &'a [Located]) -> Vec<Candidate<'a>> {
    let mut sheets: BTreeMap<(usize, Option<&str>), Vec<Member>> = BTreeMap::new();
    for (index, Located { file, table, .. }) in tables.iter().enumerate() {
        // Sheets named for a year or a maturity are parts of one curve.
        let sheet =
            table.view.grid.sheet.as_deref().filter(|name| name.contains(char::is_alphabetic) && !is_maturity(name));
        for series in table.series.iter().filter(|series| !table.is_empty(series)) {
            if let Ok(meaning) = &series.meaning {
                sheets.entry((*file, sheet)).or_default().push(Member { table: index, series, meaning });
            }
        }
    }
    let mut curves = Vec::new();
    for (&(file, sheet), members) in &sheets {
        let sheet = sheet.filter(|_| sheets.range((file, None)..(file + 1, None)).nth(1).is_some());
        let found = split(members, tables);
        let is_alone = found.len() == 1;
        for (name, members) in found {
            let name = match sheet {
                Some(sheet) if is_alone => sheet.to_owned(),
                Some(sheet) => format!("{sheet}: {name}"),
                None => name,
            };
            curves.push(Candidate { name, kind: members[0].meaning.kind, members, file, sheet });
        }
    }
    curves
}

/// By kind of rate, and then by the words of the labels if a tenor still comes twice.
fn split<'a>(members: &[Member<'a>], tables: &[Located]) -> Vec<(String, Vec<Member<'a>>)> {
    let kinds = group_by(members, |member| (member.meaning.kind, member.series.assumed_period));
    let has_several_kinds = members.iter().any(|member| member.meaning.kind != members[0].meaning.kind);
    let mut curves = Vec::new();
    for ((kind, period), members) in kinds {
        let points = group_by(&members, |member| (&tables[member.table].origin, member.meaning.tenor));
        let common = common_words(&members);
        let family = |member: &Member| match points.len() < members.len() {
            true => without(&member.meaning.family, &common).join(" "),
            false => String::new(),
        };
        for (family, members) in group_by(&members, family) {
            let kind =
                Some(kind.name().to_owned()).filter(|_| has_several_kinds || family.is_empty() && period.is_none());
            let parts = [kind, Some(family), period.map(|period| format!("maturities in {period}"))];
            let parts: Vec<String> = parts.into_iter().flatten().filter(|part| !part.is_empty()).collect();
            curves.push((parts.join(", "), members));
        }
    }
    curves
}

fn group_by<'a, K: Ord>(members: &[Member<'a>], key: impl Fn(&Member<'a>) -> K) -> BTreeMap<K, Vec<Member<'a>>> {
    let mut groups: BTreeMap<K, Vec<Member>> = BTreeMap::new();
    members.iter().for_each(|member| groups.entry(key(member)).or_default().push(*member));
    groups
}

fn common_words(members: &[Member]) -> Vec<String> {
    let families = members.iter().map(|member| member.meaning.family.clone());
    families.reduce(|common, family| without(&common, &without(&common, &family))).unwrap_or_default()
}

/// Each of `dropped` removes one word.
fn without(words: &[String], dropped: &[String]) -> Vec<String> {
    let mut counts: BTreeMap<&String, usize> = BTreeMap::new();
    dropped.iter().for_each(|word| *counts.entry(word).or_default() += 1);
    let is_kept = |word: &&String| counts.get_mut(*word).filter(|count| **count > 0).map(|count| *count -= 1).is_none();
    words.iter().filter(is_kept).cloned().collect()
}

pub fn names(curves: &[Candidate]) -> Vec<String> {
    let mut seen = BTreeSet::new();
    curves.iter().filter(|curve| seen.insert(&curve.name)).map(|curve| curve.name.clone()).collect()
}

/// The indices of the curves to merge, the leading one first. `curves` must not be empty.
pub fn choose(curves: &[Candidate], chosen: Option<&str>) -> Result<Vec<usize>> {
    let all: Vec<usize> = (0..curves.len()).collect();
    let files = || all.chunk_by(|&a, &b| curves[a].file == curves[b].file);
    let mut picks = Vec::new();
    for file in files() {
        match (file.iter().find(|&&index| chosen.is_some_and(|name| curves[index].is_called(name))), chosen) {
            (Some(&index), _) => picks.push(index),
            (None, Some(_)) => picks.extend(file.first().filter(|_| file.len() == 1)),
            (None, None) => picks.push(preferred(curves, file)?),
        }
    }
    let lead = match chosen {
        Some(name) => picks
            .iter()
            .copied()
            .find(|&index| curves[index].is_called(name))
            .ok_or_else(|| Error::NoSuchCurve { name: name.into(), names: names(curves) })?,
        None => picks.iter().copied().min_by_key(|&index| curves[index].kind).expect("every file has a pick"),
    };
    let kind = curves[lead].kind;
    if chosen.is_none() && !kind.is_nominal_yield() {
        return Err(offer(curves, format!("The data hold {} rates, and no nominal yields.", kind.name())));
    }
    // Unlabelled yields go with zero-coupon or par ones, but those two do not go together.
    picks.retain(|&index| curves[index].kind == kind || (curves[index].kind == Kind::Plain && kind < Kind::Plain));
    picks.sort_by_key(|&index| index != lead);
    Ok(picks)
}

/// Of one file's curves, the zero-coupon one, or else the nearest thing to it.
fn preferred(curves: &[Candidate], file: &[usize]) -> Result<usize> {
    let merit = |&index: &usize| {
        let curve = &curves[index];
        (!curve.kind.is_nominal_yield(), curve.tenors().len() < 3, curve.kind)
    };
    let best = file.iter().map(merit).min();
    let tied: Vec<usize> = file.iter().copied().filter(|index| Some(merit(index)) == best).collect();
    let longest =
        tied.iter().map(|&index| &curves[index]).max_by(|a, b| a.longest_years().total_cmp(&b.longest_years()));
    let longest = longest.expect("a file has a curve");
    // A sheet that covers only the short end of another is a detail of it.
    let is_detail =
        |curve: &Candidate| curve.sheet != longest.sheet && 4.0 * curve.longest_years() <= longest.longest_years();
    match tied.into_iter().filter(|&index| !is_detail(&curves[index])).collect::<Vec<_>>()[..] {
        [only] => Ok(only),
        [first, ..] if curves[first].members[0].series.assumed_period.is_some() => {
            Err(offer(curves, "The maturities are bare numbers, and the file does not say what they count.".into()))
        }
        _ => Err(offer(curves, "The data hold several curves.".into())),
    }
}

fn offer(curves: &[Candidate], cause: String) -> Error {
    Error::CurveInDoubt { cause, names: names(curves) }
}
