//! What the page does next, as a state machine: an [`Event`] goes in, and [`Effect`]s come out.
//!
//! It touches no browser, so it is tested natively. `app` turns what happens into events, carries out the effects, and
//! draws the state.

mod board;
mod datasets;
mod edits;
mod engine;
mod event;
mod exports;
mod handle;
mod history;
mod library;
mod portfolios;
mod protocol;
mod replies;
mod schedule;
mod state;
mod views;

pub use board::{Freshness, Slot};
pub use engine::Progress;
pub use event::{Attachment, DropId, Effect, Event, Gesture, Input, Module, Reading, StoredData, Viewport};
pub use protocol::{Contents, Export, Order, Reply, Scene, Shown};
pub use state::{Addition, Controller};
pub use views::ViewContext;
