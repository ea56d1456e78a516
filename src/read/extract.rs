//! The yields that one table gives to the chosen curve.

use super::cell::number::{self, Cell};
use super::label::Yield;
use super::lookalike::lookalike;
use super::table::{DatedTable, Series};
use super::unit::Evidence;
use super::{DateOrder, Unit};
use crate::curve::{Date, UnitChange};
use crate::{Error, Result, words};

/// Far past any yield that a market has quoted.
const MAX_PERCENT: f64 = 10_000.0;

pub struct Extract<'a> {
    /// The file, and the sheet if it is one of several.
    pub origin: &'a str,
    pub table: &'a DatedTable<'a>,
    /// One for each of the table's rows.
    pub dates: Vec<Date>,
    pub order: Option<DateOrder>,
    pub columns: Vec<Values<'a>>,
    /// Why each row without a date was dropped.
    pub undated: Vec<&'static str>,
    pub notes: Vec<String>,
    pub unit: Option<Unit>,
}

pub struct Values<'a> {
    pub series: &'a Series,
    pub meaning: &'a Yield,
    /// One for each row of the series' group, or NaN.
    pub values: Vec<f64>,
    /// What its plain numbers were read as.
    unit: Option<Unit>,
    /// The cells that carry their own unit, in percent. They join `values` once those are in percent too.
    marked: Vec<(u32, f64)>,
}

impl Values<'_> {
    /// Whether its labels state this unit, or none, and the user has not given one.
    fn is_stated_as(&self, stated: Option<Unit>) -> bool {
        self.series.unit.is_none() && self.meaning.unit == stated
    }

    fn convert_from(&mut self, unit: Unit) {
        self.values.iter_mut().for_each(|value| *value = unit.in_percent(*value));
        self.unit = Some(unit);
    }
}

