//! A control for any setting, chosen by its declaration.

use super::slider::{Scale, slider};
use super::{expert_views, field, ladder};
use crate::app::state::page;
use crate::settings::{Control, Key};
use leptos::prelude::*;

pub fn all(keys: &'static [&'static str]) -> impl IntoView {
    keys.iter().filter_map(|name| Key::named(name)).map(control).collect_view()
}

fn control(key: &'static Key) -> AnyView {
    let (page, name) = (page(), key.name);
    let (value, set) = (Memo::new(move |_| page.value(name)), move |value: &str| page.set(name, value));
    let most = move || page.form.read().most.get(name).map(|&most| most as f64);
    // A slider's scale, and the unit that a screen reader speaks.
    let sliding: Option<(Signal<Scale>, &str)> = match name {
        "resamples" => Some((Scale::Log(100.0, 100_000.0).into(), "resamples")),
        "block" => {
            Some((Signal::derive(move || Scale::Linear(1.0, most().unwrap_or(252.0).min(252.0), 1.0)), "changes"))
        }
        "months" => Some((Scale::Linear(1.0, 36.0, 1.0).into(), "months")),
        "factors" => Some((Signal::derive(move || Scale::Linear(1.0, most().unwrap_or(10.0), 1.0)), "factors")),
        "scrub" => Some((Scale::Linear(0.0, 100.0, 0.1).into(), "percent")),
        "level" | "slope" | "curvature" => Some((Scale::Linear(-3.0, 3.0, 0.1).into(), "standard deviations")),
        _ => None,
    };
    let input = match (name, &key.control) {
        _ if let Some((scale, unit)) = sliding => {
            slider(name.into(), (key.label.into(), unit), scale, value.into(), set)
        }
        ("dv01", _) => ladder::ladder(),
        ("views", _) => expert_views::form(),
        ("rebuild", _) => {
            menu(key, move || page.form.read().tenors.iter().map(|tenor| (tenor.clone(), tenor.clone())).collect(), set)
        }
        (_, Control::Menu(_)) => menu(key, || options(key), set),
        (_, control) => {
            let input = match control {
                Control::Date => field::date(name, value.into(), set),
                Control::Number { .. } => field::number(name, value.into(), set),
                _ => field::text(name, value.into(), set),
            };
            view! { <label><span>{key.label}</span> {input}</label> }.into_any()
        }
    };
    let error = Memo::new(move |_| {
        page.errors().into_iter().find(|error| error.key.as_deref() == Some(name)).map(|error| error.text)
    });
    let new_seed = move |_| set(&getrandom::u32().unwrap_or_default().to_string());
    view! {
        <div class=format!("control {name}") class:sliding=sliding.is_some() class:invalid=move || error.read().is_some()>
            {(name == "dv01").then(|| presets(name))}
            {input}
            {(name != "dv01").then(|| presets(name))}
            {(name == "seed").then(|| view! { <button type="button" on:click=new_seed>"New seed"</button> })}
            {move || error.get().map(|text| view! { <p class="error">{text}</p> })}
        </div>
    }
    .into_any()
}

fn presets(name: &'static str) -> impl IntoView {
    let presets = Memo::new(move |_| page().form.read().presets.get(name).cloned().unwrap_or_default());
    let chip = move |(label, value): (String, String)| {
        let chosen = value.clone();
        view! { <button type="button" aria-pressed=move || (page().value(name) == chosen).to_string() on:click=move |_| page().set(name, &value)>{label}</button> }
    };
    view! { <div class="presets">{move || presets.get().into_iter().map(chip).collect_view()}</div> }
}

/// Values and their labels.
pub fn options(key: &Key) -> Vec<(String, String)> {
    let Control::Menu(options) = &key.control else { return Vec::new() };
    options.iter().map(|&(value, label)| (value.into(), label.into())).collect()
}

pub fn menu(
    key: &'static Key,
    options: impl Fn() -> Vec<(String, String)> + Send + Sync + 'static,
    set: impl Fn(&str) + 'static,
) -> AnyView {
    let options = Memo::new(move |_| options());
    let option = move |(value, label): (String, String)| {
        let own = value.clone();
        view! { <option value=value prop:selected=move || page().value(key.name).eq_ignore_ascii_case(&own)>{label}</option> }
    };
    view! {
        <label>
            <span>{key.label}</span>
            <select name=key.name on:change=move |event| set(&event_target_value(&event))>{move || options.get().into_iter().map(option).collect_view()}</select>
        </label>
    }
    .into_any()
}
