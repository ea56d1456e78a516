//! The engine's side of a download.

use super::task::TaskWorkers;
use crate::app::host::array;
use crate::controller::{Export, Scene};
use crate::export::{self, Provenance, Sheets};
use crate::figures::chart::Look;
use crate::figures::{Download, Spec};
use crate::report::{Analysis, Part, Study};
use crate::settings::keys::PORTFOLIO;
use crate::settings::{Notice, Outcome, Query};
use js_sys::{Array, Uint8Array};
use std::io::{self, BufWriter, Write};
use wasm_bindgen::JsValue;
use web_sys::Blob;

/// In pixels: that of a figure on a wide screen.
const PICTURE_WIDTH: f64 = 860.0;

pub struct Made {
    pub name: String,
    /// The pieces of a file, or for a picture plotly's data and layout.
    pub contents: JsValue,
}

pub async fn make(study: &Study, scene: &Scene, what: &Export, workers: &TaskWorkers) -> Outcome<Made> {
    let analysis = study.analyse(&Query::parse(&scene.query), workers)?;
    let (stem, extension) = match what {
        Export::Svg(figure) => (figure.as_str(), "svg"),
        Export::Png(figure) => (figure.as_str(), "png"),
        Export::Csv(figure) => (figure.as_str(), "csv"),
        Export::Json(report) => (report.command(), "json"),
        Export::Workbook => ("tables", "xlsx"),
        Export::Download(Download::CleanTable) => ("yields", "csv"),
        Export::Download(Download::Positions) => ("positions", "csv"),
        Export::Download(Download::Draws) => ("draws", "csv"),
        Export::Download(Download::StressedCurves) => ("stressed-curves", "csv"),
        Export::Download(Download::SimulatedCurves) => ("simulated-curves", "csv"),
        Export::Download(Download::ValidationReport) => ("validation", "html"),
        Export::Download(Download::Scores) => ("point-in-time-scores", "csv"),
    };
    let portfolio = analysis.given(PORTFOLIO).filter(|_| *what == Export::Download(Download::Positions));
    let name = format!("eigencurve-{stem}-{}.{extension}", portfolio.as_ref().unwrap_or(&study.fingerprint));
    let parts = Array::new();
    let mut out = BufWriter::with_capacity(1 << 20, Parts { blobs: &parts });
    match what {
        Export::Svg(figure) | Export::Png(figure) => {
            return Ok(Made { name, contents: picture(&analysis, Spec::named(figure)?, scene.look).await? });
        }
        Export::Csv(figure) => tables(&analysis, Spec::named(figure)?, &mut out).await?,
        Export::Json(report) => out.write_all(analysis.json(*report).await?.as_bytes()).map_err(export::unwritten)?,
        Export::Workbook => {
            let sheets = postcard::to_vec(&Sheets::gather(&analysis).await).expect("sheets are plain data");
            out.write_all(&sheets).map_err(export::unwritten)?;
        }
        Export::Download(download) => export::download(&analysis, *download, &mut out).await?,
    }
    // The last piece goes as it is, since making a blob is a call to the browser.
    let (_, rest) = out.into_parts();
    parts.push(&Uint8Array::from(&rest.expect("a panic ends the worker")[..]));
    Ok(Made { name, contents: parts.into() })
}

async fn picture(analysis: &Analysis<'_>, spec: &Spec, look: Look) -> Outcome<JsValue> {
    let figure = (spec.build)(analysis).await?;
    let parts = Part::of(spec.tab());
    let warnings = [analysis.notes(parts), figure.text.warnings].concat().into_iter().map(|warning| warning.text);
    let source = format!("{}. {}", analysis.study.source.title(), figure.text.basis);
    let footer: Vec<String> = warnings.chain([source]).chain(Provenance::of(analysis, parts).lines()).collect();
    let look = Look { width: PICTURE_WIDTH, for_export: true, ..look };
    let plot = figure.chart.unwrap_or_default().picture(look, &figure.text.title, &footer);
    Ok(array(&[&plot.data.into(), &plot.layout.into()]).into())
}

async fn tables(analysis: &Analysis<'_>, spec: &Spec, out: &mut dyn Write) -> Outcome<()> {
    let figure = (spec.build)(analysis).await?;
    let parts = Part::of(spec.tab());
    let caveats = [vec![Notice::new(&figure.text.basis)], analysis.notes(parts), figure.text.warnings.clone()].concat();
    let heading = Provenance::of(analysis, parts).comments(&caveats);
    export::tables_csv(&heading, &figure.into_tables(), out).map_err(export::unwritten)
}

/// Moves each piece of a large file out of wasm memory, which never shrinks, as soon as it is written.
struct Parts<'a> {
    blobs: &'a Array,
}

impl Write for Parts<'_> {
    fn write(&mut self, piece: &[u8]) -> io::Result<usize> {
        let blob = Blob::new_with_u8_array_sequence(&array(&[&Uint8Array::from(piece)]));
        self.blobs.push(&blob.map_err(|_| io::Error::from(io::ErrorKind::OutOfMemory))?.into());
        Ok(piece.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
