//! A Parquet file, a column at a time.

use super::pages::{Inflate, Pages};
use crate::curve::{MAX_CELLS, Panel};
use crate::read::limits::{damaged, unpacked_limit, unpacks_too_far};
use crate::{Result, first_screen};
use bytes::Bytes;
use parquet::basic::Type;
use parquet::column::reader::ColumnReaderImpl;
use parquet::data_type::{DataType, DoubleType, FixedLenByteArrayType};
use parquet::file::metadata::{FooterTail, ParquetMetaData, ParquetMetaDataReader};
use parquet::schema::types::{self as schema, ColumnDescPtr, ColumnDescriptor};
use std::sync::Arc;

const BATCH_ROWS: usize = 4096;

pub struct ParquetFile {
    bytes: Arc<Bytes>,
    metadata: ParquetMetaData,
    /// Passed in, so that a caller with no use for the codecs does not link them.
    inflate: Inflate,
    pub rows: usize,
}

impl ParquetFile {
    pub fn open(bytes: Vec<u8>, inflate: Inflate) -> Result<Self> {
        let bytes = Bytes::from(bytes);
        let metadata = footer(&bytes)?;
        let groups = metadata.row_groups();
        let rows = total(groups.iter().map(|group| group.num_rows()));
        if rows > MAX_CELLS {
            Panel::check_size(rows, 1)?;
        }
        let unpacked = total(groups.iter().flat_map(|group| group.columns()).map(|chunk| chunk.uncompressed_size()));
        if unpacked > unpacked_limit(bytes.len()) {
            return Err(unpacks_too_far());
        }
        Ok(Self { bytes: Arc::new(bytes), metadata, inflate, rows })
    }

    pub fn columns(&self) -> &[ColumnDescPtr] {
        self.metadata.file_metadata().schema_descr().columns()
    }

    pub fn property(&self, key: &str) -> Option<&str> {
        self.metadata.file_metadata().key_value_metadata()?.iter().find(|pair| pair.key == key)?.value.as_deref()
    }

    /// Calls `each` once a row, with `None` for a null.
    pub fn read<T: DataType>(&self, index: usize, each: &mut dyn FnMut(Option<&T::T>) -> Result<()>) -> Result<()> {
        self.read_as::<T>(index, self.column(index, T::get_physical_type())?, each)
    }

    /// The same for a column of doubles, with NaN for a null.
    pub fn read_doubles(&self, index: usize, each: &mut dyn FnMut(f64)) -> Result<()> {
        if !first_screen::IS_ALL_THAT_IS_BUILT {
            return self.read::<DoubleType>(index, &mut |value| {
                each(value.copied().unwrap_or(f64::NAN));
                Ok(())
            });
        }
        // A snapshot's doubles are stored just as strings of eight bytes are. Reading them as those is slower, but
        // spares the first load the decoder of an encoding that no snapshot uses.
        let doubles = self.column(index, Type::DOUBLE)?;
        let eights = schema::Type::primitive_type_builder("", Type::FIXED_LEN_BYTE_ARRAY).with_length(8).build();
        let column = ColumnDescriptor::new(
            Arc::new(eights.map_err(damaged)?),
            doubles.max_def_level(),
            0,
            doubles.path().clone(),
        );
        self.read_as::<FixedLenByteArrayType>(index, &Arc::new(column), &mut |value| {
            let bytes = value.map(|value| value.data().try_into()).transpose().map_err(damaged)?;
            each(bytes.map_or(f64::NAN, f64::from_le_bytes));
            Ok(())
        })
    }

    fn column(&self, index: usize, stored_as: Type) -> Result<&ColumnDescPtr> {
        let column = &self.columns()[index];
        let is_flat = column.physical_type() == stored_as && column.max_rep_level() == 0;
        if is_flat { Ok(column) } else { Err(damaged("a column has the wrong type")) }
    }

    fn read_as<T: DataType>(
        &self,
        index: usize,
        column: &ColumnDescPtr,
        each: &mut dyn FnMut(Option<&T::T>) -> Result<()>,
    ) -> Result<()> {
        // Strings that share a prefix can unpack to any size, so the caller sees each before the next is made.
        let is_text = matches!(self.columns()[index].physical_type(), Type::BYTE_ARRAY | Type::FIXED_LEN_BYTE_ARRAY);
        let batch_rows = if is_text { 1 } else { BATCH_ROWS };
        let mut levels = Vec::new();
        let mut values = Vec::new();
        for group in self.metadata.row_groups() {
            let mut left = group.num_rows() as usize;
            let chunk = group.columns().get(index).ok_or_else(|| damaged("a column is missing"))?;
            let pages = Pages::new(self.bytes.clone(), chunk, left, self.inflate).map_err(damaged)?;
            let mut reader = ColumnReaderImpl::<T>::new(column.clone(), Box::new(pages));
            while left > 0 {
                levels.clear();
                values.clear();
                let batch = reader.read_records(left.min(batch_rows), Some(&mut levels), None, &mut values);
                let (rows, ..) = batch.map_err(damaged)?;
                if rows == 0 || rows > left {
                    return Err(damaged("a column ends early"));
                }
                let mut values = values.iter();
                for row in 0..rows {
                    let present = levels.get(row).is_none_or(|&level| level == column.max_def_level());
                    each(if present { values.next() } else { None })?;
                }
                left -= rows;
            }
        }
        Ok(())
    }
}

/// The crate's reader of whole files would also link its reader of page indexes, which the page has no use for.
fn footer(file: &[u8]) -> Result<ParquetMetaData> {
    let cut_short = || damaged("it ends early");
    let (before, tail) = file.split_last_chunk().ok_or_else(cut_short)?;
    let length = FooterTail::try_new(tail).map_err(damaged)?.metadata_length();
    let start = before.len().checked_sub(length).ok_or_else(cut_short)?;
    ParquetMetaDataReader::decode_metadata(&before[start..]).map_err(damaged)
}

/// A negative count is as impossible as a huge one.
fn total(counts: impl Iterator<Item = i64>) -> usize {
    counts.map(|count| usize::try_from(count).unwrap_or(usize::MAX)).fold(0, usize::saturating_add)
}
