pub use super::shared::{numbers, shared};

use crate::curve::{Changes, Curves, Date, DateRange, Frequency, Gaps, Panel, Tenor, TenorChoice};
use crate::figures::{Figure, Spec};
use crate::report::{Analysis, Report, Study, Threads};
use crate::settings::{Notice, Outcome, Query};
use crate::{export, read};
use futures::executor::block_on;
use rand::RngExt;
use rand_distr::StandardNormal;
use rand_pcg::Pcg64;
use serde_json::Value;

pub fn analysed<T>(study: &Study, settings: &str, act: impl AsyncFnOnce(&Analysis) -> Outcome<T>) -> Outcome<T> {
    block_on(act(&study.analyse(&Query::parse(settings), &Threads::new(0))?))
}

/// The JSON report on a dataset, by the same stages as the command line and the page.
pub fn report(study: &Study, report: Report, settings: &str) -> Outcome<Value> {
    let json = analysed(study, settings, async |analysis| analysis.json(report).await)?;
    Ok(serde_json::from_str(&json).unwrap())
}

/// A figure as the page would show it.
pub fn figure(study: &Study, name: &str, settings: &str) -> Figure {
    analysed(study, settings, async |analysis| (Spec::named(name)?.build)(analysis).await).unwrap()
}

/// The setting at fault.
pub fn blamed(notice: &Notice) -> &'static str {
    notice.key.map_or("", |key| key.name)
}

/// Each fix, as a setting.
pub fn offers(notice: &Notice) -> Vec<String> {
    notice.fixes.iter().map(|fix| format!("{}={}", fix.changes[0].key.name, fix.changes[0].value)).collect()
}

pub fn panel_csv(panel: &Panel) -> String {
    let mut csv = Vec::new();
    export::panel_csv(panel, &mut csv).unwrap();
    String::from_utf8(csv).unwrap()
}

pub fn all_curves(panel: &Panel, gaps: Gaps) -> Curves {
    panel.select_unscreened(DateRange::default(), &TenorChoice::List(panel.tenors().to_vec()), gaps).unwrap()
}

pub fn changes_of(panel: &Panel) -> Changes {
    all_curves(panel, Gaps::Skip).changes(Frequency::Daily).unwrap()
}

/// Files under `../shared`, read together.
pub fn shared_study(paths: &[impl AsRef<str>]) -> Option<Study> {
    let folder = shared("")?;
    let file = |path: &str| read::File {
        name: path.rsplit('/').next().unwrap().into(),
        bytes: std::fs::read(folder.join(path)).unwrap(),
    };
    let files: Vec<read::File> = paths.iter().map(|path| file(path.as_ref())).collect();
    Some(Study::new(read::dataset(&files, &read::Choices::default()).unwrap()).unwrap())
}

pub fn snapshot() -> Study {
    Study::new(read::bundled()).unwrap()
}

pub fn study_of(panel: Panel) -> Study {
    Study::new(read::Dataset { panel, source: read::Source::default() }).unwrap()
}

/// Weekday random walks of three smooth shapes and some noise.
pub fn random_panel(rng: &mut Pcg64, rows: usize, years: &[f64], noise: f64) -> Panel {
    let days = std::iter::successors(Some(Date::constant(1990, 1, 1)), |date| date.tomorrow().ok());
    let dates: Vec<Date> = days.filter(|date| date.weekday().to_monday_one_offset() <= 5).take(rows).collect();
    let mut curve = vec![4.0; years.len()];
    let mut yields = Vec::new();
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
