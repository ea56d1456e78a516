//! Tells a file's format by its first bytes, since names are often wrong.

use super::archive::{self, Archive, Contents};
use super::{eiopa, ods, parquet, records, text, workbook};
use crate::read::File;
use crate::read::grid::{Grid, Load};
use crate::read::limits::{check_file_size, damaged};
use crate::{Error, Result};
use std::panic::catch_unwind;

/// Formats that are not read: what each is, and the ways that it can start. R's are inside its gzip.
const FOREIGN: [(&str, &[&[u8]]); 9] = [
    ("a PDF", &[b"%PDF"]),
    ("an image", &[b"\x89PNG", b"\xFF\xD8\xFF", b"GIF8", b"RIFF", b"II*\0", b"MM\0*"]),
    ("a MATLAB file", &[b"MATLAB "]),
    ("a Stata file", &[b"<stata_dta>", b"q\x02\x01\0", b"r\x02\x01\0", b"s\x02\x01\0"]),
    ("an R data file", &[b"RDX", b"RDA", b"X\n\0\0\0"]),
    ("an HDF5 file", &[b"\x89HDF"]),
    ("an Arrow or Feather file", &[b"ARROW1"]),
    ("a Python pickle", &[b"\x80\x03", b"\x80\x04", b"\x80\x05"]),
    ("an archive other than zip or gzip", &[b"7z\xBC\xAF", b"Rar!", b"\xFD7zXZ", b"BZh9"]),
];

/// The sheets of one file, or of one member of an archive.
pub struct Book<'a> {
    pub name: String,
    pub grids: Vec<Grid<'a>>,
    /// An archive may hold notes beside its tables.
    pub is_in_archive: bool,
}

/// `curve` chooses among the many that a regulator's workbook holds.
pub fn open<'a>(file: &'a File, curve: Option<&str>, load: &mut Load) -> Result<Vec<Book<'a>>> {
    check_file_size(file.bytes.len())?;
    let mut books = Vec::new();
    let mut refusal = None;
    let is_archive = archive::unpack(file, |member| {
        match grids(&member.bytes, curve) {
            Ok(grids) => {
                grids.iter().try_for_each(|grid| load.add(grid))?;
                let grids = grids.into_iter().map(Grid::into_owned).collect();
                books.push(Book { name: member.name, grids, is_in_archive: true });
            }
            Err(Error::NotATable(what)) => refusal = Some(Error::NotATable(what).within(&member.name)),
            Err(error) => return Err(error.within(&member.name)),
        }
        Ok(())
    })?;
    if !is_archive {
        let grids = grids(&file.bytes, curve)?;
        grids.iter().try_for_each(|grid| load.add(grid))?;
        books.push(Book { name: file.name.clone(), grids, is_in_archive: false });
    }
    // EIOPA's archives also hold workbooks of spreads and parameters by maturity.
    let is_of_eiopa = |book: &Book| book.grids.iter().any(|grid| !grid.other_curves.is_empty());
    if books.iter().any(is_of_eiopa) {
        books.retain(is_of_eiopa);
    }
    if books.is_empty() { Err(refusal.unwrap_or(Error::NotATable("an empty archive"))) } else { Ok(books) }
}

fn grids<'a>(bytes: &'a [u8], curve: Option<&str>) -> Result<Vec<Grid<'a>>> {
    if let Some((what, _)) = FOREIGN.iter().find(|(_, starts)| starts.iter().any(|start| bytes.starts_with(start))) {
        return Err(Error::NotATable(what));
    }
    // The libraries of binary formats panic on some damage. In the page, the worker that dies of it says so.
    let grids = catch_unwind(|| match bytes {
        [] => Err(Error::NotATable("empty")),
        [b'P', b'A', b'R', b'1', ..] => Ok(vec![parquet::grid(bytes.to_vec())?]),
        [b'P', b'K', 3, 4, ..] => zipped(Archive::open(bytes)?),
        [0xD0, 0xCF, 0x11, 0xE0, ..] => workbook::xls(bytes),
        _ => {
            let text = text::decode(bytes);
            Ok(vec![if records::are_in(&text) { records::grid(&text)? } else { text::grid(text)? }])
        }
    });
    eiopa::turned(grids.unwrap_or_else(|_| Err(damaged("its parts do not fit")))?, curve)
}

fn zipped(archive: Archive) -> Result<Vec<Grid<'static>>> {
    match archive.contents {
        Contents::Xlsx => workbook::xlsx(archive.bytes),
        Contents::Xlsb => workbook::xlsb(archive.bytes),
        Contents::Ods => ods::grids(archive.bytes),
        Contents::Document => Err(Error::NotATable("a document or a presentation")),
        Contents::Files => Err(Error::NotATable("an archive inside an archive")),
    }
}
