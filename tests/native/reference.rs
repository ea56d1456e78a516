//! The command line against the results of an independent implementation in Python.

use crate::program::printed;
use crate::shared::{numbers, shared};
use serde_json::Value;
use std::path::Path;

fn cases_in(folder: &Path, command: &str) -> Vec<Value> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let paths = paths.filter(|path| path.extension().is_some_and(|extension| extension == "json"));
    let cases = paths.map(|path| serde_json::from_slice::<Value>(&std::fs::read(path).unwrap()).unwrap());
    cases.filter(|case| case["command"] == command).collect()
}

/// The cases on the bundled data are committed. The others need files that may not be.
fn check_cases(command: &str) {
    let committed = cases_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/reference"), command);
    assert!(!committed.is_empty());
    committed.iter().for_each(|case| check(case, &[]));

    let Some(reference) = shared("reference") else { return };
    for case in ["expected", "cases"].iter().flat_map(|folder| cases_in(&reference.join(folder), command)) {
        match case["file"].as_str() {
            Some(file) => check(&case, &[file]),
            None => assert!(committed.contains(&case), "{} is not committed", case["settings"]),
        }
    }
}

fn check(case: &Value, files: &[&str]) {
    let volatility = if case["result"]["latent"].is_object() { "&volatility=constant" } else { "" };
    let settings = format!("{}&draws=20000{volatility}", case["settings"].as_str().unwrap());
    let files: Vec<String> = files.iter().map(|file| shared(file).unwrap().display().to_string()).collect();
    let mut arguments = vec![case["command"].as_str().unwrap(), "--json", "--settings", &settings];
    // The cases' portfolios are the two samples.
    let portfolio = case["portfolio"].as_str().and_then(|path| Path::new(path).file_stem()?.to_str());
    arguments.extend(portfolio.into_iter().flat_map(|name| ["--portfolio", name]));
    arguments.extend(files.iter().map(String::as_str));
    compare(&settings, &serde_json::from_str(&printed(&arguments)).unwrap(), &case["result"]);
}

fn compare(path: &str, found: &Value, expected: &Value) {
    let largest = |value: &Value| numbers(value).iter().fold(0.0, |most: f64, x| most.max(x.abs()));
    let sampled = path.contains("/latent") || path.contains("/fixed");
    for (key, value) in expected.as_object().unwrap() {
        let path = format!("{path}/{key}");
        let wanted = numbers(value);
        let deviations = |times: f64| numbers(&expected["sd"]).iter().map(|sd| times * sd).collect();
        let relative = |share: f64| wanted.iter().map(|value| share * value).collect();
        let allowed: Vec<f64> = match key.as_str() {
            _ if value.is_object() => {
                compare(&path, &found[key], value);
                continue;
            }
            "min_ess" | "max_rhat" => continue,
            "curve_dates" => {
                assert_eq!(&found[key], value, "{path}");
                continue;
            }
            "tail_multiple" => relative(0.02),
            _ if path.contains("/volatility/") => relative(0.06),
            "mean" | "median" | "low" if sampled => deviations(0.2),
            "high" if sampled => deviations(0.4),
            "sd" if sampled => relative(0.1),
            "change_99_5" if sampled => relative(0.02),
            "exposure_after" => vec![1e-7 * largest(&expected["exposure_before"]); wanted.len()],
            _ => vec![1e-7 * largest(value); wanted.len()],
        };
        let got = numbers(&found[key]);
        assert_eq!(got.len(), wanted.len(), "{path}");
        for (i, (got, wanted)) in got.iter().zip(&wanted).enumerate() {
            assert!((got - wanted).abs() <= allowed[i], "{path}[{i}]: {got} is not {wanted}");
        }
    }
}

#[test]
fn pca_cases_agree() {
    check_cases("pca");
}

#[test]
fn risk_cases_agree() {
    check_cases("risk");
}

#[test]
fn value_cases_agree() {
    check_cases("value");
}

#[test]
fn bayes_cases_agree() {
    check_cases("bayes");
}

#[test]
fn scores_cases_agree() {
    check_cases("scores");
}

fn check_case_on(case: &str, files: &[&str]) {
    let Some(path) = shared(&format!("reference/expected/{case}.json")) else { return };
    check(&serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap(), files);
}

#[test]
fn the_bank_of_england_workbooks_give_the_gilt_case() {
    check_case_on("pca_gilts", &["files/boe_1970_2015.xlsx", "files/boe_2016_2024.xlsx"]);
}

#[test]
fn the_books_own_file_gives_the_book_case() {
    check_case_on("pca_book", &["files/fred_macro.parquet"]);
}
