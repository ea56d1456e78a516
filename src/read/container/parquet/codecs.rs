//! Parquet's compression codecs, in pure Rust. The parquet crate's own would link into the snapshot's reader.

use parquet::basic::CompressionCodec as Codec;
use std::io::Read;

/// Far above the megabyte that writers aim for, and above DuckDB's largest page.
const MAX_PAGE_BYTES: usize = 128 << 20;
/// The most that LZ4 can shrink anything.
const LZ4_RATIO: usize = 255;

pub fn inflate(codec: Codec, packed: &[u8], limit: usize) -> Option<Vec<u8>> {
    let limit = limit.min(MAX_PAGE_BYTES);
    match codec {
        Codec::SNAPPY if snap::raw::decompress_len(packed).ok()? <= limit => {
            snap::raw::Decoder::new().decompress_vec(packed).ok()
        }
        Codec::GZIP => at_most(limit, flate2::read::MultiGzDecoder::new(packed)),
        Codec::BROTLI => at_most(limit, brotli_decompressor::Decompressor::new(packed, 4096)),
        Codec::ZSTD => at_most(limit, ruzstd::decoding::StreamingDecoder::new(packed).ok()?),
        Codec::LZ4_RAW => lz4(packed, limit),
        // Under this older name Hadoop puts two lengths before the block, and fastparquet does not.
        Codec::LZ4 => packed.get(8..).and_then(|block| lz4(block, limit)).or_else(|| lz4(packed, limit)),
        _ => None,
    }
}

fn lz4(block: &[u8], limit: usize) -> Option<Vec<u8>> {
    lz4_flex::block::decompress(block, limit.min(block.len().saturating_mul(LZ4_RATIO))).ok()
}

fn at_most(limit: usize, decoder: impl Read) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    decoder.take(limit as u64 + 1).read_to_end(&mut bytes).ok()?;
    (bytes.len() <= limit).then_some(bytes)
}
