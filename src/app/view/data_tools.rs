//! Bringing a curve: choosing, dropping or pasting it, and the choices of how it is read.

use super::{button, controls, html_element, notices};
use crate::app::messages::FileDone;
use crate::app::state::page;
use crate::app::{datasets, host};
use crate::settings::{Key, Query, READING_KEYS};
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

pub fn choose_file() {
    html_element("file").inspect(|input| input.click());
}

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

fn open_stored(dataset: FileDone) -> AnyView {
    button(format!("Open {}", dataset.name), move || datasets::show(&dataset, &Query::default()))
}

/// Which data these are, and what was done to fit the defaults to them.
pub fn source_line() -> impl IntoView {
    let page = page();
    let (source, notes) =
        (Memo::new(move |_| page.form.read().source.clone()), Memo::new(move |_| page.form.read().notes.clone()));
    let other = move || match page.data() {
        Some(_) => Some(button("Back to the bundled data", datasets::show_snapshot)),
        None => page.stored.read().first().cloned().map(open_stored),
    };
    view! {
        <div class="source" hidden=move || page.missing.read().is_some()>
            <p><b>{move || source.get().0}</b> " " <span>{move || source.get().1}</span> " " {other}</p>
            {move || notes.read().iter().map(|note| view! { <p>{notices::words(note)}</p> }).collect_view()}
            {move || page.views_note.read().as_ref().map(|note| view! { <p>{notices::words(note)}</p> })}
        </div>
    }
}

pub fn reading_choices() -> impl IntoView {
    let page = page();
    let choice = move |key: &'static Key| {
        let options = move || match key.name {
            "sheet" => page.form.read().sheets.iter().map(|sheet| (sheet.clone(), sheet.clone())).collect(),
            _ => controls::options(key),
        };
        let menu = controls::menu(key, options, |value| datasets::choose(key.name, value, false));
        view! { <div class="control" hidden=move || page.value(key.name).is_empty()>{menu}</div> }
    };
    let at_hand = move || !page.reading.get() && datasets::can_read_again();
    view! {
        <fieldset class="reading" hidden=move || page.data().is_none() disabled=move || !at_hand()>
            <legend>{move || if at_hand() { "How the file is read" } else { "Load the file again to change how it is read" }}</legend>
            {READING_KEYS.iter().filter_map(|name| Key::named(name)).map(choice).collect_view()}
        </fieldset>
    }
}

pub fn bring_your_own() -> impl IntoView {
    let (page, text) = (page(), RwSignal::new(String::new()));
    let link = |(name, address): (&'static str, &'static str)| view! { <li><a href=address target="_blank" rel="noreferrer">{name}</a></li> };
    view! {
        <section class="bring">
            <h2 class="section">"Bring your own curve"</h2>
            <p>
                "Drop CSV, text, Excel or Parquet files anywhere on this page, as their publisher wrote them. Several files \
                 merge by date and tenor. They are read in your browser and kept there; nothing is sent anywhere."
            </p>
            <textarea name="table" rows="3" aria-label="A table of yields" placeholder="Or paste a block from a spreadsheet"
                on:input=move |event| text.set(event_target_value(&event))></textarea>
            <p class="actions">
                {button("Choose files", choose_file)}
                {button("Read the pasted table", move || datasets::open_text(&text.read()))}
                {button("Forget my data", || leptos::task::spawn_local(datasets::forget()))}
            </p>
            <p class="actions">{move || page.stored.get().into_iter().filter(|stored| Some(&stored.fingerprint) != page.data().as_ref()).map(open_stored).collect_view()}</p>
            <h3>"Where to find yields"</h3>
            <ul class="publishers">{PUBLISHERS.map(link).collect_view()}</ul>
        </section>
    }
}
