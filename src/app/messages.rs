//! How messages travel between the page and its workers: each is a pair of a message and an attachment.

use super::host;
use crate::portfolio::Edit;
use crate::settings::Query;
use js_sys::{Array, Uint8Array};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::MessageEvent;

/// For the `files` module. Its answer is a `Reading`, with the bytes that it made.
#[derive(Serialize, Deserialize)]
pub enum FileOrder {
    /// With each file's bytes.
    Read { names: Vec<String>, choices: Query, are_on_disk: bool, wants_positions: bool },
    /// With the stored bytes of the portfolio that is so named, unless it is a sample.
    Edit(String, Edit),
    /// With the serialised sheets.
    Workbook,
}

/// An order. It is JSON, so that a benchmark can write one.
pub fn pack_order(order: &impl Serialize, attachment: &JsValue) -> Array {
    host::array(&[&serde_json::to_string(order).expect("an order has only string keys").into(), attachment])
}

pub fn unpack_order<T: DeserializeOwned>(event: &MessageEvent) -> (T, JsValue) {
    let pair: Array = event.data().unchecked_into();
    let json = pair.get(0).as_string().unwrap_or_default();
    (serde_json::from_str(&json).expect("the page is of the same build"), pair.get(1))
}

/// A reply. It holds whole charts, so it is binary.
pub fn pack_reply(reply: &impl Serialize, attachment: &JsValue) -> Array {
    let bytes = postcard::to_vec(reply).expect("a reply has no sequence of unknown length");
    host::array(&[&Uint8Array::from(&bytes[..]), attachment])
}

pub fn unpack_reply<T: DeserializeOwned>(event: &MessageEvent) -> (T, JsValue) {
    let pair: Array = event.data().unchecked_into();
    let bytes = Uint8Array::from(pair.get(0)).to_vec();
    (postcard::from_bytes(&bytes).expect("the worker is of the same build"), pair.get(1))
}
