//! Reads a ladder that was typed or pasted.

use crate::curve::{Tenor, Weights};
use crate::number::{DecimalMark, Marking, Number, Symbol};
use crate::{Error, Result, words};

/// Cells that a spreadsheet shows for no amount.
const BLANKS: [&str; 5] = ["", "-", "–", "$-", "$ -"];
const TOTALS: [&str; 3] = ["total", "net", "sum"];

/// What [`pasted_ladder`] read.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PastedLadder {
    /// The amounts, as they were written.
    pub ladder: Weights,
    /// The amounts had a currency symbol, so they may be in single units and not in thousands.
    pub has_currency: bool,
}

/// A row of the paste, or a column if the tenors run across.
struct Entry {
    /// "Row 3"
    place: String,
    cells: Vec<String>,
}

/// Reads a ladder as a spreadsheet or a person writes it.
///
/// It takes a tenor and a DV01 a line, or a line of tenors over a line of DV01s. Titles, headings, a total and
/// blank DV01s are passed over.
pub fn pasted_ladder(text: &str) -> Result<PastedLadder> {
    // The form of the setting itself.
    if let Ok(ladder) = text.trim().parse()
        && text.contains(',')
    {
        return Ok(PastedLadder { ladder, has_currency: false });
    }
    let mut entries = columns(text).unwrap_or_else(|| rows(text));
    entries.drain(..entries.iter().take_while(|entry| entry.is_heading()).count());
    entries.pop_if(|entry| entry.is_total());
    entries.retain(|entry| !entry.is_blank());
    if entries.is_empty() {
        return Err(Error::unreadable("Give a tenor and a DV01 on each line, like 10Y 1.5."));
    }
    let amounts: Vec<Number> = entries.iter().map(Entry::amount).collect::<Result<_>>()?;
    let mark = decimal_mark(&entries, &amounts, text.contains(';'))?;
    let tenor = |entry: &Entry| entry.tenor().map_err(|cause| entry.fault(&cause.to_string()));
    let tenors: Vec<Tenor> = entries.iter().map(tenor).collect::<Result<_>>()?;
    Ok(PastedLadder {
        ladder: Weights::new(tenors.into_iter().zip(amounts.iter().map(|amount| amount.with_decimal(mark))))?,
        has_currency: amounts.iter().any(|amount| amount.symbol.is_some()),
    })
}

impl Entry {
    fn tenor(&self) -> Result<Tenor> {
        self.cells[0].replace(',', ".").parse()
    }

    /// A label beside a number is a DV01 whose tenor is misspelt, and no heading.
    fn is_heading(&self) -> bool {
        self.tenor().is_err() && self.cells.get(1).is_none_or(|cell| Number::read(cell).is_none())
    }

    fn is_total(&self) -> bool {
        self.cells[0].to_lowercase().split(|c: char| !c.is_alphabetic()).any(|word| TOTALS.contains(&word))
    }

    fn is_blank(&self) -> bool {
        self.tenor().is_ok()
            && self.cells.len() > 1
            && self.cells[1..].iter().all(|cell| BLANKS.contains(&cell.as_str()))
    }

    fn amount(&self) -> Result<Number> {
        let Some([amount, rest @ ..]) = self.cells.get(1..) else {
            return Err(self.fault("It needs a tenor and one DV01, like 10Y 1.5."));
        };
        if !rest.concat().is_empty() {
            return Err(self.fault("It has more than one DV01. If a comma groups thousands, leave that comma out."));
        }
        let number =
            Number::read(amount).filter(|number| number.symbol.is_none_or(|symbol| symbol == Symbol::Currency));
        number.ok_or_else(|| self.fault(&format!("{} is not an amount.", words::quoted(amount))))
    }

    fn fault(&self, cause: &str) -> Error {
        Error::unreadable(cause).within(&format!("{}, {}", self.place, words::quoted(self.cells.join(" ").trim())))
    }
}

