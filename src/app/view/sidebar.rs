//! Each tab's controls: beside the figures, or in a sheet at the bottom of a phone.

use super::controls;
use super::elements::{button, by_id};
use crate::app::page::{send, watch};
use crate::bayes::{Floor, Outlook, Overlap, Prior};
use crate::controller::{Event, Gesture};
use crate::figures::Spec;
use crate::settings::keys::{FLOOR, OVERLAP, PRIOR, VOLATILITY};
use crate::settings::{Change, Group, Key, Tab};
use leptos::{html, prelude::*};

pub fn sidebar(tab: Tab) -> impl IntoView {
    let is_raised = RwSignal::new(false);
    view! {
        <aside class="controls" class:raised=is_raised aria-label="Settings">
            <button class="handle" aria-expanded=move || is_raised.get().to_string()
                on:click=move |_| is_raised.set(!is_raised.get_untracked())>"All settings"</button>
            <div class="sheet">
                {controls::all(&Key::placed(tab, Group::InView))}
                {(tab == Tab::Bayes).then(published_model)}
                {Group::FOLDED.map(|group| folded(tab, group))}
                <p class="reset">{button("Reset the settings", || send(Event::Reset))}</p>
            </div>
            {contents(tab)}
        </aside>
    }
}

/// The tab's figures, with a mark on the one that the reader has reached. They are buttons, since the URL's fragment
/// holds the settings.
fn contents(tab: Tab) -> impl IntoView {
    let reached = watch(|page| page.first_in_view());
    let entry = move |spec: &'static Spec| {
        let go = move |_| {
            if let Some(figure) = by_id(&format!("figure-{}", spec.name)) {
                figure.scroll_into_view();
                figure.set_tab_index(-1);
                figure.focus().ok();
            }
        };
        let is_absent = watch(|page| page.figure(spec.name).result().is_some_and(|shown| shown.text.title.is_empty()));
        let current = move || (reached.get() == Some(spec.name)).then_some("location");
        view! { <li hidden=is_absent><button type="button" aria-current=current on:click=go>{spec.label}</button></li> }
    };
    let entries = Spec::of(tab).iter().map(entry).collect_view();
    view! { <nav class="contents" aria-label="On this tab"><ol>{entries}</ol></nav> }
}

fn folded(tab: Tab, group: Group) -> Option<impl IntoView> {
    let keys = Key::placed(tab, group);
    if keys.is_empty() {
        return None;
    }
    let controls = controls::all(&keys);
    let details = NodeRef::<html::Details>::new();
    let is_at_fault =
        watch(move |page| page.errors().iter().any(|error| keys.iter().any(|&key| error.key == Some(key))));
    Effect::new(move || {
        if let Some(details) = details.get().filter(|_| is_at_fault.get()) {
            details.set_open(true);
        }
    });
    let has_portfolio = watch(|page| page.has_portfolio());
    let is_idle = move || group == Group::Valuation && !has_portfolio.get() && !is_at_fault.get();
    Some(view! {
        <details class="group" hidden=is_idle node_ref=details><summary>{group.title()}</summary> {controls}</details>
    })
}

fn published_model() -> impl IntoView {
    let settings = || {
        [OVERLAP.to(Overlap::Ignore), PRIOR.to(Prior::Normal), VOLATILITY.to(Outlook::Constant), FLOOR.to(Floor::None)]
    };
    let is_on = watch(move |page| settings().iter().all(|change| page.value(change.key) == change.value));
    let toggle = move |_| {
        let toggled = |change: Change| if is_on.get_untracked() { change.key.cleared() } else { change };
        send(Event::Edited(settings().map(toggled).into(), Gesture::Choice));
    };
    view! {
        <div class="presets control">
            <button aria-pressed=move || is_on.get().to_string() on:click=toggle>
                "Use the model as first published"
            </button>
        </div>
    }
}
