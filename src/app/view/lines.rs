//! A page of a portfolio's lines, each cell of which can be changed.

use crate::app::page::{send, watch};
use crate::controller::Event;
use crate::figures::EditableLine;
use crate::portfolio::{Edit, Field};
use leptos::{html, prelude::*};

const COLUMNS: [(Field, &str); 8] = [
    (Field::Kind, "Kind"),
    (Field::Maturity, "Maturity"),
    (Field::Coupon, "Coupon, %"),
    (Field::Face, "Face"),
    (Field::Frequency, "Per year"),
    (Field::Price, "Price"),
    (Field::Start, "Start"),
    (Field::Name, "Name"),
];

pub fn editor(lines: Memo<Vec<EditableLine>>) -> impl IntoView {
    let indices = move || lines.read().iter().map(|line| line.index).collect::<Vec<_>>();
    view! {
        <div class="scroll editor" tabindex="0" role="group" aria-label="The portfolio's lines">
            <table>
                <thead>
                    <tr>
                        <th scope="col">"On"</th>
                        {COLUMNS.map(|(field, label)| view! { <th scope="col" class=class(field)>{label}</th> })}
                        <th scope="col" class="number">"Value"</th>
                        <th scope="col" class="number">"DV01"</th>
                    </tr>
                </thead>
                <tbody><For each=indices key=|index| *index children=move |index| row(lines, index) /></tbody>
            </table>
        </div>
    }
}

fn class(field: Field) -> &'static str {
    field.label().trim_end_matches(" %")
}

fn edit(line: usize, field: Field, text: String) {
    send(Event::PortfolioEdited(Edit::Cell { line, field, text }));
}

fn row(lines: Memo<Vec<EditableLine>>, index: usize) -> impl IntoView {
    let part = move |pick: Box<dyn Fn(&EditableLine) -> String + Send + Sync>| {
        Memo::new(move |_| lines.read().iter().find(|line| line.index == index).map_or_default(&pick))
    };
    let text = move |field: Field| part(Box::new(move |line| line.cells[field as usize].clone()));
    let off = text(Field::Off);
    let switch = move |event| edit(index, Field::Off, if event_target_checked(&event) { "" } else { "off" }.into());
    view! {
        <tr class:off=move || !off.read().is_empty()>
            <td>
                <input type="checkbox" name=format!("on-{}", index + 1) aria-label=format!("Line {} is on", index + 1)
                    prop:checked=move || off.read().is_empty() on:change=switch />
            </td>
            {COLUMNS.map(|(field, label)| cell(index, field, label, text(field)))}
            <td class="number">{part(Box::new(|line| line.value.clone()))}</td>
            <td class="number">{part(Box::new(|line| line.dv01.clone()))}</td>
        </tr>
    }
}

fn cell(index: usize, field: Field, label: &'static str, text: Memo<String>) -> impl IntoView {
    let node = NodeRef::<html::Input>::new();
    // A change that was refused does not stay.
    let is_refused = watch(|page| page.trouble().is_some());
    let is_sent = StoredValue::new(false);
    Effect::new(move |last: Option<String>| {
        let is_undone = is_refused.get() && is_sent.get_value();
        let input = node.get();
        if let Some(input) =
            input.as_ref().filter(|input| is_undone || last != Some(text.get()) || input.value().is_empty())
        {
            input.set_value(&text.read());
            is_sent.set_value(false);
        }
        text.get()
    });
    let changed = move |event| {
        is_sent.set_value(true);
        edit(index, field, event_target_value(&event));
    };
    view! {
        <td class=class(field)>
            <input type="text" name=format!("{}-{}", class(field), index + 1) autocomplete="off" spellcheck="false"
                aria-label=format!("{label} of line {}", index + 1) node_ref=node on:change=changed />
        </td>
    }
}
