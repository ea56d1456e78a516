//! Whole results from a string of settings: what the command line prints and the page shows.
//!
//! A [`Study`] holds some data, and remembers the latest result of each stage of the analysis, so a change of one
//! setting reruns only the stages that depend on it. `docs/settings.md` lists the settings.
//!
//! A value that was set is never changed: if it does not fit the data, that is an error. A default gives way to the
//! nearest value that fits, and the report's notes say so.
//!
//! ```
//! use eigencurve::report::Study;
//!
//! let study = Study::new(eigencurve::read::bundled())?;
//! let factors = study.pca("resamples=2000&block=63")?;
//! assert_eq!(factors.names, ["Level", "Slope", "Curvature"]);
//!
//! let risk = study.risk("dv01=5Y:10,30Y:-10")?;
//! assert!(risk.after.volatility < risk.before.volatility);
//!
//! let refusal = study.bayes("months=240").unwrap_err();
//! assert!(refusal.to_string().contains("shorten the horizon"));
//! # Ok::<(), eigencurve::report::Notice>(())
//! ```

mod analysis;
mod bayes_report;
#[cfg(not(target_arch = "wasm32"))]
mod blocking;
mod capital;
mod data_notes;
mod factors;
mod header;
mod hedge;
#[cfg(any(feature = "cli", feature = "python"))]
mod inputs;
mod json;
mod kinds;
mod memo;
mod messages;
mod money;
mod moves;
mod notes;
mod outcomes;
mod pca_report;
mod portfolio;
mod portfolio_notes;
mod posterior;
mod risk_report;
mod sample;
mod scores;
mod signals;
mod study;
#[cfg(not(target_arch = "wasm32"))]
mod threads;
mod validation;
mod value_report;
mod volatility;
mod warnings;
mod workers;

pub use crate::settings::Notice;
pub use bayes_report::{
    BayesReport, BayesSample, CapitalReport, ClassicalFit, Envelope, FixedFit, LatentFit, Summaries, VolatilityReport,
};
pub use header::{Header, SampleReport};
pub use pca_report::{BootstrapReport, HedgeReport, PcaReport};
pub use risk_report::{BeforeAndAfter, ByRule, RichCheapReport, RiskReport, RoundedReport};
pub use scores::ScoresReport;
pub use signals::ButterflyReport;
pub use study::{Sensitivity, Study};
pub use validation::{CheckReport, ValidateReport, WalkRecord, WalkReport};
pub use value_report::{LinesReport, MoveReport, PeriodReport, ValueReport};

pub(crate) use analysis::{Analysis, Noted};
pub(crate) use data_notes::estimated;
pub(crate) use factors::STUDY_RESAMPLES;
pub(crate) use header::VERSION;
#[cfg(any(feature = "cli", feature = "python"))]
pub(crate) use inputs::{load, reading_notes};
pub(crate) use kinds::{Part, Report};
pub(crate) use memo::Shared;
pub(crate) use money::Money;
pub(crate) use portfolio::Valued;
pub(crate) use scores::{feature_name, residual_name};
pub(crate) use study::Fitted;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use threads::Threads;
pub(crate) use validation::Entrant;
pub(crate) use volatility::NEEDS_MONTHS;
pub(crate) use workers::{SLICES_A_HELPER, Workers, run_slice};
