//! Bringing a curve: choosing, dropping or pasting it, and the choices of how it is read.

use super::elements::{button, choose_file};
use super::{controls, notices};
use crate::app::page::{send, watch, watch_form};
use crate::app::{datasets, host};
use crate::controller::{Event, StoredData};
use crate::settings::keys::SHEET;
use crate::settings::{Key, Scope};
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
    let hover = host::listener(move |event: DragEvent| {
        if has_files(&event) {
            event.prevent_default()
        }
    });
    let drop = host::listener(move |event: DragEvent| {
        if has_files(&event) {
            event.prevent_default();
            datasets::open(files(event.data_transfer().and_then(|dropped| dropped.files())));
        }
    });
    let paste = host::listener(|event: ClipboardEvent| {
        let in_field = event
            .target()
            .and_then(|target| target.dyn_into::<web_sys::Element>().ok())
            .is_some_and(|target| target.matches("input, textarea") == Ok(true));
        let text = event.clipboard_data().and_then(|pasted| pasted.get_data("text/plain").ok()).unwrap_or_default();
        if !in_field && text.trim().contains('\n') {
            datasets::open_text(&text);
        }
    });
    for (event, listener) in [("dragover", hover), ("drop", drop), ("paste", paste)] {
        window().add_event_listener_with_callback(event, &listener).ok();
    }
    let chosen = |event| {
        let input: HtmlInputElement = event_target(&event);
        datasets::open(files(input.files()));
        // So that choosing the same file again is a change.
        input.set_value("");
    };
    view! { <input type="file" id="file" multiple hidden aria-label="Files of yields" on:change=chosen /> }
}

fn open_stored(data: StoredData) -> AnyView {
    button(format!("Open {}", data.name), move || send(Event::Opened(Some(data.clone()))))
}

/// Which data these are, and what was done to fit the defaults to them.
pub fn source_line() -> impl IntoView {
    let is_bundled = watch(|page| page.fingerprint().is_none());
    let newest = watch(|page| page.stored().first().cloned());
    let other = move || match is_bundled.get() {
        true => newest.get().map(open_stored),
        false => Some(button("Back to the bundled data", || send(Event::Opened(None)))),
    };
    let notes = watch(|page| {
        let of_the_data = page.form().map(|form| form.notes.clone()).unwrap_or_default();
        of_the_data.into_iter().chain(page.views_note().cloned()).collect::<Vec<_>>()
    });
    view! {
        <div class="source" hidden=watch(|page| page.missing().is_some())>
            <p>
                <b>{watch_form(|form| form.data_name.clone())}</b> " "
                <span>{watch_form(|form| form.data_span.clone())}</span> " " {other}
            </p>
            {move || notes.read().iter().map(|note| view! { <p>{notices::words(note)}</p> }).collect_view()}
        </div>
    }
}

pub fn reading_choices() -> impl IntoView {
    let choice = |key: Key| {
        let items = match key == SHEET.key {
            true => watch_form(|form| controls::items(&form.sheets)).into(),
            false => (key.options)().into(),
        };
        let menu = controls::menu(key, items, move |value| send(Event::ReadingChosen(key.to_text(value))));
        view! { <div class="control" hidden=watch(move |page| page.value(key).is_empty())>{menu}</div> }
    };
    let is_at_hand = watch(|page| !page.is_reading() && page.can_read_again());
    let legend = move || match is_at_hand.get() {
        true => "How the file is read",
        false => "Load the file again to change how it is read",
    };
    view! {
        <fieldset class="reading" hidden=watch(|page| page.fingerprint().is_none()) disabled=move || !is_at_hand.get()>
            <legend>{legend}</legend>
            {Key::in_scope(Scope::Reading).map(choice).collect_view()}
        </fieldset>
    }
}

pub fn bring_your_own() -> impl IntoView {
    let text = RwSignal::new(String::new());
    let others = watch(|page| {
        let is_other = |data: &&StoredData| Some(&data.fingerprint) != page.fingerprint().as_ref();
        page.stored().iter().filter(is_other).cloned().collect::<Vec<_>>()
    });
    let link = |(name, address): (&'static str, &'static str)| {
        view! { <li><a href=address target="_blank" rel="noreferrer">{name}</a></li> }
    };
    view! {
        <section class="bring">
            <h2 class="section">"Bring your own curve"</h2>
            <p>
                "Drop CSV, text, Excel or Parquet files anywhere on this page, as their publisher wrote them. Several \
                 files merge by date and tenor. They are read in your browser and kept there; nothing is sent anywhere."
            </p>
            <textarea name="table" rows="3" aria-label="A table of yields"
                placeholder="Or paste a block from a spreadsheet"
                on:input=move |event| text.set(event_target_value(&event))></textarea>
            <p class="actions">
                {button("Choose files", choose_file)}
                {button("Read the pasted table", move || datasets::open_text(&text.read()))}
                {button("Forget my data", || send(Event::ForgetAsked))}
            </p>
            <p class="actions">{move || others.get().into_iter().map(open_stored).collect_view()}</p>
            <h3>"Where to find yields"</h3>
            <ul class="publishers">{PUBLISHERS.map(link).collect_view()}</ul>
        </section>
    }
}
