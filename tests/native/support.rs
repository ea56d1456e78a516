use eigencurve::cli::{SNAPSHOT, Threads};
use eigencurve::curve::{Date, Panel, Tenor};
use eigencurve::figures::{Figure, Spec};
use eigencurve::read;
use eigencurve::report::{Report, Study};
use eigencurve::settings::Query;
use futures::executor::block_on;
use rand::RngExt;
use rand_distr::StandardNormal;
use rand_pcg::Pcg64;
use serde_json::Value;
use std::path::PathBuf;

/// A path under `../shared`. Where that folder is absent the test reports itself skipped, except in CI.
pub fn shared(path: &str) -> Option<PathBuf> {
    let root = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../shared");
    if root.is_dir() {
        return Some(root.join(path));
    }
    assert!(std::env::var_os("CI").is_none(), "CI needs the reference material in ../shared");
    // Written past the harness's capture, so that the skip shows in a passing run.
    let name = std::thread::current().name().unwrap_or("test").to_owned();
    std::io::Write::write_all(&mut std::io::stderr(), format!("{name} skipped: ../shared is absent\n").as_bytes()).ok();
    None
}

/// The JSON report on a dataset, by the same stages as the command line and the page.
pub fn report(study: &Study, report: Report, settings: &str) -> eigencurve::Result<Value> {
    block_on(study.analyse(&Query::parse(settings), &Threads::new(0))?.json(report))
}

/// A figure as the page would show it.
pub fn figure(study: &Study, name: &str, settings: &str) -> Figure {
    let threads = Threads::new(0);
    let analysis = study.analyse(&Query::parse(settings), &threads).unwrap();
    block_on((Spec::named(name).unwrap().1.build)(&analysis)).unwrap()
}

/// Files under `../shared`, read together.
pub fn shared_study(paths: &[impl AsRef<str>]) -> Option<Study> {
    let folder = shared("")?;
    let file = |path: &str| read::File {
        name: path.rsplit('/').next().unwrap().into(),
        bytes: std::fs::read(folder.join(path)).unwrap(),
    };
    let files: Vec<read::File> = paths.iter().map(|path| file(path.as_ref())).collect();
    Some(Study::new(read::files(&files, &read::Choices::default()).unwrap()).unwrap())
}

pub fn snapshot() -> Study {
    Study::new(read::snapshot(SNAPSHOT.to_vec()).unwrap()).unwrap()
}

pub fn study_of(panel: Panel) -> Study {
    Study::new(read::Dataset { panel, source: read::Source::default() }).unwrap()
}

/// Weekday random walks of three smooth shapes and some noise.
pub fn random_panel(rng: &mut Pcg64, rows: usize, years: &[f64], noise: f64) -> Panel {
    let days = std::iter::successors(Some(Date::constant(1990, 1, 1)), |date| date.tomorrow().ok());
    let dates: Vec<Date> = days.filter(|date| date.weekday().to_monday_one_offset() <= 5).take(rows).collect();
    let (mut curve, mut yields) = (vec![4.0; years.len()], Vec::new());
    for _ in 0..rows {
        let [level, slope, bend] = [0.05, 0.04, 0.04].map(|size| size * rng.sample::<f64, _>(StandardNormal));
        for (value, years) in curve.iter_mut().zip(years) {
            let decay = (-years / 4.0).exp();
            *value += level + slope * decay + bend * years / 4.0 * decay + noise * rng.sample::<f64, _>(StandardNormal);
        }
        yields.extend(&curve);
    }
    Panel::new(dates, years.iter().map(|&years| Tenor::from_years(years).unwrap()).collect(), yields).unwrap()
}

/// Every number in a JSON value, in order.
pub fn numbers(value: &Value) -> Vec<f64> {
    match value {
        Value::Array(items) => items.iter().flat_map(numbers).collect(),
        Value::Object(fields) => fields.values().flat_map(numbers).collect(),
        Value::Null => vec![f64::NAN],
        _ => value.as_f64().into_iter().collect(),
    }
}

/// Runs the command line itself.
pub fn eigencurve(arguments: &[&str]) -> std::process::Output {
    std::process::Command::new(env!("CARGO_BIN_EXE_eigencurve")).args(arguments).output().unwrap()
}
