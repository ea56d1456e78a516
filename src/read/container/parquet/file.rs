//! A Parquet file, a column at a time.

use super::pages::{Inflate, Pages};
use crate::Result;
use crate::curve::{MAX_CELLS, Panel};
use crate::read::limits::{damaged, unpacked_limit, unpacks_too_far};
use bytes::Bytes;
use parquet::basic::Type;
use parquet::column::reader::ColumnReaderImpl;
use parquet::data_type::DataType;
use parquet::file::metadata::{ParquetMetaData, ParquetMetaDataReader};
use parquet::schema::types::ColumnDescPtr;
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
        let metadata = ParquetMetaDataReader::new().parse_and_finish(&bytes).map_err(damaged)?;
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
        let column = &self.columns()[index];
        if column.physical_type() != T::get_physical_type() || column.max_rep_level() > 0 {
            return Err(damaged("a column has the wrong type"));
        }
        // Strings that share a prefix can unpack to any size, so the caller sees each before the next is made.
        let is_text = matches!(column.physical_type(), Type::BYTE_ARRAY | Type::FIXED_LEN_BYTE_ARRAY);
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

/// A negative count is as impossible as a huge one.
fn total(counts: impl Iterator<Item = i64>) -> usize {
    counts.map(|count| usize::try_from(count).unwrap_or(usize::MAX)).fold(0, usize::saturating_add)
}
