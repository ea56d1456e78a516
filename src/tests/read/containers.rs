//! Archives, JSON and XML, and formats that are only named.

use super::support::{CURVE, csv, read};
use std::io::{Cursor, Write};

fn zipped(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        zip.start_file(*name, zip::write::SimpleFileOptions::default().compression_level(Some(3))).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(bytes).unwrap();
    gzip.finish().unwrap()
}

/// Each row of the curve through `record`, whose `{0}` is the date and `{1}` to `{3}` the yields.
fn records(record: &str, between: &str) -> String {
    let filled = |line: &str| {
        line.split(',').enumerate().fold(record.to_owned(), |text, (at, cell)| text.replace(&format!("{{{at}}}"), cell))
    };
    CURVE.lines().skip(1).map(filled).collect::<Vec<_>>().join(between)
}

#[test]
fn archives_give_the_tables_in_them() {
    let workbook = include_bytes!("../../../tests/fixtures/curves/percent_cells.xlsx");
    let notes: [(&str, &[u8]); 3] =
        [("README.txt", b"Yields."), ("terms.pdf", b"%PDF-1.7"), ("__MACOSX/._a.csv", b"\0")];
    for table in [("data/a.csv", CURVE.as_bytes()), ("a.xlsx", workbook)] {
        assert_eq!(csv(read(zipped(&[&notes[..], &[table]].concat()))), CURVE);
    }
    assert_eq!(csv(read(gzipped(CURVE.as_bytes()))), CURVE);
    assert!(csv(read(zipped(&[("a.csv", CURVE.replace("1.3", "oops").as_bytes())]))).starts_with("a.csv: \"oops\""));
}

#[test]
fn flat_records_are_rows() {
    let wide = records(r#"{"date":"{0}","3M":"{1}","2Y":{2},"10Y":{3}}"#, ",");
    let nested = records(r#"{"d":"{0}","V39065":{"v":"{1}"},"V39051":{"v":"{2}"},"V39055":{"v":"{3}"}}"#, ",");
    let series = |tenor: &str, at: u8| {
        format!(
            r#"<Series MATURITY="{tenor}">{}</Series>"#,
            records(&format!(r#"<Obs TIME_PERIOD="{{0}}" OBS_VALUE="{{{at}}}"/>"#), "")
        )
    };
    for text in [
        format!("[{wide}]"),
        format!(r#"{{"count":3,"terms":{{"url":"none"}},"observations":[{nested}]}}"#),
        format!(
            "<rates>{}</rates>",
            records("<day><date>{0}</date><m3>{1}</m3><y2>{2}</y2><y10>{3}</y10></day>", "\n")
        ),
        format!("<?xml version=\"1.0\"?><Data>{}{}{}</Data>", series("3M", 1), series("2Y", 2), series("10Y", 3)),
    ] {
        assert_eq!(csv(read(&*text)), CURVE, "{text}");
    }
}

#[test]
fn the_new_containers_keep_to_the_limits() {
    let huge = vec![b' '; 70 << 20];
    assert!(csv(read(zipped(&[("a.csv", &huge)]))).contains("unpacks to far more"));
    assert!(csv(read(gzipped(&huge))).contains("50 MB"));
    assert!(csv(read([b"[", &huge[..21 << 20], b"]"].concat())).contains("the limit"));
    assert!(csv(read(format!("{}{}", "<a>".repeat(100_000), "</a>".repeat(100_000)))).contains("nests too deeply"));
    let repeated = r#"<table name="a"><table-row number-rows-repeated="999999999999">
        <table-cell number-columns-repeated="999999" value="1"/></table-row></table>"#;
    assert!(csv(read(zipped(&[("content.xml", repeated.as_bytes())]))).contains("the limit"));
}

#[test]
fn a_format_that_is_not_read_is_named() {
    for (bytes, name) in [
        (b"%PDF-1.7".to_vec(), "a PDF"),
        (b"\x89PNG\r\n".to_vec(), "an image"),
        (b"<stata_dta><header></header></stata_dta>".to_vec(), "a Stata file"),
        (gzipped(b"RDX3\nX\n"), "an R data file"),
        (gzipped(b"X\n\0\0\0\x03"), "an R data file"),
        (zipped(&[("word/document.xml", b"<w/>")]), "a document"),
        (br#"{"error":"not found"}"#.to_vec(), "no list of records"),
    ] {
        assert!(csv(read(bytes)).contains(name), "{name}");
    }
}
