//! The JavaScript glue in `web/`, and the few browser calls that need more than a line.

use crate::settings::Notice;
use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::{Element, File, Worker};

#[wasm_bindgen(js_namespace = eigencurve)]
extern "C" {
    /// A worker that runs the `page`, the `engine` or the `files` module.
    #[wasm_bindgen(catch)]
    pub async fn spawn(module: &str) -> Result<Worker, JsValue>;
    /// Fetches and compiles one, after a moment.
    #[wasm_bindgen(catch)]
    pub async fn prefetch(module: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(catch)]
    pub async fn snapshot() -> Result<Uint8Array, JsValue>;
    pub fn fail(message: &str);
    /// Calls back when the page scrolls, changes size or changes colour scheme.
    pub fn watch(changed: &JsValue);
    #[wasm_bindgen(js_name = prefersDark)]
    pub fn prefers_dark() -> bool;
    #[wasm_bindgen(js_name = isSingleFile)]
    pub fn is_single_file() -> bool;
    /// Downloads one of the site's own files.
    #[wasm_bindgen(catch, js_name = saveAsset)]
    pub async fn save_asset(name: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(js_name = workOffline)]
    pub fn work_offline();
    /// When the event being handled happened, or else now.
    #[wasm_bindgen(js_name = eventTime)]
    pub fn event_time() -> f64;

    pub fn draw(element: &Element, data: &str, layout: &str, zoom_key: &str);
    pub fn erase(element: &Element);
    /// Waits for the charts being drawn.
    pub async fn drawn();
    /// Records an `update` from `start` to the end of the frame that shows the charts being drawn.
    #[wasm_bindgen(js_name = measureUpdate)]
    pub fn measure_update(start: f64);
    #[wasm_bindgen(catch, js_name = savePicture)]
    pub async fn save_picture(name: &str, data: &str, layout: &str) -> Result<(), JsValue>;
    pub fn save(name: &str, contents: &JsValue);
    #[wasm_bindgen(catch)]
    pub async fn copy(text: &str) -> Result<(), JsValue>;

    /// `entry` is JSON.
    #[wasm_bindgen(catch)]
    pub async fn store(
        entry: &str,
        contents: &Uint8Array,
        originals: Vec<File>,
        replaces: Option<String>,
    ) -> Result<(), JsValue>;
    #[wasm_bindgen(catch, js_name = askToKeepStorage)]
    pub async fn ask_to_keep_storage() -> Result<(), JsValue>;
    #[wasm_bindgen(catch, js_name = keepsStorage)]
    pub async fn keeps_storage() -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, js_name = storedOriginals)]
    pub async fn stored_originals(fingerprint: &str) -> Result<JsValue, JsValue>;
    /// Undefined where there is none.
    #[wasm_bindgen(catch)]
    pub async fn stored(fingerprint: &str) -> Result<JsValue, JsValue>;
    /// Entries, newest first, as JSON.
    #[wasm_bindgen(catch, js_name = storedList)]
    pub async fn stored_list() -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch)]
    pub async fn rename(fingerprint: &str, name: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(catch)]
    pub async fn remove(fingerprints: Vec<String>) -> Result<(), JsValue>;
    #[wasm_bindgen(catch)]
    pub async fn restore() -> Result<(), JsValue>;
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    pub fn now() -> f64;
    #[wasm_bindgen(js_name = String)]
    fn describe(value: &JsValue) -> String;
}

pub fn notice(what: &str, error: &JsValue) -> Notice {
    Notice::new(format!("{what} ({})", describe(error)))
}

/// A listener for the life of its target: the garbage collector frees it.
pub fn listener<Event: wasm_bindgen::convert::FromWasmAbi + 'static>(
    handle: impl FnMut(Event) + 'static,
) -> js_sys::Function {
    Closure::<dyn FnMut(Event)>::new(handle).into_js_value().unchecked_into()
}

pub fn array(items: &[&JsValue]) -> Array {
    items.iter().collect()
}
