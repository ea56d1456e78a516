//! The second module: workbooks, encodings and codecs are large, so they load on the first drop or export.

use super::scope::{bytes, post, scope};
use crate::app::host;
use crate::app::messages::{FileOrder, pack_reply, unpack_order};
use crate::controller::{Contents, Reading, StoredData};
use crate::export::{self, Sheets};
use crate::portfolio::{Edit, Portfolio, holds_positions};
use crate::read::{self, Book, File};
use crate::settings::keys::POSITIONS;
use crate::settings::{Notice, Outcome, Query};
use js_sys::{Array, Uint8Array};
use wasm_bindgen::JsValue;

pub fn start_files() {
    std::panic::set_hook(Box::new(|panic| {
        let text = format!("The file could not be handled: it may be damaged. Download or save it again. ({panic})");
        post(&Reading::failed(Notice::new(text)), &JsValue::NULL);
    }));
    scope().set_onmessage(Some(&host::listener(|event| {
        let (order, attachment) = unpack_order(&event);
        let mut reading = Reading::of(Ok(StoredData::default()));
        let made = match order {
            FileOrder::Read { names, choices, are_on_disk, wants_positions } => {
                let file = |(name, contents)| File { name, bytes: bytes(&contents) };
                let files: Vec<File> = names.into_iter().zip(Array::from(&attachment)).map(file).collect();
                read(&files, &choices, are_on_disk, wants_positions, &mut reading)
            }
            FileOrder::Edit(name, edit) => edited(&name, &edit, &attachment).map(|edited| stored(edited, &mut reading)),
            FileOrder::Workbook => {
                postcard::from_bytes::<Sheets>(&bytes(&attachment)).expect("the engine is of the same build").workbook()
            }
        };
        match made {
            Ok(made) => hand_over(&reading, &made),
            Err(why) => post(&Reading { outcome: Err(why), ..reading }, &JsValue::NULL),
        }
    })));
}

fn read(
    files: &[File],
    choices: &Query,
    are_on_disk: bool,
    wants_positions: bool,
    reading: &mut Reading,
) -> Outcome<Vec<u8>> {
    let (positions, yields): (Vec<Book>, Vec<Book>) =
        read::books(files, &choices.choices()?)?.into_iter().partition(holds_positions);
    if wants_positions || yields.is_empty() {
        let mut portfolio = Portfolio::from_books(&positions, &choices.get(POSITIONS).unwrap_or_default())?;
        portfolio.file.take_if(|_| !are_on_disk);
        return Ok(stored(portfolio, reading));
    }
    reading.has_positions_too = !positions.is_empty();
    let names =
        files.iter().map(|file| file.name.clone()).filter(|name| positions.iter().all(|book| book.name != *name));
    snapshot(names.collect(), &yields, choices, are_on_disk, reading)
}

fn edited(name: &str, edit: &Edit, buffers: &JsValue) -> Outcome<Portfolio> {
    let portfolio =
        Portfolio::sample(name).map_or_else(|| Portfolio::from_stored(&bytes(&Array::from(buffers).get(0))), Ok)?;
    Ok(portfolio.edited(edit)?)
}

fn stored(portfolio: Portfolio, reading: &mut Reading) -> Vec<u8> {
    let (fingerprint, name) = (portfolio.fingerprint(), portfolio.name.clone());
    reading.outcome = Ok(StoredData { fingerprint, name, contents: Contents::Positions, ..StoredData::default() });
    portfolio.to_stored()
}

fn snapshot(
    names: Vec<String>,
    books: &[Book],
    choices: &Query,
    are_on_disk: bool,
    reading: &mut Reading,
) -> Outcome<Vec<u8>> {
    let mut dataset = read::attempt(names, books, &choices.choices()?, &mut reading.columns)?;
    if !are_on_disk {
        dataset.source.files.clear();
    }
    let name = dataset.source.title();
    reading.unusable = dataset.panel.check_usable().err().map(|error| Notice::new(error.within(&name).to_string()));
    reading.columns.clone_from(&dataset.source.columns);
    let fingerprint = dataset.panel.fingerprint();
    reading.outcome = Ok(StoredData { fingerprint, name, choices: choices.to_string(), ..StoredData::default() });
    export::snapshot(&dataset)
}

/// It is not copied, and this worker's memory is on its way out before the engine's grows.
fn hand_over(reading: &Reading, made: &[u8]) {
    let made = Uint8Array::from(made);
    scope().post_message_with_transfer(&pack_reply(reading, &made), &host::array(&[&made.buffer()])).ok();
    scope().close();
}
