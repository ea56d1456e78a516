//! The list of tabs.

use super::elements::focus;
use crate::app::page::{choose, send};
use crate::controller::Event;
use crate::settings::Tab;
use crate::settings::keys::TAB;
use leptos::prelude::*;
use web_sys::KeyboardEvent;

pub fn id(tab: Tab) -> String {
    format!("tab-{}", TAB.to(tab).value)
}

fn select(tab: Tab) {
    // Each tab is a step of history, even in Safari, where a click does not move the focus.
    send(Event::FocusLeft);
    choose(TAB.to(tab));
    window().scroll_to_with_x_and_y(0.0, 0.0);
}

pub fn list(open: Memo<Tab>) -> impl IntoView {
    let on_key = move |event: KeyboardEvent| {
        let count = Tab::ALL.len();
        let current = open.get_untracked() as usize;
        let next = Tab::ALL[match event.key().as_str() {
            "ArrowRight" => (current + 1) % count,
            "ArrowLeft" => (current + count - 1) % count,
            "Home" => 0,
            "End" => count - 1,
            _ => return,
        }];
        event.prevent_default();
        select(next);
        focus(&id(next));
    };
    let buttons = Tab::ALL.into_iter().zip((TAB.key.options)()).map(|(tab, option)| {
        let is_open = move || open.get() == tab;
        view! {
            <button role="tab" id=id(tab) aria-controls="panel" aria-selected=move || is_open().to_string()
                tabindex=move || if is_open() { "0" } else { "-1" } on:click=move |_| select(tab)>
                {option.label}
            </button>
        }
    });
    view! { <div role="tablist" aria-label="Sections" on:keydown=on_key>{buttons.collect_view()}</div> }
}
