//! The command line against the results of an independent implementation in Python.

use crate::support::{eigencurve, numbers, shared};
use serde_json::Value;

fn check_cases(command: &str) {
    let Some(reference) = shared("reference") else { return };
    // The newer Bayesian cases are of a model with clustered volatility.
    let folders = if command == "bayes" { &["expected"][..] } else { &["expected", "cases"] };
    let paths =
        folders.iter().flat_map(|folder| reference.join(folder).read_dir().unwrap()).map(|entry| entry.unwrap().path());
    let cases: Vec<Value> = paths.map(|path| serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()).collect();
    let cases: Vec<&Value> = cases.iter().filter(|case| case["command"] == command).collect();
    assert!(cases.len() >= 3);
    for case in cases {
        check(case, &case["file"].as_str().into_iter().collect::<Vec<_>>());
    }
}

fn check(case: &Value, files: &[&str]) {
    let settings = format!("{}&draws=20000", case["settings"].as_str().unwrap());
    let files: Vec<String> = files.iter().map(|file| shared(file).unwrap().display().to_string()).collect();
    let mut arguments = vec![case["command"].as_str().unwrap(), "--json", "--settings", &settings];
    arguments.extend(files.iter().map(String::as_str));
    let output = eigencurve(&arguments);
    assert!(output.status.success(), "{settings}: {}", String::from_utf8_lossy(&output.stderr));
    compare(&settings, &serde_json::from_slice(&output.stdout).unwrap(), &case["result"]);
}

fn compare(path: &str, found: &Value, expected: &Value) {
    let largest = |value: &Value| numbers(value).iter().fold(0.0, |most: f64, x| most.max(x.abs()));
    let sampled = path.contains("/latent") || path.contains("/fixed");
    for (key, value) in expected.as_object().unwrap() {
        let (path, wanted) = (format!("{path}/{key}"), numbers(value));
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
fn bayes_cases_agree() {
    check_cases("bayes");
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
