//! Files to a [`Panel`](crate::curve::Panel): text, workbooks, Parquet, JSON, XML and archives of them, as their
//! publishers write them.
//!
//! `docs/data-files.md` lists the layouts, labels, dates and units that are understood.
//!
//! ```
//! use eigencurve::read::{self, Choices, DateOrder, File};
//!
//! let text = "Date;2 Yr;10 Yr\n01/02/2024;4,20;3,87\n02/02/2024;4,36;4,03\n";
//! let files = [File { name: "yields.csv".into(), bytes: text.into() }];
//! assert!(matches!(read::files(&files), Err(error) if error.to_string().contains("day or the month first")));
//!
//! let choices = Choices { dates: Some(DateOrder::Dmy), ..Choices::default() };
//! let panel = read::dataset(&files, &choices)?.panel;
//! assert_eq!(panel.dates()[0].to_string(), "2024-02-01");
//! assert_eq!(panel.rows().last(), Some(&[4.36, 4.03][..]));
//! # Ok::<(), eigencurve::Error>(())
//! ```

mod candidates;
mod cell;
mod choice;
mod container;
mod correction;
mod extract;
mod files;
mod grid;
mod label;
mod limits;
mod lookalike;
mod merge;
mod preview;
mod record;
mod snapshot;
mod source;
mod table;
mod unit;

pub use correction::Correction;
pub use files::{dataset, files};
pub use snapshot::bundled;
pub use source::{Choices, Column, Dataset, DateOrder, File, Source};
pub use unit::Unit;

pub(crate) use cell::date::{EPOCH, Written, numeric as numeric_date, spelled as spelled_date};
pub(crate) use cell::folded;
pub(crate) use cell::number::is_missing;
pub(crate) use container::Book;
pub(crate) use files::{attempt, books};
pub(crate) use grid::{Grid, Oriented};
pub(crate) use label::{Words, maturity_of};
pub(crate) use limits::MAX_FILE_BYTES;
pub(crate) use snapshot::{SOURCE_KEY, VERSION, VERSION_KEY, snapshot};
