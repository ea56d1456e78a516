//! The list of stored data sets.

use super::elements::button;
use crate::app::page::{send, watch};
use crate::controller::{Contents, Event, StoredData};
use crate::words;
use leptos::prelude::*;

pub fn list() -> impl IntoView {
    let stored = watch(|page| page.stored().to_vec());
    let may_be_cleared = watch(|page| !page.stored().is_empty() && !page.is_storage_kept());
    let deleted = watch(|page| match page.deleted() {
        [] => None,
        [only] => Some(only.name.clone()),
        several => Some(words::plural(several.len(), "data set")),
    });
    let undo = |what: String| view! { "Deleted " {what} ". " {button("Undo", || send(Event::UndoAsked))} };
    view! {
        <h3>"In this browser"</h3>
        <p class="credit" hidden=move || !stored.read().is_empty()>"Nothing is stored."</p>
        <ul class="stored">
            <For each=move || stored.get() key=|data| data.fingerprint.clone() children=move |data| row(data, stored) />
        </ul>
        <p class="credit" role="status">{move || deleted.get().map(undo)}</p>
        <p class="credit" hidden=move || !may_be_cleared.get()>
            "This browser has not promised to keep them. It may clear them when it is short of space, and Safari does \
             after seven days without a visit. Keep your files."
        </p>
        {forget(stored)}
    }
}

fn row(first: StoredData, stored: Memo<Vec<StoredData>>) -> impl IntoView {
    let fingerprint = first.fingerprint.clone();
    let data = Memo::new(move |_| {
        stored.read().iter().find(|own| own.fingerprint == first.fingerprint).unwrap_or(&first).clone()
    });
    let own = data.get_untracked();
    let kind = match own.contents {
        Contents::Yields => "Yields",
        Contents::Base => "Base curve",
        Contents::Positions => "Portfolio",
    };
    let is_open = watch(move |page| page.is_open(&own));
    let rename = move |event| {
        let field: web_sys::HtmlInputElement = event_target(&event);
        match field.value().trim() {
            "" => field.set_value(&data.get_untracked().name),
            name => send(Event::Renamed(StoredData { name: name.into(), ..data.get_untracked() })),
        }
    };
    let open = move || match is_open.get() {
        true => view! { <small>"On screen"</small> }.into_any(),
        false => button("Open", move || send(Event::Opened(Some(data.get())))),
    };
    view! {
        <li data-set=fingerprint.clone()>
            <input type="text" name=format!("name of {fingerprint}") aria-label="Name" autocomplete="off"
                prop:value=move || data.get().name on:change=rename />
            <small title=fingerprint.clone()>{kind}</small>
            {open}
            {button("Delete", move || send(Event::DeleteAsked(data.get())))}
        </li>
    }
}

fn forget(stored: Memo<Vec<StoredData>>) -> impl IntoView {
    let is_asking = RwSignal::new(false);
    let question = move || {
        let delete = move || {
            is_asking.set(false);
            send(Event::ForgetAsked);
        };
        view! {
            <span>{format!("Delete {} from this browser?", words::plural(stored.read().len(), "data set"))}</span>
            {button("Keep them", move || is_asking.set(false))}
            {button("Delete all", delete)}
        }
    };
    view! {
        <p class="actions" aria-live="polite">
            {button("Forget my data", move || is_asking.set(true))}
            {move || is_asking.get().then(question)}
        </p>
    }
}
