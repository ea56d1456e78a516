//! The page's frame: the masthead, and the figures beside their controls.

use super::elements::{by_id, choose_file};
use super::{data_tools, figure, notices, reading, share, sidebar, tabs};
use crate::app::address;
use crate::app::page::{choose, peek, watch, watch_form};
use crate::settings::keys::{EMBED, TAB, THEME};
use crate::settings::{Notice, Tab, Theme};
use leptos::prelude::*;

pub fn app() -> impl IntoView {
    if let Some(placeholder) = by_id("loading") {
        placeholder.remove();
    }
    let theme = watch(|page| page.theme());
    Effect::new(move || {
        if let Some(root) = document().document_element() {
            root.set_attribute("data-theme", &THEME.to(theme.get()).value).ok();
        }
    });
    let embedded = watch(|page| page.embedded().map(|spec| spec.name));
    view! {
        {data_tools::file_input()}
        {move || if embedded.get().is_some() { untrack(embed).into_any() } else { untrack(whole).into_any() }}
        {notices::status()}
    }
}

fn figures() -> impl IntoView {
    let names = watch(|page| page.open_figures().iter().map(|spec| spec.name).collect::<Vec<_>>());
    let is_absent = watch(|page| page.missing().is_some());
    let dims = watch(|page| page.dims_stale_figures());
    view! {
        <div id="figures" class:absent=is_absent class:lingering=dims>
            <For each=move || names.get() key=|name| *name children=figure::figure />
        </div>
    }
}

fn embed() -> impl IntoView {
    let whole_page = watch(|page| address::link(&page.query().clone().with([EMBED.cleared(), TAB.to(page.tab())])));
    let notes = watch_form(|form| form.notes.clone());
    let note = |note: &Notice| view! { <p class="credit">{notices::words(note)}</p> };
    view! {
        <main class="embed" aria-busy=watch(|page| page.is_busy().to_string())>
            {notices::alerts()}
            {figures()}
            {move || notes.read().iter().map(note).collect_view()}
            <p class="credit">
                {watch(|page| page.data_name())} " · "
                <a href=whole_page target="_blank" rel="noopener">"Open in Eigencurve"</a>
            </p>
        </main>
    }
}

fn whole() -> impl IntoView {
    let tab = watch(|page| page.tab());
    view! {
        {masthead(tab)}
        <main aria-busy=watch(|page| page.is_busy().to_string())>
            <div class="spread" id="panel" role="tabpanel" aria-labelledby=move || tabs::id(tab.get())>
                {move || sidebar::sidebar(tab.get())}
                <article>
                    {notices::alerts()}
                    {reading::reading(true)}
                    {data_tools::source_line()}
                    {reading::reading(false)}
                    {figures()}
                    {move || (tab.get() == Tab::Data).then(data_tools::bring_your_own)}
                    {share::footer(tab)}
                </article>
            </div>
        </main>
    }
}

fn masthead(tab: Memo<Tab>) -> impl IntoView {
    let other_theme = watch(|page| THEME.to(if page.theme() == Theme::Dark { Theme::Light } else { Theme::Dark }));
    let copy_link = |_| notices::copy("Link", peek(|page| address::link(&page.query_to_share())));
    view! {
        <header class="masthead">
            <h1>"Eigencurve"</h1>
            {tabs::list(tab)}
            <div class="tools">
                <button class="primary" on:click=|_| choose_file()>"Load a file"</button>
                <button on:click=copy_link>"Copy link"</button>
                <button class="icon" aria-label=move || format!("Use the {} theme", other_theme.read().value)
                    on:click=move |_| choose(other_theme.get_untracked())></button>
            </div>
        </header>
    }
}
