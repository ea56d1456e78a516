//! Names each series of a table: a column, in all the rows or in one group of them.

use super::dated::{DatedTable, Series, spread};
use super::groups::{self, Groups};
use super::header::{Header, label};
use super::roles::Roles;
use crate::Result;
use crate::curve::{MAX_COLUMNS, Panel, Tenor};
use crate::read::cell::{folded, number};
use crate::read::label::{self, DAY, MONTH, Yield};

const PERIOD_NAMES: [(f64, &str); 3] = [(1.0, "years"), (MONTH, "months"), (DAY, "days")];
const MAX_SERIES: usize = 10 * MAX_COLUMNS;
const MAX_FACTS: usize = 24;

/// A period that bare maturities count, in years, with its name if it is only one of the possible ones.
type Period = (f64, Option<&'static str>);

/// What a group's rows say of their values.
struct Group<'a> {
    /// The cell that gives the maturity, if there is one.
    tenor: Vec<&'a str>,
    period: Option<f64>,
    /// The cells that tell it from the other groups.
    keys: Vec<&'a str>,
    /// All the text cells that do not change within it.
    facts: Vec<&'a str>,
}

impl<'a> DatedTable<'a> {
    pub(super) fn find_series(&mut self, header: &Header<'a>, file_name: &str) -> Result<()> {
        let roles = Roles::find(self, header);
        let tenor_columns: Vec<usize> = roles.tenor.into_iter().chain(roles.period).collect();
        let Groups { members, keys } = groups::split(self.view, &self.rows, &tenor_columns, &roles.texts)?;
        if members.len() * roles.values.len() > MAX_SERIES {
            Panel::check_size(1, MAX_SERIES)?;
        }
        let groups: Vec<Group> = members.iter().map(|rows| self.group(rows, &roles, &keys)).collect();
        self.groups = members;
        self.note_layout(header, &roles);

        let count_of = |group: &Group| number::bare(group.tenor.first()?);
        let periods = match (&roles.bare_row, roles.tenor) {
            (Some(bare), _) => self.periods(bare.period, bare.counts.values().copied().collect()),
            (_, Some(column)) if roles.period.is_none() => {
                self.periods(header.words(column).period(), groups.iter().filter_map(count_of).collect())
            }
            _ => Vec::new(),
        };
        for (index, group) in groups.iter().enumerate() {
            for &column in &roles.values {
                let count = roles.bare_row.as_ref().map_or(count_of(group), |bare| bare.counts.get(&column).copied());
                let periods = match group.period {
                    None if count.is_some() && !periods.is_empty() => &periods[..],
                    own => &[(own.unwrap_or(f64::NAN), None)],
                };
                for &(years, assumed_period) in periods {
                    let own = &header.labels[&column];
                    let meaning = group.describe(own, count.and_then(|count| label::tenor_of(count, years)));
                    let name = [&group.tenor, &group.keys, &own[..own.len().min(1)]].concat().join(" ");
                    let label = if name.is_empty() { format!("column {}", column + 1) } else { name };
                    self.series.push(Series { label, column, group: index, meaning, assumed_period });
                }
            }
        }
        if !roles.is_wide && roles.tenor.is_none() {
            self.name_lone_series(header, file_name);
        }
        self.apply_titles(header);
        Ok(())
    }

    fn group(&self, rows: &[u32], roles: &Roles, keys: &[usize]) -> Group<'a> {
        let cell_at = |at: usize, column| label(self.view, self.rows[rows[at] as usize].index(), column);
        let cell = |column: &usize| cell_at(0, *column);
        let is_constant = |column: &&usize| spread(rows.len()).all(|at| cell_at(at, **column) == cell(column));
        Group {
            tenor: roles.tenor.iter().map(cell).collect(),
            period: roles.period.and_then(|column| label::period(&folded(cell(&column)))),
            keys: keys.iter().map(cell).collect(),
            facts: roles.texts.iter().filter(is_constant).map(cell).take(MAX_FACTS).collect(),
        }
    }

    fn periods(&mut self, stated: Option<f64>, counts: Vec<f64>) -> Vec<Period> {
        let Some(longest) = counts.iter().copied().reduce(f64::max) else { return Vec::new() };
        if let Some(period) = stated.or_else(|| label::bare_period(&counts)) {
            let name = PERIOD_NAMES.iter().find(|(years, _)| *years == period).map_or("weeks", |(_, name)| name);
            let how = if stated.is_some() { "the file says" } else { "their pattern suggests" };
            self.notes.push(format!("The maturities are bare numbers, read as {name}, as {how}."));
            return vec![(period, None)];
        }
        let possible = PERIOD_NAMES.into_iter().filter(|(years, _)| (0.2..=150.0).contains(&(longest * years)));
        possible.map(|(years, name)| (years, Some(name))).collect()
    }

    fn note_layout(&mut self, header: &Header, roles: &Roles) {
        let view = self.view;
        let has_tenor =
            |row: &&usize| roles.values.iter().any(|&column| label::is_maturity(label(view, **row, column)));
        let row = roles.bare_row.as_ref().map(|bare| &bare.row).or_else(|| header.rows.iter().find(has_tenor));
        let labels = row.or(header.rows.first()).map(|&row| format!(", with its labels in {}", view.row_name(row)));
        let layout = match (roles.tenor, view.transposed) {
            (Some(_), _) => "long: a row for each date and maturity",
            (None, false) => "wide: a row for each date",
            (None, true) => "transposed: a column for each date",
        };
        self.notes.insert(0, format!("The table is {layout}{}.", labels.unwrap_or_default()));
    }
}

impl Group<'_> {
    /// The series of this group in the column that has the labels `own`.
    fn describe(&self, own: &[&str], bare: Option<Tenor>) -> std::result::Result<Yield, &'static str> {
        let mut found = label::describe(&[&self.tenor, own, &self.keys, &self.facts].concat(), bare)?;
        if !self.keys.is_empty() || !self.facts.is_empty() {
            // The facts repeat the maturity in too many ways to name a curve by.
            found.family = label::describe(&[&self.tenor, own].concat(), bare).map_or(Vec::new(), |found| found.family);
            found.family.extend(self.keys.iter().map(|&key| key.to_owned()));
        }
        Ok(found)
    }
}
