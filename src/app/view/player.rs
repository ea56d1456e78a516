//! A slider through time, and a button that runs it.

use super::slider::{Labels, slider};
use crate::app::page::{peek, type_in, watch, watch_value};
use crate::settings::{Key, Reach};
use crate::words;
use leptos::prelude::*;
use std::time::Duration;

const END: f64 = 100.0;
/// How often it moves, and by how much.
const SMOOTH: (Duration, f64) = (Duration::from_millis(50), 0.2);
/// For a reader who has asked for less motion: a slide show.
const STEPPED: (Duration, f64) = (Duration::from_secs(1), 4.0);

pub fn player(key: Key) -> AnyView {
    let value = watch_value(key);
    let position = move || value.read_untracked().parse().unwrap_or(END);
    let go_to = move |position: f64| type_in(key.to_text(words::exact(position.min(END))));
    let is_playing = RwSignal::new(false);
    let is_dragging = watch(|page| page.is_dragging());
    Effect::new(move || {
        if is_dragging.get() {
            is_playing.set(false);
        }
    });
    Effect::new(move || {
        if !is_playing.get() {
            return;
        }
        let asks_for_calm = window().match_media("(prefers-reduced-motion: reduce)").ok().flatten();
        let (interval, step) = if asks_for_calm.is_some_and(|query| query.matches()) { STEPPED } else { SMOOTH };
        let advance = move || match position() {
            END.. => is_playing.set(false),
            _ if peek(|page| page.is_busy()) => {}
            position => go_to(position + step),
        };
        if let Ok(timer) = set_interval_with_handle(advance, interval) {
            on_cleanup(move || timer.clear());
        }
    });
    let toggle = move |_| {
        if !is_playing.get_untracked() && position() >= END {
            go_to(0.0);
        }
        is_playing.set(!is_playing.get_untracked());
    };
    let labels = Labels { name: key.name.into(), label: key.label.into(), unit: "percent of the way" };
    let reach = Reach::Linear { low: 0.0, high: END, step: 0.1 };
    view! {
        <button type="button" class="primary" on:click=toggle>
            {move || if is_playing.get() { "Pause" } else { "Play" }}
        </button>
        {slider(labels, reach.into(), value.into(), move |text| type_in(key.to_text(text)))}
    }
    .into_any()
}
