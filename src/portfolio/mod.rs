//! Bonds, swaps and cash flows, valued on a curve and revalued in full when it moves.
//!
//! Amounts are in the portfolio's own units. Time is days over 365.25 from the curve's date.
//!
//! ```
//! use eigencurve::curve::{Quotes, Tenor};
//! use eigencurve::portfolio::{Market, Portfolio, Valuation};
//! use eigencurve::read::File;
//!
//! let table = "Name,Maturity,Coupon,Notional\nLong bond,30Y,4.09%,\"10,000,000\"\n";
//! let portfolio = Portfolio::read(&[File { name: "positions.csv".into(), bytes: table.into() }])?;
//! let curve = "2Y:3.49,10Y:3.74,30Y:4.09".parse()?;
//! let market = Market::new("2024-09-24".parse()?, &curve, Quotes::ParSemiannual, &Tenor::list("2Y,30Y")?)?;
//!
//! let valuation = Valuation::new(&portfolio, &market)?;
//! assert_eq!(valuation.value().round(), 10_000_000.0);
//! // A fall of 200 bp gains more than a rise loses.
//! assert!(valuation.gain(&[-200.0, -200.0])? > -1.4 * valuation.gain(&[200.0, 200.0])?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod calendar;
mod discount;
mod extrapolation;
mod flows;
mod line;
mod line_risk;
mod market;
mod read;
mod revalue;
mod stored;
mod valuation;

pub use extrapolation::Extrapolation;
pub use line::{Instrument, Line, Portfolio, Unvalued, When};
pub use market::Market;
pub use valuation::Valuation;

pub(crate) use discount::DiscountCurve;
pub(crate) use flows::Ledger;
pub(crate) use line::MAX_LINES;
pub(crate) use line_risk::{CARRY_YEARS, LineRisk, LineRisks};
pub(crate) use read::{Answers, Edit, Field, SAMPLES, holds_positions, typed_amount};
pub(crate) use revalue::Gains;
