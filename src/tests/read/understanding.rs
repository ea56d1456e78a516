//! A column joins a curve only when it is understood, and the user can say what the others are.

use super::support::{CURVE, csv, file, read, read_with, sheet};
use crate::curve::Quotes;
use crate::read::{Choices, DateOrder, Source, Unit, dataset};
use crate::tests::support::{offers, shared};

const ROWS: &str = "2021-03-11,-0.07,1.25,2.5\n2021-03-12,,1.3,2.57\n2021-03-15,0.11,1.28,2.61\n";

fn labelled(labels: &str) -> String {
    format!("Date,{labels}\n{ROWS}")
}

fn corrected(corrections: &str) -> Choices {
    Choices { columns: corrections.split(';').map(|text| text.parse().unwrap()).collect(), ..Choices::default() }
}

fn left_out(source: &Source) -> Vec<&str> {
    source.left_out.iter().map(|(label, _)| label.as_str()).collect()
}

/// Thirty days of three columns, each a function of the day and the column's maturity.
fn table(value: impl Fn(f64, f64) -> f64) -> String {
    let row = |day: u8| [1.0, 5.0, 10.0].map(|years| format!(",{:.5}", value(day.into(), years))).concat();
    format!("Date,1Y,5Y,10Y\n{}", (1..=30).map(|day| format!("2021-03-{day:02}{}\n", row(day))).collect::<String>())
}

#[test]
fn unknown_words_must_be_shared() {
    for labels in ["Utopia 3M,Utopia 2Y,Utopia 10Y", "3-month bill,Gilt 2Y,Gilt 10Y", "3M,DGS2,DGS10"] {
        assert_eq!(csv(read(labelled(labels))), CURVE, "{labels}");
    }
    for (labels, odd) in
        [("3M,2Y,BAA10Y", "BAA10Y"), ("Gilt 3M,Gilt 2Y,Bund 10Y", "Bund 10Y"), ("DGS3MO,DGS2,DGS10_PC1", "DGS10_PC1")]
    {
        assert_eq!(left_out(&read(labelled(labels)).unwrap().source), [odd]);
    }
    assert!(csv(read(labelled("Abc 3M,Def 2Y,Ghi 10Y"))).contains("not understood"));
}

#[test]
fn files_of_different_markets_do_not_merge() {
    let two = |first: &str, second: &str| {
        let rows = "\n2021-03-11,1.2,1.5\n";
        dataset(
            &[file("a.csv", format!("Date,{first}{rows}")), file("b.csv", format!("Date,{second}{rows}"))],
            &Choices::default(),
        )
    };
    assert!(csv(two("DGS2,DGS5", "GDBR10,GDBR30")).contains("EUR in b.csv and USD in a.csv"));
    assert!(csv(two("US 2Y,US 5Y", "DE 10Y,DE 30Y")).contains("different curves"));
    assert_eq!(two("DGS2,DGS5", "10Y,30Y").unwrap().panel.tenors().len(), 4);
}

#[test]
fn values_that_are_not_yields_are_questioned() {
    let discounted = table(|day, years| (-(0.03 + day / 1e4) * years).exp());
    let prices = table(|day, years| 100.0 + years * day.sin() / 3.0);
    let changes = table(|day, years| (2.5 * day + years / 20.0).sin() / 20.0);
    for (text, quantity) in [(discounted, "discount factors"), (prices, "prices"), (changes, "changes")] {
        assert!(csv(read(&*text)).contains(&format!("look like {quantity}")), "{quantity}");
        assert!(read_with(text, Choices { unit: Some(Unit::Percent), ..Choices::default() }).is_ok());
    }
    assert!(read(table(|day, years| 0.9 + years / 25.0 + day / 500.0)).is_ok());
}

#[test]
fn each_column_can_be_placed_skipped_or_given_its_unit() {
    let odd = labelled("a;b,Z_2.0,BAA10Y").replace("a;b", "\"a;b: c\"");
    assert_eq!(csv(read_with(&*odd, corrected("A,B: c:3M;Z_2.0:2 years;BAA10Y:10Y"))), CURVE);
    let found = read_with(CURVE, corrected("3M:skip;2Y:bp;10Y:30Y decimal")).unwrap();
    assert_eq!(found.panel.rows().next().unwrap(), [0.0125, 250.0]);
    let columns: Vec<_> = found.source.columns.iter().map(|column| (column.tenor.as_deref(), column.unit)).collect();
    assert_eq!(columns, [(None, None), (Some("2Y"), Some(Unit::Bp)), (Some("30Y"), Some(Unit::Decimal))]);
    assert_eq!(offers(&read_with(CURVE, corrected("7Y:skip")).unwrap_err()), ["columns="]);

    // A placed column takes the place of the one that had its tenor.
    assert!(csv(read_with(labelled("2Y,10Y,other"), corrected("other:10Y"))).contains("2021-03-11,-0.07,2.5\n"));
}

