//! What a DV01 ladder stands to lose, and how to hedge it.
//!
//! DV01s are in thousands per basis point. A positive one loses when yields rise: P&L = -DV01 x change in bp.
//!
//! ```
//! use eigencurve::curve::{DateRange, Frequency, Tenor, TenorChoice};
//! use eigencurve::pca::{Pca, Scaling};
//! use eigencurve::risk::{Hedge, Tail};
//!
//! let dates = DateRange { from: Some("2007-01-01".parse()?), to: None };
//! let curves = eigencurve::read::bundled().panel.select(dates, &TenorChoice::Default)?;
//! let changes = curves.changes(Frequency::Daily)?;
//! let fit = Pca::fit(&changes, Scaling::Correlation)?;
//! let ladder = "5Y:10,7Y:4".parse()?;
//! let hedge = Hedge::neutralise(&fit, &ladder, &Tenor::list("2Y,10Y,30Y")?)?;
//!
//! let before = Tail::of_ladder(&changes, &ladder)?;
//! let after = Tail::of_ladder(&changes, &hedge.hedged())?;
//! assert!(after.var_99 < before.var_99 / 4.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod backtest;
mod calibrations;
mod exposure;
mod fading;
mod hedge;
mod ladder;
mod leg_variance;
mod legs;
mod paste;
mod period;
mod playground;
mod rich_cheap;
mod shocks;
mod stability;
mod system;
mod tail;
mod var;
mod what_if;
mod worst;

pub use hedge::Hedge;
pub use paste::{PastedLadder, pasted_ladder};
pub use tail::Tail;

pub(crate) use backtest::{Backtest, Rule, Track};
pub(crate) use calibrations::floor_2027;
pub(crate) use exposure::{Exposure, THOUSAND};
pub(crate) use fading::{ENTRY_Z, Fading};
pub(crate) use hedge::Resampled;
pub(crate) use ladder::{BOOK_LADDER, face_millions, fitted_legs, pnl, tenors_needed};
pub(crate) use legs::{ParBonds, par_carries};
pub(crate) use period::{Attribution, Move, Split};
pub(crate) use playground::Playground;
pub(crate) use rich_cheap::{Butterfly, RichCheap, Standing};
pub(crate) use shocks::{SOLVENCY_2015, SOLVENCY_2027, Shock, basel};
pub(crate) use stability::Instability;
pub(crate) use system::{Hedger, Method};
pub(crate) use tail::variance_split;
pub(crate) use var::VarRecord;
#[cfg(test)]
pub(crate) use var::var_today;
pub(crate) use what_if::{FARTHEST_BP, WhatIf, reverse_stress};
pub(crate) use worst::{Loss, worst_periods};
