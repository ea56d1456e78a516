//! The reader.

mod formats;
mod layouts;
mod published;
mod random;
mod refusals;
mod support;
