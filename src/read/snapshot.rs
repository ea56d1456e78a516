//! Eigencurve's own Parquet format. The page's first module links this reader and no other.

use super::cell::date::after_epoch;
use super::container::parquet::ParquetFile;
use super::limits::{check_file_size, damaged};
use super::{Dataset, Source};
use crate::curve::{Panel, Tenor};
use crate::{Error, Result, words};
use parquet::data_type::Int32Type;

pub const VERSION: &str = "1";
pub const VERSION_KEY: &str = "eigencurve.version";
pub const SOURCE_KEY: &str = "eigencurve.source";

/// The US Treasury's daily par yields from 1990 to September 2024, which come with this library.
pub fn bundled() -> Dataset {
    snapshot(include_bytes!("../../data/snapshot.parquet").to_vec()).expect("the bundled snapshot is whole")
}

/// Reads what `export::snapshot` wrote.
pub fn snapshot(bytes: Vec<u8>) -> Result<Dataset> {
    check_file_size(bytes.len())?;
    let file = ParquetFile::open(bytes, |_, _, _| None)?;
    let source = source(&file)?;
    let labels = file.columns().get(1..).ok_or_else(|| damaged("it has no columns"))?;
    Panel::check_size(file.rows, labels.len())?;
    let tenors: Vec<Tenor> = labels.iter().map(|column| column.name().parse()).collect::<Result<_>>()?;

    let mut dates = Vec::with_capacity(file.rows);
    file.read::<Int32Type>(0, &mut |days| {
        dates.push(days.and_then(|&days| after_epoch(days)).ok_or_else(|| damaged("a date is missing"))?);
        Ok(())
    })?;
    let mut yields = vec![f64::NAN; file.rows * tenors.len()];
    for column in 0..tenors.len() {
        let mut cell = column;
        file.read_doubles(column + 1, &mut |value| {
            yields[cell] = value;
            cell += tenors.len();
        })?;
    }
    Ok(Dataset { panel: Panel::new(dates, tenors, yields)?, source })
}

pub fn source(file: &ParquetFile) -> Result<Source> {
    match file.property(VERSION_KEY) {
        Some(VERSION) => serde_json::from_str(file.property(SOURCE_KEY).unwrap_or_default()).map_err(damaged),
        Some(version) => Err(Error::unreadable(format!(
            "The snapshot has format version {}, and this Eigencurve reads version {VERSION}. Update Eigencurve, or \
             load the original files again.",
            words::quoted(version)
        ))),
        None => Err(Error::unreadable("This Parquet file is not a snapshot. Make one with `eigencurve data --out`.")),
    }
}