#[test]
fn columns_of_one_name_are_corrected_by_their_fuller_labels() {
    let files = ["a.csv", "b.csv"].map(|name| file(name, "DATE,VALUE\n2021-03-11,1.5\n"));
    let mut columns = Vec::new();
    crate::read::attempt(
        files.iter().map(|file| file.name.clone()).collect(),
        &crate::read::books(&files, &Choices::default()).unwrap(),
        &Choices::default(),
        &mut columns,
    )
    .unwrap_err();
    let choices = corrected(&format!("{}:2Y;{}:5Y", columns[0].label, columns[1].label));
    assert_eq!(csv(dataset(&files, &choices)), "date,2Y,5Y\n2021-03-11,1.5,1.5\n");
}

#[test]
fn the_period_of_bare_maturities_can_always_be_chosen() {
    assert!(csv(read_with(labelled("3,24,120"), sheet("maturities in years"))).starts_with("date,3Y,24Y,120Y\n"));
    assert_eq!(csv(read_with(labelled("3,24,120"), sheet("maturities in months"))), CURVE);
}

#[test]
fn an_answer_on_dates_is_for_the_file_in_doubt() {
    let files =
        [file("a.csv", "Date,2Y\n01/02/2024,4.1\n"), file("b.csv", "Date,5Y\n02/01/2024,4.2\n02/13/2024,4.3\n")];
    let found = csv(dataset(&files, &Choices { dates: Some(DateOrder::Dmy), ..Choices::default() }));
    assert_eq!(found, "date,2Y,5Y\n2024-02-01,4.1,4.2\n2024-02-13,,4.3\n");
}

#[test]
fn days_without_a_year_are_not_taken_for_months() {
    let dated =
        |dates: &str| format!("Date,2Y\n{}", dates.split(' ').map(|date| format!("{date},4.1\n")).collect::<String>());
    assert!(csv(read(dated("Jan-03 Jan-04 Jan-05 Jan-08"))).contains("do not show their year"));
    assert!(csv(read(dated("Nov-03 Dec-03 Jan-04 Feb-04"))).contains("2004-02-01"));
    assert!(csv(read(dated("Dec-98 Dec-99 Dec-00 Dec-01"))).contains("1998-12-01"));
}

#[test]
fn a_known_publisher_gives_the_quotes_and_the_currency() {
    let key = |series: &str| {
        ["R003X", "R02XX", "R10XX"].map(|code| format!("BBSIS.D.I.{series}.ZI.EUR.S1311.B.A604.{code}.R"))
    };
    for (labels, quotes, currency) in [
        (key("ZAR").join(","), Quotes::ParAnnual, "EUR"),
        (key("ZST").join(","), Quotes::ZeroAnnual, "EUR"),
        ("DGS3MO,DGS2,DGS10".into(), Quotes::ParSemiannual, "USD"),
        ("SVENY01,SVENY02,SVENY10".into(), Quotes::ZeroContinuous, "USD"),
    ] {
        let source = read(labelled(&labels)).unwrap().source;
        assert_eq!((source.quotes, source.currency.unwrap().code()), (Some(quotes), currency), "{labels}");
        assert_eq!(source.zero_coupon, !matches!(quotes, Quotes::ParAnnual | Quotes::ParSemiannual));
    }
    let unknown = read(CURVE).unwrap().source;
    assert_eq!((unknown.quotes, unknown.currency), (None, None));
}

#[test]
fn eiopa_workbooks_merge_into_a_history() {
    let Some(path) = shared("files/EIOPA_RFR_20260630_Term_Structures.xlsx") else { return };
    let earlier = include_bytes!("../../../tests/fixtures/inputs/EIOPA_RFR_20220630_Term_Structures.xlsx");
    let files = [file("2026.xlsx", std::fs::read(path).unwrap()), file("2022.xlsx", earlier)];
    let euro = dataset(&files, &sheet("euro")).unwrap();
    assert_eq!(euro.panel.rows().map(|row| row[0]).collect::<Vec<_>>(), [1.463, 2.592]);
    assert_eq!((euro.source.quotes, euro.source.currency.unwrap().code()), (Some(Quotes::ZeroAnnual), "EUR"));
    let adjusted = dataset(&files[..1], &sheet("Euro with VA")).unwrap();
    assert_eq!(adjusted.panel.row(0)[0], 2.732);
    assert_eq!(dataset(&files[..1], &sheet("United Kingdom")).unwrap().source.currency.unwrap().code(), "GBP");
}
