//! The URL fragment holds the settings.

use crate::settings::Query;
use leptos::prelude::{location, window};
use wasm_bindgen::JsValue;

pub fn current() -> Query {
    Query::parse(&location().hash().unwrap_or_default())
}

/// This page's address with other settings.
pub fn link(query: &Query) -> String {
    let address = location().href().unwrap_or_default();
    format!("{}#{query}", address.split('#').next().unwrap_or_default())
}

/// Then its address names the user's own folders, and is of no use to anyone else.
pub fn is_on_disk() -> bool {
    location().protocol().is_ok_and(|protocol| protocol == "file:")
}

/// A frame may be refused its history, and then works without it.
pub fn write(query: &Query, is_new_step: bool) {
    let Ok(history) = window().history() else { return };
    if *query == current() {
        return;
    }
    let address = link(query);
    let written = match is_new_step {
        true => history.push_state_with_url(&JsValue::NULL, "", Some(&address)),
        false => history.replace_state_with_url(&JsValue::NULL, "", Some(&address)),
    };
    written.ok();
}
