//! Yields by date and tenor, and their changes.
//!
//! A [`Panel`] holds yields as they were read. [`Panel::select`] cleans the chosen dates and tenors into [`Curves`],
//! and [`Curves::changes`] differences those into the [`Changes`] that the factors are fitted to.
//!
//! ```
//! use eigencurve::curve::{DateRange, Frequency, TenorChoice};
//!
//! let panel = eigencurve::read::bundled().panel;
//! let dates = DateRange { from: Some(jiff::civil::date(2000, 1, 1)), to: None };
//! let changes = panel.select(dates, &TenorChoice::Default)?.changes(Frequency::Weekly)?;
//! assert_eq!(changes.dates().len(), changes.at("10Y".parse()?).unwrap().len());
//! # Ok::<(), eigencurve::Error>(())
//! ```

mod changes;
mod clean;
mod convention;
pub(crate) mod estimate;
mod frequency;
mod panel;
mod parse;
mod select;
mod suspects;
mod unit_change;
mod weights;

pub use crate::tenor::Tenor;
pub use changes::{Changes, Skipped};
pub use clean::{Curve, Curves, Dropped, Gaps};
pub use convention::{Currency, Quotes};
pub use frequency::Frequency;
pub use jiff::civil::Date;
pub use panel::Panel;
pub use select::{Cleaning, DateRange, TenorChoice};
pub use suspects::{Fault, Suspect, Suspects};
pub use weights::Weights;

pub(crate) use changes::{MIN_CHANGES, costliest_of};
pub(crate) use estimate::Estimates;
pub(crate) use frequency::{MixedSpacing, median_spacing};
pub(crate) use panel::{BP, MAX_CELLS, MAX_COLUMNS, MAX_DATES};
pub(crate) use suspects::Screening;
pub(crate) use unit_change::UnitChange;