impl<'a> Extract<'a> {
    pub fn read(
        origin: &'a str,
        table: &'a DatedTable,
        taken: &[&'a Series],
        order: Option<DateOrder>,
    ) -> Result<Self> {
        table.check_alignment()?;
        let undated = table.undated_rows(taken)?;
        let dates = table.dates(order)?;
        let notes = table.notes.iter().cloned().chain(dates.note).collect();
        let order = dates.order;
        let dates = dates.dates;
        let mut part = Self { origin, table, dates, order, columns: Vec::new(), undated, notes, unit: None };
        let mut has_points = false;
        let mut doubtful_comma = None;
        for (series, meaning) in taken.iter().filter_map(|&series| Some((series, series.meaning.as_ref().ok()?))) {
            let rows = &table.groups[series.group];
            let mut column =
                Values { series, meaning, values: vec![f64::NAN; rows.len()], unit: None, marked: Vec::new() };
            for (at, &row) in rows.iter().enumerate() {
                let text = table.cell(row as usize, series.column);
                if let Some(value) = number::short_decimal(text) {
                    (column.values[at], has_points) = (value, true);
                    continue;
                }
                let number = match number::parse(text) {
                    Cell::Missing => continue,
                    Cell::Number(number) => number,
                    Cell::Text => {
                        return Err(part.bad_cell(series, at, "is neither a number nor a missing-value mark"));
                    }
                };
                has_points = has_points || text.contains('.');
                doubtful_comma = doubtful_comma.or(number.comma_may_group.then_some((series, at)));
                match number.unit {
                    Some(unit) => {
                        column.marked.push((at as u32, unit.in_percent(number.value)));
                        column.unit = Some(unit);
                        part.unit = Some(unit);
                    }
                    None => column.values[at] = number.value,
                }
            }
            part.columns.push(column);
        }
        match doubtful_comma.filter(|_| has_points) {
            Some((series, at)) => Err(part.bad_cell(series, at, "has a comma where other yields have a decimal point")),
            None => Ok(part),
        }
    }

    /// `"4.25" in row 12, column 3 ("10Y")`, for the series' value number `at`.
    pub fn quote(&self, series: &Series, at: usize) -> String {
        let row = self.table.groups[series.group][at] as usize;
        let place = self.table.view.place(self.table.rows[row].index(), series.column);
        format!("{} in {place} ({})", words::quoted(self.table.cell(row, series.column)), words::quoted(&series.label))
    }

    pub fn unit_of(&self, series: &Series) -> Option<Unit> {
        let is_of_series = |own: &&Values| own.series.column == series.column && own.series.group == series.group;
        self.columns.iter().find(is_of_series)?.unit
    }

    fn bad_cell(&self, series: &Series, at: usize, fault: &str) -> Error {
        Error::unreadable(format!("{} {fault}. Correct it or empty the cell.", self.quote(series, at)))
    }

    /// The unit of the columns whose labels state `stated`, and how it was told. `None` if they have no plain numbers.
    fn tell_unit(&self, stated: Option<Unit>) -> Option<Result<(Unit, &'static str)>> {
        let has_values = |column: &&Values| column.values.iter().any(|value| !value.is_nan());
        let columns = || self.columns.iter().filter(|column| column.is_stated_as(stated)).filter(has_values);
        let by_tenor: Vec<_> = columns().map(|column| (column.meaning.tenor.years(), &column.values[..])).collect();
        let evidence = Evidence::new(
            by_tenor.iter().map(|&(_, values)| values).collect(),
            columns().map(|column| column.meaning.tenor).max()?.years(),
            columns().all(|column| column.meaning.is_coded),
        );
        let grid = self.table.view.grid;
        if grid.snapshot.is_some() {
            return Some(Ok((Unit::Percent, "as in every snapshot")));
        }
        let other_quantity = lookalike(&by_tenor, stated.is_some()).map(|quantity| {
            format!("The values look like {quantity}, not yields. If they are yields, choose their unit.")
        });
        if let Some(question) = other_quantity.or_else(|| mixed_units(columns().collect()).filter(|_| stated.is_none()))
        {
            return Some(Err(Error::UnitInDoubt { question, example: evidence.example() }));
        }
        let told = match stated {
            Some(Unit::Percent) if grid.hides_percent_signs && evidence.could_be_decimals() => None,
            // A title may mention basis points in passing.
            Some(unit) if unit != Unit::Percent && evidence.unit().is_some_and(|by_size| by_size != unit) => None,
            Some(unit) => Some((unit, "as the file says")),
            None => evidence.unit().map(|unit| (unit, "judging by their size")),
        };
        // No answer to the question would be right for a table that changes its unit.
        let unit_change = || columns().filter_map(|column| self.unit_change(column)).min_by_key(|change| change.date);
        Some(told.ok_or_else(|| unit_change().map_or_else(|| evidence.ask(), |change| change.error(|value| value))))
    }

    fn unit_change(&self, column: &Values) -> Option<UnitChange> {
        let dates = self.table.groups[column.series.group].iter().map(|&row| self.dates[row as usize]);
        let mut series: Vec<(Date, f64)> = dates.zip(column.values.iter().copied()).collect();
        series.sort_by_key(|&(date, _)| date);
        UnitChange::in_series(column.meaning.tenor, series.into_iter())
    }

    pub fn unit_is_in_doubt(&self) -> bool {
        STATEMENTS.iter().any(|&stated| matches!(self.tell_unit(stated), Some(Err(_))))
    }

    /// With `only_in_doubt`, the `chosen` unit answers a question and leaves alone what the file tells.
    pub fn convert_to_percent(&mut self, chosen: Option<Unit>, only_in_doubt: bool) -> Result<()> {
        if self.unit.is_some() {
            self.notes.push("Cells marked % or bp are read as marked.".into());
        }
        for stated in STATEMENTS {
            let (unit, how) = match (self.tell_unit(stated), chosen) {
                (None, _) => continue,
                (Some(Ok(told)), Some(_)) if only_in_doubt || self.table.view.grid.snapshot.is_some() => told,
                (_, Some(unit)) => (unit, "as chosen"),
                (Some(told), None) => told?,
            };
            for column in self.columns.iter_mut().filter(|column| column.is_stated_as(stated)) {
                column.convert_from(unit);
            }
            self.notes.push(format!("The yields are in {}, {how}.", unit.name()));
            self.unit = Some(unit);
        }
        for column in &mut self.columns {
            if let Some(unit) = column.series.unit {
                column.convert_from(unit);
            }
            for (at, value) in std::mem::take(&mut column.marked) {
                column.values[at as usize] = value;
            }
        }
        for column in &self.columns {
            if let Some(at) = column.values.iter().position(|value| value.abs() > MAX_PERCENT) {
                return Err(self.bad_cell(column.series, at, "is too large to be a yield"));
            }
        }
        Ok(())
    }
}

/// Names two neighbouring tenors of which one is about a hundred times the other, date after date.
fn mixed_units(mut columns: Vec<&Values>) -> Option<String> {
    columns.sort_by_key(|column| column.meaning.tenor);
    let is_hundredfold = |large: &Values, small: &Values| {
        let ratios = || large.values.iter().zip(&small.values).map(|(a, b)| a / b).filter(|ratio| !ratio.is_nan());
        let is_near = |ratio: &f64| (60.0..160.0).contains(ratio);
        ratios().take(20).any(|ratio| is_near(&ratio)) && 10 * ratios().filter(is_near).count() >= 8 * ratios().count()
    };
    let pair = columns.windows(2).find(|pair| is_hundredfold(pair[0], pair[1]) || is_hundredfold(pair[1], pair[0]))?;
    Some(format!(
        "{} and {} seem to be in different units. Add (%), (bp) or (decimal) to their labels, or choose one unit \
        for all.",
        words::quoted(&pair[0].series.label),
        words::quoted(&pair[1].series.label)
    ))
}

/// What a column's labels can say of its unit.
const STATEMENTS: [Option<Unit>; 4] = [Some(Unit::Bp), Some(Unit::Decimal), Some(Unit::Percent), None];
