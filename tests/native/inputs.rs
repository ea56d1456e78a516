//! Small invented files, one for each kind that is easy to misread. `expected.json` says what each must give.

use crate::program::{eigencurve, printed};
use crate::shared::shared;
use serde::Deserialize;
use std::path::Path;

#[derive(Deserialize)]
struct Case {
    file: String,
    #[serde(default)]
    settings: String,
    /// A word of the refusal.
    refuse: Option<String>,
    #[serde(default)]
    may_refuse: bool,
    #[serde(flatten)]
    table: Option<Table>,
    /// The tenors that the analysis must keep.
    pca_tenors: Option<Vec<String>>,
    /// A value that the analysis must name.
    names: Option<String>,
}

#[derive(Deserialize)]
struct Table {
    rows: usize,
    tenors: Vec<String>,
    first: String,
    last: String,
    cells: Vec<(String, String, f64)>,
}

fn check_table(csv: &str, expected: &Table) -> Result<(), String> {
    let rows: Vec<Vec<&str>> = csv.lines().map(|line| line.split(',').collect()).collect();
    let cell = |date: &str, tenor: &str| {
        let column = rows[0].iter().position(|label| *label == tenor)?;
        rows.iter().find(|row| row[0] == date)?[column].parse::<f64>().ok()
    };
    let is_right = rows[0][1..] == expected.tenors
        && (rows.len() - 1, rows[1][0], rows[rows.len() - 1][0]) == (expected.rows, &expected.first, &expected.last)
        && expected
            .cells
            .iter()
            .all(|(date, tenor, value)| cell(date, tenor).is_some_and(|own| (own - value).abs() < 1e-9));
    if is_right { Ok(()) } else { Err(format!("it gave {:.300}", csv)) }
}

fn check(case: &Case, path: &str) -> Result<(), String> {
    let output = eigencurve(&["data", "--settings", &case.settings, path]);
    let message = String::from_utf8(output.stderr).unwrap();
    match (output.status.success(), &case.refuse, &case.table) {
        (false, Some(word), _) if message.contains(word) => {}
        (false, ..) if case.may_refuse && message.starts_with("error: ") => {}
        (false, ..) => return Err(message),
        (true, Some(_), _) => return Err("it was read".into()),
        (true, None, Some(table)) => check_table(&String::from_utf8(output.stdout).unwrap(), table)?,
        (true, None, None) => {}
    }
    if let Some(tenors) = &case.pca_tenors {
        let tables = printed(&["pca", path]);
        assert!(tenors.iter().all(|tenor| tables.contains(&format!("\n  {tenor} "))), "{path}");
    }
    if let Some(value) = &case.names {
        assert!(String::from_utf8(eigencurve(&["pca", path]).stderr).unwrap().contains(value), "{path}");
    }
    Ok(())
}

#[test]
fn every_input_reads_or_is_refused_as_stated() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/inputs");
    let cases: Vec<Case> = serde_json::from_slice(&std::fs::read(folder.join("expected.json")).unwrap()).unwrap();
    let mut faults = Vec::new();
    for case in &cases {
        let path = case.file.strip_prefix("../").map_or(Some(folder.join(&case.file)), shared);
        let Some(path) = path else { continue };
        faults.extend(check(case, path.to_str().unwrap()).err().map(|fault| format!("{}: {fault}", case.file)));
    }
    assert!(cases.len() > 25 && faults.is_empty(), "{}", faults.join("\n"));
}
