//! From files to one curve: `bytes -> Grid -> DatedTable -> Series -> Candidate -> Extract -> Panel`. Only the first
//! step knows the file's format.

use super::curves::{self, Candidate, Located};
use super::extract::Extract;
use super::grid::{self, Grid, Load};
use super::limits::damaged;
use super::table::{self, Series};
use super::{Choices, Dataset, File, Source, limits, merge, parquet, record, text, workbook};
use crate::curve::{MAX_CELLS, Panel};
use crate::{Error, Result, words};
use std::collections::BTreeMap;
use std::panic::catch_unwind;

/// Reads one curve from files of any supported format, merged by date and tenor.
///
/// Where a file can be read in more than one way, the error asks which is meant. Answer it through [`dataset`].
pub fn files(files: &[File]) -> Result<Panel> {
    Ok(dataset(files, &Choices::default())?.panel)
}

/// Reads as [`files`] does, with answers to what the files leave open, and tells how they were read.
pub fn dataset(files: &[File], choices: &Choices) -> Result<Dataset> {
    let mut load = Load::default();
    let mut books = Vec::new();
    for file in files {
        // The libraries of binary formats panic on some damage. In the page, the worker that dies of it says so.
        let grids = catch_unwind(|| grids(&file.bytes)).unwrap_or_else(|_| Err(damaged("its parts do not fit")));
        let grids = grids.map_err(|error| error.within(&file.name))?;
        grids.iter().try_for_each(|grid| load.add(grid))?;
        books.push(grids);
    }
    let mut source = Source { name: words::list(files.iter().map(|file| &file.name)), ..Source::default() };
    let tables = tables(files, &books, &mut source)?;
    let curves = curves::find(&tables);
    if curves.is_empty() {
        return Err(no_yields(&tables, &source.name));
    }
    let picks = curves::choose(&curves, choices.sheet.as_deref())?;
    let parts = parts(&tables, picks.iter().map(|&pick| &curves[pick]), choices)?;
    let (panel, dropped_rows) = merge::merge(&parts)?;

    source.dropped_rows = dropped_rows;
    record::choice(&mut source, &curves, &picks);
    record::reading(&mut source, &parts);
    record::left_out(&mut source, &tables, &curves, &picks);
    if let [Located { table, .. }] = &tables[..]
        && let Some(saved) = &table.view.grid.snapshot
    {
        source.name = saved.name.clone();
        source.zero_coupon = saved.zero_coupon;
    }
    Ok(Dataset { panel, source })
}

/// The format is told by the first bytes, since names are often wrong.
fn grids(bytes: &[u8]) -> Result<Vec<Grid<'_>>> {
    limits::check_file_size(bytes.len())?;
    match bytes {
        [] => Err(Error::unreadable("The file is empty.")),
        [b'P', b'A', b'R', b'1', ..] => Ok(vec![parquet::grid(bytes.to_vec())?]),
        [b'P', b'K', 3, 4, ..] => workbook::xlsx(bytes),
        [0xD0, 0xCF, 0x11, 0xE0, ..] => workbook::xls(bytes),
        [0x1F, 0x8B, ..] => Err(Error::unreadable("The file is compressed with gzip. Unpack it first.")),
        _ => Ok(vec![text::grid(bytes)?]),
    }
}

/// A workbook may have sheets of notes, but every file must have a table.
fn tables<'a>(files: &[File], books: &'a [Vec<Grid>], source: &mut Source) -> Result<Vec<Located<'a>>> {
    let mut tables = Vec::new();
    for (file, (File { name, .. }, grids)) in files.iter().zip(books).enumerate() {
        let before = tables.len();
        let mut failure = Error::unreadable("The workbook has no sheets.");
        for grid in grids {
            let sheet = grid.sheet.as_deref().filter(|_| grids.len() > 1);
            let origin = sheet.map_or_else(|| name.clone(), |sheet| format!("{name}, sheet {}", words::quoted(sheet)));
            match table::find(grid, name).map_err(|error| error.within(&origin))? {
                found if found.is_empty() => {
                    source.left_out.push((origin, "it has no table with dates".into()));
                    failure = Error::unreadable(
                        "No dates were found. A table needs a column or a row of dates, such as 2024-01-31.",
                    );
                }
                found => tables.extend(found.into_iter().map(|table| Located { file, origin: origin.clone(), table })),
            }
        }
        if tables.len() == before {
            return Err(failure.within(name));
        }
    }
    Ok(tables)
}

fn no_yields(tables: &[Located], name: &str) -> Error {
    let series = tables.iter().flat_map(|located| &located.table.series).take(4);
    let reasons =
        series.map(|series| format!(" {} is left out: {}.", words::quoted(&series.label), record::reason(series)));
    let text = format!(
        "No yields by maturity were found.{} Label each column with its maturity, such as 3M or 10Y.",
        reasons.collect::<String>()
    );
    if name.is_empty() { Error::unreadable("No file was given.") } else { Error::unreadable(text).within(name) }
}

fn parts<'a>(
    tables: &'a [Located],
    picks: impl Iterator<Item = &'a Candidate<'a>>,
    choices: &Choices,
) -> Result<Vec<Extract<'a>>> {
    let mut taken: BTreeMap<usize, Vec<&Series>> = BTreeMap::new();
    let mut cells = 0;
    for member in picks.flat_map(|curve| &curve.members) {
        taken.entry(member.table).or_default().push(member.series);
        cells += tables[member.table].table.groups[member.series.group].len();
        // Files may overlap, so this is only a bound on memory: the panel's own limit comes with the merge.
        if cells > 2 * MAX_CELLS {
            grid::too_many_cells()?;
        }
    }
    let read = |(&index, series): (&usize, &Vec<&'a Series>)| {
        let Located { origin, table, .. } = &tables[index];
        Extract::read(origin, table, series, choices.dates).map_err(|error| error.within(origin))
    };
    let mut parts: Vec<Extract> = taken.iter().map(read).collect::<Result<_>>()?;
    let only_in_doubt = choices.unit.is_some() && parts.iter().any(Extract::unit_is_in_doubt);
    for part in &mut parts {
        part.convert_to_percent(choices.unit, only_in_doubt).map_err(|error| error.within(part.origin))?;
    }
    Ok(parts)
}
