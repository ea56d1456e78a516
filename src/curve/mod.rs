//! Yields by date and tenor, and their changes.

mod changes;
mod clean;
pub mod estimate;
mod frequency;
mod panel;
mod select;
mod suspects;
mod tenor;
mod unit_change;
mod weights;

pub use changes::{Changes, MIN_CHANGES, Skipped};
pub use clean::{Curves, Dropped, Gaps, Latest};
pub use estimate::Estimates;
pub use frequency::{Frequency, MixedSpacing, median_spacing};
pub use jiff::civil::Date;
pub use panel::{MAX_CELLS, MAX_COLUMNS, MAX_DATES, Panel};
pub use select::{DateRange, MAX_TENORS, TenorChoice};
pub use suspects::{Fault, Screening, Suspect, Suspects};
pub use tenor::Tenor;
pub use unit_change::UnitChange;
pub use weights::Weights;

/// Basis points in a percentage point.
pub const BP: f64 = 100.0;
