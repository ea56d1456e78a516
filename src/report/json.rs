//! The reports as JSON, the same from the command line and from the page.

use super::{Analysis, Header, Report};
use crate::curve::Date;
use crate::read::Source;
use crate::settings::Outcome;
use serde::Serialize;

/// Everything that was read.
#[derive(Serialize)]
struct DataReport<'a> {
    #[serde(flatten)]
    header: Header,
    source: &'a Source,
    dates: &'a [Date],
    yields: Vec<&'a [f64]>,
}

impl Analysis<'_> {
    pub async fn json(&self, report: Report) -> Outcome<String> {
        let panel = self.study.panel();
        let json = match report {
            Report::Data => serde_json::to_string(&DataReport {
                header: self.header(report).await?,
                source: &self.study.source,
                dates: panel.dates(),
                yields: panel.rows().collect(),
            }),
            Report::Pca => serde_json::to_string(&self.pca_report().await?),
            Report::Risk => serde_json::to_string(&self.risk_report().await?),
            Report::Value => serde_json::to_string(&self.value_report().await?),
            Report::Bayes => serde_json::to_string(&self.bayes_report().await?),
            Report::Validate => serde_json::to_string(&self.validate_report().await?),
            Report::Scores => serde_json::to_string(&self.scores_report().await?),
        };
        Ok(json.expect("a report has only string keys") + "\n")
    }
}
