//! The curves and changes that everything else rests on.

use super::Analysis;
use super::memo::{Memo, Shared};
use crate::curve::{
    Changes, Curves, DateRange, Frequency, Gaps, Latest, MIN_CHANGES, Panel, Screening, Suspects, Tenor, TenorChoice,
};
use crate::read::Dataset;
use crate::risk::tenors_needed;
use crate::{Notice, Result, words};

/// Ways to choose the dates and tenors, best first.
type Candidates = Vec<(DateRange, TenorChoice)>;

#[derive(Default)]
pub(super) struct Stages {
    selection: Memo<(Cleaning, Candidates), Selection>,
    grown: Memo<(Cleaning, DateRange, Vec<Tenor>), Curves>,
    changes: Memo<(Shared<Curves>, Frequency), Changes>,
}

/// The data, and what to do about their faults.
#[derive(PartialEq)]
struct Cleaning {
    data: Shared<Dataset>,
    screening: Shared<Screening>,
    suspects: Suspects,
    gaps: Gaps,
}

impl Cleaning {
    fn panel(&self) -> &Panel {
        self.screening.apply(&self.data.panel, self.suspects)
    }
}

/// The dates and tenors, before the ladder has its say.
struct Selection {
    dates: DateRange,
    tenors: TenorChoice,
    curves: Shared<Curves>,
    /// Every tenor that has a yield on those dates.
    quoted: Vec<Tenor>,
}

