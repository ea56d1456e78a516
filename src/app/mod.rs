//! The page and its workers. Nothing here does arithmetic or decides anything: `view` draws the controller's state and
//! sends it events, `shell` carries out its effects, and `worker` computes.

#[cfg(feature = "page")]
mod address;
#[cfg(feature = "page")]
mod datasets;
#[cfg(feature = "page")]
mod downloads;
#[cfg(feature = "page")]
mod engine;
mod host;
mod messages;
#[cfg(feature = "page")]
mod page;
#[cfg(feature = "page")]
mod shell;
#[cfg(feature = "page")]
mod view;
#[cfg(feature = "page")]
mod viewport;
mod worker;

pub use worker::{start_engine, start_files};

/// The same module runs the page, and the worker that computes its first screen.
#[cfg(feature = "page")]
pub fn start_page() {
    if web_sys::window().is_none() {
        return worker::start_engine();
    }
    // Leptos cannot catch a panic, so the message goes straight to the DOM.
    std::panic::set_hook(Box::new(|panic| {
        host::fail(&format!("Eigencurve stopped on a fault of its own. Reload the page. ({panic})"))
    }));
    leptos::mount::mount_to_body(|| {
        shell::start();
        view::app()
    });
}
