//! The files that both the page and the command line write.

use super::csv::{draws_csv, heading};
use super::curves::CurveWriter;
use super::panel_csv;
use crate::bayes::simulated_changes;
use crate::figures::Download;
use crate::report::{Analysis, Report};
use crate::{Notice, Result};
use std::io::{self, Write};

pub async fn download(analysis: &Analysis<'_>, what: Download, out: &mut dyn Write) -> Result<()> {
    let heading = async || Ok::<_, Notice>(heading(analysis, &analysis.caveats(Report::Bayes).await?));
    match what {
        Download::CleanTable => out.write_all(panel_csv(&analysis.study.data.panel).as_bytes()),
        Download::Draws => draws_csv(&heading().await?, &*analysis.posterior().await?, out),
        Download::StressedCurves => {
            let stresses = analysis.stresses().await?;
            CurveWriter::new(analysis, &*analysis.horizon_sample()?, heading().await?).stressed(&stresses, out)
        }
        Download::SimulatedCurves => {
            let posterior = analysis.posterior().await?;
            let changes = simulated_changes(&posterior, analysis.value(|s| &s.seed)).take(analysis.value(|s| &s.paths));
            CurveWriter::new(analysis, &*analysis.horizon_sample()?, heading().await?).simulated(changes, out)
        }
    }
    .map_err(unwritten)
}

pub fn unwritten(error: io::Error) -> Notice {
    Notice::new(format!("The file could not be written: {error}."))
}
