//! The engine's side of a download.

use super::pool::Run;
use super::post;
use crate::app::host::array;
use crate::app::messages::{Export, Reply, Scene};
use crate::export::{self, Sheets};
use crate::figures::chart::Look;
use crate::figures::{Download, Spec};
use crate::report::Study;
use crate::settings::Query;
use crate::{Notice, Result};
use futures::future::{AbortRegistration, Abortable};
use js_sys::{Array, Uint8Array};
use std::io::{self, BufWriter, Write};
use std::rc::Rc;
use wasm_bindgen::JsValue;
use web_sys::Blob;

const PICTURE_WIDTH: f64 = 860.0;

pub async fn answer(study: Result<Rc<Study>>, scene: &Scene, what: Export, run: &Run, cancellation: AbortRegistration) {
    let making = Abortable::new(async { make(&*study?, scene, &what, run).await }, cancellation);
    let made = making.await.unwrap_or_else(|_| Err(Notice::new("The export was cancelled.")));
    let contents = made.as_ref().map_or(JsValue::NULL, |made| made.1.clone());
    post(&Reply::Exported { what, name: made.map(|made| made.0) }, &contents);
}

/// The file's name, and a blob of it; or for a picture, plotly's data and layout.
async fn make(study: &Study, scene: &Scene, what: &Export, run: &Run) -> Result<(String, JsValue)> {
    let analysis = study.analyse(&Query::parse(&scene.query), run)?;
    let figure = async |name: &str| (Spec::named(name)?.1.build)(&analysis).await;
    let named = |stem: &str, extension: &str| format!("eigencurve-{stem}-{}.{extension}", study.fingerprint);
    let parts = Array::new();
    let mut out = BufWriter::with_capacity(1 << 20, Parts(&parts));
    let name = match what {
        Export::Svg(name) | Export::Png(name) => {
            let figure = figure(name).await?;
            let warnings = [analysis.notes(), figure.text.warnings].concat().into_iter().map(|warning| warning.text);
            let source = format!("{}. {}", study.data.source.name, figure.text.basis);
            let footer: Vec<String> = warnings.chain([source, export::provenance(&analysis).join("   ")]).collect();
            let look = Look { width: PICTURE_WIDTH, for_export: true, ..scene.look };
            let plot = figure.chart.unwrap_or_default().picture(look, &figure.text.title, &footer);
            let extension = if matches!(what, Export::Svg(_)) { "svg" } else { "png" };
            return Ok((named(name, extension), array(&[&plot.data.into(), &plot.layout.into()]).into()));
        }
        Export::Csv(name) => {
            let figure = figure(name).await?;
            let basis = [Notice::new(&figure.text.basis)];
            let heading =
                export::heading(&analysis, basis.iter().chain(&analysis.notes()).chain(&figure.text.warnings));
            export::tables_csv(&heading, &figure.into_tables(), &mut out).map_err(export::unwritten)?;
            named(name, "csv")
        }
        Export::Json(report) => {
            writeln!(out, "{}", analysis.json(*report).await?).map_err(export::unwritten)?;
            named(report.command(), "json")
        }
        Export::Workbook => {
            postcard::to_io(&Sheets::gather(&analysis).await, &mut out)
                .map_err(|error| Notice::new(error.to_string()))?;
            named("tables", "xlsx")
        }
        Export::Download(download) => {
            export::download(&analysis, *download, &mut out).await?;
            let stem = match download {
                Download::CleanTable => "yields",
                Download::Draws => "draws",
                Download::StressedCurves => "stressed-curves",
                Download::SimulatedCurves => "simulated-curves",
            };
            named(stem, "csv")
        }
    };
    out.flush().map_err(export::unwritten)?;
    Ok((
        name,
        Blob::new_with_blob_sequence(&parts)
            .map_err(|error| crate::app::host::notice("The file could not be made.", &error))?
            .into(),
    ))
}

/// Moves each piece of a large file out of wasm memory, which never shrinks, as soon as it is written.
struct Parts<'a>(&'a Array);

impl Write for Parts<'_> {
    fn write(&mut self, piece: &[u8]) -> io::Result<usize> {
        let blob = Blob::new_with_u8_array_sequence(&array(&[&Uint8Array::from(piece)]));
        self.0.push(&blob.map_err(|_| io::Error::from(io::ErrorKind::OutOfMemory))?.into());
        Ok(piece.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
