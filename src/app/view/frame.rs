//! The page's frame: the masthead, and the figures beside their controls.

use super::elements::{by_id, choose_file};
use super::{data_tools, figure, notices, reading, share, sidebar, tabs};
use crate::app::page::{choose, watch};
use crate::app::{address, host};
use crate::settings::keys::{EMBED, TAB, THEME};
use crate::settings::{Notice, Tab, Theme};
use leptos::prelude::*;

pub fn app() -> impl IntoView {
    // It is in the HTML itself, so that it shows before any wasm.
    let opening = StoredValue::new(by_id("opening").map_or_default(|opening| opening.inner_html()));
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
        {move || match embedded.get() {
            Some(_) => untrack(embed).into_any(),
            None => untrack(|| whole(opening.get_value())).into_any(),
        }}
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
    let notes = watch(|page| page.notes());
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

fn whole(opening: String) -> impl IntoView {
    let tab = watch(|page| page.tab());
    let guide = (!host::is_single_file()).then(|| view! { <a href="companion.html">"Take the guided reading"</a> });
    view! {
        {masthead(tab)}
        <main aria-busy=watch(|page| page.is_busy().to_string())>
            <div class="spread" id="panel" role="tabpanel" aria-labelledby=move || tabs::id(tab.get())>
                {move || sidebar::sidebar(tab.get())}
                <article>
                    <header id="opening" hidden=move || tab.get() != Tab::Factors inner_html=opening></header>
                    {move || (tab.get() != Tab::Factors).then(|| view! {
                        <h1 class="question">{tab.get().question()}</h1>
                    })}
                    <p class="question" hidden=move || tab.get() != Tab::Factors>
                        {Tab::Factors.question()} " " {guide}
                    </p>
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
    view! {
        <header class="masthead">
            <p class="brand">"Eigencurve"</p>
            {tabs::list(tab)}
            <div class="tools">
                <button class="primary" on:click=|_| choose_file()>"Load a file"</button>
                <button on:click=|_| share::copy_link()>"Copy link"</button>
                <button class="icon" aria-label=move || format!("Use the {} theme", other_theme.read().value)
                    on:click=move |_| choose(other_theme.get_untracked())></button>
            </div>
        </header>
    }
}
