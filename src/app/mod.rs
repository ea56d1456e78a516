//! The page and its workers. Nothing here does arithmetic or decides anything: `view` draws the controller's state and
//! sends it events, `shell` carries out its effects, and `worker` computes.

mod address;
mod datasets;
mod downloads;
mod engine;
mod host;
mod messages;
mod page;
mod shell;
mod view;
mod viewport;
mod worker;

pub use worker::start_files;

/// The same module runs the page and its workers.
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
