//! The files that a command reads.

use super::arguments::Common;
use crate::portfolio::{Portfolio, SAMPLES, holds_positions};
use crate::read::{self, Choices, Dataset, Source};
use crate::report::Study;
use crate::settings::keys::{BASE, BASE_SHEET, DATA, PORTFOLIO, POSITIONS, SHEET};
use crate::settings::{Notice, Outcome, Query};
use crate::words;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// Whether a path stands for standard input or output.
pub fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

/// No file means the snapshot.
pub fn load(paths: &[PathBuf], choices: &Choices) -> Outcome<Dataset> {
    if paths.is_empty() {
        return Ok(read::bundled());
    }
    let files = files(paths)?;
    let books = read::books(&files, choices)?;
    if let Some(book) = books.iter().find(|book| holds_positions(book)) {
        return Err(Notice::new(format!("{} holds positions, not yields. Name it after --portfolio.", book.name)));
    }
    Ok(read::attempt(files.iter().map(|file| file.name.clone()).collect(), &books, choices, &mut Vec::new())?)
}

pub fn check(paths: &[PathBuf]) -> Outcome<()> {
    match paths.iter().filter(|path| is_standard_stream(path)).count() {
        0 | 1 => Ok(()),
        _ => Err(Notice::new("Standard input can be read only once. Name - once.")),
    }
}

/// Gives the study its portfolio and base curve, and names them in the settings. `notes` gets how they were read, and
/// whether they are those of a link.
pub fn attach(study: &mut Study, common: &Common, query: &mut Query, notes: &mut Vec<Notice>) -> Outcome<()> {
    let mut names = vec![DATA.to(study.fingerprint.clone())];
    match &common.portfolio[..] {
        [] => {}
        [path] if !path.exists() && SAMPLES.iter().any(|sample| path == sample.key) => {
            names.push(PORTFOLIO.to(path.display().to_string()));
        }
        paths => {
            let answers = query.get(POSITIONS).unwrap_or_default();
            let portfolio = Portfolio::from_books(&read::books(&files(paths)?, &Choices::default())?, &answers)?;
            notes.extend(portfolio.notes.iter().map(Notice::new));
            names.push(PORTFOLIO.to(study.hold_portfolio(portfolio)));
        }
    }
    if !common.base.is_empty() {
        let choices = Choices { sheet: query.get(BASE_SHEET), ..Choices::default() };
        let base = load(&common.base, &choices).map_err(|refusal| refusal.in_terms_of(SHEET.key, BASE_SHEET.key))?;
        names.push(BASE.to(study.hold_base(base)));
    }
    for name in names {
        if let Some(linked) = query.text(name.key).filter(|&linked| linked != name.value) {
            let (key, linked) = (name.key.name, words::quoted(linked));
            let text =
                format!("The link was made on the {key} {linked}, and not on {}. The numbers will differ.", name.value);
            notes.push(Notice::new(text));
        }
        query.set(name);
    }
    Ok(())
}

fn files(paths: &[PathBuf]) -> Outcome<Vec<read::File>> {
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

/// What was left out is always said; how the file was read, only `in_full`.
pub fn reading_notes(source: &Source, in_full: bool) -> Vec<Notice> {
    let mut notes = Vec::new();
    if in_full {
        notes.extend(source.notes.iter().cloned());
    } else if let Some(sheet) = source.sheet.as_ref().filter(|_| source.sheets.len() > 1) {
        notes.push(format!("Took the curve {}. Set sheet= to choose another.", words::quoted(sheet)));
    }
    let mut left_out: Vec<&(String, String)> = source.left_out.iter().collect();
    left_out.sort_by_key(|(_, why)| why);
    for alike in left_out.chunk_by(|(_, a), (_, b)| a == b) {
        let (_, why) = alike[0];
        notes.push(format!("Left out ({why}): {}.", words::list(alike.iter().map(|(label, _)| words::quoted(label)))));
    }
    for (reason, count) in &source.dropped_rows {
        notes.push(format!("Dropped {} ({reason}).", words::plural(*count, "row")));
    }
    notes.into_iter().map(Notice::new).collect()
}
