use crate::read::{self, Choices, Dataset, File};
use crate::settings::{Notice, Outcome};
use crate::tests::support::panel_csv;

/// The made-up curve that the fixtures and most of the small tables hold.
pub const CURVE: &str = "date,3M,2Y,10Y\n2021-03-11,-0.07,1.25,2.5\n2021-03-12,,1.3,2.57\n2021-03-15,0.11,1.28,2.61\n";

pub fn file(name: &str, bytes: impl Into<Vec<u8>>) -> File {
    File { name: name.into(), bytes: bytes.into() }
}

pub fn read_with(bytes: impl Into<Vec<u8>>, choices: Choices) -> Outcome<Dataset> {
    Ok(read::dataset(&[file("pasted", bytes)], &choices)?)
}

pub fn read(bytes: impl Into<Vec<u8>>) -> Outcome<Dataset> {
    read_with(bytes, Choices::default())
}

pub fn sheet(name: &str) -> Choices {
    Choices { sheet: Some(name.into()), ..Choices::default() }
}

/// The clean table, or the message, so that a failed comparison shows either.
pub fn csv(outcome: Result<Dataset, impl Into<Notice>>) -> String {
    outcome.map_or_else(|error| error.into().to_string(), |dataset| panel_csv(&dataset.panel))
}
