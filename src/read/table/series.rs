//! Names each series of a table: a column, in all the rows or in one group of them.

use super::dated::{DatedTable, Period, Series, spread};
use super::groups::{self, Groups};
use super::header::{Header, label};
use super::roles::Roles;
use crate::Result;
use crate::curve::{MAX_COLUMNS, Panel, Tenor};
use crate::read::cell::{folded, number};
use crate::read::label::{self, DAY, MONTH, Yield};

const PERIOD_NAMES: [(f64, &str); 3] = [(1.0, "years"), (MONTH, "months"), (DAY, "days")];
const MAX_SERIES: usize = 10 * MAX_COLUMNS;
/// In years. Some tables run past the longest tenor, and those columns are left out.
const LONGEST_BARE: f64 = 250.0;
const MAX_FACTS: usize = 24;

/// The years that a bare maturity counts, and that period if it is only one of the possible ones.
type Counting = (f64, Option<Period>);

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
                for &(years, period) in periods {
                    let own = &header.labels[&column];
                    let meaning = group.describe(own, count.and_then(|count| label::tenor_of(count, years)));
                    let name = [&group.tenor, &group.keys, &own[..own.len().min(1)]].concat().join(" ");
                    let label = if name.is_empty() { format!("column {}", column + 1) } else { name };
                    let meaning = meaning.map_err(String::from);
                    self.series.push(Series {
                        label,
                        column,
                        group: index,
                        meaning,
                        period,
                        is_placed: false,
                        unit: None,
                    });
                }
            }
        }
        self.leave_out_counters();
        if self.is_a_calendar(&roles) {
            let reason = "the rows are years and the columns run from 1 to 12, so they may be the months of one series";
            self.series.iter_mut().for_each(|series| series.meaning = Err(reason.into()));
        }
        if !roles.is_wide && roles.tenor.is_none() {
            self.name_lone_series(header, file_name);
        }
        self.apply_titles(header, file_name);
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

    fn periods(&mut self, stated: Option<f64>, counts: Vec<f64>) -> Vec<Counting> {
        let Some(longest) = counts.iter().copied().reduce(f64::max) else { return Vec::new() };
        if let Some(years) = stated {
            let name = PERIOD_NAMES.iter().find(|(own, _)| *own == years).map_or("weeks", |(_, name)| name);
            self.notes.push(format!("The maturities are bare numbers, read as {name}, as the file says."));
            return vec![(years, None)];
        }
        self.notes.push("The maturities are bare numbers, and the file does not say what they count.".into());
        let likely = label::bare_period(&counts);
        let possible = PERIOD_NAMES.into_iter().filter(|(years, _)| (0.2..=LONGEST_BARE).contains(&(longest * years)));
        let mut periods: Vec<Counting> =
            possible.map(|(years, name)| (years, Some(Period { name, is_likely: likely == Some(years) }))).collect();
        periods.sort_by_key(|&(years, _)| likely != Some(years));
        periods
    }

    fn is_a_calendar(&self, roles: &Roles) -> bool {
        let months = roles.bare_row.as_ref().filter(|bare| bare.period.is_none());
        months.is_some_and(|bare| bare.counts.values().copied().eq((1..=12).map(f64::from)))
            && (0..self.rows.len()).all(|row| self.cell(row, self.dates.index).len() == "2024".len())
    }

    /// Labels such as y0, y1, y2 number the columns. No maturity is zero.
    fn leave_out_counters(&mut self) {
        let stem = |label: &str| label.trim_end_matches(|c: char| c.is_ascii_digit()).to_owned();
        let starts_count = |series: &&Series| series.label.strip_suffix('0') == Some(&stem(&series.label));
        let stems: Vec<String> = self.series.iter().filter(starts_count).map(|series| stem(&series.label)).collect();
        for series in &mut self.series {
            if series.meaning.is_ok()
                && series.label.starts_with(char::is_alphabetic)
                && stems.contains(&stem(&series.label))
            {
                series.meaning = Err("its label numbers the columns from zero, and names no maturity".into());
            }
        }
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
            let own = label::describe(&[&self.tenor, own].concat(), bare).unwrap_or(Yield::at(found.tenor));
            found.words = own.words;
            found.unknown = own.unknown;
            for key in &self.keys {
                found.words.push(key.to_string());
                found.unknown.extend(label::is_unknown(key).then(|| key.to_string()));
            }
        }
        Ok(found)
    }
}
