//! A slider and its number field. The field and the URL hold the value; the slider only shows it, and widens to fit.

use super::field;
use crate::app::state::page;
use crate::app::{address, host, updates};
use leptos::{html, prelude::*};
use wasm_bindgen::JsValue;

#[derive(Clone, Copy, PartialEq)]
pub enum Scale {
    /// Lowest, highest and step.
    Linear(f64, f64, f64),
    /// Whole counts. The slider holds their logarithm.
    Log(f64, f64),
}

impl Scale {
    fn position(self, value: f64) -> f64 {
        if let Self::Log(..) = self { value.max(1.0).log10() } else { value }
    }

    fn value(self, position: f64) -> f64 {
        if let Self::Log(..) = self { 10f64.powf(position).round() } else { position }
    }

    fn widened(self, value: f64) -> Self {
        match self {
            Self::Linear(low, high, step) => {
                Self::Linear(low.min((value / step).floor() * step), high.max(value), step)
            }
            Self::Log(low, high) => Self::Log(low.min(value), high),
        }
    }
}

/// A drag ends wherever the pointer is let go.
pub fn watch_for_release() {
    let release = host::listener(|_: JsValue| {
        if page().dragging.get_untracked() {
            page().dragging.set(false);
            address::record_drag();
            updates::schedule();
        }
    });
    for event in ["pointerup", "pointercancel", "blur"] {
        window().add_event_listener_with_callback(event, &release).ok();
    }
}

pub fn slider(
    name: String,
    (label, unit): (String, &'static str),
    scale: Signal<Scale>,
    text: Signal<String>,
    set: impl Fn(&str) + Copy + 'static,
) -> AnyView {
    let number = |text: &str| text.parse::<f64>().ok().filter(|value| value.is_finite());
    // One memo for both: an effect that reads a memo, and then one of that memo's sources, misses the source's changes.
    let shown = Memo::new(move |last: Option<&(Scale, String)>| match last {
        Some(last) if page().dragging.get() => (last.0, text.get()),
        _ => (number(&text.read()).map_or(scale.get(), |value| scale.get().widened(value)), text.get()),
    });
    let range = NodeRef::<html::Input>::new();
    // One effect, since a browser clamps the value to whatever bounds are set at that moment.
    Effect::new(move || {
        let (Some(range), (scale, text)) = (range.get(), shown.get()) else { return };
        let (Scale::Linear(low, high, _) | Scale::Log(low, high)) = scale;
        range.set_min(&scale.position(low).to_string());
        range.set_max(&scale.position(high).to_string());
        range.set_step(&if let Scale::Linear(.., step) = scale { step.to_string() } else { "any".into() });
        if let Some(value) = number(&text).filter(|&value| scale.value(range.value_as_number()) != value) {
            range.set_value_as_number(scale.position(value));
        }
    });
    let slide = move |_| {
        range
            .get_untracked()
            .iter()
            .for_each(|range| set(&shown.read_untracked().0.value(range.value_as_number()).to_string()))
    };
    let step = Signal::derive(move || if let Scale::Linear(.., step) = scale.get() { step } else { 1.0 });
    view! {
        <div class="slider">
            <label for=name.clone()>{label.clone()}</label>
            <input type="range" id=name.clone() name=name.clone() node_ref=range aria-valuetext=move || format!("{} {unit}", text.read())
                on:pointerdown=|_| page().dragging.set(true) on:input=slide />
            {field::live_number(format!("{name}-value"), format!("{label}, exact value"), text, step, set)}
        </div>
    }
    .into_any()
}
