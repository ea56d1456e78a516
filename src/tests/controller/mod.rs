//! The page's logic, against a browser that is simulated.

mod browser;
mod random;
mod stories;