/// One amount that can be read in only one way settles them all. Failing that, "1,500" is read as the page writes it.
fn decimal_mark(entries: &[Entry], amounts: &[Number], has_semicolons: bool) -> Result<DecimalMark> {
    let first_with = |marking: Marking| amounts.iter().position(|amount| amount.marking == marking);
    let point = first_with(Marking::Certain(DecimalMark::Point));
    let comma = first_with(Marking::Certain(DecimalMark::Comma));
    match (point, comma, first_with(Marking::Doubtful(DecimalMark::Comma))) {
        (Some(point), Some(comma), _) => {
            Err(entries[point.max(comma)].fault("Its decimal mark differs from the others'. Use the same in all."))
        }
        (None, Some(_), _) => Ok(DecimalMark::Comma),
        // Semicolons separate cells where commas mark decimals.
        (None, None, Some(doubtful)) if has_semicolons => {
            Err(entries[doubtful].fault("Its comma may group thousands or mark decimals. Write it without one."))
        }
        _ => Ok(DecimalMark::Point),
    }
}

/// The lines that hold anything, with their numbers.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines()).filter(|(_, line)| !line.trim_matches([' ', '\t', ';', ',']).is_empty())
}

fn rows(text: &str) -> Vec<Entry> {
    lines(text).map(|(number, line)| Entry { place: format!("Row {number}"), cells: tenor_and_amount(line) }).collect()
}

/// `None` unless the text ends in a line of tenors over a line of amounts, with only titles above.
fn columns(text: &str) -> Option<Vec<Entry>> {
    let [.., (_, tenors), (_, amounts)] = lines(text).collect::<Vec<_>>()[..] else { return None };
    let separator = ['\t', ';', ','].into_iter().find(|&separator| tenors.contains(separator));
    let split = |line: &str| match separator {
        Some(separator) => cells(line, separator),
        None => line.split_whitespace().map(String::from).collect(),
    };
    let tenors = split(tenors);
    let mut amounts = split(amounts);
    let filled = |cells: &[String]| cells.iter().filter(|cell| !cell.is_empty()).count();
    // Two or three bare numbers are a tenor and its DV01.
    let is_tenor =
        |cell: &&String| cell.parse::<Tenor>().is_ok() && (filled(&tenors) > 3 || cell.contains(char::is_alphabetic));
    let has_only_titles_above = rows(text).iter().rev().skip(2).all(Entry::is_heading);
    if tenors.iter().filter(is_tenor).count() < 2 || !has_only_titles_above {
        return None;
    }
    let width = tenors.len().max(amounts.len());
    amounts.resize(width, String::new());
    let pairs = tenors.into_iter().chain(std::iter::repeat(String::new())).zip(amounts);
    let entries = (1..)
        .zip(pairs)
        .map(|(number, pair)| Entry { place: format!("Column {number}"), cells: <[_; 2]>::from(pair).into() });
    Some(entries.filter(|entry| filled(&entry.cells) > 0).collect())
}

fn cells(line: &str, separator: char) -> Vec<String> {
    let mut reader =
        csv::ReaderBuilder::new().has_headers(false).delimiter(separator as u8).from_reader(line.as_bytes());
    let record = reader.records().flatten().next().unwrap_or_default();
    record.iter().map(|cell| cell.trim().to_owned()).collect()
}

/// At least one cell.
fn tenor_and_amount(line: &str) -> Vec<String> {
    let line = line.trim_start();
    if let Some(separator) = ['\t', ';', ':'].into_iter().find(|&separator| line.contains(separator)) {
        return cells(line, separator);
    }
    // The tenor ends at its unit, so that "10 yr 1,500.5" splits in two.
    let mut gaps = line.match_indices([' ', ',']).map(|(at, _)| at);
    let gap = gaps.clone().find(|&at| line[..at].ends_with(char::is_alphabetic)).or(gaps.next());
    match gap.map(|at| line.split_at(at)) {
        Some((tenor, rest)) if !line.starts_with('"') && (rest.starts_with(' ') || rest.starts_with(", ")) => {
            vec![tenor.into(), rest.trim_matches([' ', ',', '"']).into()]
        }
        _ => cells(line, ','),
    }
}
