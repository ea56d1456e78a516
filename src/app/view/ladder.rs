//! The DV01 ladder: a slider a tenor, and a box to type or paste it in.

use super::button;
use super::slider::{Scale, slider};
use crate::app::state::page;
use crate::curve::{Tenor, Weights};
use crate::risk::{PastedLadder, pasted_ladder};
use crate::words;
use leptos::prelude::*;

pub fn ladder() -> AnyView {
    let page = page();
    // While the setting is mistyped, the sliders keep the last good ladder.
    let ladder = Memo::new(move |last: Option<&Weights>| {
        page.value("dv01").parse().ok().or(last.cloned()).unwrap_or(Weights(Vec::new()))
    });
    let tenors = Memo::new(move |_| {
        let chosen: Vec<Tenor> = page.form.read().tenors.iter().flat_map(|tenor| tenor.parse()).collect();
        let mut tenors: Vec<Tenor> = ladder.read().0.iter().map(|point| point.0).chain(chosen).collect();
        tenors.sort();
        tenors.dedup();
        tenors
    });
    let scale = Memo::new(move |_| {
        let (reach, step) = ladder.read().slider_range();
        Scale::Linear(-reach, reach, step)
    });
    let rung = move |tenor: Tenor| {
        let set = move |amount: &str| {
            if let Ok(amount) = amount.parse() {
                let ladder = ladder.read_untracked().with(tenor, amount);
                page.edit(&tenor.to_string(), |query| query.set("dv01", &ladder.to_string()));
            }
        };
        slider(
            format!("dv01-{tenor}"),
            (tenor.to_string(), "thousand per basis point"),
            scale.into(),
            Signal::derive(move || ladder.read().at(tenor).to_string()),
            set,
        )
    };
    let text = RwSignal::new(String::new());
    let pasted = RwSignal::new(None::<PastedLadder>);
    let apply = move || {
        let outcome = pasted_ladder(&text.read_untracked());
        if let Ok(read) = &outcome {
            page.set("dv01", &read.ladder.to_string());
        }
        pasted.set(outcome.clone().ok());
        page.report(outcome.map(drop));
    };
    let receipt = move || {
        let read = pasted.get().filter(|read| read.ladder == *ladder.read())?;
        let summary = format!(
            "Read {}, with a gross size of {} thousand per bp. ",
            words::plural(read.ladder.0.len(), "DV01"),
            words::amount(read.ladder.gross())
        );
        let in_thousands = move || page.set("dv01", &read.ladder.divided_by(1000.0).to_string());
        let offer = read.has_currency.then(|| button("They are not in thousands: divide by 1,000", in_thousands));
        Some(view! { <p class="credit" role="status">{summary} {offer}</p> })
    };
    view! {
        <fieldset class="ladder">
            <legend>"DV01: thousands lost per 1 bp rise"</legend>
            <For each=move || tenors.get() key=|tenor| *tenor children=rung />
        </fieldset>
        <details>
            <summary>"Type or paste a ladder"</summary>
            <textarea name="ladder" rows="4" aria-label="Ladder: a tenor and a DV01 on each line" placeholder="2Y  1.5\n7Y  -4\n15Y  2.5"
                on:input=move |event| text.set(event_target_value(&event))></textarea>
            {button("Use this ladder", apply)}
            {receipt}
        </details>
    }
    .into_any()
}
