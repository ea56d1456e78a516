//! What every result must say of the data that it rests on.

use super::Analysis;
use crate::curve::{Curves, Estimates, Fault, Frequency, MixedSpacing, Suspect, Suspects, Tenor};
use crate::read::Unit;
use crate::settings::Notice;
use crate::settings::keys::{FROM, SUSPECTS, UNIT};
use crate::words;

/// For daily, weekly and monthly rows: a yield that has not changed for this many may no longer be quoted.
const STALE_STEPS: [usize; 3] = [10, 4, 3];
/// The spacing of this many last rows says which of those applies.
const RECENT_ROWS: usize = 100;

impl Analysis<'_> {
    pub(super) fn data_notes(&self) -> Vec<Notice> {
        let mut notes = Vec::from_iter(self.unit_note());
        let Ok(curves) = self.curves() else { return notes };
        notes.extend(self.suspects_note(&curves.suspects));
        if let Some(change) = self.study.data.screening.unit_change {
            notes.push(change.error(|percent| self.as_written(percent)).into());
        }
        notes.extend(curves.mixed_spacing.map(mixed_spacing_note));
        notes.extend(stale_notes(curves));
        notes
    }

    fn unit_note(&self) -> Option<Notice> {
        let unit = self.study.source.unit.filter(|&unit| unit != Unit::Percent)?;
        let example = words::exact(unit.as_written(4.25));
        let text = format!(
            "Yields were read as {}, so that {example} means 4.25%. If that is wrong, set the unit.",
            unit.name()
        );
        Some(Notice::new(text).about(UNIT.key))
    }

    fn suspects_note(&self, suspects: &[Suspect]) -> Option<Notice> {
        let kinds = [Fault::BadPrint, Fault::ZeroRow, Fault::StrayRow];
        let found: Vec<String> = kinds.into_iter().filter_map(|fault| self.named_suspects(suspects, fault)).collect();
        if found.is_empty() {
            return None;
        }
        let found = found.join("; ");
        Some(match self.value(SUSPECTS) {
            Suspects::Drop => {
                Notice::new(format!("Left out as suspect: {found}.")).fix("Keep them", SUSPECTS.to(Suspects::Keep))
            }
            Suspects::Keep => Notice::new(format!("Kept, although suspect: {found}."))
                .fix("Leave them out", SUSPECTS.to(Suspects::Drop)),
        })
    }

    fn named_suspects(&self, suspects: &[Suspect], fault: Fault) -> Option<String> {
        let cell = |suspect: &Suspect| {
            format!("{} at {} on {}", words::exact(self.as_written(suspect.percent)), suspect.tenor, suspect.date)
        };
        let alike = suspects.iter().filter(|suspect| suspect.fault == fault);
        let mut names: Vec<String> = match fault {
            Fault::ZeroRow => alike.map(|suspect| suspect.date.to_string()).collect(),
            _ => alike.map(cell).collect(),
        };
        names.dedup();
        let count = match fault {
            Fault::BadPrint => words::plural(names.len(), "bad print"),
            Fault::ZeroRow => format!("{} of zeros", words::plural(names.len(), "row")),
            Fault::StrayRow => format!("{} in stray rows", words::plural(names.len(), "yield")),
        };
        (!names.is_empty()).then(|| format!("{count} ({})", words::list(names)))
    }
}

fn mixed_spacing_note(mixed: MixedSpacing) -> Notice {
    let notice = Notice::new(format!(
        "Some of these curves are {} and some are {}. Changes over different spans cannot be pooled, so at most the \
         last curve of each {} is used.",
        mixed.coarsest.adjective(),
        mixed.finest.adjective(),
        mixed.coarsest.noun(),
    ));
    match mixed.finer_from {
        Some(date) => notice.fix(format!("Start on {}", words::day(date)), FROM.to(date)),
        None => notice,
    }
}

/// Names the tenors that make the latest curve older than it looks, or older than the data.
fn stale_notes(curves: &Curves) -> Vec<Notice> {
    let panel = &curves.panel;
    let Some(latest) = panel.latest() else { return Vec::new() };
    let dates = panel.dates();
    let latest_row = dates.partition_point(|&date| date < latest.date);
    let stale_steps = Frequency::of(&dates[dates.len().saturating_sub(RECENT_ROWS)..]).pick(STALE_STEPS);
    let mut notes = Vec::new();

    let flat_since = |column: usize| {
        let is_same = |row: &usize| panel.row(*row)[column] == latest.yields[column];
        let since = (0..latest_row).rev().take_while(is_same).last()?;
        (latest_row - since >= stale_steps)
            .then(|| format!("{} since {}", panel.tenors()[column], words::day(dates[since])))
    };
    let flat: Vec<String> = (0..panel.tenors().len()).filter_map(flat_since).collect();
    if !flat.is_empty() {
        let flat = words::list(flat);
        notes.push(Notice::new(format!("Unchanged, and so perhaps out of date in the latest curve: {flat}.")));
    }
    if dates.len() - latest_row > stale_steps {
        let last_row = panel.tenors().iter().zip(panel.row(dates.len() - 1));
        let ended = words::list(last_row.filter(|(_, value)| value.is_nan()).map(|(tenor, _)| tenor));
        let date = words::day(latest.date);
        notes.push(Notice::new(format!("The latest whole curve is of {date}. Missing or no longer moving: {ended}.")));
    }
    notes
}

/// A sentence on which tenors were estimated, and in what share of the changes.
pub fn estimated(estimates: &Estimates, tenors: &[Tenor], changes: usize) -> Option<String> {
    let share = |count: usize| match count as f64 / changes as f64 {
        ..0.001 => "under 0.1%".into(),
        share => words::percent(share, 1),
    };
    let by_tenor: Vec<(&Tenor, &usize)> =
        tenors.iter().zip(&estimates.by_tenor).filter(|(_, count)| **count > 0).collect();
    match by_tenor[..] {
        [] => None,
        [(tenor, &count)] => {
            Some(format!("In {} of the changes, {tenor} is estimated from its neighbours.", share(count)))
        }
        _ => Some(format!(
            "In {} of the changes, some tenors are estimated from their neighbours: {}.",
            share(estimates.rows.len()),
            words::list(by_tenor.iter().map(|&(tenor, &count)| format!("{tenor} in {}", share(count))))
        )),
    }
}
