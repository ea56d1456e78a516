//! A dataset as a snapshot: see `docs/data-files.md` for the format.

use crate::curve::Panel;
use crate::read::{Dataset, EPOCH, SOURCE_KEY, VERSION, VERSION_KEY};
use crate::settings::{Notice, Outcome};
use parquet::basic::{Encoding, LogicalType, Repetition, Type as Physical};
use parquet::data_type::{DataType, DoubleType, Int32Type};
use parquet::errors::Result as ParquetResult;
use parquet::file::metadata::KeyValue;
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::writer::{SerializedFileWriter, SerializedRowGroupWriter};
use parquet::schema::types::Type;
use std::sync::Arc;

/// Uncompressed, so that reading it back needs no codec. Dictionaries keep it small.
pub fn snapshot(dataset: &Dataset) -> Outcome<Vec<u8>> {
    let source = serde_json::to_string(&dataset.source).expect("a source is plain data");
    write(&dataset.panel, source).map_err(|error| Notice::new(format!("The snapshot could not be written: {error}.")))
}

fn write(panel: &Panel, source: String) -> ParquetResult<Vec<u8>> {
    let metadata =
        vec![KeyValue::new(VERSION_KEY.into(), VERSION.to_owned()), KeyValue::new(SOURCE_KEY.into(), source)];
    let properties = WriterProperties::builder()
        .set_key_value_metadata(Some(metadata))
        .set_statistics_enabled(EnabledStatistics::None)
        .set_column_dictionary_enabled("date".into(), false)
        .set_column_encoding("date".into(), Encoding::DELTA_BINARY_PACKED)
        .build();
    let mut file = SerializedFileWriter::new(Vec::new(), Arc::new(schema(panel)?), Arc::new(properties))?;
    let mut group = file.next_row_group()?;
    let days = panel.dates().iter().map(|date| (date.duration_since(EPOCH).as_hours() / 24) as i32);
    write_column::<Int32Type>(&mut group, &days.collect::<Vec<_>>(), None)?;
    for column in (0..panel.tenors().len()).map(|index| panel.column(index)) {
        let present: Vec<i16> = column.clone().map(|value| i16::from(!value.is_nan())).collect();
        let values: Vec<f64> = column.filter(|value| !value.is_nan()).collect();
        write_column::<DoubleType>(&mut group, &values, Some(&present))?;
    }
    group.close()?;
    file.into_inner()
}

fn schema(panel: &Panel) -> ParquetResult<Type> {
    let date = Type::primitive_type_builder("date", Physical::INT32)
        .with_repetition(Repetition::REQUIRED)
        .with_logical_type(Some(LogicalType::Date));
    let mut fields = vec![Arc::new(date.build()?)];
    for label in panel.tenors().iter().map(ToString::to_string) {
        let field = Type::primitive_type_builder(&label, Physical::DOUBLE).with_repetition(Repetition::OPTIONAL);
        fields.push(Arc::new(field.build()?));
    }
    Type::group_type_builder("yields").with_fields(fields).build()
}

fn write_column<T: DataType>(
    group: &mut SerializedRowGroupWriter<Vec<u8>>,
    values: &[T::T],
    present: Option<&[i16]>,
) -> ParquetResult<()> {
    let mut column = group.next_column()?.expect("the schema has a field for each column");
    column.typed::<T>().write_batch(values, present, None)?;
    column.close()
}
