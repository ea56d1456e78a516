//! How the files were read: each column's tenor and unit, which can be changed here.

use super::controls;
use super::elements::button;
use crate::app::page::{send, watch, watch_form};
use crate::controller::Event;
use crate::read::{Column, Correction};
use crate::settings::keys::{COLUMNS, DATES, SHEET, UNIT};
use crate::settings::{Key, MenuItem};
use crate::words;
use leptos::{html, prelude::*};

/// That of files which could not be read goes under their error, and that of the data on screen under their name.
pub fn reading(of_unread_files: bool) -> impl IntoView {
    let is_shown = watch(move |page| page.shows_reading() && page.has_unread_files() == of_unread_files);
    move || is_shown.get().then(panel)
}

fn panel() -> impl IntoView {
    let columns = watch(|page| page.columns());
    let labels = move || columns.read().iter().map(|column| column.label.clone()).collect::<Vec<_>>();
    let is_locked = watch(|page| !page.can_read_again());
    let is_of_open_data = watch(|page| !page.has_unread_files());
    let can_hide = watch(|page| page.can_hide_reading());
    let has_corrections = watch(|page| page.query().has(COLUMNS.key) && !page.has_unread_files());
    let undo = || button("Undo the corrections", || send(Event::ReadingChosen(COLUMNS.cleared())));
    view! {
        <section class="reading" aria-label="How the file is read">
            <p>
                <b>{move || summary(&columns.read())}</b> " "
                {move || match is_locked.get() {
                    true => "Load the file again to change how it is read. ",
                    false => "Change a tenor or a unit below, or empty a tenor to leave its column out. ",
                }}
                {move || has_corrections.get().then(undo)} " "
                {move || can_hide.get().then(|| button("Hide this", || send(Event::ReadingHidden)))}
            </p>
            <fieldset disabled=is_locked>
                <div class="columns" tabindex="0" role="group" aria-label="Columns">
                    <For each=labels key=Clone::clone children=move |label| card(label, columns) />
                </div>
                <div class="controls inline">
                    {move || is_of_open_data.get().then(|| [SHEET.key, UNIT.key, DATES.key].map(choice))}
                </div>
            </fieldset>
        </section>
    }
}

fn summary(columns: &[Column]) -> String {
    let taken = columns.iter().filter(|column| column.tenor.is_some()).count();
    match columns.len() - taken {
        _ if columns.is_empty() => "How the file is read.".into(),
        0 => format!("{} read.", words::plural(taken, "column")),
        left_out => format!("{} read, and {} left out.", words::plural(taken, "column"), words::count(left_out)),
    }
}

fn choice(key: Key) -> impl IntoView {
    let items = match key == SHEET.key {
        true => watch_form(|form| controls::items(&form.sheets)),
        false => Memo::new(move |_| (key.options)()),
    };
    let is_idle = watch(move |page| page.value(key).is_empty());
    let menu = controls::menu(key, items.into(), move |value| send(Event::ReadingChosen(key.to_text(value))));
    view! { <div class="control" hidden=is_idle>{menu}</div> }
}

fn card(label: String, columns: Memo<Vec<Column>>) -> impl IntoView {
    let label = StoredValue::new(label);
    let column = Memo::new(move |_| columns.read().iter().find(|column| column.label == *label.read_value()).cloned());
    let tenor = move || column.get().and_then(|column| column.tenor).unwrap_or_default();
    let unit = move || column.get().and_then(|column| column.unit).map_or_default(|unit| UNIT.to(unit).value);
    let correct = move |meaning: &str| match format!("{}:{meaning}", label.read_value()).parse::<Correction>() {
        Ok(correction) => send(Event::Corrected(correction)),
        Err(_) => send(Event::Failed(crate::Error::malformed(meaning, "a tenor like 3M or 10Y").into())),
    };
    let field = NodeRef::<html::Input>::new();
    let menu = NodeRef::<html::Select>::new();
    // An answer that was refused does not stay.
    let state = watch(|page| (page.is_reading(), page.trouble().is_some()));
    Effect::new(move || {
        let (is_reading, _) = state.get();
        if let (Some(field), Some(menu), false) = (field.get(), menu.get(), is_reading) {
            field.set_value(&tenor());
            menu.set_value(&unit());
        }
    });
    let set_tenor =
        move |event| correct(Some(event_target_value(&event).trim()).filter(|text| !text.is_empty()).unwrap_or("skip"));
    let option = |MenuItem { value, label }| view! { <option value=value>{label}</option> };
    let cells = move || column.get().map(|column| column.cells.join("\n"));
    view! {
        <div class="column" class:left-out=move || tenor().is_empty()>
            <b title=label.get_value()>{label.get_value()}</b>
            <pre>{cells}</pre>
            <input type="text" name=format!("tenor of {}", label.read_value()) placeholder="left out" autocomplete="off"
                aria-label=format!("Tenor of {}", label.read_value()) node_ref=field on:change=set_tenor />
            <select name=format!("unit of {}", label.read_value()) aria-label=format!("Unit of {}", label.read_value())
                hidden=move || tenor().is_empty() node_ref=menu
                on:change=move |event| correct(&event_target_value(&event))>
                <option value="" disabled>"Unit"</option>
                {(UNIT.key.options)().into_iter().map(option).collect_view()}
            </select>
            <small>{move || column.get().and_then(|column| column.left_out).map(|why| words::capitalised(&why))}</small>
        </div>
    }
}
