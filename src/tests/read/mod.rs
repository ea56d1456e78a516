//! The reader.

mod containers;
mod formats;
mod layouts;
mod published;
mod random;
mod refusals;
mod support;
mod understanding;
