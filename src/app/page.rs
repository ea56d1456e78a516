//! The one controller, and the signals through which the view follows it.

use super::host;
use crate::controller::{Controller, Effect, Event, Gesture};
use crate::figures::Form;
use crate::settings::{Change, Key, Notice, Query};
use futures::channel::mpsc::{UnboundedReceiver, UnboundedSender, unbounded};
use leptos::prelude::*;
use std::cell::{OnceCell, RefCell};
use std::sync::Arc;

/// Wakes a memo if its part of the state has changed, and says whether that memo is still in use. Waking every memo at
/// every event would take a good part of each frame of a drag.
type Watcher = Box<dyn Fn(&Controller) -> bool>;

struct Page {
    controller: RefCell<Controller>,
    watchers: RefCell<Vec<Watcher>>,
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
    let page = Page { controller: RefCell::new(controller), watchers: RefCell::default(), effects };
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
        page.watchers.borrow_mut().retain(|watcher| watcher(&page.controller.borrow()));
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

/// A part of the state, whose readers run again when it changes.
pub fn watch<T: PartialEq + Send + Sync + 'static>(pick: impl Fn(&Controller) -> T + Send + Sync + 'static) -> Memo<T> {
    watch_by(Arc::new(pick), |old, new| old != new)
}

/// The same for a large result, which has changed only if it was replaced.
pub fn watch_result<T: Send + Sync + 'static>(
    pick: impl Fn(&Controller) -> Option<Arc<T>> + Send + Sync + 'static,
) -> Memo<Option<Arc<T>>> {
    watch_by(Arc::new(pick), |old, new| {
        let address = |result: Option<&Option<Arc<T>>>| result.map(|result| result.as_ref().map(Arc::as_ptr));
        address(old) != address(new)
    })
}

fn watch_by<T: Send + Sync + 'static>(
    pick: Arc<dyn Fn(&Controller) -> T + Send + Sync>,
    differ: fn(Option<&T>, Option<&T>) -> bool,
) -> Memo<T> {
    let changed = ArcTrigger::new();
    let (woken, picked) = (changed.clone(), pick.clone());
    let current = move |_: Option<&T>| {
        woken.track();
        peek(&*picked)
    };
    let memo = Memo::new_with_compare(current, differ);
    let watcher = move |page: &Controller| {
        let has_changed = memo.try_with_untracked(|old| differ(Some(old), Some(&pick(page))));
        if has_changed == Some(true) {
            changed.notify();
        }
        has_changed.is_some()
    };
    with_page(|page| page.watchers.borrow_mut().push(Box::new(watcher)));
    memo
}

/// A part of the form, or its default while there is none.
pub fn watch_form<T: Default + PartialEq + Send + Sync + 'static>(
    pick: impl Fn(&Form) -> T + Send + Sync + 'static,
) -> Memo<T> {
    watch(move |page| page.form().map_or_default(|form| pick(&form)))
}

pub fn watch_value(key: Key) -> Memo<String> {
    watch(move |page| page.value(key))
}
