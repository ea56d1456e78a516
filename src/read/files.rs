//! From files to one curve: `bytes -> Grid -> DatedTable -> Series -> Candidate -> Extract -> Panel`.

use super::candidates::{self, Member};
use super::container::{self, Book};
use super::extract::Extract;
use super::grid::{self, Load};
use super::table::{self, Located, Series};
use super::{Choices, Column, Dataset, File, Source, choice, merge, preview, record};
use crate::curve::{MAX_CELLS, Panel};
use crate::{Error, Result, words};
use std::collections::BTreeMap;

/// Reads one curve from files of any supported format, merged by date and tenor.
///
/// Where a file can be read in more than one way, the error asks which is meant. Answer it through [`dataset`].
pub fn files(files: &[File]) -> Result<Panel> {
    Ok(dataset(files, &Choices::default())?.panel)
}

/// Reads as [`files`] does, with answers to what the files leave open, and tells how they were read.
pub fn dataset(files: &[File], choices: &Choices) -> Result<Dataset> {
    attempt(files.iter().map(|file| file.name.clone()).collect(), &books(files, choices)?, choices, &mut Vec::new())
}

/// If it fails once the columns have been found, `columns` says what each was taken for.
pub(crate) fn attempt(
    names: Vec<String>,
    books: &[Book],
    choices: &Choices,
    columns: &mut Vec<Column>,
) -> Result<Dataset> {
    let mut source = record::source_of(names, books, choices);
    let mut tables = tables(books, &mut source)?;
    table::correct(&mut tables, &choices.columns)?;
    candidates::leave_out_odd_ones(&mut tables);
    let candidates = candidates::find(&tables);
    *columns = preview::columns(&tables, &[], &[], &[]);

    // A snapshot is past any choice of curve.
    let is_snapshot = tables.iter().all(|located| located.table.view.grid.snapshot.is_some());
    let chosen = choices.sheet.as_deref().filter(|_| !is_snapshot);
    let picks = if candidates.is_empty() { Vec::new() } else { choice::choose(&candidates, &tables, chosen)? };
    let taken = with_those_placed(picks.iter().flat_map(|curve| curve.members.clone()).collect(), &tables);
    if taken.is_empty() {
        return Err(no_yields(&tables, &source.name));
    }
    *columns = preview::columns(&tables, &candidates, &taken, &[]);

    let extracts = extracts(&tables, &taken, choices)?;
    let (panel, dropped_rows) = merge::merge(&extracts)?;
    source.dropped_rows = dropped_rows;
    source.columns = preview::columns(&tables, &candidates, &taken, &extracts);
    source.left_out.extend(preview::left_out(&tables, &candidates, &taken));
    record::choice(&mut source, &candidates, &picks, &tables);
    record::conventions(&mut source, &taken);
    record::reading(&mut source, &extracts);
    Ok(Dataset { panel, source })
}

pub(crate) fn books<'a>(files: &'a [File], choices: &Choices) -> Result<Vec<Book<'a>>> {
    if files.is_empty() {
        return Err(Error::unreadable("No file was given."));
    }
    let mut load = Load::default();
    let mut books = Vec::new();
    for file in files {
        let opened = container::open(file, choices.sheet.as_deref(), &mut load);
        books.extend(opened.map_err(|error| error.within(&file.name))?);
    }
    Ok(books)
}

/// A workbook or an archive may hold notes, but every file must have a table.
fn tables<'a>(books: &'a [Book], source: &mut Source) -> Result<Vec<Located<'a>>> {
    let no_dates =
        || Error::unreadable("No dates were found. A table needs a column or a row of dates, such as 2024-01-31.");
    let mut tables = Vec::new();
    for (file, Book { name, grids, is_in_archive }) in books.iter().enumerate() {
        let before = tables.len();
        for grid in grids {
            let sheet = grid.sheet.as_deref().filter(|_| grids.len() > 1);
            let origin = sheet.map_or_else(|| name.clone(), |sheet| format!("{name}, sheet {}", words::quoted(sheet)));
            let found = table::find(grid, name).map_err(|error| error.within(&origin))?;
            if found.is_empty() {
                source.left_out.push((origin.clone(), "it has no table with dates".into()));
            }
            tables.extend(found.into_iter().map(|table| Located { file, origin: origin.clone(), table }));
        }
        if tables.len() == before && !is_in_archive {
            return Err(no_dates().within(name));
        }
    }
    if tables.is_empty() { Err(no_dates().within(&source.name)) } else { Ok(tables) }
}

/// A column that the user placed at a tenor joins whichever curve is taken, in place of its table's own there.
fn with_those_placed<'a>(mut members: Vec<Member<'a>>, tables: &'a [Located]) -> Vec<Member<'a>> {
    for (table, located) in tables.iter().enumerate() {
        for series in located.table.series.iter().filter(|series| series.is_placed) {
            let Ok(meaning) = &series.meaning else { continue };
            members.retain(|own| own.series.is_placed || own.table != table || own.meaning.tenor != meaning.tenor);
            members.push(Member { table, series, meaning });
        }
    }
    members
}

fn no_yields(tables: &[Located], name: &str) -> Error {
    let series = tables.iter().flat_map(|located| &located.table.series).take(4);
    let reasons = series.map(|series| format!(" {} is left out: {}.", words::quoted(&series.label), series.reason()));
    let text = format!(
        "No yields by maturity were found.{} Label each column with its maturity, such as 3M or 10Y, or set its tenor \
         (columns=LABEL:10Y).",
        reasons.collect::<String>()
    );
    Error::unreadable(text).within(name)
}

fn extracts<'a>(tables: &'a [Located], taken: &[Member<'a>], choices: &Choices) -> Result<Vec<Extract<'a>>> {
    let mut by_table: BTreeMap<usize, Vec<&Series>> = BTreeMap::new();
    let mut cells = 0;
    for member in taken {
        by_table.entry(member.table).or_default().push(member.series);
        cells += tables[member.table].table.groups[member.series.group].len();
        // Files may overlap, so this is only a bound on memory: the panel's own limit comes with the merge.
        if cells > 2 * MAX_CELLS {
            grid::too_many_cells()?;
        }
    }
    // An answer is for the tables that raise its question, if any do.
    let dates_in_doubt = |index: usize| tables[index].table.date_order_is_in_doubt();
    let some_dates_in_doubt = choices.dates.is_some() && by_table.keys().copied().any(dates_in_doubt);
    let read = |(&index, series): (&usize, &Vec<&'a Series>)| {
        let Located { origin, table, .. } = &tables[index];
        let order = choices.dates.filter(|_| !some_dates_in_doubt || dates_in_doubt(index));
        Extract::read(origin, table, series, order).map_err(|error| error.within(origin))
    };
    let mut extracts: Vec<Extract> = by_table.iter().map(read).collect::<Result<_>>()?;
    let only_in_doubt = choices.unit.is_some() && extracts.iter().any(Extract::unit_is_in_doubt);
    for extract in &mut extracts {
        extract.convert_to_percent(choices.unit, only_in_doubt).map_err(|error| error.within(extract.origin))?;
    }
    Ok(extracts)
}
