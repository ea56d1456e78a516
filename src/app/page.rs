//! The one controller, and the signals through which the view follows it.

use super::host;
use crate::controller::{Controller, Effect, Event, Gesture};
use crate::figures::Form;
use crate::settings::{Change, Key, Notice, Query};
use futures::channel::mpsc::{UnboundedReceiver, UnboundedSender, unbounded};
use leptos::prelude::*;
use std::cell::{OnceCell, RefCell};
use std::sync::Arc;

struct Page {
    controller: RefCell<Controller>,
    changed: ArcTrigger,
    effects: UnboundedSender<Effect>,
}

thread_local! {
    static PAGE: OnceCell<Page> = const { OnceCell::new() };
}

fn with_page<T>(act: impl FnOnce(&Page) -> T) -> T {
    PAGE.with(|page| act(page.get().expect("the page is opened first")))
}

/// Returns every effect that the controller will ask for.
pub fn open(query: Query) -> UnboundedReceiver<Effect> {
    let (controller, first_effects) = Controller::open(query);
    let (effects, asked_for) = unbounded();
    let page = Page { controller: RefCell::new(controller), changed: ArcTrigger::new(), effects };
    page.ask_for(first_effects);
    PAGE.with(|cell| cell.set(page).ok());
    asked_for
}

impl Page {
    fn ask_for(&self, effects: Vec<Effect>) {
        for effect in effects {
            self.effects.unbounded_send(effect).expect("the shell runs for as long as the page");
        }
    }
}

pub fn send(event: Event) {
    with_page(|page| {
        let effects = page.controller.borrow_mut().handle(event, host::event_time());
        page.ask_for(effects);
        page.changed.notify();
    });
}

/// As by a button or a menu.
pub fn choose(change: Change) {
    send(Event::Edited(vec![change], Gesture::Choice));
}

/// As by keys or a slider.
pub fn type_in(change: Change) {
    send(Event::Edited(vec![change], Gesture::Typing));
}

/// The outcome of something that the user tried. A success clears the failure before it.
pub fn report(outcome: Result<(), Notice>) {
    send(outcome.map_or_else(Event::Failed, |()| Event::Dismissed));
}

/// A part of the state as it is now.
pub fn peek<T>(pick: impl FnOnce(&Controller) -> T) -> T {
    with_page(|page| pick(&page.controller.borrow()))
}

fn track<T>(pick: impl FnOnce(&Controller) -> T) -> T {
    with_page(|page| page.changed.track());
    peek(pick)
}

/// A part of the state, whose readers run again when it changes.
pub fn watch<T: PartialEq + Send + Sync + 'static>(pick: impl Fn(&Controller) -> T + Send + Sync + 'static) -> Memo<T> {
    Memo::new(move |_| track(&pick))
}

/// The same for a large result, which has changed only if it was replaced.
pub fn watch_result<T: Send + Sync + 'static>(
    pick: impl Fn(&Controller) -> Option<Arc<T>> + Send + Sync + 'static,
) -> Memo<Option<Arc<T>>> {
    Memo::new_with_compare(
        move |_| track(&pick),
        |old, new| {
            let address = |result: Option<&Option<Arc<T>>>| result.map(|result| result.as_ref().map(Arc::as_ptr));
            address(old) != address(new)
        },
    )
}

/// A part of the form, or its default while there is none.
pub fn watch_form<T: Default + PartialEq + Send + Sync + 'static>(
    pick: impl Fn(&Form) -> T + Send + Sync + 'static,
) -> Memo<T> {
    watch(move |page| page.form().map(|form| pick(&form)).unwrap_or_default())
}

pub fn watch_value(key: Key) -> Memo<String> {
    watch(move |page| page.value(key))
}
