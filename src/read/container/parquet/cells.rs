//! Any flat Parquet file to a grid.

use super::{ParquetFile, codecs};
use crate::Result;
use crate::curve::MAX_CELLS;
use crate::read::cell::date::after_epoch;
use crate::read::grid::{Grid, too_many_cells};
use crate::read::snapshot;
use base64::Engine;
use jiff::Timestamp;
use jiff::fmt::temporal::DateTimeParser;
use jiff::tz::{TimeZone, TimeZoneDatabase};
use parquet::basic::{ConvertedType, LogicalType, TimeUnit, Type};
use parquet::data_type::{
    ByteArrayType, DataType, DoubleType, FixedLenByteArrayType, FloatType, Int32Type, Int64Type, Int96Type,
};
use parquet::schema::types::ColumnDescriptor;

pub fn grid(bytes: Vec<u8>) -> Result<Grid<'static>> {
    let file = ParquetFile::open(bytes, codecs::inflate)?;
    if file.rows.saturating_mul(file.columns().len()) > 3 * MAX_CELLS {
        too_many_cells()?;
    }
    let mut grid = Grid::default();
    grid.lines_are_columns = true;
    grid.snapshot = file.property(snapshot::VERSION_KEY).map(|_| snapshot::source(&file)).transpose()?;
    let zone = time_zone(&file).unwrap_or(TimeZone::UTC);
    for (index, column) in file.columns().iter().enumerate() {
        grid.start_line()?;
        grid.put(0, &column.path().string())?;
        if column.max_rep_level() == 0 {
            Column { file: &file, index, grid: &mut grid }.copy(column, &zone)?;
        }
    }
    Ok(grid)
}

struct Column<'a> {
    file: &'a ParquetFile,
    index: usize,
    grid: &'a mut Grid<'static>,
}

impl Column<'_> {
    fn copy(self, column: &ColumnDescriptor, zone: &TimeZone) -> Result<()> {
        let scale = (column.converted_type() == ConvertedType::DECIMAL).then(|| -i64::from(column.type_scale()));
        let whole = |value: i128| scale.map_or_else(|| value.to_string(), |scale| format!("{value}e{scale}"));
        let bytes = |bytes: &[u8]| match scale {
            Some(_) => whole(big_endian(bytes)),
            None => String::from_utf8_lossy(bytes).into_owned(),
        };
        match (column.physical_type(), clock(column)) {
            (Type::INT32, _) if column.converted_type() == ConvertedType::DATE => self
                .each::<Int32Type>(|&days| after_epoch(days).map_or_else(|| days.to_string(), |date| date.to_string())),
            (Type::INT64, Some((ticks_a_second, is_instant))) => {
                let zone = if is_instant { zone } else { &TimeZone::UTC };
                self.each::<Int64Type>(|ticks| day(ticks.div_euclid(ticks_a_second), zone))
            }
            (Type::INT96, _) => self.each::<Int96Type>(|time| day(time.to_seconds(), zone)),
            (Type::INT32, _) => self.each::<Int32Type>(|&value| whole(value.into())),
            (Type::INT64, _) => self.each::<Int64Type>(|&value| whole(value.into())),
            (Type::FLOAT, _) => self.each::<FloatType>(f32::to_string),
            (Type::DOUBLE, _) => self.each::<DoubleType>(f64::to_string),
            (Type::BYTE_ARRAY, _) => self.each::<ByteArrayType>(|value| bytes(value.data())),
            (Type::FIXED_LEN_BYTE_ARRAY, _) if scale.is_some() && column.type_length() > 0 => {
                self.each::<FixedLenByteArrayType>(|value| bytes(value.data()))
            }
            (Type::FIXED_LEN_BYTE_ARRAY | Type::BOOLEAN, _) => Ok(()),
        }
    }

    fn each<T: DataType>(self, text: impl Fn(&T::T) -> String) -> Result<()> {
        let mut row = 0;
        self.file.read::<T>(self.index, &mut |value| {
            row += 1;
            value.map_or(Ok(()), |value| self.grid.put(row, &text(value)))
        })
    }
}

/// A timestamp's ticks in a second, and whether it counts from UTC rather than from a wall clock.
fn clock(column: &ColumnDescriptor) -> Option<(i64, bool)> {
    match (column.logical_type_ref(), column.converted_type()) {
        (Some(LogicalType::Timestamp(time)), _) => {
            let ticks = match time.unit {
                TimeUnit::MILLIS => 1_000,
                TimeUnit::MICROS => 1_000_000,
                TimeUnit::NANOS => 1_000_000_000,
            };
            Some((ticks, time.is_adjusted_to_u_t_c))
        }
        (_, ConvertedType::TIMESTAMP_MILLIS) => Some((1_000, true)),
        (_, ConvertedType::TIMESTAMP_MICROS) => Some((1_000_000, true)),
        _ => None,
    }
}

fn day(seconds: i64, zone: &TimeZone) -> String {
    Timestamp::from_second(seconds)
        .map_or_else(|_| seconds.to_string(), |time| zone.to_datetime(time).date().to_string())
}

/// Midnight in Tokyo is the day before in UTC. pandas and Polars name the zone only in their Arrow schema, a
/// flatbuffer, where a string is its length in four bytes and then its text.
fn time_zone(file: &ParquetFile) -> Option<TimeZone> {
    let schema = base64::prelude::BASE64_STANDARD.decode(file.property("ARROW:schema")?).ok()?;
    let zones = TimeZoneDatabase::bundled();
    (0..schema.len()).find_map(|start| {
        let (length, rest) = schema[start..].split_first_chunk()?;
        let length = Some(u32::from_le_bytes(*length)).filter(|length| (3..40).contains(length))?;
        let name = str::from_utf8(rest.get(..length as usize)?).ok()?;
        let is_zone = name.contains(['/', ':']) || ["CET", "EET", "Japan"].contains(&name);
        is_zone.then(|| DateTimeParser::new().parse_time_zone_with(&zones, name).ok())?
    })
}

fn big_endian(bytes: &[u8]) -> i128 {
    let sign = if bytes.first().is_some_and(|&byte| byte >= 0x80) { -1 } else { 0 };
    bytes.iter().fold(sign, |value, &byte| value << 8 | i128::from(byte))
}
