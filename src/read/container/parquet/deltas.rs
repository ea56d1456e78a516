//! How many strings a delta-encoded page claims. The parquet crate allocates for that many before it reads one.

use parquet::basic::Encoding;

/// `values` are the page's bytes after its levels. `None` if they are cut short.
pub fn strings_claimed(mut values: &[u8], encoding: Encoding) -> Option<u64> {
    match encoding {
        Encoding::DELTA_LENGTH_BYTE_ARRAY => skip_run(&mut values),
        // The lengths of the shared prefixes, and then those of the rest.
        Encoding::DELTA_BYTE_ARRAY => Some(skip_run(&mut values)?.max(skip_run(&mut values)?)),
        _ => Some(0),
    }
}

/// Steps over a run of packed differences, and gives the number of its values.
fn skip_run(bytes: &mut &[u8]) -> Option<u64> {
    let (block, miniblocks, values) = (varint(bytes)?, varint(bytes)?, varint(bytes)?);
    let miniblock = block.checked_div(miniblocks).filter(|size| (1..1 << 20).contains(size))?;
    varint(bytes)?;
    let mut left = values.saturating_sub(1);
    while left > 0 {
        varint(bytes)?;
        let widths = bytes.split_off(..usize::try_from(miniblocks).ok()?)?;
        for &width in widths.iter().take(usize::try_from(left.div_ceil(miniblock)).ok()?) {
            bytes.split_off(..usize::from(width) * miniblock as usize / 8)?;
            left = left.saturating_sub(miniblock);
        }
    }
    Some(values)
}

fn varint(bytes: &mut &[u8]) -> Option<u64> {
    let length = bytes.iter().take(10).position(|byte| byte & 0x80 == 0)? + 1;
    Some(bytes.split_off(..length)?.iter().rev().fold(0, |value, byte| value << 7 | u64::from(byte & 0x7F)))
}
