//! Shares a job's slices between this thread and its helpers.

use crate::job::{Job, Slice};
use crate::settings::{Notice, Outcome};
use crate::{bayes, pca};
use futures::future::LocalBoxFuture;
use futures::{FutureExt, StreamExt, stream::FuturesUnordered};

/// So that a helper has its next slice while this thread is busy with its own.
pub const SLICES_A_HELPER: usize = 2;

/// Threads on the command line, and web workers in the page.
pub trait Workers {
    /// How many slices of this size may be out at once.
    fn room(&self, slice_bytes: usize) -> usize;
    /// Has a helper call `run_slice`. It starts at once, not when the result is awaited.
    fn send(&self, slice: Vec<u8>) -> LocalBoxFuture<'static, Outcome<Vec<u8>>>;
    /// Reports progress, from 0 to 1, and gives a newer request its chance to cancel this one.
    fn pause(&self, task: &'static str, progress: f64) -> LocalBoxFuture<'static, ()>;
}

impl dyn Workers + '_ {
    pub async fn finish<J: Job>(&self, task: &'static str, mut job: J) -> Outcome<J> {
        let mut out = FuturesUnordered::new();
        let unpack = |done: Outcome<Vec<u8>>| postcard::from_bytes(&done?).map_err(garbled);
        job.share_among(1 + self.room(job.slice_bytes()).div_ceil(SLICES_A_HELPER));
        self.pause(task, 0.0).await;
        loop {
            let own = job.next_slice();
            while out.len() < self.room(job.slice_bytes())
                && let Some(slice) = job.next_slice()
            {
                out.push(self.send(postcard::to_vec(&(J::Slice::KIND, slice)).map_err(garbled)?));
            }
            match own {
                Some(slice) => job.absorb(slice.run()),
                None => match out.next().await {
                    Some(done) => job.absorb(unpack(done)?),
                    None => return Ok(job),
                },
            }
            self.pause(task, job.progress()).await;
            while let Some(Some(done)) = out.next().now_or_never() {
                job.absorb(unpack(done)?);
            }
        }
    }
}

/// What a helper does with the bytes it is sent.
pub fn run_slice(message: &[u8]) -> Outcome<Vec<u8>> {
    fn run<S: Slice>(slice: &[u8]) -> Outcome<Vec<u8>> {
        postcard::to_vec(&postcard::from_bytes::<S>(slice).map_err(garbled)?.run()).map_err(garbled)
    }
    match postcard::take_from_bytes(message).map_err(garbled)? {
        (pca::Batch::KIND, slice) => run::<pca::Batch>(slice),
        (_, slice) => run::<bayes::SamplerSlice>(slice),
    }
}

fn garbled(error: impl std::fmt::Display) -> Notice {
    Notice::new(format!("A worker's message could not be read ({error}). Try again."))
}
