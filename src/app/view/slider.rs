//! A slider and its number field. The field and the URL hold the value; the slider only shows it, and widens to fit.

use super::field;
use crate::app::page::{send, watch};
use crate::controller::Event;
use crate::settings::Reach;
use leptos::{html, prelude::*};
use web_sys::KeyboardEvent;

/// Of a power of ten: about 12%.
const LOG_STEP: f64 = 0.05;

pub struct Labels {
    /// Of the input.
    pub name: String,
    pub label: String,
    /// What a screen reader says after the value.
    pub unit: &'static str,
}

#[derive(Clone, PartialEq)]
struct Track {
    /// Before any widening.
    usual: Reach,
    reach: Reach,
    value: Option<f64>,
}

pub fn slider(
    Labels { name, label, unit }: Labels,
    reach: Signal<Reach>,
    text: Signal<String>,
    set: impl Fn(&str) + Copy + 'static,
) -> AnyView {
    let is_dragging = watch(|page| page.is_dragging());
    // One memo for both: an effect that reads a memo, and then one of that memo's sources, misses the source's changes.
    let track = Memo::new(move |last: Option<&Track>| {
        let value = text.read().parse::<f64>().ok().filter(|value| value.is_finite());
        let usual = reach.get();
        let reach = match last {
            Some(last) if is_dragging.get() => return Track { value, ..*last },
            // It stays as wide as it has been, or a value that was stepped down could not be stepped back up.
            Some(last) if last.usual == usual => last.reach,
            _ => usual,
        };
        Track { usual, reach: value.map_or(reach, |value| reach.widened(value)), value }
    });
    let input = NodeRef::<html::Input>::new();
    // One effect, since a browser clamps the value to whatever bounds are set at that moment.
    Effect::new(move || {
        let Track { reach, value, .. } = track.get();
        let Some(input) = input.get() else { return };
        let (Reach::Linear { low, high, .. } | Reach::Log { low, high }) = reach;
        input.set_min(&reach.position(low).to_string());
        input.set_max(&reach.position(high).to_string());
        input.set_step(&if let Reach::Linear { step, .. } = reach { step.to_string() } else { "any".into() });
        if let Some(value) = value.filter(|&value| reach.value(input.value_as_number()) != value) {
            input.set_value_as_number(reach.position(value));
        }
    });
    let slide = move || {
        if let Some(input) = input.get_untracked() {
            set(&track.get_untracked().reach.value(input.value_as_number()).to_string());
        }
    };
    // Browsers differ on how far an arrow moves a slider that has no step.
    let step_by_key = move |event: KeyboardEvent| {
        let (Some(input), Reach::Log { .. }) = (input.get_untracked(), reach.get_untracked()) else { return };
        let steps = match event.key().as_str() {
            "ArrowRight" | "ArrowUp" => 1.0,
            "ArrowLeft" | "ArrowDown" => -1.0,
            _ => return,
        };
        event.prevent_default();
        input.set_value_as_number(input.value_as_number() + steps * LOG_STEP);
        slide();
    };
    let step = Signal::derive(move || reach.get().step());
    view! {
        <div class="slider">
            <label for=name.clone()>{label.clone()}</label>
            <input type="range" id=name.clone() name=name.clone() node_ref=input
                aria-valuetext=move || format!("{} {unit}", text.read())
                on:pointerdown=|_| send(Event::DragStarted) on:input=move |_| slide() on:keydown=step_by_key />
            {field::live_number(format!("{name}-value"), format!("{label}, exact value"), text, step, set)}
        </div>
    }
    .into_any()
}
