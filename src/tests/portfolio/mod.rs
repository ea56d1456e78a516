//! Portfolios: reading them, valuing them, and the results that rest on them.

mod read;
mod results;
mod value;
