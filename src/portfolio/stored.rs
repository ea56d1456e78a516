//! A portfolio as the page stores it, and what it is known by.

use super::Portfolio;
use crate::{Error, Result};
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Stored<P> {
    version: u32,
    portfolio: P,
}

impl Portfolio {
    /// Twelve hex digits that change with any line.
    pub fn fingerprint(&self) -> String {
        let lines = postcard::to_vec(&self.lines).expect("lines are plain data");
        format!("{:012x}", twox_hash::XxHash64::oneshot(0, &lines) >> 16)
    }

    pub(crate) fn to_stored(&self) -> Vec<u8> {
        serde_json::to_vec(&Stored { version: VERSION, portfolio: self }).expect("a portfolio is plain data")
    }

    pub(crate) fn from_stored(bytes: &[u8]) -> Result<Self> {
        match serde_json::from_slice(bytes) {
            Ok(Stored { version: VERSION, portfolio }) => Ok(portfolio),
            _ => Err(Error::unreadable("The stored portfolio is of a later format, or damaged. Load its file again.")),
        }
    }
}
