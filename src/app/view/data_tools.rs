//! Bringing a curve: choosing, dropping or pasting it, and saying which data are open.

use super::elements::{button, choose_file};
use super::{notices, stored};
use crate::app::page::{send, watch, watch_form};
use crate::app::{datasets, host};
use crate::controller::{Contents, Event, StoredData};
use crate::curve::Date;
use crate::words;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, DragEvent, File, FileList, HtmlInputElement};

const PUBLISHERS: [(&str, &str); 9] = [
    ("US Treasury", "https://home.treasury.gov/policy-issues/financing-the-government/interest-rate-statistics"),
    ("FRED", "https://fred.stlouisfed.org/categories/115"),
    ("Bank of England", "https://www.bankofengland.co.uk/statistics/yield-curves"),
    ("European Central Bank", "https://data.ecb.europa.eu/data/datasets/YC"),
    (
        "Deutsche Bundesbank",
        "https://www.bundesbank.de/en/statistics/money-and-capital-markets/interest-rates-and-yields",
    ),
    ("Japan's Ministry of Finance", "https://www.mof.go.jp/english/policy/jgbs/reference/interest_rate/index.htm"),
    ("Bank of Canada", "https://www.bankofcanada.ca/rates/interest-rates/bond-yield-curves/"),
    ("Reserve Bank of Australia", "https://www.rba.gov.au/statistics/tables/"),
    ("Swiss National Bank", "https://data.snb.ch/en/topics/ziredev"),
];

fn files(list: Option<FileList>) -> Vec<File> {
    list.iter().flat_map(|list| (0..list.length()).filter_map(|index| list.get(index))).collect()
}

/// The one file input, and the whole page as a place to drop files or paste a table.
pub fn file_input() -> impl IntoView {
    let has_files =
        |event: &DragEvent| event.data_transfer().is_some_and(|dragged| dragged.types().includes(&"Files".into(), 0));
    let is_hovering = RwSignal::new(false);
    let hover = host::listener(move |event: DragEvent| {
        if has_files(&event) {
            event.prevent_default();
            is_hovering.set(true);
        }
    });
    // A drag that leaves the window, or is given up, goes to no other element.
    let leave = host::listener(move |event: DragEvent| {
        if event.related_target().is_none() {
            is_hovering.set(false);
        }
    });
    let drop = host::listener(move |event: DragEvent| {
        if has_files(&event) {
            event.prevent_default();
            is_hovering.set(false);
            datasets::open(files(event.data_transfer().and_then(|dropped| dropped.files())));
        }
    });
    let paste = host::listener(|event: ClipboardEvent| {
        let in_field = event
            .target()
            .and_then(|target| target.dyn_into::<web_sys::Element>().ok())
            .is_some_and(|target| target.matches("input:not([type=range], [type=checkbox]), textarea") == Ok(true));
        let text = event.clipboard_data().and_then(|pasted| pasted.get_data("text/plain").ok()).unwrap_or_default();
        if !in_field && text.trim().contains('\n') {
            datasets::open_text(&text);
        }
    });
    for (event, listener) in [("dragover", hover), ("dragleave", leave), ("drop", drop), ("paste", paste)] {
        window().add_event_listener_with_callback(event, &listener).ok();
    }
    let chosen = |event| {
        let input: HtmlInputElement = event_target(&event);
        datasets::open(files(input.files()));
        // So that choosing the same file again is a change.
        input.set_value("");
    };
    view! {
        <input type="file" id="file" multiple hidden aria-label="Files of yields or positions" on:change=chosen />
        <div class="drop-target" hidden=move || !is_hovering.get()>"Drop the files to read them"</div>
    }
}

fn open_stored(data: StoredData) -> AnyView {
    button(format!("Open {}", data.name), move || send(Event::Opened(Some(data.clone()))))
}

fn today() -> Option<Date> {
    let now = js_sys::Date::new_0();
    Date::new(now.get_full_year() as i16, now.get_month() as i8 + 1, now.get_date() as i8).ok()
}

/// Which data these are, and what was done to fit the defaults to them.
pub fn source_line() -> impl IntoView {
    let is_bundled = watch(|page| page.fingerprint().is_none());
    let newest = watch(|page| page.stored().iter().find(|data| data.contents == Contents::Yields).cloned());
    let other = move || match is_bundled.get() {
        true => newest.get().map(open_stored),
        false => Some(button("Back to the bundled data", || send(Event::Opened(None)))),
    };
    let has_no_trouble = watch(|page| page.trouble().is_none());
    let notes = watch(|page| page.notes());
    let age =
        watch_form(|form| today().and_then(|today| words::age(form.last_date, today)).map(|age| format!(", {age}")));
    view! {
        <div class="source" hidden=watch(|page| page.missing().is_some())>
            <p>
                <b>{watch(|page| page.data_name())}</b> " "
                <span>{watch_form(|form| form.data_span.clone())} {age}</span> " " {other}
                {watch_form(|form| form.portfolio_name.as_ref().map(|name| format!(" With: {name}. ")))}
                {move || has_no_trouble.get().then(notices::additions)}
            </p>
            {move || notes.read().iter().map(|note| view! { <p>{notices::words(note)}</p> }).collect_view()}
        </div>
    }
}

pub fn bring_your_own() -> impl IntoView {
    let text = RwSignal::new(String::new());
    let link = |(name, address): (&'static str, &'static str)| {
        view! { <li><a href=address target="_blank" rel="noreferrer">{name}</a></li> }
    };
    view! {
        <section class="bring">
            <h2 class="section">"Bring your own curve"</h2>
            <p>
                "Drop CSV, text, Excel, Parquet, JSON, XML or zip files anywhere on this page, as their publisher \
                 wrote them. Several files merge by date and tenor. They are read in your browser and kept there; \
                 nothing is sent anywhere."
            </p>
            <textarea name="table" rows="3" aria-label="A table of yields or positions"
                placeholder="Or paste a block from a spreadsheet"
                on:input=move |event| text.set(event_target_value(&event))></textarea>
            <p class="actions">
                {button("Choose files", choose_file)}
                {button("Read the pasted table", move || datasets::open_text(&text.read()))}
            </p>
            {stored::list()}
            <h3>"Where to find yields"</h3>
            <ul class="publishers">{PUBLISHERS.map(link).collect_view()}</ul>
        </section>
    }
}
