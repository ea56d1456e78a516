//! A ladder as people give it, and the tenors that it needs.

use crate::report::Report;
use crate::risk::pasted_ladder;
use crate::tests::support::{figure, numbers, offers, report, shared_study, snapshot};

#[test]
fn default_tenors_grow_to_hold_the_ladder() {
    let study = snapshot();
    let found = report(&study, Report::Risk, "dv01=3M:5,6M:-10,1Y:5").unwrap();
    let listed = "dv01=3M:5,6M:-10,1Y:5&tenors=3M,6M,1Y,2Y,3Y,5Y,7Y,10Y,20Y,30Y";
    assert_eq!(numbers(&found), numbers(&report(&study, Report::Risk, listed).unwrap()));
    assert_eq!(found["before"]["var_99"].as_f64().unwrap().round(), 50.0);
    assert!(found["settings"].as_str().unwrap().contains("tenors=3M,6M,1Y,"));

    let shortest = |settings: &str| numbers(&report(&study, Report::Risk, settings).unwrap()["maturities"])[0];
    assert_eq!(shortest("dv01=9M:1"), 0.5, "the curve reaches past a DV01 between two of the data's tenors");
    assert_eq!(shortest("dv01=4M:1"), 1.0 / 3.0, "however short a tenor's history");
    assert_eq!(shortest("dv01=3M:0,4Y:1"), 1.0);
}

#[test]
fn one_fix_adds_every_tenor_that_the_ladder_needs() {
    let study = snapshot();
    let error = report(&study, Report::Pca, "tenors=1Y,2Y,10Y,30Y&dv01=3M:5,6M:-10,5Y:5,15Y:1").unwrap_err();
    assert_eq!(offers(&error), ["tenors=3M,6M,1Y,2Y,5Y,10Y,30Y"]);
    assert_eq!(numbers(&report(&study, Report::Pca, "tenors=2Y,5Y,10Y").unwrap()["maturities"]), [2.0, 5.0, 10.0]);
}

#[test]
fn a_long_gilt_spread_shows_its_risk() {
    let Some(study) = shared_study(&["files/boe_spot_month_end_clean.csv"]) else { return };
    let found = report(&study, Report::Risk, "dv01=18Y:400,40Y:-400").unwrap();
    // The reference gives this on the default tenors with 40Y added.
    assert!((found["before"]["volatility"].as_f64().unwrap() - 3960.731).abs() < 1e-3, "{}", found["before"]);
    assert!(found["sample"]["from"].as_str().unwrap() < "1971");
}

#[test]
fn the_headline_says_what_lies_past_the_data() {
    let study = snapshot();
    for name in ["dv01", "ticket"] {
        let title = figure(&study, name, "dv01=30Y:400,50Y:-400").text.title;
        assert!(title.ends_with("$400k per bp past the end of the curve could not be measured"), "{title}");
    }
    assert!(report(&study, Report::Pca, "dv01=50Y:1").unwrap()["notes"].to_string().contains("Only approximated"));
}

#[test]
fn legs_take_slashes_and_spaces() {
    let study = snapshot();
    for legs in ["2Y/5Y/10Y", "2Y 5Y 10Y", "2Y, 5Y, 10Y,", "2 yr 5 yr 10 yr", "2;5;10"] {
        let found = report(&study, Report::Risk, &format!("hedge={legs}")).unwrap();
        assert_eq!(found["legs"], serde_json::json!(["2Y", "5Y", "10Y"]), "{legs}");
    }
}

#[test]
fn a_ladder_reads_as_people_paste_it() {
    for text in [
        "2Y:1500.5,10Y:-4",
        "2Y 1500.5\n10Y -4",
        "2 yr  1,500.5\r\n\r\n10 yr  −4\r\n",
        "Tenor\tDV01\n2Y\t1,500.50\n10Y\t(4)\nTotal\t1,496.50",
        "Tenor,DV01\n2,1500.5\n10,-4",
        "Laufzeit;DV01\n24M;1.500,5\n10;-4",
        "2Y\t10Y\n1500.5\t-4",
        "Tenor\t2Y\t10Y\nDV01\t1 500,5\t-4",
        "2Y,10Y\n1500.5,-4",
        "2Y\t5Y\t10Y\n1500.5\t\t-4",
        "2Y\t$1,500.50\n5Y\t$ -\n10Y\t($4.00)",
        "Rates desk DV01 as of 2024-09-24\n\nTenor\tDV01\n2Y\t1500.5\n10Y\t-4\nGrand Total\t1496.5",
        "Book 7 at close\t\t\t\n\t2Y\t10Y\tTotal\t\nDV01\t1500.5\t-4\t1496.5\t",
        "2Y\t1500.5\t\t\n10Y\t-4\t\t\n\t\t\t",
        "2Y,\"1,500.5\",,\n10Y,-4,,",
        "2Y, 1,500.5\n10Y, -4",
    ] {
        let read = pasted_ladder(text).unwrap_or_else(|error| panic!("{text:?}: {error}"));
        assert_eq!(read.ladder.to_string(), "2Y:1500.5,10Y:-4", "{text:?}");
        assert_eq!(read.has_currency, text.contains('$'));
    }
    for (text, ladder) in [("2Y -2,250", "2Y:-2250"), ("2Y\t1,500\n5Y\t2,5", "2Y:1.5,5Y:2.5"), ("2Y 1.500", "2Y:1.5")] {
        assert_eq!(pasted_ladder(text).unwrap().ladder.to_string(), ladder);
    }
}

#[test]
fn a_paste_that_is_wrong_or_ambiguous_names_its_row() {
    for (text, named) in [
        ("2Y 1\n5Y abc\n10Y 2", "Row 2"),
        ("2Y 1\nfive 2", "Row 2"),
        ("five 2\n10Y 1", "Row 1"),
        ("2Y,5,100.25", "more than one DV01"),
        ("2Y\t1\t2", "more than one DV01"),
        ("2Y;1,500", "comma"),
        ("2Y;1,5\n5Y;2.5", "Row 2"),
        ("2Y\t1\nSubtotal\t1\n5Y\t2", "Row 2"),
        ("2Y\t10Y\n1\t2\t3", "Column 3"),
        ("2Y 5%", "not an amount"),
        ("2Y", "Row 1"),
        ("2Y 1 2", "Row 1"),
        ("", "each line"),
    ] {
        assert!(pasted_ladder(text).unwrap_err().to_string().contains(named), "{text:?}");
    }
}
