//! The curves and changes that everything else rests on.

use super::analysis::Note;
use super::messages::{joined, offer_with, offer_without};
use super::study::{Choice, Screened, Selection};
use super::{Analysis, Noted, Shared};
use crate::curve::{
    Changes, Cleaning, Curve, Curves, DateRange, Gaps, MIN_CHANGES, Panel, Suspects, Tenor, TenorChoice,
};
use crate::read::Unit;
use crate::risk::tenors_needed;
use crate::settings::keys::{DV01, FREQ, FROM, GAPS, SUSPECTS, TENORS, TO};
use crate::settings::{Change, Notice, Outcome};
use crate::{Result, first_screen, words};

/// Gaps are worth a note when they cost more than one change in this many.
const NOTABLE_LOSS: usize = 20;

impl Screened {
    fn select(&self, choice: &Choice, cleaning: Cleaning) -> Result<Curves> {
        self.panel.select_screened(&self.screening, choice.dates, &choice.tenors, cleaning)
    }

    /// The first of these choices that gives enough curves, or else the last.
    fn select_best(&self, choices: &[Choice], cleaning: Cleaning) -> Result<Selection> {
        let selection = |choice: &Choice| -> Result<Selection> {
            let curves = Shared::new(self.select(choice, cleaning)?);
            let quoted = self.screening.apply(&self.panel, cleaning.suspects).tenors_quoted(choice.dates);
            Ok(Selection { choice: choice.clone(), curves, quoted })
        };
        let is_enough = |selection: &Selection| selection.curves.filled().complete_rows().len() > MIN_CHANGES;
        choices.iter().flat_map(selection).find(is_enough).map_or_else(|| selection(&choices[choices.len() - 1]), Ok)
    }
}

