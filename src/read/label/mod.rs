//! What the labels of a series say about it.

mod describe;
mod maturity;
mod publishers;
mod vocabulary;

pub use describe::{NO_MATURITY, Yield, describe, is_maturity, is_unknown, maturity_of};
pub use maturity::{DAY, MONTH, bare_period, period, tenor_of};
pub use publishers::Publisher;
pub use vocabulary::{Kind, Words};
