//! The second module: workbooks, encodings and codecs are large, so they load on the first drop or export.

use super::scope::{bytes, post, scope};
use crate::app::host;
use crate::app::messages::{FileOrder, pack_reply, unpack_order};
use crate::controller::{Reading, StoredData};
use crate::export::{self, Sheets};
use crate::read::{self, File};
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
        let mut reading = Reading { outcome: Ok(StoredData::default()), unusable: None, columns: Vec::new() };
        let made = match order {
            FileOrder::Read { names, choices, are_on_disk } => {
                let file = |(name, contents)| File { name, bytes: bytes(&contents) };
                let files: Vec<File> = names.into_iter().zip(Array::from(&attachment)).map(file).collect();
                snapshot(&files, &choices, are_on_disk, &mut reading)
            }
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

fn snapshot(files: &[File], choices: &Query, are_on_disk: bool, reading: &mut Reading) -> Outcome<Vec<u8>> {
    let mut dataset = read::attempt(files, &choices.choices()?, &mut reading.columns)?;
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
