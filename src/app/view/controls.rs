//! A control for any setting, chosen by its declaration.

use super::elements::{button, choose_file};
use super::slider::{Labels, slider};
use super::{expert_views, field, ladder, moves, player};
use crate::app::page::{choose, type_in, watch, watch_form, watch_value};
use crate::figures::Preset;
use crate::settings::{Control, Key, MenuItem, Slider};
use leptos::prelude::*;

pub fn all(keys: &[Key]) -> impl IntoView + use<> {
    keys.iter().copied().map(control).collect_view()
}

fn control(key: Key) -> AnyView {
    let error = watch(move |page| page.errors().into_iter().find(|error| error.key == Some(key)));
    let is_sliding = matches!(key.control, Control::Slider(_));
    let presets_come_first = key.control == Control::Ladder;
    let new_seed = move || choose(key.to_text(getrandom::u32().unwrap_or_default().to_string()));
    view! {
        <div class=format!("control {}", key.name) class:sliding=is_sliding hidden=watch(move |page| page.is_idle(key))
            class:invalid=move || error.read().is_some()>
            {presets_come_first.then(|| presets(key))}
            {input(key)}
            {(!presets_come_first).then(|| presets(key))}
            {(key.control == Control::Seed).then(|| button("New seed", new_seed))}
            {(key.control == Control::Portfolio).then(|| button("Load your own", choose_file))}
            {move || error.get().map(|error| view! { <p class="error">{error.text}</p> })}
        </div>
    }
    .into_any()
}

fn input(key: Key) -> AnyView {
    let value = watch_value(key).into();
    let set = move |text: &str| type_in(key.to_text(text));
    let pick = move |text: &str| choose(key.to_text(text));
    let labelled = |field: AnyView| view! { <label><span>{key.label}</span> {field}</label> }.into_any();
    match key.control {
        Control::Slider(Slider { unit, reach }) => {
            let most = watch_form(move |form| form.most(key));
            let reach = Signal::derive(move || most.get().map_or(reach, |most| reach.up_to(most as f64)));
            slider(Labels { name: key.name.into(), label: key.label.into(), unit }, reach, value, set)
        }
        Control::Player => player::player(key),
        Control::Menu => menu(key, (key.options)().into(), pick),
        Control::TenorMenu => menu(key, watch_form(|form| items(&form.tenors)).into(), pick),
        Control::Portfolio | Control::Base => menu(key, watch(move |page| page.choices_of(key)).into(), pick),
        Control::Period => moves::period(),
        Control::Pins => moves::pins(),
        Control::ByLeg => moves::by_leg(),
        Control::Ladder => ladder::ladder(),
        Control::Views => expert_views::form(),
        Control::Date => labelled(field::date(key.name, value, set)),
        Control::Number | Control::Seed => labelled(field::number(key.name.into(), value, pick)),
        Control::Text => labelled(field::text(key.name, value, pick)),
    }
}

fn presets(key: Key) -> impl IntoView {
    let own = move |preset: &&Preset| preset.change.key == key;
    let presets = watch_form(move |form| form.presets.iter().filter(own).cloned().collect::<Vec<_>>());
    let chip = move |Preset { label, change }| {
        let own_value = change.value.clone();
        let is_chosen =
            watch(move |page| if own_value.is_empty() { !page.query().has(key) } else { page.value(key) == own_value });
        view! {
            <button type="button" aria-pressed=move || is_chosen.get().to_string()
                on:click=move |_| choose(change.clone())>{label}</button>
        }
    };
    view! { <div class="presets">{move || presets.get().into_iter().map(chip).collect_view()}</div> }
}

/// Each is its own label.
pub fn items(values: &[impl ToString]) -> Vec<MenuItem> {
    values.iter().map(|value| MenuItem { value: value.to_string(), label: value.to_string() }).collect()
}

pub fn menu(key: Key, items: Signal<Vec<MenuItem>>, set: impl Fn(&str) + 'static) -> AnyView {
    let chosen = watch_value(key);
    let is_reading = watch(|page| page.is_reading());
    let option = move |MenuItem { value, label }| {
        let own = value.clone();
        // It is set again when a reading ends, so that an answer that was refused does not stay selected.
        let is_chosen = move || {
            is_reading.get();
            chosen.read().eq_ignore_ascii_case(&own)
        };
        view! { <option value=value prop:selected=is_chosen>{label}</option> }
    };
    view! {
        <label>
            <span>{key.label}</span>
            <select name=key.name on:change=move |event| set(&event_target_value(&event))>
                {move || items.get().into_iter().map(option).collect_view()}
            </select>
        </label>
    }
    .into_any()
}
