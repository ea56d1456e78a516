//! The page's hold on its workers: starting them, talking to them, and noticing when they die.

use super::host::{self, array};
use super::messages::{FileOrder, pack_order, unpack_reply};
use crate::controller::{Contents, Module, Order, Reading, Reply};
use crate::settings::{Notice, Outcome};
use futures::channel::oneshot;
use js_sys::Uint8Array;
use leptos::prelude::{set_timeout, window};
use serde::de::DeserializeOwned;
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;
use wasm_bindgen::JsValue;
use web_sys::{MessageChannel, MessagePort, Worker};

/// Each holds a slice's working memory, and beyond this many the engine cannot keep them fed.
const MOST_HELPERS: usize = 5;
/// Many times what the largest file that is allowed takes on a phone.
const LONGEST_FILE_JOB: Duration = Duration::from_secs(90);

/// Takes a message from a worker, and what is attached to it.
type Listener<T> = Rc<dyn Fn(T, JsValue)>;

/// Ends its worker when dropped.
struct OwnedWorker {
    worker: Worker,
}

impl OwnedWorker {
    /// `as_message` turns the cause of the worker's death into a last message.
    async fn spawn<T: DeserializeOwned + 'static>(
        module: &str,
        listener: Listener<T>,
        as_message: fn(String) -> T,
    ) -> Outcome<Self> {
        let worker = host::spawn(module).await.map_err(|error| {
            host::notice("A part of Eigencurve could not be loaded. Check the connection, and try again.", &error)
        })?;
        let on_death = listener.clone();
        worker.set_onerror(Some(&host::listener(move |_: JsValue| {
            on_death(as_message("A worker stopped.".into()), JsValue::NULL);
        })));
        worker.set_onmessage(Some(&host::listener(move |event| {
            let (message, attachment) = unpack_reply(&event);
            listener(message, attachment);
        })));
        Ok(Self { worker })
    }

    fn hand_port(&self, order: &Order, port: &MessagePort) {
        self.worker.post_message_with_transfer(&pack_order(order, port), &array(&[port])).ok();
    }
}

impl Drop for OwnedWorker {
    fn drop(&mut self) {
        self.worker.set_onmessage(None);
        self.worker.set_onerror(None);
        self.worker.terminate();
    }
}

pub fn name_of(module: Module) -> &'static str {
    match module {
        Module::FirstScreen => "page",
        Module::Whole => "engine",
    }
}

pub struct Engine {
    own: OwnedWorker,
    helpers: RefCell<Vec<OwnedWorker>>,
    has_enlisted: Cell<bool>,
    listener: Listener<Reply>,
}

impl Engine {
    /// The worker starts up while its data are fetched.
    pub async fn start(
        module: Module,
        snapshot: impl Future<Output = Outcome<Uint8Array>>,
        listener: Listener<Reply>,
    ) -> Outcome<Self> {
        let own = OwnedWorker::spawn(name_of(module), listener.clone(), Reply::Crashed).await?;
        own.worker.post_message(&pack_order(&Order::Load, &snapshot.await?.buffer())).ok();
        Ok(Self { own, helpers: RefCell::default(), has_enlisted: Cell::new(false), listener })
    }

    pub fn hold(&self, contents: Contents, bytes: &Uint8Array) {
        self.own.worker.post_message(&pack_order(&Order::Hold(contents), &bytes.buffer())).ok();
    }

    pub fn send(&self, order: &Order) {
        self.own.worker.post_message(&pack_order(order, &JsValue::NULL)).ok();
    }

    /// Starts a helper for each further core, once. The engine works without any that cannot start.
    pub async fn enlist_helpers(self: Rc<Self>) {
        if self.has_enlisted.replace(true) {
            return;
        }
        for _ in 1..(window().navigator().hardware_concurrency() as usize).min(MOST_HELPERS + 1) {
            let Ok(helper) = OwnedWorker::spawn(name_of(Module::Whole), self.listener.clone(), Reply::Crashed).await
            else {
                return;
            };
            let Ok(channel) = MessageChannel::new() else { return };
            helper.hand_port(&Order::Serve, &channel.port1());
            self.own.hand_port(&Order::Enlist, &channel.port2());
            self.helpers.borrow_mut().push(helper);
        }
    }
}

/// Runs one order in a worker of its own, which then ends, since wasm memory never shrinks. `buffers` are handed over.
pub async fn file_job(order: &FileOrder, attachment: &JsValue, buffers: &JsValue) -> Outcome<(Reading, Uint8Array)> {
    let (answer, answered) = oneshot::channel();
    let answer = Cell::new(Some(answer));
    let listener: Listener<Reading> = Rc::new(move |reading, bytes| {
        if let Some(answer) = answer.take() {
            answer.send((reading, bytes)).ok();
        }
    });
    let files = OwnedWorker::spawn("files", listener.clone(), |cause| Reading::failed(Notice::new(cause))).await?;
    files.worker.post_message_with_transfer(&pack_order(order, attachment), buffers).ok();
    let give_up =
        move || listener(Reading::failed(Notice::new("The file took too long. Try a smaller one.")), JsValue::NULL);
    set_timeout(give_up, LONGEST_FILE_JOB);
    let (reading, bytes) = answered.await.expect("the timer answers if nothing else does");
    Ok((reading, bytes.into()))
}
