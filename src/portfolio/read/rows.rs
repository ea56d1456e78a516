//! Each row of a table of positions, to lines.

use super::cells::{self, Time};
use super::header::AMOUNTS;
use super::table::{Amounts, Conventions, too_many_lines};
use super::vocabulary::{self, Role, Side};
use crate::portfolio::line::MAX_LINES;
use crate::portfolio::{Instrument, Line, Portfolio, Unvalued, When};
use crate::read::{Words, is_missing};
use crate::{Error, Result, words};
use std::collections::HashMap;

/// What a text in a column of kinds, names or sides says. Such texts repeat, so each is read once.
#[derive(Clone, Copy)]
struct Meaning {
    instrument: Option<Instrument>,
    side: Option<Side>,
    /// If it is of a swap, and if not.
    unvalued: [Option<&'static str>; 2],
    is_zero_coupon: bool,
    is_liability: bool,
}

struct Row<'a> {
    table: &'a Conventions<'a>,
    index: usize,
}

pub fn add_lines(table: &Conventions, portfolio: &mut Portfolio) -> Result<()> {
    let mut meanings = HashMap::new();
    let mut totals = Vec::new();
    let mut sums = vec![0.0; table.amounts.len()];
    let mut is_under_liabilities = false;
    let currency = main_currency(table);
    portfolio.currency = portfolio.currency.or(currency.and_then(|code| code.parse().ok()));
    for &index in &table.rows {
        let row = Row { table, index };
        if row.repeats_the_labels() {
            continue;
        }
        if row.is_a_heading() {
            is_under_liabilities = vocabulary::names_liabilities(&Words::of(row.first_text()));
            continue;
        }
        if row.is_a_total(&sums) {
            totals.push(row.place());
            continue;
        }
        let mut meaning = |role| {
            let text = row.text(role);
            *meanings.entry((text, role == Role::Side)).or_insert_with(|| Meaning::of(text, role == Role::Side))
        };
        let said = [Role::Kind, Role::Side, Role::Name].map(&mut meaning);
        let kind = match row.kind(said, currency) {
            Ok(kind) => kind,
            Err(why) => {
                portfolio.unvalued.push(Unvalued {
                    name: if row.name().is_empty() { row.place() } else { format!("{} ({})", row.name(), row.place()) },
                    why,
                });
                continue;
            }
        };
        for (amounts, sum) in table.amounts.iter().zip(&mut sums) {
            let Some(amount) = row.amount(amounts)? else { continue };
            *sum += amount;
            let is_owed =
                kind == Instrument::Cash && amounts.sign > 0.0 && (is_under_liabilities || said[0].is_liability);
            let line = row.line(kind, said, amounts, if is_owed { -amount.abs() } else { amounts.sign * amount })?;
            if portfolio.lines.len() == MAX_LINES {
                return Err(too_many_lines(&row.place()));
            }
            portfolio.lines.push(line);
        }
    }
    if !totals.is_empty() {
        portfolio.notes.push(format!("Passed over as totals: {}.", words::list(totals)));
    }
    Ok(())
}

/// That of most rows.
fn main_currency<'a>(table: &Conventions<'a>) -> Option<&'a str> {
    let column = table.header.column(Role::Currency)?;
    let mut codes: Vec<&str> = table.rows.iter().map(|&row| table.header.cells.cell(row, column)).collect();
    codes.sort_unstable();
    codes
        .chunk_by(|a, b| a == b)
        .filter(|alike| !alike[0].is_empty())
        .max_by_key(|alike| alike.len())
        .map(|alike| alike[0])
}

impl Meaning {
    fn of(text: &str, is_a_side: bool) -> Self {
        let words = Words::of(text);
        Self {
            instrument: vocabulary::instrument(&words),
            side: vocabulary::side(&words, is_a_side),
            unvalued: [true, false].map(|is_swap| vocabulary::unvalued(&words, is_swap)),
            is_zero_coupon: words.has("bill,bills,tbill,strip,strips,zero"),
            is_liability: vocabulary::names_liabilities(&words),
        }
    }
}

