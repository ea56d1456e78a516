//! What the reader asks about, and what it refuses.

use super::support::{CURVE, csv, file, read, read_with, sheet};
use crate::curve::Date;
use crate::read::{Choices, DateOrder, MAX_FILE_BYTES, Unit};
use crate::tests::support::offers;

fn assert_refused(text: impl Into<Vec<u8>>, parts: &[&str]) {
    let message = read(text).map(|dataset| dataset.panel).unwrap_err().text;
    assert!(parts.iter().all(|part| message.contains(part)), "{message}");
}

fn options(text: &str) -> Vec<String> {
    offers(&read(text).unwrap_err())
}

#[test]
fn day_and_month_are_asked_for_when_either_order_fits() {
    let text = "Date,2Y\n01/02/2024,4.1\n01/03/2024,4.2\n";
    assert_eq!(options(text), ["dates=dmy", "dates=mdy"]);
    let with = |order| csv(read_with(text, Choices { dates: Some(order), ..Choices::default() }));
    assert!(with(DateOrder::Dmy).contains("2024-03-01,4.2") && with(DateOrder::Mdy).contains("2024-01-03,4.2"));
    assert_refused("Date,2Y\n13/02/2024,4.1\n02/14/2024,4.2\n", &["both ways", "row 2", "row 3"]);
    assert_refused("Date,2Y\n24/01/15,4.1\n24/01/16,4.2\n24/01/17,4.2\n", &["four digits"]);
}

#[test]
fn the_unit_is_told_or_asked_for() {
    let table = |header: &str, yields: &str| format!("Date,{header}\n2016-05-02,{yields}\n");
    for (header, yields, percent) in [
        ("2Y,10Y", "0.0412,0.07", "4.12,7"),
        ("2Y,10Y", "412.5,455", "4.125,4.55"),
        ("2Y,10Y", "-0.173,0.052", "-0.173,0.052"),
        ("2Y (%),10Y (%)", "0.005,0.052", "0.005,0.052"),
        ("2Y (bp),10Y", "41,4.5", "0.41,4.5"),
        ("DGS2,DGS10", "0.0412,0.0455", "4.12,4.55"),
    ] {
        assert_eq!(csv(read(table(header, yields))), table("2Y,10Y", percent).replace("Date", "date"));
    }
    assert_refused(table("2Y,10Y", "4.3,393"), &["different units"]);
    for yields in ["0.005,0.052", "45.5,38.2", "0.4512,0.3821"] {
        assert_eq!(options(&table("2Y,10Y", yields)), ["unit=percent", "unit=decimal", "unit=bp"]);
    }
    let files = [file("low", table("1Y,2Y", "0.01,0.02")), file("plain", table("10Y", "3.5"))];
    let answered = crate::read::dataset(&files, &Choices { unit: Some(Unit::Decimal), ..Choices::default() });
    assert!(csv(answered).ends_with("2016-05-02,1,2,3.5\n"));
}

#[test]
fn bare_maturities_that_could_be_months_or_years_are_asked_about() {
    let text = "Date,1,3,6,12\n2024-01-31,4.1,4.2,4.3,4.4\n";
    assert_eq!(options(text), ["sheet=maturities in months", "sheet=maturities in years"]);
    assert!(csv(read_with(text, sheet("maturities in months"))).starts_with("date,1M,3M,6M,1Y\n"));
}

#[test]
fn real_yields_are_read_only_on_request() {
    let text = "Date,DFII5,DFII10\n2024-01-31,1.7,1.8\n";
    assert_eq!(options(text), ["sheet=inflation-linked"]);
    assert_eq!(csv(read_with(text, sheet("inflation-linked"))), "date,5Y,10Y\n2024-01-31,1.7,1.8\n");
}

#[test]
fn a_bad_cell_is_quoted_with_its_place() {
    assert_refused(CURVE.replace("1.3", "1.3x"), &["\"1.3x\"", "row 3, column 3", "2Y"]);
    for line_end in ["\n\n", "\r\n\r\n", "\r\r"] {
        assert_refused(CURVE.replace("1.3", "inf").replace('\n', line_end), &["\"inf\"", "row 5, column 3"]);
    }
    assert_refused(CURVE.replace("1.3", "\"1,300\""), &["\"1,300\"", "comma"]);
    assert_refused(CURVE.replace("03-12", "03-32"), &["\"2021-03-32\"", "row 3"]);
    assert_refused(CURVE.replace("03-11", "13-11"), &["\"2021-13-11\"", "row 2"]);
    assert_refused("Tenor,2021-03-11,2021-03-12\n2Y,1.2,oops\n", &["\"oops\"", "row 2, column 3"]);
}

#[test]
fn two_values_for_one_date_and_tenor_are_both_named() {
    let files = [file("a.csv", CURVE), file("b.csv", "date,24M\n2021-03-12,1.31\n")];
    let message = csv(crate::read::dataset(&files, &Choices::default()));
    assert!(["2Y", "2021-03-12", "\"1.3\"", "a.csv", "\"1.31\"", "b.csv"].iter().all(|part| message.contains(part)));
}

#[test]
fn rows_that_do_not_fit_the_header_are_refused() {
    assert_refused(CURVE.replace("1.3", "1,3"), &["more cells than labels", "row 3"]);
    assert_refused(CURVE.replace(',', "  "), &["do not line up", "row 3"]);
    assert_refused(format!("{CURVE}date,1Y,2Y,5Y\n2021-03-16,1,2,3\n"), &["second table", "row 5"]);
    assert_refused(format!("{CURVE}2021-03-16,0.1,1."), &["cut short", "row 5"]);
}

#[test]
fn what_is_no_table_of_yields_is_refused() {
    assert_refused("", &["empty"]);
    assert_refused("date,2Y,10Y\n", &["No dates"]);
    assert_refused("2021-03-11,1.2,2.5\n2021-03-12,1.3,2.6\n", &["No yields by maturity"]);
    assert_refused("<html><body>Not found</body></html>", &["web page"]);
    assert_refused((0..=255).cycle().take(9000).collect::<Vec<u8>>(), &["No dates"]);
}

#[test]
fn each_limit_is_named() {
    let table = |dates: usize, columns: usize| {
        let header: String = (1..=columns).map(|months| format!(",{months}M")).collect();
        let days = Date::constant(1700, 1, 1).series(jiff::Span::new().days(1)).take(dates);
        format!("date{header}\n{}", days.map(|date| format!("{date}{}\n", ",2".repeat(columns))).collect::<String>())
    };
    assert_refused(vec![b'1'; MAX_FILE_BYTES + 1], &["50 MB"]);
    assert_refused(table(200_001, 1), &["200,000 dates"]);
    assert_refused(table(3, 401), &["400 columns"]);
    assert_refused(table(12_501, 400), &["5,000,000 cells"]);
    assert_eq!(read(table(3, 400)).unwrap().panel.tenors().len(), 400);
}
