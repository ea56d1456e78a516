//! The URL fragment holds the settings, and history steps by gesture.

use super::host;
use super::state::page;
use crate::settings::Query;
use leptos::prelude::*;
use std::{cell::RefCell, time::Duration};
use wasm_bindgen::JsValue;

/// Edits by one control this close together, as from a held key, are one gesture. Its URL is written at the end, since
/// Chromium ignores a flood of writes and Safari throws.
const QUIET: Duration = Duration::from_millis(400);

thread_local! {
    /// The gesture under way, and the timer that ends it.
    static GESTURE: RefCell<Option<(String, TimeoutHandle)>> = const { RefCell::new(None) };
}

pub fn current() -> Query {
    Query::parse(&location().hash().unwrap_or_default())
}

/// This page's address with other settings.
pub fn link(query: &Query) -> String {
    let address = location().href().unwrap_or_default();
    format!("{}#{query}", address.split('#').next().unwrap_or_default())
}

pub fn follow() {
    let navigated = host::listener(|_: JsValue| {
        end_gesture();
        page().views_note.set(None);
        page().show(current());
    });
    window().add_event_listener_with_callback("hashchange", &navigated).ok();
}

pub fn record(gesture: &str) {
    if end_gesture().is_none_or(|last| last != gesture) {
        write(true);
    }
    let finish = || {
        end_gesture();
        if !page().dragging.get_untracked() {
            write(false);
        }
    };
    GESTURE.set(set_timeout_with_handle(finish, QUIET).ok().map(|timer| (gesture.into(), timer)));
}

/// A drag is one step, however long it took.
pub fn record_drag() {
    end_gesture();
    write(true);
}

fn end_gesture() -> Option<String> {
    GESTURE.take().map(|(gesture, timer)| {
        timer.clear();
        gesture
    })
}

fn write(new_step: bool) {
    let (query, Ok(history)) = (page().query.get_untracked(), window().history()) else { return };
    let address = link(&query);
    match new_step && untrack(|| page().embedded()).is_none() {
        _ if query == current() => Ok(()),
        true => history.push_state_with_url(&JsValue::NULL, "", Some(&address)),
        false => history.replace_state_with_url(&JsValue::NULL, "", Some(&address)),
    }
    .ok();
}
