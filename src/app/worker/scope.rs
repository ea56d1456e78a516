//! A worker's line to the page.

use crate::app::messages::pack_reply;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::DedicatedWorkerGlobalScope;

pub fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

pub fn post(message: &impl serde::Serialize, attachment: &JsValue) {
    scope().post_message(&pack_reply(message, attachment)).ok();
}

/// Empties the attachment, where the browser can: an idle worker may not collect its garbage for a long time.
pub fn bytes(attachment: &JsValue) -> Vec<u8> {
    let view = js_sys::Uint8Array::new(attachment);
    let bytes = view.to_vec();
    view.buffer().transfer_with_length(0).ok();
    bytes
}
