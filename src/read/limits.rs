//! The sizes past which a file is refused, and the words for a file that cannot be opened.

use crate::{Error, Result};
use std::fmt::Display;

pub const MEGABYTE: usize = 1 << 20;
pub const MAX_FILE_BYTES: usize = 50 * MEGABYTE;

pub fn check_file_size(bytes: usize) -> Result<()> {
    if bytes > MAX_FILE_BYTES {
        let limit = MAX_FILE_BYTES / MEGABYTE;
        return Err(Error::unreadable(format!(
            "The file is larger than {limit} MB, the limit. Keep fewer dates or series."
        )));
    }
    Ok(())
}

/// What a compressed file may unpack to. Real tables of yields shrink some twenty times at most.
pub fn unpacked_limit(file_bytes: usize) -> usize {
    file_bytes.saturating_mul(100).clamp(64 * MEGABYTE, 400 * MEGABYTE)
}

pub fn unpacks_too_far() -> Error {
    Error::unreadable(
        "The file unpacks to far more than a table of yields within the limits. Keep fewer dates or series.",
    )
}

pub fn damaged(cause: impl Display) -> Error {
    let cause: String = cause.to_string().chars().filter(|c| !c.is_control()).take(120).collect();
    Error::unreadable(format!("The file is damaged or cut short ({cause}). Download or save it again."))
}
