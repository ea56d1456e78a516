//! The files that a command reads.

use super::arguments::Common;
use crate::portfolio::SAMPLES;
use crate::read;
use crate::report::Study;
use crate::settings::keys::PORTFOLIO;
use crate::settings::{Notice, Outcome, Query};
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// Whether a path stands for standard input or output.
pub fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn check(paths: &[PathBuf]) -> Outcome<()> {
    match paths.iter().filter(|path| is_standard_stream(path)).count() {
        0 | 1 => Ok(()),
        _ => Err(Notice::new("Standard input can be read only once. Name - once.")),
    }
}

/// Gives the study its portfolio and base curve, names them in the settings, and says how they were read.
pub fn attach(study: &mut Study, common: &Common, query: &mut Query) -> Outcome<Vec<Notice>> {
    let positions = match &common.portfolio[..] {
        [path] if !path.exists() && SAMPLES.iter().any(|sample| path == sample.key) => {
            query.set(PORTFOLIO.to(path.display().to_string()));
            Vec::new()
        }
        paths => files(paths)?,
    };
    study.attach(&positions, &files(&common.base)?, query)
}

pub fn files(paths: &[PathBuf]) -> Outcome<Vec<read::File>> {
    paths.iter().map(|path| file(path)).collect()
}

fn file(path: &Path) -> Outcome<read::File> {
    let unreadable = |error: io::Error| Notice::new(format!("{} cannot be read: {error}.", path.display()));
    let (name, contents): (_, Box<dyn Read>) = match is_standard_stream(path) {
        true => ("standard input".into(), Box::new(io::stdin())),
        false => {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            (name.replace(char::is_control, "\u{fffd}"), Box::new(fs::File::open(path).map_err(unreadable)?))
        }
    };
    let mut bytes = Vec::new();
    // One byte past the limit is enough for the reader to refuse it.
    contents.take(read::MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    Ok(read::File { name, bytes })
}

/// Standard input is read only when it is named: a script's pipe may never end, or may be meant for its next command.
pub fn unread_input_note(common: &Common) -> Option<Notice> {
    let text = "No file is named, so these are the bundled data. To read standard input, name - as the file.";
    let is_read = common.inputs().iter().any(|path| is_standard_stream(path));
    (common.files.is_empty() && !is_read && input_is_redirected()).then(|| Notice::new(text))
}

#[cfg(unix)]
fn input_is_redirected() -> bool {
    use std::os::unix::fs::FileTypeExt;
    fs::metadata("/dev/stdin").is_ok_and(|input| !input.file_type().is_char_device())
}

#[cfg(not(unix))]
fn input_is_redirected() -> bool {
    !io::IsTerminal::is_terminal(&io::stdin())
}
