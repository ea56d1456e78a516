//! The functions of `eigencurve._core`. Each returns its result and its notes.

use super::interruptible;
use super::table::{Series, Table, date_bytes, number_bytes};
use crate::export;
use crate::figures::Download;
use crate::read::{Choices, Dataset, File, Source};
use crate::report::{Analysis, Report, Study, VERSION, Workers, feature_name, load, reading_notes, residual_name};
use crate::settings::{Notice, Outcome, Query};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use serde::{Deserialize, Serialize};

pyo3::create_exception!(eigencurve, EigencurveError, PyValueError, "The data or the settings cannot give a result.");

impl From<Notice> for PyErr {
    fn from(notice: Notice) -> Self {
        EigencurveError::new_err(notice.to_string())
    }
}

type Noted<T> = (T, Vec<String>);

/// What a DataFrame from `read` remembers of its files.
#[derive(Serialize, Deserialize)]
struct Origin {
    fingerprint: String,
    source: Source,
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Request {
    /// None means the snapshot.
    yields: Vec<Table>,
    /// As JSON.
    origin: Option<String>,
    positions: Vec<Table>,
    base: Vec<Table>,
    settings: String,
}

fn files(tables: &[Table]) -> Vec<File> {
    tables.iter().map(Table::file).collect()
}

impl Request {
    fn dataset(&self, notes: &mut Vec<Notice>) -> Outcome<Dataset> {
        let query = Query::parse(&self.settings);
        query.without_page_keys().check()?;
        let choices = query.choices()?;
        let origin = self.origin.as_ref().and_then(|json| serde_json::from_str::<Origin>(json).ok());
        // A frame that is as it was read keeps its name and its opening settings. One that was cut or changed keeps
        // only its conventions: it would be a surprise if a default date cut it again.
        if let Some(Origin { fingerprint, source }) = origin.as_ref().filter(|_| choices == Choices::default())
            && let [frame] = &self.yields[..]
            && let Some(panel) = frame.panel()
            && panel.fingerprint() == *fingerprint
        {
            return Ok(Dataset { panel, source: source.clone() });
        }
        let mut data = load(&files(&self.yields), &choices)?;
        if !self.yields.is_empty() {
            notes.extend(reading_notes(&data.source, false));
        }
        if let Some(Origin { source: Source { zero_coupon, quotes, currency, .. }, .. }) = origin {
            data.source = Source { zero_coupon, quotes, currency, ..data.source };
        }
        Ok(data)
    }

    async fn analyse<T>(
        &self,
        workers: &dyn Workers,
        report: Report,
        stage: impl AsyncFnOnce(&Analysis) -> Outcome<T>,
    ) -> Outcome<Noted<T>> {
        let mut notes = Vec::new();
        let mut study = Study::new(self.dataset(&mut notes)?)?;
        let mut query = Query::parse(&self.settings);
        notes.extend(study.attach(&files(&self.positions), &files(&self.base), &mut query)?);
        let analysis = study.analyse(&query, workers)?;
        let result = stage(&analysis).await?;
        notes.extend(analysis.caveats(report).await?);
        Ok((result, notes.iter().map(Notice::to_string).collect()))
    }
}

/// The yields in percent, and their origin.
#[pyfunction]
fn read(py: Python, request: Request) -> PyResult<Noted<(Series, String)>> {
    let mut notes = Vec::new();
    let Dataset { panel, source } = py.detach(|| request.dataset(&mut notes))?;
    let series = Series {
        labels: panel.tenors().iter().map(ToString::to_string).collect(),
        dates: date_bytes(panel.dates()),
        numbers: number_bytes((0..panel.tenors().len()).flat_map(|tenor| panel.column(tenor))),
    };
    let origin = serde_json::to_string(&Origin { fingerprint: panel.fingerprint(), source });
    Ok(((series, origin.expect("it has only string keys")), notes.iter().map(Notice::to_string).collect()))
}

/// A command's JSON, the names of its tenors, and for `validate` the printable report.
#[pyfunction]
fn report(py: Python, command: &str, request: Request) -> PyResult<Noted<(String, Vec<String>, String)>> {
    let report: Report = serde_json::from_value(command.into()).map_err(|error| Notice::new(error.to_string()))?;
    let stage = async |analysis: &Analysis<'_>| {
        let mut html = Vec::new();
        if report == Report::Validate {
            export::download(analysis, Download::ValidationReport, &mut html).await?;
        }
        let tenors = analysis.tenors()?.iter().map(ToString::to_string).collect();
        Ok((analysis.json(report).await?, tenors, String::from_utf8_lossy_owned(html)))
    };
    Ok(interruptible::run(py, async |workers| request.analyse(workers, report, stage).await)??)
}

/// The scores and the residuals, and the last date of each one's fit.
#[pyfunction]
fn scores(py: Python, request: Request) -> PyResult<Noted<(Series, Vec<u8>)>> {
    let stage = async |analysis: &Analysis<'_>| {
        let scores = analysis.scores().await?;
        let residuals = analysis.tenors()?.iter().copied().map(residual_name);
        let series = Series {
            labels: (0..scores.by_factor.len()).map(feature_name).chain(residuals).collect(),
            dates: date_bytes(&scores.dates),
            numbers: number_bytes(scores.by_factor.iter().chain(&scores.residuals).flatten().copied()),
        };
        Ok((series, date_bytes(&scores.fitted_to)))
    };
    Ok(interruptible::run(py, async |workers| request.analyse(workers, Report::Scores, stage).await)??)
}

#[pymodule]
fn _core(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("VERSION", VERSION)?;
    module.add("SAMPLES", crate::portfolio::SAMPLES.map(|sample| sample.key))?;
    module.add("EigencurveError", module.py().get_type::<EigencurveError>())?;
    module.add_function(wrap_pyfunction!(read, module)?)?;
    module.add_function(wrap_pyfunction!(report, module)?)?;
    module.add_function(wrap_pyfunction!(scores, module)?)
}