impl Analysis<'_> {
    fn cleaning(&self) -> Cleaning {
        Cleaning { gaps: self.value(GAPS), suspects: self.value(SUSPECTS) }
    }

    /// All the data, with their suspects treated as asked.
    pub fn panel(&self) -> &Panel {
        self.study.data.screening.apply(self.study.panel(), self.value(SUSPECTS))
    }

    /// A yield in the unit of the file that it came from.
    pub fn as_written(&self, percent: f64) -> f64 {
        self.study.source.unit.unwrap_or(Unit::Percent).as_written(percent)
    }

    pub(super) fn selection(&self) -> Outcome<&Noted<Shared<Selection>>> {
        self.selection.get_or_init(|| self.select()).as_ref().map_err(Notice::clone)
    }

    fn select(&self) -> Outcome<Noted<Shared<Selection>>> {
        if let Some(change) = self.study.data.screening.unit_change.filter(|_| self.value(SUSPECTS) == Suspects::Drop) {
            return Err(change.error(|percent| self.as_written(percent)).into());
        }
        let wanted = Choice {
            dates: DateRange { from: self.given(FROM), to: self.given(TO) },
            tenors: self.given(TENORS).unwrap_or(TenorChoice::Default),
        };
        let own = Choice {
            dates: DateRange { from: self.own(FROM), to: self.own(TO) },
            tenors: self.own(TENORS).unwrap_or(TenorChoice::Default),
        };
        // The data's own defaults give way: first their tenors, and then their dates.
        let mut choices = vec![
            wanted.clone(),
            Choice { dates: wanted.dates, ..own.clone() },
            Choice { dates: own.dates, ..wanted.clone() },
            own,
        ];
        choices.dedup();
        let inputs = (self.study.data.clone(), self.cleaning(), choices);
        let selection =
            self.study.memos.selection.get(inputs, |(data, cleaning, choices)| data.select_best(choices, *cleaning))?;

        let mut notes = Vec::new();
        for end in [FROM, TO].into_iter().filter(|_| selection.choice.dates != wanted.dates) {
            if self.own(end).is_none() && self.given(end).is_some() {
                let text = format!("The default \"{}\" date leaves too few curves, so it gave way.", end.key.label);
                notes.push(Note::gave_way(end.cleared(), text));
            }
        }
        if selection.choice.tenors != wanted.tenors {
            let chosen = words::list(selection.curves.panel.tenors());
            let text = format!("The default tenors do not fit these dates, and gave way to {chosen}.");
            notes.push(Note::gave_way(TENORS.cleared(), text));
        }
        Ok(Noted { value: selection, notes })
    }

    /// Other tenors, on the dates that are selected.
    pub(super) fn select_anew(&self, tenors: TenorChoice) -> Outcome<Curves> {
        Ok(self.study.data.select(&Choice { dates: self.selection()?.choice.dates, tenors }, self.cleaning())?)
    }

    /// The tenors that the portfolio, or the user's own ladder, needs besides those selected.
    pub(super) fn tenors_to_add(&self) -> Outcome<Vec<Tenor>> {
        let selection = self.selection()?;
        if !first_screen::IS_ALL_THAT_IS_BUILT
            && let Some(portfolio) = self.portfolio()?
        {
            return self.tenors_for_portfolio(portfolio);
        }
        let Some(ladder) = self.own(DV01) else { return Ok(Vec::new()) };
        Ok(tenors_needed(&ladder, selection.curves.panel.tenors(), &selection.quoted))
    }

    pub fn curves(&self) -> Outcome<&Noted<Shared<Curves>>> {
        self.curves.get_or_init(|| self.grow_to_hold_ladder()).as_ref().map_err(Notice::clone)
    }

    fn grow_to_hold_ladder(&self) -> Outcome<Noted<Shared<Curves>>> {
        let selection = self.selection()?;
        let added = self.tenors_to_add()?;
        let mut curves = selection.curves.clone();
        let mut notes = selection.notes.clone();
        if !self.query.has(TENORS.key) && !added.is_empty() {
            let choice = Choice { dates: selection.choice.dates, tenors: joined(curves.panel.tenors(), &added) };
            let text = format!("Added to the default tenors, to measure the risk there: {}.", words::list(&added));
            notes.push(Note::gave_way(TENORS.to(choice.tenors.clone()), text));
            let inputs = (self.study.data.clone(), self.cleaning(), choice);
            curves =
                self.study.memos.grown_curves.get(inputs, |(data, cleaning, choice)| data.select(choice, *cleaning))?;
        }
        let unchosen = self.study.panel().tenors().iter().filter(|tenor| !curves.panel.tenors().contains(tenor));
        let (patchy, unused): (Vec<&Tenor>, Vec<&Tenor>) =
            unchosen.partition(|tenor| selection.curves.left_out.contains(tenor));
        if selection.choice.tenors == TenorChoice::Default && !unused.is_empty() {
            notes.push(Notice::new(format!("Not among the default tenors: {}.", words::list(unused))).into());
        }
        if !patchy.is_empty() {
            let text = format!("Left out for having too many gaps, or not moving: {}.", words::list(patchy));
            notes.push(Notice::new(text).into());
        }
        Ok(Noted { value: curves, notes })
    }

    pub fn tenors(&self) -> Outcome<&[Tenor]> {
        Ok(self.curves()?.panel.tenors())
    }

    pub fn latest(&self) -> Outcome<Curve> {
        Ok(self.curves()?.latest()?)
    }

    pub fn changes(&self) -> Outcome<Noted<Shared<Changes>>> {
        let curves = self.curves()?;
        let inputs = (curves.value.clone(), self.value(FREQ));
        let changes = self.study.memos.changes.get(inputs, |(curves, frequency)| curves.changes(*frequency))?;
        Ok(Noted { notes: self.gap_notes(&changes, "change"), value: changes })
    }

    /// What gaps cost these changes, each of which is a `row`.
    pub(super) fn gap_notes(&self, changes: &Changes, row: &str) -> Vec<Note> {
        let is_many = |lost: usize| lost * NOTABLE_LOSS > changes.count();
        let mut notes = Vec::new();
        if let Some(cost) = changes.costliest.filter(|cost| is_many(cost.changes)) {
            let note =
                Notice::new(format!("Gaps in the {} yield cost {}.", cost.tenor, words::plural(cost.changes, row)));
            let has_dv01 = self.own(DV01).is_some_and(|ladder| ladder.at(cost.tenor) != 0.0);
            notes.push(if has_dv01 { note } else { offer_without(note, cost.tenor, &changes.tenors) });
        } else if is_many(changes.skipped.incomplete) {
            let cost = words::plural(changes.skipped.incomplete, row);
            let note = Notice::new(format!("Gaps in several tenors cost {cost}."));
            let could_estimate = self.value(GAPS) != Gaps::Estimate;
            notes.push(if could_estimate { note.fix("Estimate them", GAPS.to(Gaps::Estimate)) } else { note });
        }
        if changes.skipped.too_far_apart > 0 {
            let lost = words::plural(changes.skipped.too_far_apart, "change");
            notes.push(Notice::new(format!("Left out for spanning a hole in the dates: {lost}.")));
        }
        if changes.filled_cells > 0 {
            notes.push(Notice::new(format!(
                "Filled by interpolation: {}.",
                words::plural(changes.filled_cells, "cell")
            )));
        }
        notes.into_iter().map(Note::from).collect()
    }

    /// Where the tenors that a setting wants stand among the chosen ones. If some are not there, it is an error for
    /// the user's own, and a default gives way to `nearest`. `write` makes that a value of the setting.
    pub(super) fn places(
        &self,
        wanted: &[Tenor],
        nearest: impl Fn(&[Tenor]) -> Vec<Tenor>,
        write: impl Fn(Vec<Tenor>) -> Change,
    ) -> Outcome<Noted<Vec<usize>>> {
        let tenors = self.tenors()?;
        let places_of = |listed: &[Tenor]| listed.iter().map(|tenor| tenor.nearest(tenors)).collect();
        let absent: Vec<Tenor> = wanted.iter().copied().filter(|tenor| !tenors.contains(tenor)).collect();
        let Some(first_absent) = absent.first() else { return Ok(Noted::plain(places_of(wanted))) };
        let nearest = nearest(tenors);
        let instead = write(nearest.clone());
        let name = instead.key.name;
        if self.query.has(instead.key) {
            let text =
                format!("{name} names {first_absent}, which is not among the chosen tenors: {}.", words::list(tenors));
            let error = Notice::new(text).about(instead.key).fix(format!("Use {}", words::list(&nearest)), instead);
            let can_be_added = absent.iter().all(|tenor| self.study.panel().tenors().contains(tenor));
            return Err(if can_be_added { offer_with(error, &absent, tenors) } else { error });
        }
        let label = words::quoted(instead.key.label);
        let text = format!("There is no {first_absent} here, so {label} takes {}.", words::list(&nearest));
        Ok(Noted { value: places_of(&nearest), notes: vec![Note::gave_way(instead, text)] })
    }
}