impl Analysis<'_> {
    fn cleaning(&self) -> Cleaning {
        Cleaning {
            data: self.study.data.clone(),
            screening: self.study.screening.clone(),
            suspects: self.value(|s| &s.suspects),
            gaps: self.value(|s| &s.gaps),
        }
    }

    /// All the data, with their suspects treated as asked.
    pub fn panel(&self) -> &Panel {
        self.study.screening.apply(&self.study.data.panel, self.value(|s| &s.suspects))
    }

    /// The dates in force, or else those asked for.
    pub(super) fn dates(&self) -> DateRange {
        self.selection().map_or(DateRange { from: self.set.from, to: self.set.to }, |selection| selection.dates)
    }

    fn selection(&self) -> Result<Shared<Selection>> {
        if let Some(change) = self.study.screening.unit_change
            && self.value(|s| &s.suspects) == Suspects::Drop
        {
            return Err(change.notice(|percent| self.as_written(percent)));
        }
        let dates = DateRange { from: self.given(|s| &s.from), to: self.given(|s| &s.to) };
        let tenors = self.given(|s| &s.tenors).unwrap_or(TenorChoice::Default);
        let own_dates = DateRange { from: self.set.from, to: self.set.to };
        let own_tenors = self.set.tenors.clone().unwrap_or(TenorChoice::Default);
        let candidates =
            [dates, own_dates].map(|dates| [(dates, tenors.clone()), (dates, own_tenors.clone())]).concat();
        let selection = self.study.sample.selection.get((self.cleaning(), candidates), |(cleaning, candidates)| {
            let select = |(dates, tenors): &(DateRange, TenorChoice)| {
                let curves = Shared::new(cleaning.panel().select(*dates, tenors, cleaning.gaps)?);
                let quoted = cleaning.panel().tenors_quoted(*dates);
                Ok(Selection { dates: *dates, tenors: tenors.clone(), curves, quoted })
            };
            let usable = |selection: &Selection| selection.curves.filled().complete_rows().len() > MIN_CHANGES;
            candidates
                .iter()
                .flat_map(select)
                .find(usable)
                .map_or_else(|| select(&candidates[candidates.len() - 1]), Ok)
        })?;
        if selection.dates != dates {
            for key in ["from", "to"]
                .into_iter()
                .filter(|key| self.query.get(key).is_none() && self.study.opening.get(key).is_some())
            {
                self.give_way(key, "", format!("The default for \"{key}\" leaves too few curves, so it gave way."));
            }
        }
        if selection.tenors != tenors {
            let chosen = words::list(selection.curves.panel.tenors());
            self.give_way(
                "tenors",
                "",
                format!("The default tenors do not fit these dates, and gave way to {chosen}."),
            );
        }
        Ok(selection)
    }

    /// The tenors that the user's own ladder needs besides those selected.
    pub(super) fn tenors_for_ladder(&self) -> Result<Vec<Tenor>> {
        let selection = self.selection()?;
        let needed = |ladder| tenors_needed(ladder, selection.curves.panel.tenors(), &selection.quoted);
        Ok(self.set.dv01.as_ref().map(needed).unwrap_or_default())
    }

    pub fn curves(&self) -> Result<Shared<Curves>> {
        let selection = self.selection()?;
        let added = self.tenors_for_ladder()?;
        let mut curves = selection.curves.clone();
        if self.set.tenors.is_none() && !added.is_empty() {
            let tenors = joined(curves.panel.tenors(), &added);
            let text = format!("Added to the default tenors, to measure the ladder there: {}.", words::list(&added));
            self.give_way("tenors", words::commas(&tenors), text);
            curves = self.study.sample.grown.get(
                (self.cleaning(), selection.dates, tenors),
                |(cleaning, dates, tenors)| {
                    cleaning.panel().select(*dates, &TenorChoice::List(tenors.clone()), cleaning.gaps)
                },
            )?;
        }
        let is_chosen = |tenor: &Tenor| curves.panel.tenors().contains(tenor);
        let patchy = &selection.curves.left_out;
        let unused = self.study.data.panel.tenors().iter().filter(|tenor| !is_chosen(tenor) && !patchy.contains(tenor));
        let unused = words::list(unused);
        if selection.tenors == TenorChoice::Default && !unused.is_empty() {
            self.note(Notice::new(format!("Not among the default tenors: {unused}.")));
        }
        let patchy = words::list(patchy.iter().filter(|tenor| !is_chosen(tenor)));
        if !patchy.is_empty() {
            self.note(Notice::new(format!("Left out for having too many gaps, or not moving: {patchy}.")));
        }
        Ok(curves)
    }

    pub fn tenors(&self) -> Result<Vec<Tenor>> {
        Ok(self.curves()?.panel.tenors().to_vec())
    }

    pub fn changes(&self) -> Result<Shared<Changes>> {
        let curves = self.curves()?;
        let inputs = (curves.clone(), self.value(|s| &s.freq));
        let changes = self.study.sample.changes.get(inputs, |(curves, frequency)| curves.changes(*frequency))?;
        self.note_gaps(&curves, &changes, "change");
        Ok(changes)
    }

    pub(super) fn note_gaps(&self, curves: &Curves, changes: &Changes, row: &str) {
        let is_many = |lost: usize| lost * 20 > changes.count();
        if let Some((tenor, cost)) = changes.costliest.filter(|&(_, cost)| is_many(cost)) {
            let note = Notice::new(format!("Gaps in the {tenor} yield cost {}.", words::plural(cost, row)));
            let has_dv01 = self.set.dv01.as_ref().is_some_and(|ladder| ladder.at(tenor) != 0.0);
            self.note(if has_dv01 { note } else { curves.offer_without(tenor, note) });
        } else if is_many(changes.skipped.incomplete) {
            let cost = words::plural(changes.skipped.incomplete, row);
            let note = Notice::new(format!("Gaps in several tenors cost {cost}."));
            self.note(if curves.gaps == Gaps::Estimate { note } else { note.fix("Estimate them", "gaps", "estimate") });
        }
        if changes.skipped.too_far_apart > 0 {
            let lost = words::plural(changes.skipped.too_far_apart, "change");
            self.note(Notice::new(format!("Left out for spanning a hole in the dates: {lost}.")));
        }
        if changes.filled_cells > 0 {
            self.note(Notice::new(format!(
                "Filled by interpolation: {}.",
                words::plural(changes.filled_cells, "cell")
            )));
        }
    }

    /// Where the tenors that a setting names stand among the chosen ones. A default gives way to `fitted`.
    pub(super) fn places(
        &self,
        key: &str,
        wanted: &[Tenor],
        fitted: impl Fn(&[Tenor]) -> Vec<Tenor>,
    ) -> Result<Vec<usize>> {
        let tenors = self.tenors()?;
        let place = |tenor: &Tenor| tenor.nearest(&tenors);
        let Some(&missing) = wanted.iter().find(|tenor| !tenors.contains(tenor)) else {
            return Ok(wanted.iter().map(place).collect());
        };
        let fitted = fitted(&tenors);
        if self.query.get(key).is_some() {
            let text =
                format!("{key} names {missing}, which is not among the chosen tenors: {}.", words::list(&tenors));
            let error =
                Notice::about(key, text).fix(format!("Use {}", words::list(&fitted)), key, words::commas(&fitted));
            let absent: Vec<Tenor> = wanted.iter().copied().filter(|tenor| !tenors.contains(tenor)).collect();
            let can_be_added = absent.iter().all(|tenor| self.study.data.panel.tenors().contains(tenor));
            return Err(if can_be_added { offer_with(&absent, &tenors, error) } else { error });
        }
        let (wanted, instead) = (words::commas(wanted), words::commas(&fitted));
        self.give_way(
            key,
            &instead,
            format!("There is no {missing} here, so the default {key}={wanted} gave way to {instead}."),
        );
        Ok(fitted.iter().map(place).collect())
    }
}

fn joined(tenors: &[Tenor], more: &[Tenor]) -> Vec<Tenor> {
    let mut all = [tenors, more].concat();
    all.sort();
    all
}

/// Adds the fix that takes in more tenors.
pub(super) fn offer_with(more: &[Tenor], tenors: &[Tenor], notice: Notice) -> Notice {
    notice.fix(format!("Add {}", words::list(more)), "tenors", words::commas(joined(tenors, more)))
}

pub(super) fn no_complete_curves() -> Notice {
    let text = "Fewer than two dates have a yield at every chosen tenor before filling. Choose fewer tenors.";
    Notice::about("tenors", text).fix("Use the default tenors", "tenors", "")
}

impl Analysis<'_> {
    pub fn latest(&self) -> Result<Latest> {
        self.curves()?.panel.latest().ok_or_else(no_complete_curves)
    }

    /// The complete curves after the first, at the start, the quarters and the end.
    pub fn sample_curves(&self) -> Result<[usize; 5]> {
        self.changes()?;
        match &self.curves()?.panel.complete_rows()[..] {
            [_, rows @ ..] if !rows.is_empty() => {
                Ok([0, 1, 2, 3, 4].map(|i| rows[(rows.len() * i / 4).min(rows.len() - 1)]))
            }
            _ => Err(no_complete_curves()),
        }
    }
}
