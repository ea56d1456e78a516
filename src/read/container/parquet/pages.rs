//! A column's pages, unpacked within the limits before the parquet crate decodes them.

use super::deltas::strings_claimed;
use crate::curve::MAX_CELLS;
use bytes::Bytes;
use parquet::basic::{CompressionCodec, Encoding};
use parquet::column::page::{Page, PageMetadata, PageReader};
use parquet::errors::{ParquetError, Result};
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::serialized_reader::SerializedPageReader;
use std::sync::Arc;

/// Unpacks a page to at most the given number of bytes.
pub type Inflate = fn(CompressionCodec, &[u8], usize) -> Option<Vec<u8>>;

pub struct Pages {
    packed: SerializedPageReader<Bytes>,
    codec: CompressionCodec,
    inflate: Inflate,
    bytes_left: usize,
    rows: usize,
    can_be_null: bool,
}

impl Pages {
    pub fn new(file: Arc<Bytes>, chunk: &ColumnChunkMetaData, rows: usize, inflate: Inflate) -> Result<Self> {
        let start = chunk.dictionary_page_offset().unwrap_or(chunk.data_page_offset());
        let size = chunk.compressed_size();
        require(start >= 0 && size >= 0 && start.saturating_add(size) <= file.len() as i64)?;
        // Told that nothing is compressed, the crate hands over each page as it is stored.
        let stored = chunk.clone().into_builder().set_compression_codec(CompressionCodec::UNCOMPRESSED).build()?;
        let packed = SerializedPageReader::new(file, &stored, rows, None)?;
        Ok(Self {
            packed,
            codec: chunk.compression_codec(),
            inflate,
            bytes_left: chunk.uncompressed_size() as usize,
            rows,
            can_be_null: chunk.column_descr().max_def_level() > 0,
        })
    }

    /// The first `plain` bytes are never compressed.
    fn unpack(&mut self, buffer: &mut Bytes, plain: usize) -> Result<()> {
        require(plain <= buffer.len())?;
        if self.codec != CompressionCodec::UNCOMPRESSED && plain < buffer.len() {
            let unpacked = (self.inflate)(self.codec, &buffer[plain..], self.bytes_left);
            let mut unpacked = unpacked.ok_or_else(|| ParquetError::General("a page does not unpack".into()))?;
            self.bytes_left = self.bytes_left.saturating_sub(unpacked.len());
            unpacked.splice(..0, buffer[..plain].iter().copied());
            *buffer = unpacked.into();
        }
        Ok(())
    }

    fn check_counts(&self, count: u32, values: Option<&[u8]>, encoding: Encoding) -> Result<()> {
        let strings = values.and_then(|values| strings_claimed(values, encoding));
        require(count as usize <= self.rows && strings.is_some_and(|strings| strings <= count.into()))
    }
}

fn after_levels(page: &[u8]) -> Option<&[u8]> {
    let (length, rest) = page.split_first_chunk()?;
    rest.get(u32::from_le_bytes(*length) as usize..)
}

fn require(sound: bool) -> Result<()> {
    sound.ok_or_else(|| ParquetError::General("a page does not match its header".into()))
}

impl PageReader for Pages {
    fn get_next_page(&mut self) -> Result<Option<Page>> {
        let Some(mut page) = self.packed.get_next_page()? else { return Ok(None) };
        match &mut page {
            Page::DictionaryPage { buf, num_values, .. } => {
                self.unpack(buf, 0)?;
                require(*num_values as usize <= buf.len().min(MAX_CELLS))?;
            }
            Page::DataPage { buf, num_values, encoding, .. } => {
                self.unpack(buf, 0)?;
                self.check_counts(
                    *num_values,
                    if self.can_be_null { after_levels(buf) } else { Some(buf) },
                    *encoding,
                )?;
            }
            Page::DataPageV2 {
                buf,
                num_values,
                encoding,
                def_levels_byte_len,
                rep_levels_byte_len,
                is_compressed,
                ..
            } => {
                let levels = def_levels_byte_len.saturating_add(*rep_levels_byte_len) as usize;
                if *is_compressed {
                    self.unpack(buf, levels)?;
                }
                self.check_counts(*num_values, buf.get(levels..), *encoding)?;
            }
        }
        Ok(Some(page))
    }

    fn peek_next_page(&mut self) -> Result<Option<PageMetadata>> {
        self.packed.peek_next_page()
    }

    fn skip_next_page(&mut self) -> Result<()> {
        self.packed.skip_next_page()
    }
}

impl Iterator for Pages {
    type Item = Result<Page>;

    fn next(&mut self) -> Option<Self::Item> {
        self.get_next_page().transpose()
    }
}
