//! One query string is the whole state of an analysis: in the page's URL, on the command line and in every export.
//!
//! To add a setting, declare it in `keys.rs`.

mod control;
mod format;
mod key;
pub mod keys;
mod notice;
mod query;

pub use control::{Control, Group, MenuItem, Reach, Slider, Tab, Theme};
pub use key::{Change, Key, Scope, Setting};
pub use notice::{Fix, Notice, Outcome};
pub use query::Query;
