//! Carries out the controller's effects, and tells it what happens in the browser.

use super::engine::{self, Engine};
use super::page::{self, send};
use super::{address, datasets, downloads, host, viewport};
use crate::controller::{Attachment, Effect, Event, Module, Reply};
use crate::settings::Outcome;
use futures::StreamExt;
use leptos::prelude::{request_animation_frame, set_interval, window};
use leptos::task::{spawn_local, tick};
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;
use wasm_bindgen::JsValue;

const TICK: Duration = Duration::from_millis(100);

#[derive(Default)]
struct Shell {
    engine: RefCell<Option<Rc<Engine>>>,
    has_fetched_engine: Cell<bool>,
    /// What came with the engine's last reply.
    attachment: RefCell<JsValue>,
}

pub fn start() {
    let mut effects = page::open(address::current());
    listen();
    spawn_local(async move {
        let shell = Rc::new(Shell::default());
        while let Some(effect) = effects.next().await {
            shell.carry_out(effect);
        }
    });
}

fn listen() {
    let on = |name: &str, act: fn()| {
        window().add_event_listener_with_callback(name, &host::listener(move |_: JsValue| act())).ok();
    };
    on("hashchange", || send(Event::Navigated(address::current())));
    on("focusout", || send(Event::FocusLeft));
    // A drag ends wherever the pointer is let go.
    for name in ["pointerup", "pointercancel", "blur"] {
        on(name, || send(Event::DragEnded));
    }
    host::watch(&host::listener(|_: JsValue| measure()));
    let tick = || {
        if page::peek(|page| page.is_waiting()) {
            send(Event::Tick);
        }
    };
    set_interval(tick, TICK);
}

/// Once the DOM shows the latest state.
fn measure() {
    spawn_local(async {
        tick().await;
        send(Event::Measured(viewport::measure()));
    });
}

impl Shell {
    fn carry_out(self: &Rc<Self>, effect: Effect) {
        let engine = self.engine.borrow().clone();
        match effect {
            Effect::Measure => measure(),
            Effect::WriteAddress { query, is_new_step } => address::write(&query, is_new_step),
            Effect::FetchWholeEngine if self.has_fetched_engine.replace(true) => {}
            Effect::FetchWholeEngine => spawn_local(async {
                // If it cannot be had, the first screen still works, and whatever needs more says why.
                if host::prefetch(engine::name_of(Module::Whole)).await.is_ok() {
                    send(Event::WholeEngineFetched);
                }
            }),
            Effect::StartEngine { fingerprint, module } => {
                self.engine.take();
                let shell = self.clone();
                spawn_local(async move { send(Event::EngineStarted(shell.start_engine(fingerprint, module).await)) });
            }
            Effect::Attach(attachments) => spawn_local(self.clone().attach(attachments)),
            Effect::StopEngine => drop(self.engine.take()),
            Effect::Send(order) => {
                if let Some(engine) = engine {
                    engine.send(&order);
                }
            }
            Effect::EnlistHelpers => {
                if let Some(engine) = engine {
                    spawn_local(engine.enlist_helpers());
                }
            }
            Effect::WorkOffline => host::work_offline(),
            Effect::AwaitDrawing { batch, input_time, in_drag } => {
                spawn_local(await_drawing(batch, input_time, in_drag));
            }
            Effect::Save { what, name } => {
                let contents = self.attachment.take();
                spawn_local(async move { send(Event::Saved(downloads::save(what, &name, contents).await)) });
            }
            Effect::Print => spawn_local(async {
                host::drawn().await;
                window().print().ok();
            }),
            Effect::Read { input, choices } => datasets::read(input, choices),
            Effect::Store { data, replaces } => spawn_local(datasets::store(data, replaces)),
            Effect::ListStored => spawn_local(datasets::list_stored()),
            Effect::Rename(data) => spawn_local(datasets::rename(data)),
            Effect::Delete(fingerprints) => spawn_local(datasets::delete(fingerprints)),
            Effect::Restore => spawn_local(datasets::restore()),
            Effect::DropFiles => datasets::drop_files(),
            Effect::ScrollToTop => window().scroll_to_with_x_and_y(0.0, 0.0),
        }
    }

    async fn attach(self: Rc<Self>, attachments: Vec<Attachment>) {
        let Some(engine) = self.engine.borrow().clone() else { return };
        for Attachment { contents, fingerprint } in attachments {
            if let Some(bytes) = datasets::kept(&fingerprint).await {
                engine.hold(contents, &bytes);
            }
        }
        let is_alive = self.engine.borrow().as_ref().is_some_and(|own| Rc::ptr_eq(own, &engine));
        if is_alive {
            send(Event::EngineStarted(Ok(())));
        }
    }

    async fn start_engine(self: Rc<Self>, fingerprint: Option<String>, module: Module) -> Outcome<()> {
        let shell = Rc::downgrade(&self);
        let on_reply = move |reply: Reply, attachment: JsValue| {
            if let Some(shell) = shell.upgrade() {
                shell.attachment.replace(attachment);
            }
            send(Event::Replied(reply));
        };
        let engine = Engine::start(module, datasets::bytes(fingerprint.as_deref()), Rc::new(on_reply)).await?;
        self.engine.replace(Some(Rc::new(engine)));
        Ok(())
    }
}

async fn await_drawing(batch: u32, input_time: Option<f64>, in_drag: bool) {
    tick().await;
    if let Some(input_time) = input_time {
        host::measure_update(input_time);
    }
    host::drawn().await;
    let done = move || send(Event::Drawn(batch));
    if in_drag { request_animation_frame(done) } else { done() }
}
