//! Errors, notes and progress.

use super::elements::{button, choose_file};
use crate::app::host;
use crate::app::page::{peek, send, watch};
use crate::controller::{Addition, Event};
use crate::settings::keys::{BASE, DATA, PORTFOLIO};
use crate::settings::{Fix, Notice, Scope};
use leptos::prelude::*;
use leptos::task::spawn_local;
use std::time::Duration;

const TOAST_TIME: Duration = Duration::from_secs(2);

thread_local! {
    static TOAST: ArcRwSignal<Option<String>> = ArcRwSignal::default();
}

/// The text, and a button for each fix.
pub fn words(notice: &Notice) -> AnyView {
    let fix = |Fix { label, changes }: Fix| button(label, move || send(Event::FixChosen(changes.clone())));
    view! { <span>{notice.text.clone()}</span> " " {notice.fixes.iter().cloned().map(fix).collect_view()} }.into_any()
}

fn alert(notice: &Notice, extra: Option<AnyView>) -> impl IntoView + use<> {
    view! { <p role="alert">{words(notice)} {extra}</p> }
}

fn error(error: &Notice) -> impl IntoView + use<> {
    // Settings made on other data can be wrong in several ways at once.
    let has_several = peek(|page| page.query().within(&[Scope::Analysis]).len() > 1);
    let extra = if [DATA.key, PORTFOLIO.key, BASE.key].iter().any(|&key| error.key == Some(key)) {
        Some(button("Choose the file", choose_file))
    } else {
        has_several.then(|| button("Reset the settings", || send(Event::Reset)))
    };
    alert(error, extra)
}

/// A button for each data set that the files just read could be added to.
pub fn additions() -> impl IntoView {
    let offers = watch(|page| page.additions().to_vec());
    let offer = |(index, offer): (usize, Addition)| {
        button(format!("Add it to {}", offer.to.name), move || send(Event::AdditionChosen(index)))
    };
    move || offers.get().into_iter().enumerate().map(offer).collect_view()
}

pub fn alerts() -> impl IntoView {
    let errors = watch(|page| page.errors());
    let halted = watch(|page| page.halted().cloned());
    let trouble = watch(|page| page.trouble().cloned());
    let run_again = || Some(button("Run again", || send(Event::RunAgain)));
    let offers_base = watch(|page| page.can_choose_base());
    let base = move || offers_base.get().then(|| button("Value portfolios on it", || send(Event::BaseChosen)));
    let dismiss =
        move || Some(view! { {base} {additions()} {button("Dismiss", || send(Event::Dismissed))} }.into_any());
    view! {
        <div class="alerts">
            {move || errors.read().iter().map(error).collect_view()}
            {move || halted.get().map(|why| alert(&why, run_again()))}
            {move || trouble.get().map(|notice| alert(&notice, dismiss()))}
        </div>
    }
}

pub fn status() -> impl IntoView {
    let is_running = watch(|page| page.progress().is_some());
    let errand = watch(|page| match page.is_reading() {
        true => Some("Reading"),
        false => page.is_saving().then_some("Saving"),
    });
    let toast = TOAST.with(Clone::clone);
    view! {
        <div class="status" role="status">
            {move || is_running.get().then(progress)}
            {move || errand.get().map(|errand| view! { <p>{errand} <progress aria-label=errand></progress></p> })}
            {move || toast.get().map(|toast| view! { <p>{toast}</p> })}
        </div>
    }
}

fn progress() -> impl IntoView {
    let task = watch(|page| page.progress().map(|progress| progress.task));
    let fraction = watch(|page| page.progress().and_then(|progress| progress.fraction));
    view! {
        <p>{task} <progress aria-label=task value=fraction></progress> {button("Cancel", || send(Event::Cancelled))}</p>
    }
}

/// Puts text on the clipboard, and says so. A `caveat` stays until it is dismissed.
pub fn copy(what: &'static str, text: String, caveat: Option<&'static str>) {
    spawn_local(async move {
        if host::copy(&text).await.is_err() {
            let text = format!("The clipboard is closed to this page. Copy this by hand: {text}");
            return send(Event::Failed(Notice::new(text)));
        }
        if let Some(caveat) = caveat {
            return send(Event::Failed(Notice::new(format!("{what} copied. {caveat}"))));
        }
        let toast = TOAST.with(Clone::clone);
        toast.set(Some(format!("{what} copied")));
        set_timeout(move || toast.set(None), TOAST_TIME);
    });
}
