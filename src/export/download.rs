//! The files that both the page and the command line write.

use super::Provenance;
use super::csv::{draws_csv, panel_csv, positions_csv, scores_csv};
use super::curves::CurveWriter;
use super::validation::validation_report;
use crate::figures::Download;
use crate::report::{Analysis, Report};
use crate::settings::keys::{PATHS, SEED};
use crate::settings::{Notice, Outcome};
use std::io::{self, Write};

pub async fn download(analysis: &Analysis<'_>, what: Download, out: &mut dyn Write) -> Outcome<()> {
    let written = match what {
        Download::CleanTable => panel_csv(analysis.study.panel(), out),
        Download::Positions => positions_csv(&*analysis.portfolio()?.ok_or(Notice::new("No portfolio is open."))?, out),
        Download::Scores => scores_csv(&*analysis.scores().await?, analysis.tenors()?, out),
        Download::ValidationReport => out.write_all(validation_report(analysis).await?.as_bytes()),
        Download::Draws | Download::StressedCurves | Download::SimulatedCurves => {
            let caveats = analysis.caveats(Report::Bayes).await?;
            let heading = Provenance::of(analysis, Report::Bayes.parts()).comments(&caveats);
            let fitted = analysis.fitted().await?;
            let curves = || CurveWriter::new(analysis.panel(), &fitted.sample, fitted.floor, heading.clone());
            match what {
                Download::StressedCurves => curves().stressed(&*analysis.stresses().await?, out),
                Download::SimulatedCurves => {
                    let changes = fitted.forecast().simulated_changes(analysis.value(SEED));
                    curves().simulated(changes.take(analysis.value(PATHS)), out)
                }
                _ => draws_csv(&heading, &fitted.posterior, out),
            }
        }
    };
    written.map_err(unwritten)
}

pub fn unwritten(error: io::Error) -> Notice {
    Notice::new(format!("The file could not be written: {error}."))
}