impl<'a> Row<'a> {
    /// Empty for a mark of no value too.
    fn cell(&self, column: usize) -> &'a str {
        let text = self.table.header.cells.cell(self.index, column);
        if text.len() > 3 && text.starts_with(|c: char| c.is_ascii_digit()) || !is_missing(text) { text } else { "" }
    }

    fn text(&self, role: Role) -> &'a str {
        self.table.header.column(role).map_or("", |column| self.cell(column))
    }

    fn first_text(&self) -> &'a str {
        (0..self.table.header.roles.len()).map(|column| self.cell(column)).find(|text| !text.is_empty()).unwrap_or("")
    }

    fn place(&self) -> String {
        self.table.header.cells.row_name(self.index)
    }

    fn name(&self) -> String {
        let names = self.table.header.columns(Role::Name).map(|column| self.cell(column));
        names.filter(|name| !name.is_empty()).take(2).collect::<Vec<_>>().join(", ")
    }

    fn bad_cell(&self, column: usize, expected: &str) -> Error {
        let header = &self.table.header;
        let text =
            Some(self.cell(column)).filter(|text| !text.is_empty()).map_or("The empty cell".into(), words::quoted);
        let place = header.cells.place(self.index, column);
        Error::unreadable(format!("{text} in {place} ({}) is not {expected}.", words::quoted(header.label(column))))
    }

    /// `None` if there is no such column, or the cell is empty.
    fn read<T>(&self, role: Role, parse: impl Fn(&str) -> Option<T>, expected: &str) -> Result<Option<T>> {
        let Some(column) = self.table.header.column(role).filter(|&at| !self.cell(at).is_empty()) else {
            return Ok(None);
        };
        parse(self.cell(column)).map(Some).ok_or_else(|| self.bad_cell(column, expected))
    }

    fn repeats_the_labels(&self) -> bool {
        self.cell(self.table.time) == self.table.header.label(self.table.time)
    }

    fn has_a_time(&self) -> bool {
        Time::read(self.cell(self.table.time), self.table.period).is_some()
    }

    /// Or a note, which also has one or two cells and no amount.
    fn is_a_heading(&self) -> bool {
        let is_amount = |amounts: &Amounts| cells::amount(self.cell(amounts.column), self.table.mark).is_some();
        let filled = || (0..self.table.header.roles.len()).filter(|&column| !self.cell(column).is_empty()).count();
        !self.table.amounts.iter().any(is_amount) && !self.has_a_time() && filled() < 3
    }

    /// It says so, or has no time and holds the sum of the rows above.
    fn is_a_total(&self, sums: &[f64]) -> bool {
        let is_sum = |(amounts, sum): (&Amounts, &f64)| {
            self.amount(amounts).ok().flatten().is_some_and(|amount| (amount - sum).abs() <= 1e-6 * sum.abs())
        };
        let says_so = || Words::of(self.first_text()).has("total,totals,subtotal,sum,net");
        !self.has_a_time()
            && (says_so() || self.cell(self.table.time).is_empty() && self.table.amounts.iter().zip(sums).all(is_sum))
    }

    /// Or why it cannot be valued. `said` is by its kind, its side and its name.
    fn kind(&self, said: [Meaning; 3], currency: Option<&str>) -> std::result::Result<Instrument, String> {
        let [kind, side, name] = said;
        let has_coupons = self.table.header.column(Role::Coupon).is_some();
        let is_of_faces =
            self.table.header.roles[self.table.amounts[0].column].is_some_and(|role| AMOUNTS[..2].contains(&role));
        let is_swap = [kind, side].iter().any(|said| said.side.is_some_and(|side| side.is_of_a_swap)) && has_coupons
            || kind.instrument.or(name.instrument) == Some(Instrument::Swap);
        let floats = || vocabulary::unvalued(&Words::of(self.text(Role::Coupon)), false);
        let unvalued = [kind, name].iter().find_map(|said| said.unvalued[usize::from(!is_swap)]);
        let unvalued = unvalued.filter(|_| has_coupons || is_of_faces);
        let unvalued = unvalued.or_else(|| cells::coupon(self.text(Role::Coupon)).is_none().then(floats).flatten());
        let is_callable = !["", "n", "no", "false", "0"].contains(&self.text(Role::Callable).to_lowercase().as_str());
        let own_currency = self.text(Role::Currency);
        match kind.instrument {
            _ if let Some(why) = unvalued.or(is_callable.then_some("callable")) => Err(why.into()),
            _ if !own_currency.is_empty() && Some(own_currency) != currency => Err(format!("in {own_currency}")),
            _ if is_swap => Ok(Instrument::Swap),
            // Among bonds, "Asset" and "Liability" say only which side a line is on.
            Some(Instrument::Cash)
                if cells::coupon(self.text(Role::Coupon)).is_some_and(|(coupon, _)| coupon != 0.0) =>
            {
                Ok(Instrument::Bond)
            }
            Some(instrument) => Ok(instrument),
            None if !has_coupons && !is_of_faces => Ok(Instrument::Cash),
            None if self.text(Role::Kind).is_empty() => Ok(Instrument::Bond),
            None => Err(format!("of the kind {}, which is not known", words::quoted(self.text(Role::Kind)))),
        }
    }

    /// `None` for an empty cell among cash flows.
    fn amount(&self, amounts: &Amounts) -> Result<Option<f64>> {
        let text = self.cell(amounts.column);
        match cells::amount(text, self.table.mark) {
            Some((amount, has_own_scale)) => Ok(Some(if has_own_scale { amount } else { amount * amounts.scale })),
            None if text.is_empty() && self.table.header.column(Role::Coupon).is_none() => Ok(None),
            None => Err(self.bad_cell(amounts.column, "an amount like 25,000,000 or (1.5m)")),
        }
    }

    fn line(&self, kind: Instrument, said: [Meaning; 3], amounts: &Amounts, amount: f64) -> Result<Line> {
        let table = self.table;
        let when = |text: &str, is_maturity| Time::read(text, table.period)?.when(table.order, is_maturity);
        let a_time = "a date in the order of the others, a year or a tenor, like 2034-05-15 or 10Y";
        let start = self.read(Role::Start, |text| when(text, false), a_time)?.filter(|_| kind == Instrument::Swap);
        let maturity = match (when(self.cell(table.time), true), start) {
            (Some(When::Years(term)), Some(start)) if table.header.roles[table.time] == Some(Role::Term) => {
                after(start, term)
            }
            (Some(maturity), _) => maturity,
            (None, _) if self.cell(table.time).is_empty() && self.text(Role::Kind).eq_ignore_ascii_case("cash") => {
                When::Years(0.0)
            }
            (None, _) => return Err(self.bad_cell(table.time, a_time)),
        };
        let mut line = Line::new(kind, maturity, 0.0, self.facing(amount, said, kind, amounts)?);
        line.name = match table.amounts.len() {
            1 => self.name(),
            _ => format!("{} {} {}", table.header.label(amounts.column), self.name(), self.cell(table.time))
                .replace("  ", " "),
        };
        line.start = start;
        line.is_on = self.text(Role::Off).is_empty();
        if kind != Instrument::Cash {
            line.coupon = self.coupon(said)?;
            line.frequency = self.read(Role::Frequency, cells::frequency, "1, 2, 4 or 12 coupons a year")?;
        }
        if kind == Instrument::Bond {
            line.price = self.read(Role::Price, cells::price, "a price like 99.5 or 99-16")?;
        }
        match line.fault() {
            Some(fault) => Err(Error::unreadable(format!("The line in {} cannot be used: {fault}.", self.place()))),
            None => Ok(line),
        }
    }

    fn coupon(&self, said: [Meaning; 3]) -> Result<f64> {
        let expected = "a coupon like 4.25% or 4 1/4. Write 0 for a bill";
        match (self.read(Role::Coupon, cells::coupon, expected)?, self.table.header.column(Role::Coupon)) {
            (Some((coupon, true)), _) => Ok(coupon),
            (Some((coupon, false)), _) if self.table.coupon_scale == 1.0 => Ok(coupon),
            (Some((coupon, false)), _) => Ok(words::rounded(coupon * self.table.coupon_scale)),
            (None, _) if said.iter().any(|said| said.is_zero_coupon) => Ok(0.0),
            (None, Some(column)) => Err(self.bad_cell(column, expected)),
            (None, None) => Err(Error::unreadable(format!(
                "The line in {} has a face amount, but the table has no coupons. Add a column labelled Coupon, or \
                 label the amounts Cash flow.",
                self.place()
            ))),
        }
    }

    /// A side gives the sign, and a sign of the amount's own must not contradict it.
    fn facing(
        &self,
        amount: f64,
        [kind, side, name]: [Meaning; 3],
        instrument: Instrument,
        amounts: &Amounts,
    ) -> Result<f64> {
        if let Some(column) =
            self.table.header.column(Role::Side).filter(|&at| side.side.is_none() && !self.cell(at).is_empty())
        {
            return Err(self.bad_cell(column, "Pay, Receive, Long or Short"));
        }
        let in_words = kind.side.or(name.side).filter(|_| instrument == Instrument::Swap);
        match side.side.or(in_words) {
            Some(Side { sign, .. }) if sign < 0.0 => Ok(-amount.abs()),
            Some(_) if amount < 0.0 => {
                Err(self.bad_cell(amounts.column, "positive, though the line is long or receives"))
            }
            None if kind.is_liability => Ok(-amount.abs()),
            _ => Ok(amount),
        }
    }
}

/// A term of some years from a start.
fn after(start: When, years: f64) -> When {
    let later = |date: jiff::civil::Date| {
        date.checked_add(jiff::Span::new().try_months((12.0 * years).round() as i64).ok()?).ok()
    };
    match start {
        When::Years(start) => When::Years(start + years),
        When::Date(date) => later(date).map_or(When::Years(years), When::Date),
    }
}
