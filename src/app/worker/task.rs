//! One task's use of the pool: it shares out slices, reports progress, and lets interruptions in.

use super::pool::Pool;
use super::scope::post;
use crate::app::host;
use crate::controller::Reply;
use crate::report::{SLICES_A_HELPER, Workers};
use crate::settings::{Notice, Outcome};
use futures::FutureExt;
use futures::future::{LocalBoxFuture, ready};
use std::cell::Cell;
use std::rc::Rc;
use wasm_bindgen::JsValue;

/// In milliseconds: a small part of a frame, and still many times what a pause costs.
const BETWEEN_PAUSES: f64 = 2.0;
/// In milliseconds. Work that takes less than this shows no progress, and is worth finishing in a drag.
const A_FEW_FRAMES: f64 = 80.0;
/// The most bytes of slices to have out. Each is copied several times on its way, in memory that never shrinks.
const MOST_BYTES_OUT: usize = 24 << 20;

pub struct TaskWorkers {
    pool: Rc<Pool>,
    started: f64,
    last_pause: Cell<f64>,
    last_report: Cell<f64>,
    progress: Cell<f64>,
}

impl TaskWorkers {
    pub fn new(pool: Rc<Pool>) -> Self {
        let now = host::now();
        Self { pool, started: now, last_pause: now.into(), last_report: now.into(), progress: 0.0.into() }
    }

    /// Ends once the task has taken more than a few frames, or its progress shows that it will.
    pub async fn outlasts_a_few_frames(&self) {
        loop {
            let elapsed = host::now() - self.started;
            let progress = self.progress.get();
            if elapsed >= A_FEW_FRAMES || (progress > 0.0 && elapsed / progress >= 2.0 * A_FEW_FRAMES) {
                return;
            }
            self.pool.let_messages_in().await.ok();
        }
    }
}

impl Workers for TaskWorkers {
    fn room(&self, slice_bytes: usize) -> usize {
        (SLICES_A_HELPER * self.pool.helpers()).min(MOST_BYTES_OUT / slice_bytes.max(1))
    }

    fn send(&self, slice: Vec<u8>) -> LocalBoxFuture<'static, Outcome<Vec<u8>>> {
        self.pool.ask_the_idlest(&slice).map(|done| done.map_err(|_| Notice::new("A helper stopped."))).boxed_local()
    }

    fn pause(&self, task: &'static str, fraction: f64) -> LocalBoxFuture<'static, ()> {
        let now = host::now();
        self.progress.set(fraction);
        if now - self.last_report.get() > A_FEW_FRAMES {
            self.last_report.set(now);
            post(&Reply::Progress { task: task.into(), fraction }, &JsValue::NULL);
        }
        if now - self.last_pause.get() < BETWEEN_PAUSES {
            return ready(()).boxed_local();
        }
        self.last_pause.set(now);
        self.pool.let_messages_in().map(drop).boxed_local()
    }
}
