//! The command line as a program: what it prints, what it writes and how it fails.

use crate::program::{command, eigencurve, printed};
use crate::shared::numbers;
use serde_json::Value;
use std::fs;
use std::path::PathBuf;
use std::process::Stdio;

fn scratch(name: &str) -> String {
    PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name).display().to_string()
}

fn rows(path: &str) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(path).unwrap();
    text.lines().filter(|line| !line.starts_with('#')).map(|line| line.split(',').map(String::from).collect()).collect()
}

/// One column of the printed table with this name. Cells are at least two spaces apart.
fn printed_column(text: &str, table: &str, label: &str) -> Vec<f64> {
    let lines = text.lines().skip_while(|line| !line.trim().starts_with(table)).skip(1);
    let cells =
        |line: &str| line.split("  ").map(str::trim).filter(|cell| !cell.is_empty()).map(String::from).collect();
    let rows: Vec<Vec<String>> = lines.take_while(|line| !line.is_empty()).map(cells).collect();
    let column = rows[0].iter().position(|own| own == label).unwrap();
    rows[1..].iter().map(|row| row[column].replace('−', "-").replace(',', "").parse().unwrap()).collect()
}

#[test]
fn the_tables_for_people_hold_the_numbers_of_the_json() {
    // The command, the table, its column, where the JSON has it, its unit there, and its last digit.
    for (command, table, label, path, unit, digit) in [
        ("pca", "Loadings", "Slope", "/loadings/1", 1.0, 1e-4),
        ("pca", "Loadings", "Curvature low", "/bootstrap/loading_low/2", 1.0, 1e-4),
        ("pca", "Variance by component", "Share, %", "/shares", 100.0, 0.01),
        ("risk", "What to trade", "DV01, thousand", "/positions", 1.0, 0.1),
        ("bayes", "1-in-200 rise against", "Bayesian", "/envelope/change_99_5", 100.0, 1.0),
        ("bayes", "Stressed curves", "Envelope down", "/envelope/down", 1.0, 0.01),
    ] {
        let arguments = [command, "--settings", "from=2010-01-01&freq=weekly&dv01=5Y:10,30Y:-4"];
        let json: Value = serde_json::from_str(&printed(&[&arguments[..], &["--json"]].concat())).unwrap();
        let exact = numbers(json.pointer(path).unwrap_or_else(|| panic!("{command} has no {path}")));
        let shown = printed_column(&printed(&arguments), table, label);
        assert_eq!(shown.len(), exact.len(), "{label}");
        assert!(shown.iter().zip(exact).all(|(shown, exact)| (shown - unit * exact).abs() <= digit / 2.0), "{label}");
    }
}

#[test]
fn tables_state_the_findings() {
    let text = printed(&["pca", "--settings", "https://example.org/#tab=hedge&theme=dark"]);
    for fact in ["Data: US Treasury par yields", "82.73%", "6,181 daily changes", "30Y is estimated"] {
        assert!(text.contains(fact), "{fact}");
    }
    assert!(printed(&["pca", "--help"]).contains("correlation | covariance"));
}

#[test]
fn bad_input_fails_with_one_message_and_no_output() {
    for arguments in
        [&["pca", "--settings", "block=9999"][..], &["risk", "no-such-file.csv"], &["data", "--out", "x.txt"]]
    {
        let output = eigencurve(arguments);
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(!output.status.success() && output.stdout.is_empty() && message.lines().count() == 1, "{message}");
    }
}

#[test]
fn a_written_snapshot_reads_back_and_an_input_is_never_overwritten() {
    let csv = scratch("all.csv");
    let parquet = scratch("all.parquet");
    let table = printed(&["data"]);
    assert!(table.starts_with("date,1M,2M,3M,4M,6M,1Y,2Y,3Y,5Y,7Y,10Y,20Y,30Y\n1990-01-02,,,7.83,"));
    std::fs::write(&csv, &table).unwrap();
    printed(&["data", "--out", &parquet, &csv]);
    assert_eq!(printed(&["data", &parquet]), table);
    assert!(!eigencurve(&["data", "--out", &csv, &csv]).status.success());
    assert_eq!(std::fs::read_to_string(&csv).unwrap(), table);
}

#[test]
fn a_written_snapshot_opens_with_its_settings() {
    let csv = scratch("own.csv");
    let parquet = scratch("own.parquet");
    fs::write(&csv, printed(&["data"])).unwrap();
    let settings = "from=2015-01-01&tenors=2Y,5Y,10Y,30Y";
    printed(&["data", "--settings", settings, "--out", &parquet, &csv]);
    let shares = |arguments: &[&str]| serde_json::from_str::<Value>(&printed(arguments)).unwrap()["shares"].clone();
    assert_eq!(shares(&["pca", "--json", &parquet]), shares(&["pca", "--json", "--settings", settings, &csv]));
}

#[test]
fn the_draws_and_curves_match_the_report() {
    let [draws, stresses, curves] = ["draws.csv", "stresses.csv", "curves.csv"].map(scratch);
    let files = ["--draws-out", &draws, "--stresses-out", &stresses, "--curves-out", &curves];
    let json = printed(&[&["bayes", "--json", "--settings", "tenors=1Y..10Y&paths=40000"], &files[..]].concat());
    let report: Value = serde_json::from_str(&json).unwrap();
    let column = |rows: &[Vec<String>], index: usize| -> Vec<f64> {
        rows[1..].iter().map(|row| row[index].parse().unwrap()).collect()
    };

    let draws = rows(&draws);
    assert!(draws[0].starts_with(&["chain", "draw", "variance_1"].map(String::from)) && draws.len() == 4001);
    assert!(
        (column(&draws, 2).iter().sum::<f64>() / 4000.0 - numbers(&report["latent"]["variances"]["mean"])[0]).abs()
            < 1e-9
    );

    assert!(std::fs::read_to_string(&stresses).unwrap().contains("Past 10Y the change is held flat"));
    let stresses = rows(&stresses);
    let change = numbers(&report["envelope"]["change_99_5"])[5];
    assert_eq!(stresses[0][6..], ["10Y", "20Y", "30Y"]);
    assert!((6..9).map(|tenor| column(&stresses, tenor)).all(|levels| (levels[1] - levels[0] - change).abs() < 1e-7));

    let envelope = column(&stresses, 6)[1];
    let above = column(&rows(&curves), 6).iter().filter(|&&level| level > envelope).count();
    assert!((150..250).contains(&above), "{above} of 40,000 simulated curves are past the 1-in-200 point");
}

