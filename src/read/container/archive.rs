//! Zip and gzip archives, within the limit on what they unpack to.

use crate::Result;
use crate::read::File;
use crate::read::limits::{MAX_FILE_BYTES, MEGABYTE, check_file_size, damaged, unpacked_limit, unpacks_too_far};
use std::io::{Cursor, Read};
use zip::ZipArchive;

/// Unlike sheets, which are streamed, a workbook's shared strings and styles are held whole.
const MAX_HELD_PART: u64 = 64 * MEGABYTE as u64;

#[derive(Clone, Copy, PartialEq)]
pub enum Contents {
    Xlsx,
    Xlsb,
    Ods,
    Document,
    Files,
}

/// A zip file whose sizes have been checked.
pub struct Archive {
    pub bytes: Vec<u8>,
    pub contents: Contents,
}

impl Archive {
    /// The zip crate stops at a part's declared size, so the directory tells all that can be unpacked.
    pub fn open(bytes: &[u8]) -> Result<Self> {
        let zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        let mut archive = Self { bytes: bytes.to_vec(), contents: Contents::Files };
        let mut total = 0u64;
        for index in 0..zip.len() {
            let part = zip.by_index_data(index).map_err(damaged)?;
            let name = String::from_utf8_lossy(part.name_raw()).to_lowercase();
            archive.contents = match name.as_str() {
                _ if name.ends_with("workbook.xml") => Contents::Xlsx,
                "xl/workbook.bin" => Contents::Xlsb,
                "content.xml" => Contents::Ods,
                "word/document.xml" | "ppt/presentation.xml" => Contents::Document,
                _ => archive.contents,
            };
            // Streaming writers flag "the sizes follow the data" in a part's header alone, which Excel allows and zip
            // refuses.
            if let Some(header_flags) = bytes.get((part.header_start() as usize).saturating_add(6)) {
                archive.bytes[part.central_header_start() as usize + 8] |= header_flags & 0b1000;
            }
            total = total.saturating_add(part.size());
            let is_streamed = name.contains("worksheets") || name == "content.xml";
            if total > unpacked_limit(bytes.len()) as u64 || (part.size() > MAX_HELD_PART && !is_streamed) {
                return Err(unpacks_too_far());
            }
        }
        Ok(archive)
    }
}

/// Gives each file in an archive in turn, and says whether this is one. A workbook is not.
pub fn unpack(file: &File, mut take: impl FnMut(File) -> Result<()>) -> Result<bool> {
    if file.bytes.starts_with(&[0x1F, 0x8B]) {
        let bytes = whole(flate2::read::MultiGzDecoder::new(&file.bytes[..]))?;
        take(File { name: file.name.trim_end_matches(".gz").into(), bytes })?;
        return Ok(true);
    }
    let archive = file.bytes.starts_with(b"PK\x03\x04").then(|| Archive::open(&file.bytes)).transpose()?;
    let Some(archive) = archive.filter(|archive| archive.contents == Contents::Files) else { return Ok(false) };
    let mut zip = ZipArchive::new(Cursor::new(archive.bytes)).map_err(damaged)?;
    for index in 0..zip.len() {
        let member = zip.by_index(index).map_err(damaged)?;
        let path = String::from_utf8_lossy(member.name_raw()).replace(char::is_control, "");
        let name = path.rsplit('/').next().unwrap_or_default();
        // A folder has no name of its own, and macOS adds a hidden twin of each file.
        if !name.is_empty() && !name.starts_with('.') {
            take(File { name: name.into(), bytes: whole(member).map_err(|error| error.within(name))? })?;
        }
    }
    Ok(true)
}

fn whole(packed: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    packed.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(damaged)?;
    check_file_size(bytes.len())?;
    Ok(bytes)
}
