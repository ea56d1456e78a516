//! Each tab's controls: beside the figures, or in a sheet at the bottom of a phone.

use super::{button, controls, data_tools};
use crate::app::state::page;
use crate::settings::Tab;
use leptos::prelude::*;

type Keys = &'static [&'static str];

const SAMPLE: (&str, Keys) = ("Dates and tenors", &["from", "to", "tenors", "freq", "gaps", "suspects"]);

/// The controls in view, then the folded groups.
fn layout(tab: Tab) -> (Keys, &'static [(&'static str, Keys)]) {
    match tab {
        Tab::Factors => {
            (&["resamples", "block"], &[SAMPLE, ("The fit", &["factors", "matrix", "seed", "window", "step"])])
        }
        Tab::Hedge => (
            &["dv01", "resamples", "block"],
            &[
                ("Legs and method", &["hedge", "method", "neutral"]),
                SAMPLE,
                ("The fit", &["factors", "matrix", "seed"]),
            ],
        ),
        Tab::Bayes => (
            &["months", "factors", "views"],
            &[
                ("The model", &["transform", "shift", "overlap", "prior"]),
                ("Dates and tenors", &["from", "to", "tenors", "gaps", "suspects"]),
                ("The sampler", &["chains", "draws", "seed", "paths"]),
            ],
        ),
        Tab::Data => (SAMPLE.1, &[]),
    }
}

pub fn sidebar(tab: Tab) -> impl IntoView {
    let (page, (in_view, groups), raised) = (page(), layout(tab), RwSignal::new(false));
    let group = |&(title, keys): &(&'static str, Keys)| {
        let (details, at_fault) = (NodeRef::<leptos::html::Details>::new(), move |key: Option<String>| {
            key.is_some_and(|key| keys.contains(&key.as_str()))
        });
        // An error unfolds its control.
        Effect::new(move || {
            if let Some(details) = details.get().filter(|_| page.errors().into_iter().any(|error| at_fault(error.key)))
            {
                details.set_open(true);
            }
        });
        view! { <details class="group" node_ref=details><summary>{title}</summary> {controls::all(keys)}</details> }
    };
    let published = move || page.value("overlap") == "ignore" && page.value("prior") == "normal";
    let toggle_published =
        move |_| page.set_all(if untrack(published) { "overlap=&prior=" } else { "overlap=ignore&prior=normal" });
    view! {
        <aside class="controls" class:raised=raised aria-label="Settings">
            <button class="handle" aria-expanded=move || raised.get().to_string() on:click=move |_| raised.set(!raised.get_untracked())>"All settings"</button>
            <div class="sheet">
                {(tab == Tab::Data).then(data_tools::reading_choices)}
                {controls::all(in_view)}
                {(tab == Tab::Bayes).then(|| view! {
                    <div class="presets control">
                        <button aria-pressed=move || published().to_string() on:click=toggle_published>"Use the published likelihood"</button>
                    </div>
                })}
                {groups.iter().map(group).collect_view()}
                <p class="reset">{button("Reset the settings", move || page.reset())}</p>
            </div>
        </aside>
    }
}
