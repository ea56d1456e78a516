//! Helpers that are threads.

use super::{SLICES_A_HELPER, Workers, run_slice};
use crate::settings::{Notice, Outcome};
use futures::future::{LocalBoxFuture, ready};
use futures::{FutureExt, channel::oneshot};
use std::cell::OnceCell;
use std::sync::{Arc, Mutex, mpsc};

struct Order {
    slice: Vec<u8>,
    reply: oneshot::Sender<Outcome<Vec<u8>>>,
}

/// Takes a task's name, and the share of it that is done.
type ShowProgress = Box<dyn Fn(&'static str, f64)>;

/// The threads start when there is first a slice to spare, and end when this is dropped.
pub struct Threads {
    helpers: usize,
    orders: OnceCell<mpsc::Sender<Order>>,
    show_progress: ShowProgress,
}

impl Threads {
    pub fn new(helpers: usize) -> Self {
        Self { helpers, orders: OnceCell::new(), show_progress: Box::new(|_, _| ()) }
    }

    pub fn on_every_core() -> Self {
        Self::new(std::thread::available_parallelism().map_or(0, |cores| cores.get() - 1))
    }

    pub fn showing_progress(self, show: impl Fn(&'static str, f64) + 'static) -> Self {
        Self { show_progress: Box::new(show), ..self }
    }

    fn start(&self) -> mpsc::Sender<Order> {
        let (orders, queue) = mpsc::channel::<Order>();
        for queue in std::iter::repeat_n(Arc::new(Mutex::new(queue)), self.helpers) {
            std::thread::spawn(move || {
                while let Some(Order { slice, reply }) = queue.lock().ok().and_then(|queue| queue.recv().ok()) {
                    reply.send(run_slice(&slice)).ok();
                }
            });
        }
        orders
    }
}

impl Workers for Threads {
    fn room(&self, _slice_bytes: usize) -> usize {
        SLICES_A_HELPER * self.helpers
    }

    fn send(&self, slice: Vec<u8>) -> LocalBoxFuture<'static, Outcome<Vec<u8>>> {
        let (reply, done) = oneshot::channel();
        self.orders.get_or_init(|| self.start()).send(Order { slice, reply }).ok();
        done.map(|done| done.unwrap_or_else(|_| Err(Notice::new("A helper thread stopped.")))).boxed_local()
    }

    fn pause(&self, task: &'static str, progress: f64) -> LocalBoxFuture<'static, ()> {
        (self.show_progress)(task, progress);
        ready(()).boxed_local()
    }
}
