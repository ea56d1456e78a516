//! General numerics that the yield-curve folders share.

mod elementary;
mod kernels;
mod lanes;
mod leading;
mod linear;
mod summary;

pub use kernels::{add_multiple, dot};
pub use lanes::{LANES, Lanes};
pub use leading::Leading;
pub use linear::{Matrix, Vector, centred, column, condition, covariance, eigen, packed_index, packed_len};
pub use summary::{
    Interval, Place, Summary, binned, deviation, interpolate, largest, mean, median, quantile, running_totals,
};
