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

pub fn bytes(attachment: &JsValue) -> Vec<u8> {
    js_sys::Uint8Array::new(attachment).to_vec()
}
