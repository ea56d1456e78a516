//! The second module: workbooks, encodings and codecs are large, so they load on the first drop or export.

use super::scope::{bytes, post, scope};
use crate::app::host;
use crate::app::messages::{FileOrder, pack_reply, unpack_order};
use crate::controller::StoredData;
use crate::export::{self, Sheets};
use crate::read;
use crate::settings::{Notice, Outcome};
use js_sys::{Array, Uint8Array};
use wasm_bindgen::JsValue;

pub fn start_files() {
    std::panic::set_hook(Box::new(|panic| {
        refuse(Notice::new(format!(
            "The file could not be handled: it may be damaged. Download or save it again. ({panic})"
        )));
    }));
    scope().set_onmessage(Some(&host::listener(|event| {
        let (order, attachment) = unpack_order(&event);
        match carry_out(order, &attachment) {
            Ok((data, made)) => hand_over(data, &made),
            Err(notice) => refuse(notice),
        }
    })));
}

fn carry_out(order: FileOrder, attachment: &JsValue) -> Outcome<(StoredData, Vec<u8>)> {
    match order {
        FileOrder::Read { names, choices } => {
            let file = |(name, contents)| read::File { name, bytes: bytes(&contents) };
            let files: Vec<_> = names.into_iter().zip(Array::from(attachment)).map(file).collect();
            let dataset = read::dataset(&files, &choices.choices()?)?;
            let data = StoredData { fingerprint: dataset.panel.fingerprint(), name: dataset.source.name.clone() };
            Ok((data, export::snapshot(&dataset)?))
        }
        FileOrder::Workbook => {
            let sheets: Sheets = postcard::from_bytes(&bytes(attachment)).expect("the engine is of the same build");
            Ok((StoredData::default(), sheets.workbook()?))
        }
    }
}

/// It is not copied, and this worker's memory is on its way out before the engine's grows.
fn hand_over(data: StoredData, made: &[u8]) {
    let made = Uint8Array::from(made);
    let reply = pack_reply(&Outcome::Ok(data), &made);
    scope().post_message_with_transfer(&reply, &host::array(&[&made.buffer()])).ok();
    scope().close();
}

fn refuse(notice: Notice) {
    post(&Outcome::<StoredData>::Err(notice), &JsValue::NULL);
}
