//! The DV01 ladder: a slider a tenor, and a box to type or paste it in.

use super::elements::button;
use super::slider::{Labels, slider};
use crate::app::page::{choose, report, type_in, watch_form, watch_value};
use crate::curve::{Tenor, Weights};
use crate::risk::{PastedLadder, pasted_ladder};
use crate::settings::keys::DV01;
use crate::settings::{Notice, Reach};
use crate::words;
use leptos::prelude::*;

pub fn ladder() -> AnyView {
    let text = watch_value(DV01.key);
    // While the setting is mistyped, the sliders keep the last good ladder.
    let ladder = Memo::new(move |last: Option<&Weights>| DV01.read(&text.read()).or(last.cloned()).unwrap_or_default());
    let chosen = watch_form(|form| form.tenors.clone());
    let tenors = Memo::new(move |_| {
        let mut tenors = [ladder.read().tenors(), chosen.get()].concat();
        tenors.sort();
        tenors.dedup();
        tenors
    });
    let reach = Memo::new(move |_| {
        Reach::either_way(ladder.read().points().iter().map(|(_, amount)| amount.abs()).fold(0.0, f64::max))
    });
    let rung = move |tenor: Tenor| {
        let set = move |amount: &str| {
            let Ok(amount) = amount.parse() else { return };
            match ladder.get_untracked().with(tenor, amount) {
                Ok(ladder) => type_in(DV01.to(ladder)),
                Err(error) => report(Err(error.into())),
            }
        };
        let labels =
            Labels { name: format!("dv01-{tenor}"), label: tenor.to_string(), unit: "thousand per basis point" };
        slider(labels, reach.into(), Signal::derive(move || ladder.read().at(tenor).to_string()), set)
    };
    view! {
        <fieldset class="ladder">
            <legend>"DV01: thousands lost per 1 bp rise"</legend>
            <For each=move || tenors.get() key=|tenor| *tenor children=rung />
        </fieldset>
        {paste_box(ladder)}
    }
    .into_any()
}

fn paste_box(ladder: Memo<Weights>) -> impl IntoView {
    let text = RwSignal::new(String::new());
    let pasted = RwSignal::new(None::<PastedLadder>);
    let apply = move || {
        let outcome = pasted_ladder(&text.read_untracked()).map_err(Notice::from);
        pasted.set(outcome.clone().ok());
        report(outcome.map(|read| choose(DV01.to(read.ladder))));
    };
    let receipt = move || {
        let read = pasted.get().filter(|read| read.ladder == *ladder.read())?;
        let summary = format!(
            "Read {}, with a gross size of {} thousand per bp. ",
            words::plural(read.ladder.points().len(), "DV01"),
            words::amount(read.ladder.gross())
        );
        let in_thousands = read.ladder.times(0.001).ok().filter(|_| read.has_currency);
        let offer = in_thousands.map(|ladder| {
            button("They are not in thousands: divide by 1,000", move || choose(DV01.to(ladder.clone())))
        });
        Some(view! { <p class="credit" role="status">{summary} {offer}</p> })
    };
    view! {
        <details>
            <summary>"Type or paste a ladder"</summary>
            <textarea name="ladder" rows="4" aria-label="Ladder: a tenor and a DV01 on each line"
                placeholder="2Y  1.5\n7Y  -4\n15Y  2.5"
                on:input=move |event| text.set(event_target_value(&event))></textarea>
            {button("Use this ladder", apply)}
            {receipt}
        </details>
    }
}
