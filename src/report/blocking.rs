//! The reports as plain calls, which use every core.

use super::{Analysis, BayesReport, PcaReport, RiskReport, ScoresReport, Study, Threads, ValidateReport, ValueReport};
use crate::settings::{Notice, Outcome, Query};

impl Study {
    /// The factors, their bootstrap bands, and the hedge. `settings` is a query string, or a link to the page.
    pub fn pca(&self, settings: &str) -> Result<PcaReport, Notice> {
        self.wait_for(settings, async |analysis| analysis.pca_report().await)
    }

    /// The hedge's ticket and risk, its walk-forward test, scenarios, and rich and cheap tenors.
    pub fn risk(&self, settings: &str) -> Result<RiskReport, Notice> {
        self.wait_for(settings, async |analysis| analysis.risk_report().await)
    }

    /// The portfolio's value, its key-rate DV01s, and its gains under past and regulatory moves.
    pub fn value(&self, settings: &str) -> Result<ValueReport, Notice> {
        self.wait_for(settings, async |analysis| analysis.value_report().await)
    }

    /// The Bayesian fit beside the classical one, and the 1-in-200 envelope.
    pub fn bayes(&self, settings: &str) -> Result<BayesReport, Notice> {
        self.wait_for(settings, async |analysis| analysis.bayes_report().await)
    }

    /// The same, with the envelope's walk-forward record, its checks, and how it depends on the choices made.
    pub fn validate(&self, settings: &str) -> Result<ValidateReport, Notice> {
        self.wait_for(settings, async |analysis| analysis.validate_report().await)
    }

    /// Each change's factor scores, from a fit that ends before it.
    pub fn scores(&self, settings: &str) -> Result<ScoresReport, Notice> {
        self.wait_for(settings, async |analysis| analysis.scores_report().await)
    }

    fn wait_for<T>(&self, settings: &str, report: impl AsyncFnOnce(&Analysis) -> Outcome<T>) -> Outcome<T> {
        let threads = Threads::on_every_core();
        futures::executor::block_on(report(&self.analyse(&Query::parse(settings), &threads)?))
    }
}
