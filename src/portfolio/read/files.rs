//! From files to a portfolio.

use super::answers::{ALL_SHEETS, Answers};
use super::header::Header;
use super::rows::add_lines;
use super::table::Conventions;
use super::vocabulary::Role;
use crate::curve::Date;
use crate::portfolio::Portfolio;
use crate::read::{self, Book, Choices, File, Grid};
use crate::{Error, Result, words};

/// An invented portfolio.
pub struct Sample {
    /// What the `portfolio` setting calls it.
    pub key: &'static str,
    pub name: &'static str,
    table: &'static str,
}

pub const SAMPLES: [Sample; 2] = [
    Sample { key: "desk", name: "A sample rates desk", table: include_str!("../../../data/portfolios/desk.csv") },
    Sample {
        key: "annuities",
        name: "A sample annuity fund",
        table: include_str!("../../../data/portfolios/annuities.csv"),
    },
];
/// The day of the samples' prices, and the last of the bundled yields.
const SAMPLE_DATE: Date = Date::constant(2024, 9, 24);

impl Portfolio {
    /// Reads tables of positions, in any format that yields can be read from. `docs/portfolios.md` lists their labels.
    pub fn read(files: &[File]) -> Result<Self> {
        Self::from_books(&read::books(files, &Choices::default())?, &Answers::default())
    }

    /// One of two invented portfolios: `desk` or `annuities`.
    pub fn sample(key: &str) -> Option<Self> {
        let sample = SAMPLES.iter().find(|sample| sample.key == key)?;
        let grid = Grid::plain(sample.table.into(), b',', 0).expect("a sample is small");
        let book = Book { name: sample.name.into(), grids: vec![grid], is_in_archive: false };
        let lines = Self::from_books(&[book], &Answers::default()).expect("a sample is a clean table").lines;
        Some(Self { as_of: Some(SAMPLE_DATE), ..Self::new(sample.name, lines) })
    }

    pub(crate) fn from_books(books: &[Book], answers: &Answers) -> Result<Self> {
        let mut portfolio = Self::new(words::list(books.iter().map(|book| &book.name)), Vec::new());
        for book in books {
            portfolio.add_book(book, answers).map_err(|error| error.within(&book.name))?;
        }
        if portfolio.lines.is_empty() {
            let unvalued = portfolio.unvalued.iter().map(|line| format!("{} is {}", line.name, line.why));
            let text = format!("No line can be valued. {}", words::list(unvalued));
            return Err(Error::unreadable(format!("{}.", text.trim_end_matches(['.', ' ']))).within(&portfolio.name));
        }
        if let [Book { name, is_in_archive: false, .. }] = books {
            portfolio.file = (*answers == Answers::default()).then(|| name.clone());
        }
        Ok(portfolio)
    }

    fn add_book(&mut self, book: &Book, answers: &Answers) -> Result<()> {
        let mut headers: Vec<Header> = book.grids.iter().filter_map(Header::find).collect();
        if headers.is_empty() && !book.is_in_archive {
            return Err(Error::unreadable(
                "No positions were found. A table needs a row of labels with a time, such as Maturity, Date or Year, \
                 and an amount, such as Notional, Face or Cash flow.",
            ));
        }
        // Sheets may be parts of one portfolio, or the same one on different days.
        let sheet = |header: &Header| header.cells.grid.sheet.clone().unwrap_or_default().replace(';', ",");
        let sheets: Vec<String> = headers.iter().map(sheet).chain([ALL_SHEETS.into()]).collect();
        if headers.len() > 1 {
            let Some(chosen) = answers.sheet.as_ref().filter(|chosen| sheets.contains(chosen)) else {
                let choices: Vec<String> = sheets.iter().map(|sheet| format!("sheet:{sheet}")).collect();
                let options: Vec<(&str, &str)> = sheets.iter().zip(&choices).map(|(a, b)| (&**a, &**b)).collect();
                return Err(answers.ask("Several sheets hold positions. Choose one, or all.".into(), &options));
            };
            headers.retain(|header| chosen == ALL_SHEETS || sheet(header) == *chosen);
        }
        for header in headers {
            let table = Conventions::of(header, &book.name, answers)?;
            self.notes.push(columns_read(&table));
            self.notes.extend(table.notes.clone());
            add_lines(&table, self)?;
        }
        Ok(())
    }
}

/// Whether some table is of positions, and not of yields.
pub fn holds_positions(book: &Book) -> bool {
    book.grids.iter().filter_map(Header::find).any(|header| !header.could_be_of_yields())
}

/// A sentence on which column gave what.
fn columns_read(table: &Conventions) -> String {
    let header = &table.header;
    let mut used = Vec::new();
    let mut unused = Vec::new();
    for (column, role) in header.roles.iter().enumerate().filter(|&(column, _)| !header.label(column).is_empty()) {
        let is_first = role.is_some_and(|role| header.column(role) == Some(column));
        let what = match role {
            _ if column == table.time => "when it is paid",
            _ if table.amounts.iter().any(|amounts| amounts.column == column) => "the amount",
            Some(Role::Name) => "the name",
            _ if !is_first => "",
            Some(Role::Kind) => "the kind",
            Some(Role::Start) => "a swap's start",
            Some(Role::Coupon) => "the coupon",
            Some(Role::Frequency) => "coupons a year",
            Some(Role::Price) => "the clean price",
            Some(Role::Side) => "the side",
            Some(Role::Currency) => "the currency",
            Some(Role::Callable) => "whether it is callable",
            Some(Role::Off) => "whether it is off",
            _ => "",
        };
        let label = words::quoted(header.label(column));
        if what.is_empty() { unused.push(label) } else { used.push(format!("{label} as {what}")) }
    }
    let unused = if unused.is_empty() { String::new() } else { format!(" Not used: {}.", words::list(unused)) };
    format!("Read {}.{unused}", words::list(used))
}
