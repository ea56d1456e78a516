//! Long work that lets other Python threads run, and stops on Ctrl-C.

use crate::report::{Threads, Workers};
use crate::settings::Outcome;
use futures::FutureExt;
use futures::future::{AbortHandle, Abortable, LocalBoxFuture, pending};
use pyo3::prelude::*;
use std::cell::Cell;
use std::time::{Duration, Instant};

/// Looking for a signal takes the interpreter's lock, which may mean a wait.
const BETWEEN_LOOKS: Duration = Duration::from_millis(100);

struct Interruptible {
    threads: Threads,
    last_look: Cell<Instant>,
    abort: AbortHandle,
    raised: Cell<Option<PyErr>>,
}

/// Runs `work` without the interpreter's lock. The error is what a signal's handler raised.
pub fn run<T: Send>(py: Python, work: impl AsyncFnOnce(&dyn Workers) -> T + Send) -> PyResult<T> {
    py.detach(|| {
        let (abort, registration) = AbortHandle::new_pair();
        let workers = Interruptible {
            threads: Threads::on_every_core(),
            last_look: Instant::now().into(),
            abort,
            raised: None.into(),
        };
        let done = futures::executor::block_on(Abortable::new(work(&workers), registration));
        done.map_err(|_| workers.raised.take().expect("only a signal aborts the work"))
    })
}

impl Workers for Interruptible {
    fn room(&self, slice_bytes: usize) -> usize {
        self.threads.room(slice_bytes)
    }

    fn send(&self, slice: Vec<u8>) -> LocalBoxFuture<'static, Outcome<Vec<u8>>> {
        self.threads.send(slice)
    }

    fn pause(&self, task: &'static str, progress: f64) -> LocalBoxFuture<'static, ()> {
        if self.last_look.get().elapsed() > BETWEEN_LOOKS {
            self.last_look.set(Instant::now());
            if let Err(raised) = Python::attach(|py| py.check_signals()) {
                self.raised.set(Some(raised));
                self.abort.abort();
                return pending().boxed_local();
            }
        }
        self.threads.pause(task, progress)
    }
}
