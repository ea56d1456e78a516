//! Small pieces that many views use.

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, MouseEvent};

pub fn by_id(id: &str) -> Option<HtmlElement> {
    document().get_element_by_id(id).map(JsCast::unchecked_into)
}

pub fn focus(id: &str) {
    if let Some(element) = by_id(id) {
        element.focus().ok();
    }
}

pub fn choose_file() {
    if let Some(input) = by_id("file") {
        input.click();
    }
}

/// The second click of a double click is ignored: it would act twice, or on whatever has moved under the pointer.
pub fn button(label: impl Into<String>, act: impl Fn() + 'static) -> AnyView {
    let clicked = move |event: MouseEvent| {
        if event.detail() < 2 {
            untrack(&act);
        }
    };
    view! { <button type="button" on:click=clicked>{label.into()}</button> }.into_any()
}
