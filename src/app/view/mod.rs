//! The controller's state as HTML, and the user's actions as its events.

mod controls;
mod data_tools;
mod elements;
mod expert_views;
mod field;
mod figure;
mod frame;
mod ladder;
mod lines;
mod moves;
mod notices;
mod player;
mod reading;
mod share;
mod sidebar;
mod slider;
mod stored;
mod tabs;

pub use frame::app;
