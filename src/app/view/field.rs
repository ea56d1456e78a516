//! Fields that show a setting and take a new value, without getting in the way of typing.

use crate::app::page::watch;
use crate::{number, words};
use leptos::{html, prelude::*};
use web_sys::KeyboardEvent;

/// A year is typed a digit at a time, and the browser reports each step as a date.
const FIRST_WHOLE_YEAR: &str = "1000";

/// An input that follows a setting, except while the setting is what the input itself just sent.
#[derive(Clone, Copy)]
struct Bound {
    node: NodeRef<html::Input>,
    value: Signal<String>,
    sent: StoredValue<Option<String>>,
    /// Why what was typed cannot be used.
    fault: RwSignal<Option<String>>,
}

impl Bound {
    fn to(value: Signal<String>) -> Self {
        let bound = Self { node: NodeRef::new(), value, sent: StoredValue::new(None), fault: RwSignal::new(None) };
        Effect::new(move |last: Option<String>| {
            let value = value.get();
            let is_own = bound.sent.read_value().as_ref() == Some(&value);
            if bound.node.get().is_some() && !is_own && (last.as_ref() != Some(&value) || bound.text().is_empty()) {
                bound.restore();
            }
            value
        });
        // What could not be used is given up once the user moves on.
        let last_input = watch(|page| page.last_input());
        Effect::new(move || {
            last_input.get();
            if bound.fault.read_untracked().is_some() {
                bound.restore();
            }
        });
        bound
    }

    fn text(self) -> String {
        self.node.get_untracked().map_or_default(|input| input.value().trim().to_owned())
    }

    fn restore(self) {
        self.sent.set_value(None);
        self.fault.set(None);
        if let Some(input) = self.node.get_untracked() {
            input.set_value(&self.value.get_untracked());
        }
    }

    fn send(self, value: String, set: impl Fn(&str)) {
        self.fault.set(None);
        self.sent.set_value(Some(value.clone()));
        set(&value);
    }

    /// Ends an edit of a number: the field shows how it was read, or says that it could not be.
    fn commit_number(self, set: impl Fn(&str)) {
        let text = self.text();
        match plain_digits(&text) {
            Some(digits) => set(&digits),
            None if text.is_empty() => set(""),
            None => return self.fault.set(Some(format!("{} is not a number.", words::quoted(&text)))),
        }
        self.restore();
    }

    fn fault_line(self) -> impl IntoView {
        move || self.fault.get().map(|text| view! { <p class="error" role="alert">{text}</p> })
    }
}

/// A number as a setting holds it. A seed has more digits than a float.
fn plain_digits(text: &str) -> Option<String> {
    let whole = text.parse::<u64>().ok().map(|whole| whole.to_string());
    whole.or_else(|| number::typed(text).map(|value| (value + 0.0).to_string()))
}

/// A slider's field. Each key that leaves a number takes effect, and the up and down arrows add or take a `step`.
pub fn live_number(
    name: String,
    label: String,
    value: Signal<String>,
    step: Signal<f64>,
    set: impl Fn(&str) + Copy + 'static,
) -> impl IntoView {
    let bound = Bound::to(value);
    let typed = move |_| {
        if let Some(digits) = plain_digits(&bound.text()) {
            bound.send(digits, set);
        }
    };
    let stepped = move |event: KeyboardEvent| {
        let steps = match event.key().as_str() {
            "ArrowUp" => 1.0,
            "ArrowDown" => -1.0,
            _ => return,
        };
        event.prevent_default();
        if let Some(number) = number::typed(&bound.text()) {
            set(&words::exact(number + steps * step.get_untracked()));
        }
    };
    // An emptied field returns to the value that its slider shows.
    let commit = move |_| {
        bound.commit_number(|digits| {
            if !digits.is_empty() {
                set(digits);
            }
        })
    };
    view! {
        <input type="text" class="number" name=name aria-label=label autocomplete="off" spellcheck="false"
            // A phone's keypad for decimals has no minus sign.
            inputmode=move || (step.get() == 1.0).then_some("decimal")
            node_ref=bound.node on:input=typed on:keydown=stepped on:change=commit />
        {bound.fault_line()}
    }
}

/// Takes effect when it is left. Emptied, it returns to the default.
pub fn number(name: String, value: Signal<String>, set: impl Fn(&str) + Copy + 'static) -> AnyView {
    let bound = Bound::to(value);
    view! {
        <input type="text" name=name inputmode="decimal" autocomplete="off" spellcheck="false"
            node_ref=bound.node on:change=move |_| bound.commit_number(set) />
        {bound.fault_line()}
    }
    .into_any()
}

/// Takes effect when it is left. Emptied, it returns to the default.
pub fn text(name: &'static str, value: Signal<String>, set: impl Fn(&str) + 'static) -> AnyView {
    let bound = Bound::to(value);
    let commit = move |_| {
        set(&bound.text());
        bound.restore();
    };
    view! { <input type="text" name=name autocomplete="off" spellcheck="false" node_ref=bound.node on:change=commit /> }
        .into_any()
}

/// Takes effect as soon as it holds a whole date. Emptied and left, it returns to the default.
pub fn date(name: &'static str, value: Signal<String>, set: impl Fn(&str) + Copy + 'static) -> AnyView {
    let bound = Bound::to(value);
    let is_half_typed = move || bound.node.get_untracked().is_some_and(|input| input.validity().bad_input());
    let changed = move |_| {
        if bound.text().as_str() >= FIRST_WHOLE_YEAR {
            bound.send(bound.text(), set);
        } else if bound.text().is_empty() && !is_half_typed() {
            set("");
        }
    };
    let left = move |_| {
        if bound.text().is_empty() && !is_half_typed() {
            set("");
        }
        bound.restore();
    };
    view! { <input type="date" name=name max="9999-12-31" node_ref=bound.node on:change=changed on:blur=left /> }
        .into_any()
}
