//! The files that both the page and the command line write.

use super::Provenance;
use super::csv::{draws_csv, panel_csv, positions_csv};
use super::curves::CurveWriter;
use crate::bayes::simulated_changes;
use crate::figures::Download;
use crate::report::{Analysis, Report};
use crate::settings::keys::{PATHS, SEED};
use crate::settings::{Notice, Outcome};
use std::io::{self, Write};

pub async fn download(analysis: &Analysis<'_>, what: Download, out: &mut dyn Write) -> Outcome<()> {
    if what == Download::CleanTable {
        return panel_csv(analysis.study.panel(), out).map_err(unwritten);
    }
    if what == Download::Positions {
        return positions_csv(&*analysis.portfolio()?.ok_or(Notice::new("No portfolio is open."))?, out)
            .map_err(unwritten);
    }
    let heading = Provenance::of(analysis, Report::Bayes.parts()).comments(&analysis.caveats(Report::Bayes).await?);
    let sample = analysis.horizon_sample()?;
    let posterior = analysis.posterior().await?;
    let written = match what {
        Download::StressedCurves => {
            CurveWriter::new(analysis.panel(), &sample, heading).stressed(&*analysis.stresses().await?, out)
        }
        Download::SimulatedCurves => {
            let changes = simulated_changes(&posterior, analysis.value(SEED)).take(analysis.value(PATHS));
            CurveWriter::new(analysis.panel(), &sample, heading).simulated(changes, out)
        }
        _ => draws_csv(&heading, &posterior, out),
    };
    written.map_err(unwritten)
}

pub fn unwritten(error: io::Error) -> Notice {
    Notice::new(format!("The file could not be written: {error}."))
}
