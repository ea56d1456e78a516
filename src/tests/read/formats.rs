//! Workbooks, Parquet files, text encodings and the snapshot.

use super::support::{CURVE, csv, read, read_with, sheet};
use crate::export;
use crate::read::{Unit, snapshot};
use crate::tests::support::{blamed, panel_csv};
use std::io::{Cursor, Write};

const VERSION_1: &[u8] = include_bytes!("../../../tests/fixtures/curves/snapshot_v1.parquet");
const WORKBOOK: &[u8] = include_bytes!("../../../tests/fixtures/curves/percent_cells.xlsx");

fn fixtures() -> Vec<(String, Vec<u8>)> {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/curves")).unwrap();
    let paths = folder.map(|entry| entry.unwrap().path()).filter(|path| path.extension().unwrap() != "py");
    let fixtures: Vec<_> = paths.map(|path| (path.display().to_string(), std::fs::read(path).unwrap())).collect();
    assert!(fixtures.len() > 10);
    fixtures
}

#[test]
fn every_writer_codec_and_date_type_gives_the_same_curve() {
    for (name, bytes) in fixtures() {
        assert_eq!(csv(read(bytes)), CURVE, "{name}");
    }
}

#[test]
fn a_file_cut_short_is_refused() {
    for (name, bytes) in fixtures() {
        for length in [9, bytes.len() / 4] {
            assert!(csv(read(&bytes[..length])).contains("damaged"), "{name} at {length}");
        }
    }
}

#[test]
fn a_workbook_gives_its_zero_curve_and_offers_the_others() {
    let source = read(WORKBOOK).unwrap().source;
    assert_eq!((source.sheet.as_deref(), source.zero_coupon), (Some("Spot"), true));
    assert_eq!(source.sheets, ["Forward", "Spot"]);
    assert!(csv(read_with(WORKBOOK, sheet("forward"))).contains("2021-03-11,-0.14,2.5,5\n"));
    assert_eq!(blamed(&read_with(WORKBOOK, sheet("Par")).unwrap_err()), "sheet");
}

#[test]
fn a_workbook_that_unpacks_too_far_is_refused_whatever_size_it_declares() {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let mut original = zip::ZipArchive::new(Cursor::new(WORKBOOK)).unwrap();
    let bomb = "xl/worksheets/sheet1.xml";
    for index in 0..original.len() {
        let part = original.by_index_raw(index).unwrap();
        if part.name_raw() != bomb.as_bytes() {
            archive.raw_copy_file(part).unwrap();
        }
    }
    archive.start_file(bomb, zip::write::SimpleFileOptions::default().compression_level(Some(3))).unwrap();
    archive.write_all(&vec![b' '; 70 << 20]).unwrap();
    let honest = archive.finish().unwrap().into_inner();
    assert!(csv(read(&*honest)).contains("unpacks to far more"));
    let lying = replace(honest, &(70u32 << 20).to_le_bytes(), &1000u32.to_le_bytes());
    let message = csv(read(lying));
    assert!(message.contains("damaged") && message.contains("size"), "{message}");
}

#[test]
fn damage_that_would_panic_a_library_is_refused() {
    // A two-byte setting of the sheet becomes a list of a hundred merged cells.
    let xls = replace(
        include_bytes!("../../../tests/fixtures/curves/offset.xls").to_vec(),
        &[0x0C, 0, 2, 0, 0x64, 0],
        &[0xE5, 0, 2, 0, 0x64, 0],
    );
    assert!(csv(read(xls)).contains("damaged"));
    // Each delta-encoded run claims no values, and then more than its page has.
    let parquet = include_bytes!("../../../tests/fixtures/curves/pandas_delta.parquet");
    for count in [0, 127] {
        assert!(csv(read(replace(parquet.to_vec(), &[0x80, 1, 4, 3], &[0x80, 1, 4, count]))).contains("damaged"));
    }
}

#[test]
fn a_page_that_claims_a_billion_strings_is_refused_before_they_are_allocated() {
    let parquet = include_bytes!("../../../tests/fixtures/curves/duckdb_long.parquet").to_vec();
    let lying = replace(parquet, &[0x80, 0x10, 8, 9, 0x14, 0, 0, 0, 0], &[0x80, 0x10, 8, 0xFF, 0xFF, 0xFF, 0xFF, 4, 0]);
    assert!(csv(read(lying)).contains("a page does not match its header"));
}

fn replace(mut bytes: Vec<u8>, old: &[u8], new: &[u8]) -> Vec<u8> {
    while let Some(at) = bytes.windows(old.len()).position(|window| window == old) {
        bytes[at..at + old.len()].copy_from_slice(new);
    }
    bytes
}

#[test]
fn text_is_read_in_its_encoding() {
    let utf16 = format!("\u{feff}{}", CURVE.replace(',', "\t"));
    assert_eq!(csv(read(utf16.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>())), CURVE);
    let japanese = CURVE.replace("date,3M,2Y,10Y", "国債の利回り\n基準日,3ヶ月,2年,10年");
    assert_eq!(csv(read(encoding_rs::SHIFT_JIS.encode(&japanese).0)), CURVE);
    let spanish = CURVE.replace("date,3M,2Y,10Y", "Fecha,3 meses,2 años,10 años");
    assert_eq!(csv(read(encoding_rs::WINDOWS_1252.encode(&spanish).0)), CURVE);
}

#[test]
fn a_version_1_snapshot_opens_whole() {
    let dataset = snapshot(VERSION_1.to_vec()).unwrap();
    assert_eq!(panel_csv(&dataset.panel), CURVE);
    let source = dataset.source;
    assert_eq!([source.name, source.description, source.opening], ["Made-up curve", "For tests.", "factors=1"]);
    assert_eq!((source.zero_coupon, source.unit), (true, Some(Unit::Percent)));
    assert_eq!((source.sheet.as_deref(), source.sheets.len(), source.notes.len()), (Some("Spot"), 2, 3));
    assert_eq!(source.left_out.len(), 2);
}

#[test]
fn a_snapshot_keeps_its_source_and_values_that_look_like_decimals() {
    let mut dataset = read(CURVE).unwrap();
    dataset.panel = dataset.panel.map(|value| value / 77.0);
    dataset.source.name = "Low rates".into();
    let bytes = export::snapshot(&dataset).unwrap();
    assert_eq!(snapshot(bytes.clone()).unwrap().source, dataset.source);
    assert_eq!(read(&*bytes).unwrap().source.name, "Low rates");
    for reopened in [snapshot(bytes.clone()).unwrap(), read(bytes).unwrap()] {
        assert_eq!(panel_csv(&reopened.panel), panel_csv(&dataset.panel));
    }
}

#[test]
fn a_newer_snapshot_or_a_foreign_file_is_named_as_such() {
    let newer = replace(VERSION_1.to_vec(), b"version\x18\x011", b"version\x18\x012");
    assert!(csv(snapshot(newer)).contains("format version \"2\""));
    assert!(
        csv(snapshot(include_bytes!("../../../tests/fixtures/curves/pandas_zstd.parquet").to_vec()))
            .contains("not a snapshot")
    );
}
