//! Controls whose one setting holds several values: a period's two dates, pinned moves, and a number for each leg.

use super::elements::button;
use super::field;
use super::slider::{Labels, slider};
use crate::app::page::{choose, report, type_in, watch, watch_form, watch_value};
use crate::curve::{Tenor, Weights};
use crate::settings::keys::{CONTRACTS, HEDGE, PERIOD, PIN};
use crate::settings::{Change, Reach, Setting};
use leptos::prelude::*;

const PIN_REACH: Reach = Reach::Linear { low: -200.0, high: 200.0, step: 1.0 };

pub fn period() -> AnyView {
    let value = watch_value(PERIOD.key);
    let end = move |at: usize| value.read().split("..").nth(at).unwrap_or_default().to_owned();
    let date = move |at: usize, label: &'static str, name: &'static str| {
        let set = move |date: &str| {
            let [from, to] = [0, 1].map(|other| if other == at { date.into() } else { untrack(|| end(other)) });
            type_in(if date.is_empty() { PERIOD.cleared() } else { PERIOD.key.to_text(format!("{from}..{to}")) });
        };
        view! { <label><span>{label}</span> {field::date(name, Signal::derive(move || end(at)), set)}</label> }
    };
    view! { {date(0, "From", "period-from")} {date(1, "To", "period-to")} }.into_any()
}

/// While the setting is mistyped, this keeps the last good value.
fn amounts_of(setting: Setting<Weights>) -> Memo<Weights> {
    let text = watch_value(setting.key);
    Memo::new(move |last: Option<&Weights>| match text.read().as_str() {
        "" => Weights::default(),
        text => text.parse().ok().or(last.cloned()).unwrap_or_default(),
    })
}

/// No amount takes the tenor out.
fn set_at(setting: Setting<Weights>, amounts: Weights, tenor: Tenor, amount: Option<f64>, send: fn(Change)) {
    match amount.map_or(Ok(amounts.without(tenor)), |amount| amounts.with(tenor, amount)) {
        Ok(amounts) => send(setting.to(amounts)),
        Err(error) => report(Err(error.into())),
    }
}

pub fn pins() -> AnyView {
    let pins = amounts_of(PIN);
    let pinned = Memo::new(move |_| pins.read().points().iter().map(|&(tenor, _)| tenor).collect::<Vec<_>>());
    let tenors = watch_form(|form| form.tenors.clone());
    let pin = move |tenor: Tenor| {
        let set = move |bp: &str| set_at(PIN, pins.get_untracked(), tenor, bp.parse().ok(), type_in);
        let labels = Labels { name: format!("pin-{tenor}"), label: format!("{tenor} moves, bp"), unit: "basis points" };
        let free = move || button(format!("Let {tenor} follow"), move || set_at(PIN, pins.get(), tenor, None, choose));
        view! {
            <div class="pinned">
                {slider(labels, PIN_REACH.into(), Signal::derive(move || pins.read().at(tenor).to_string()), set)}
                {move || (pinned.read().len() > 1).then(free)}
            </div>
        }
    };
    let add = move |event| {
        let menu: web_sys::HtmlSelectElement = event_target(&event);
        if let Ok(tenor) = menu.value().parse() {
            set_at(PIN, pins.get_untracked(), tenor, Some(0.0), choose);
        }
        menu.set_value("");
    };
    let others = move || {
        let free = tenors.get().into_iter().filter(|tenor| !pinned.read().contains(tenor));
        free.map(|tenor| view! { <option>{tenor.to_string()}</option> }).collect_view()
    };
    view! {
        <For each=move || pinned.get() key=|tenor| *tenor children=pin />
        <select name="pin-another" aria-label="Move another tenor" on:change=add>
            <option value="">"Move another tenor"</option>
            {others}
        </select>
    }
    .into_any()
}

pub fn by_leg() -> AnyView {
    let sizes = amounts_of(CONTRACTS);
    let legs = watch(|page| HEDGE.read(&page.value(HEDGE.key)).unwrap_or_default());
    let leg = move |tenor: Tenor| {
        let size = Signal::derive(move || {
            Some(sizes.read().at(tenor)).filter(|&size| size != 0.0).map_or_default(|size| size.to_string())
        });
        let set = move |size: &str| set_at(CONTRACTS, sizes.get_untracked(), tenor, size.parse().ok(), choose);
        let field = field::number(format!("contract-{tenor}"), size, set);
        view! { <label><span>{tenor.to_string()}</span> {field}</label> }
    };
    view! { <span>{CONTRACTS.key.label}</span> <For each=move || legs.get() key=|tenor| *tenor children=leg /> }
        .into_any()
}