fn refusal(arguments: &[&str]) -> String {
    let output = eigencurve(arguments);
    assert_eq!(output.status.code(), Some(1));
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn a_dash_is_standard_input_or_output() {
    let path = scratch("piped.csv");
    let table: String = printed(&["data"]).lines().take(300).flat_map(|line| [line, "\n"]).collect();
    fs::write(&path, &table).unwrap();
    let piped = |arguments: &[&str]| command(arguments).stdin(fs::File::open(&path).unwrap()).output().unwrap();
    let report: Value = serde_json::from_slice(&piped(&["pca", "--json", "-"]).stdout).unwrap();
    assert_eq!([&report["data_name"], &report["sample"]["from"]], ["standard input", "1990-01-02"]);
    assert_eq!(piped(&["data", "--out", "-", "-"]).stdout, printed(&["data", &path]).as_bytes());
    assert!(String::from_utf8(piped(&["pca"]).stderr).unwrap().contains("To read standard input, name -"));
    assert!(!piped(&["data", "--out", &path, "-"]).status.success());

    let stresses = printed(&["bayes", "--stresses-out", "-"]);
    assert!(stresses.starts_with("# Eigencurve") && stresses.contains("\nenvelope_up,") && !stresses.contains("R-hat"));
    assert!(refusal(&["bayes", "--json", "--draws-out", "-"]).contains("both write to standard output"));
}

#[test]
fn json_and_files_carry_their_settings_and_warnings() {
    for kind in ["pca", "risk"] {
        let output = eigencurve(&[kind, "--json", "--settings", "hedge=1Y,2Y,3Y"]);
        assert!(
            [output.stdout, output.stderr]
                .map(String::from_utf8)
                .into_iter()
                .all(|text| text.unwrap().contains("unstable"))
        );
    }
    for flag in ["--draws-out", "--stresses-out", "--curves-out"] {
        let file = printed(&["bayes", "--settings", "draws=20&views=10Y:1@600..630bp", flag, "-"]);
        let heading: String = file.lines().filter(|line| line.starts_with('#')).collect();
        for part in ["draws=20", "file=US+Treasury", "has not converged", "conflicts with the data", "30Y is estimated"]
        {
            assert!(heading.contains(part), "{flag} lacks {part}");
        }
        assert!(!heading.contains([',', ';']));
    }
}

#[test]
fn no_file_is_lost_to_a_slip() {
    let path = scratch("mine.csv");
    fs::write(&path, "mine").unwrap();
    assert!(refusal(&["data", "--out", &path]).contains("no file to read is named"));
    let same = scratch("./mine.csv");
    assert!(refusal(&["bayes", "--draws-out", &path, "--curves-out", &same]).contains("two outputs"));
    assert!(
        refusal(&["bayes", "--draws-out", &path, "--curves-out", &scratch("absent/curves.csv")])
            .contains("cannot be written")
    );
    assert_eq!(fs::read_to_string(&path).unwrap(), "mine");
}

#[cfg(target_os = "linux")]
#[test]
fn a_run_that_is_killed_while_writing_leaves_the_earlier_file() {
    let folder = scratch("killed");
    fs::remove_dir_all(&folder).ok();
    fs::create_dir(&folder).unwrap();
    let path = format!("{folder}/draws.csv");
    fs::write(&path, "earlier").unwrap();
    // The draws are written by the time the curves start, and the curves cannot end while nothing reads the pipe.
    let mut running =
        command(&["bayes", "--draws-out", &path, "--curves-out", "-"]).stdout(Stdio::piped()).spawn().unwrap();
    std::io::Read::read_exact(running.stdout.as_mut().unwrap(), &mut [0]).unwrap();
    running.kill().unwrap();
    running.wait().unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "earlier");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_or_closed_stream_is_no_panic() {
    let full = || fs::File::create("/dev/full").unwrap();
    assert_eq!(command(&["pca"]).stderr(full()).output().unwrap().status.code(), Some(0));
    assert_eq!(command(&["pca", "absent.csv"]).stderr(full()).output().unwrap().status.code(), Some(1));
    assert_eq!(command(&["pca"]).stdout(full()).output().unwrap().status.code(), Some(1));
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert!(command(&["data"]).stdout(writer.try_clone().unwrap()).stderr(writer).status().unwrap().success());
}

#[cfg(unix)]
#[test]
fn control_codes_never_reach_the_terminal() {
    let path = scratch("a\x1b]0;title\x07\u{9b}2J.csv");
    fs::write(&path, printed(&["data"])).unwrap();
    for arguments in [&["pca", &path][..], &["pca", "--json", &path], &["pca", "absent\x1b[2J"], &["pca", "--\x1b[2J"]]
    {
        let output = eigencurve(arguments);
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(!text.is_empty() && !text.contains(|c: char| c.is_control() && c != '\n'), "{arguments:?}");
    }
}
