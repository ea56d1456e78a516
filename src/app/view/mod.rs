//! The page's frame: the masthead, the tabs, and the figures beside their controls.

mod controls;
mod data_tools;
mod expert_views;
mod field;
mod figure;
mod ladder;
mod notices;
mod share;
mod sidebar;
mod slider;

use super::state::page;
use super::{address, datasets, downloads, updates};
use crate::settings::{Control, Key, Tab, Theme};
use leptos::prelude::*;

pub fn app() -> impl IntoView {
    let page = page();
    if let Some(placeholder) = document().get_element_by_id("loading") {
        placeholder.remove();
    }
    address::follow();
    slider::watch_for_release();
    updates::start();
    Effect::new(move || {
        let theme = if page.theme() == Theme::Dark { "dark" } else { "light" };
        document().document_element().map(|root| root.set_attribute("data-theme", theme));
    });
    let embedded = Memo::new(move |_| page.embedded().map(|(_, spec)| spec.name));
    view! {
        {data_tools::file_input()}
        {move || if embedded.get().is_some() { untrack(embed).into_any() } else { untrack(whole).into_any() }}
        {notices::status()}
    }
}

fn figures() -> impl IntoView {
    let names = Memo::new(|_| page().open_slots().iter().map(|slot| slot.spec.name).collect::<Vec<_>>());
    view! {
        <div id="figures" class:absent=|| page().missing.read().is_some()
            class:lingering=|| page().lingering.get() || page().halted.read().is_some() || !page().errors().is_empty()>
            <For each=move || names.get() key=|name| *name children=figure::figure />
        </div>
    }
}

fn embed() -> impl IntoView {
    let whole_page = || {
        let mut query = page().query.read().keeping(|key| key != "embed");
        query.set("tab", tabs()[page().tab() as usize].0);
        address::link(&query)
    };
    let notes = Memo::new(|_| page().form.read().notes.clone());
    let note = |note: &crate::Notice| view! { <p class="credit">{notices::words(note)}</p> };
    view! {
        <main class="embed" aria-busy="true">
            {notices::alerts()}
            {figures()}
            {move || notes.read().iter().map(note).collect_view()}
            <p class="credit">
                {|| page().form.read().source.0.clone()} " · "
                <a href=whole_page target="_blank" rel="noopener">"Open in Eigencurve"</a>
            </p>
        </main>
    }
}

fn tabs() -> &'static [(&'static str, &'static str)] {
    match Key::named("tab").map(|key| &key.control) {
        Some(Control::Menu(tabs)) => tabs,
        _ => &[],
    }
}

fn whole() -> impl IntoView {
    let page = page();
    leptos::task::spawn_local(datasets::list_stored());
    let tab = Memo::new(move |_| page.tab());
    let other_theme = move || if page.theme() == Theme::Dark { "light" } else { "dark" };
    view! {
        <header class="masthead">
            <h1>"Eigencurve"</h1>
            {tab_list(tab)}
            <div class="tools">
                <button class="primary" on:click=|_| data_tools::choose_file()>"Load a curve"</button>
                <button on:click=move |_| downloads::copy("Link", address::link(&page.query.read_untracked()))>"Copy link"</button>
                <button class="icon" aria-label=move || format!("Use the {} theme", other_theme()) on:click=move |_| page.set("theme", untrack(other_theme))></button>
            </div>
        </header>
        <main aria-busy="true">
            <div class="spread" id="panel" role="tabpanel" aria-labelledby=move || format!("tab-{}", tabs()[tab.get() as usize].0)>
                {move || sidebar::sidebar(tab.get())}
                <article>
                    {notices::alerts()}
                    {data_tools::source_line()}
                    {figures()}
                    {move || (tab.get() == Tab::Data).then(data_tools::bring_your_own)}
                    {share::footer(tab)}
                </article>
            </div>
        </main>
    }
}

fn tab_list(open: Memo<Tab>) -> impl IntoView {
    let select = |index: usize| {
        let name = tabs()[index].0;
        page().edit(name, |query| query.set("tab", name));
        window().scroll_to_with_x_and_y(0.0, 0.0);
    };
    let on_key = move |event: web_sys::KeyboardEvent| {
        let (count, current) = (tabs().len(), open.get_untracked() as usize);
        let next = match event.key().as_str() {
            "ArrowRight" => (current + 1) % count,
            "ArrowLeft" => (current + count - 1) % count,
            "Home" => 0,
            "End" => count - 1,
            _ => return,
        };
        event.prevent_default();
        select(next);
        html_element(&format!("tab-{}", tabs()[next].0)).map(|tab| tab.focus());
    };
    let buttons = tabs().iter().enumerate().map(|(index, (name, label))| {
        let is_open = move || open.get() as usize == index;
        view! {
            <button role="tab" id=format!("tab-{name}") aria-controls="panel" aria-selected=move || is_open().to_string()
                tabindex=move || if is_open() { "0" } else { "-1" } on:click=move |_| select(index)>{*label}</button>
        }
    });
    view! { <div role="tablist" aria-label="Sections" on:keydown=on_key>{buttons.collect_view()}</div> }
}

fn html_element(id: &str) -> Option<web_sys::HtmlElement> {
    document().get_element_by_id(id).map(wasm_bindgen::JsCast::unchecked_into)
}

/// The second click of a double click is ignored: it would act twice, or on whatever has moved under the pointer.
fn button(label: impl Into<String>, act: impl Fn() + 'static) -> AnyView {
    let clicked = move |event: web_sys::MouseEvent| {
        if event.detail() < 2 {
            untrack(&act);
        }
    };
    view! { <button type="button" on:click=clicked>{label.into()}</button> }.into_any()
}
