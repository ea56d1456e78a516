//! Charts. A figure describes one, and `Chart::plot` turns that into plotly's traces and layout.

mod alt;
mod axes;
mod description;
mod heat;
mod ink;
mod layout;
mod look;
mod picture;
mod plot;
mod thin;
mod traces;

pub use axes::Range;
pub use description::{Across, Chart, Mark, Pane, Shape};
pub use heat::Heat;
pub use ink::Ink;
pub use look::Look;
pub use plot::{Legend, Plot};
