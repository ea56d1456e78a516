//! What every report starts with.

use super::{Analysis, Report};
use crate::curve::{Date, Dropped, Skipped, Suspect};
use crate::settings::{Notice, Outcome};
use serde::Serialize;

pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// What a report is of, and what to know before relying on it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Header {
    /// Of this library.
    pub version: &'static str,
    /// The data's fingerprint.
    pub data: String,
    /// The data's title, or the names of their files.
    pub data_name: String,
    /// The settings that give this report from the bare yields.
    pub settings: String,
    /// Data that were left out or estimated, defaults that gave way, and warnings.
    pub notes: Vec<String>,
    /// The tenors, in years. Every array over tenors is in this order.
    pub maturities: Vec<f64>,
}

/// The changes that the factors are fitted to.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SampleReport {
    /// How many curves cleaning left.
    pub rows: usize,
    /// How many changes they gave.
    pub changes: usize,
    /// When the first change starts.
    pub from: Date,
    /// When the last ends.
    pub to: Date,
    /// What cleaning took out.
    pub dropped: Dropped,
    /// The curves that gave no change.
    pub skipped: Skipped,
    /// How many changes were estimated, at each tenor.
    pub estimated: Vec<usize>,
    /// The yields that look like mistakes.
    pub suspects: Vec<Suspect>,
}

impl Analysis<'_> {
    pub(super) async fn header(&self, report: Report) -> Outcome<Header> {
        let tenors = if report == Report::Data { self.study.panel().tenors() } else { self.tenors()? };
        Ok(Header {
            version: VERSION,
            data: self.study.fingerprint.clone(),
            data_name: self.study.source.title(),
            settings: self.reproducing_query(report.parts()).to_string(),
            notes: self.caveats(report).await?.iter().map(Notice::to_string).collect(),
            maturities: tenors.iter().map(|tenor| tenor.years()).collect(),
        })
    }

    pub(super) fn sample_report(&self) -> Outcome<SampleReport> {
        let curves = self.curves()?;
        let changes = self.changes()?;
        Ok(SampleReport {
            rows: curves.panel.dates().len(),
            changes: changes.count(),
            from: changes.start,
            to: changes.last_date(),
            dropped: curves.dropped,
            skipped: changes.skipped,
            estimated: changes.estimated().to_vec(),
            suspects: curves.suspects.clone(),
        })
    }
}
