//! What a DV01 ladder stands to lose, and how to hedge it.
//!
//! DV01s are in thousands per basis point. A positive one loses when yields rise: P&L = -DV01 x change in bp.

mod backtest;
mod hedge;
mod ladder;
mod paste;
mod rich_cheap;
mod scenarios;
mod tail;
mod var;

pub use backtest::{Backtest, Rule, Track};
pub use hedge::{Hedge, Hedger, Method};
pub use ladder::{BOOK_LADDER, LADDER_PRESETS, LEG_PRESETS, face_millions, fitted_legs, pnl, tenors_needed};
pub use paste::{PastedLadder, pasted_ladder};
pub use rich_cheap::{Butterfly, RichCheap, Standing};
pub use scenarios::{Currency, Scenario, basel, solvency, worst_periods};
pub use tail::{Tail, variance_split};
pub use var::{VarRecord, var_today};
