//! Real files, as their publishers wrote them.

use super::support::file;
use crate::curve::{Date, Panel};
use crate::read::{self, Choices, Dataset};
use crate::tests::support::shared;
use serde::Deserialize;

#[derive(Deserialize)]
struct Case {
    files: Vec<String>,
    refused: Option<String>,
    #[serde(flatten)]
    expected: Option<Expected>,
}

#[derive(Deserialize)]
struct Expected {
    rows: usize,
    first: String,
    last: String,
    maturities: Vec<f64>,
    spots: Vec<(String, f64, f64)>,
}

fn open(names: &[impl AsRef<str>]) -> Option<crate::Result<Dataset>> {
    let folder = shared("files")?;
    let files = names.iter().map(|name| file(name.as_ref(), std::fs::read(folder.join(name.as_ref())).unwrap()));
    Some(read::dataset(&files.collect::<Vec<_>>(), &Choices::default()))
}

fn check(panel: &Panel, expected: &Expected, name: &str) {
    let dates = panel.dates();
    let span = (dates.len(), dates[0].to_string(), dates[dates.len() - 1].to_string());
    assert_eq!(span, (expected.rows, expected.first.clone(), expected.last.clone()), "{name}");
    let maturities: Vec<f64> = panel.tenors().iter().map(|tenor| (tenor.years() * 1e6).round() / 1e6).collect();
    assert_eq!(maturities, expected.maturities, "{name}");
    for (date, maturity, value) in &expected.spots {
        let row = dates.binary_search(&date.parse::<Date>().unwrap()).unwrap();
        let found = panel.row(row)[maturities.iter().position(|other| other == maturity).unwrap()];
        assert!((found - value).abs() < 1e-8, "{name}: {found} on {date} at {maturity}, not {value}");
    }
}

#[test]
fn every_file_reads_or_is_refused_as_stated() {
    let Some(path) = shared("files/expected.json") else { return };
    let cases: Vec<Case> = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    assert!(!cases.is_empty());
    for case in cases {
        let name = &case.files[0];
        match (open(&case.files).unwrap(), case.refused) {
            (Ok(dataset), None) => check(&dataset.panel, &case.expected.unwrap(), name),
            (Err(notice), Some(_)) => assert!(notice.to_string().contains("maturity"), "{notice}"),
            (Err(notice), None) => panic!("{notice}"),
            (Ok(_), Some(why)) => panic!("{name} was read, but is {why}"),
        }
    }
}

#[test]
fn the_gilt_workbooks_give_every_cell_of_the_clean_table() {
    let Some(workbooks) = open(&["boe_1970_2015.xlsx", "boe_2016_2024.xlsx"]) else { return };
    let workbooks = workbooks.unwrap();
    let clean = open(&["boe_spot_month_end_clean.csv"]).unwrap().unwrap();
    assert_eq!(workbooks.panel.fingerprint(), clean.panel.fingerprint());
    assert_eq!(workbooks.source.sheet.as_deref(), Some("4. spot curve"));
    assert_eq!(workbooks.source.sheets.len(), 4);
    assert!(workbooks.source.zero_coupon && clean.source.zero_coupon);
}

#[test]
fn the_bundled_snapshot_is_the_treasury_file() {
    let Some(treasury) = open(&["../snapshot/treasury_par_yields.csv"]) else { return };
    let bundled = read::bundled();
    assert_eq!(bundled.panel.fingerprint(), treasury.unwrap().panel.fingerprint());
}
