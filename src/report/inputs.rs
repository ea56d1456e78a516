//! The files of a study, for the command line and for Python.

use super::Study;
use crate::portfolio::{Portfolio, holds_positions};
use crate::read::{self, Choices, Dataset, File, Source};
use crate::settings::keys::{BASE, BASE_SHEET, DATA, PORTFOLIO, POSITIONS, SHEET, SNAPSHOT};
use crate::settings::{Notice, Outcome, Query};
use crate::words;

/// No file means the snapshot.
pub fn load(files: &[File], choices: &Choices) -> Outcome<Dataset> {
    if files.is_empty() {
        return Ok(read::bundled());
    }
    let books = read::books(files, choices)?;
    if let Some(book) = books.iter().find(|book| holds_positions(book)) {
        return Err(Notice::new(format!(
            "{} holds positions, not yields. Give it as the portfolio (--portfolio).",
            book.name
        )));
    }
    Ok(read::attempt(files.iter().map(|file| file.name.clone()).collect(), &books, choices, &mut Vec::new())?)
}

impl Study {
    /// Takes the files of a portfolio and of a base curve, if there are any, and names them in the settings. Returns
    /// how they were read, and whether they are those of a link.
    pub(crate) fn attach(&mut self, positions: &[File], base: &[File], query: &mut Query) -> Outcome<Vec<Notice>> {
        let mut notes = Vec::new();
        let mut names = vec![DATA.to(self.fingerprint.clone())];
        if !positions.is_empty() {
            let answers = query.get(POSITIONS).unwrap_or_default();
            let portfolio = Portfolio::from_books(&read::books(positions, &Choices::default())?, &answers)?;
            notes.extend(portfolio.notes.iter().map(Notice::new));
            names.push(PORTFOLIO.to(self.hold_portfolio(portfolio)));
        }
        if !base.is_empty() {
            let choices = Choices { sheet: query.get(BASE_SHEET), ..Choices::default() };
            let base = load(base, &choices).map_err(|refusal| refusal.in_terms_of(SHEET.key, BASE_SHEET.key))?;
            names.push(BASE.to(self.hold_base(base)));
        }
        for name in names {
            if let Some(linked) = query.text(name.key).filter(|&linked| linked != name.value) {
                let (key, linked) = (name.key.name, words::quoted(linked));
                let text = format!(
                    "The link was made on the {key} {linked}, and not on {}. The numbers will differ.",
                    name.value
                );
                notes.push(Notice::new(text));
            }
            query.set(name);
        }
        let made_on = query.get(SNAPSHOT).filter(|stamp| !stamp.starts_with(&self.fingerprint));
        notes.extend(made_on.map(|_| Notice::new("The link was made on other bundled data. The numbers may differ.")));
        Ok(notes)
    }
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
