//! The browser's side of the user's data: dropped files, and what is stored.

use super::engine::file_job;
use super::host;
use super::messages::FileOrder;
use super::page::{peek, send};
use crate::controller::{DropId, Event, StoredData};
use crate::read::MAX_FILE_BYTES;
use crate::settings::keys::{DATA, FILE};
use crate::settings::{Notice, Outcome, Query};
use crate::words;
use futures::future::{AbortHandle, abortable};
use js_sys::futures::JsFuture;
use js_sys::{Array, Uint8Array};
use leptos::task::spawn_local;
use std::cell::RefCell;
use web_sys::File;

/// What the controller knows only by name.
#[derive(Default)]
struct Held {
    drops: Vec<Vec<File>>,
    reading: Option<AbortHandle>,
    /// The data that were last read, by fingerprint. They are still there when storage is denied or full.
    latest: Option<(String, Uint8Array)>,
}

thread_local! {
    static HELD: RefCell<Held> = RefCell::default();
}

pub fn open(files: Vec<File>) {
    if !files.is_empty() {
        HELD.with_borrow_mut(|held| held.drops.push(files));
        send(Event::Dropped(HELD.with_borrow(|held| held.drops.len() - 1)));
    }
}

pub fn open_text(text: &str) {
    open(File::new_with_str_sequence(&host::array(&[&text.into()]), "pasted").into_iter().collect());
}

pub fn read(drop: DropId, choices: Query) {
    let files = HELD.with_borrow(|held| held.drops[drop].clone());
    let (reading, handle) = abortable(parse(files, choices));
    if let Some(earlier) = HELD.with_borrow_mut(|held| held.reading.replace(handle)) {
        earlier.abort();
    }
    spawn_local(async move {
        let Ok(outcome) = reading.await else { return };
        let keep = |(data, parquet): (StoredData, Uint8Array)| {
            HELD.with_borrow_mut(|held| held.latest = Some((data.fingerprint.clone(), parquet)));
            data
        };
        send(Event::Read(outcome.map(keep)));
    });
}

async fn parse(files: Vec<File>, choices: Query) -> Outcome<(StoredData, Uint8Array)> {
    let buffers = Array::new();
    for file in &files {
        let unreadable = |error| {
            let name = words::quoted(&file.name());
            host::notice(&format!("{name} could not be opened. Drop files, not folders."), &error)
        };
        // One byte past the limit is enough for the reader to refuse it.
        let head = file.slice_with_f64_and_f64(0.0, MAX_FILE_BYTES as f64 + 1.0).map_err(unreadable)?;
        buffers.push(&JsFuture::from(head.array_buffer()).await.map_err(unreadable)?);
    }
    file_job(&FileOrder::Read { names: files.iter().map(File::name).collect(), choices }, &buffers, &buffers).await
}

fn latest(fingerprint: &str) -> Option<Uint8Array> {
    let (own, parquet) = HELD.with_borrow(|held| held.latest.clone())?;
    (own == fingerprint).then_some(parquet)
}

/// A dataset in the snapshot's format. No fingerprint means the bundled data.
pub async fn bytes(fingerprint: Option<&str>) -> Outcome<Uint8Array> {
    let Some(fingerprint) = fingerprint else {
        let unfetched = |error| host::notice("The bundled data could not be fetched. Reload the page.", &error);
        return host::snapshot().await.map_err(unfetched);
    };
    if let Some(parquet) = latest(fingerprint) {
        return Ok(parquet);
    }
    if let Some(stored) = host::stored(fingerprint).await.ok().filter(|stored| !stored.is_undefined()) {
        return Ok(stored.into());
    }
    let file = peek(|page| page.query().text(FILE.key).map(words::quoted));
    let text = format!(
        "This link was made on data that are not in this browser (fingerprint {}). Drop {} here to see its results.",
        words::quoted(fingerprint),
        file.unwrap_or("the file it was made from".into())
    );
    Err(Notice::new(text).about(DATA.key).fix("Show the bundled data instead", DATA.cleared()))
}

pub async fn store(data: StoredData) {
    if let Some(parquet) = latest(&data.fingerprint)
        && let Err(error) = host::store(&data.fingerprint, &data.name, &parquet).await
    {
        let text = "The data are loaded, but this browser would not keep them, so they will be gone after a reload.";
        send(Event::Failed(host::notice(text, &error)));
    }
    list_stored().await;
}

/// Where storage is denied, nothing is stored.
pub async fn list_stored() {
    let list = host::stored_list().await.ok().and_then(|list| list.as_string());
    send(Event::Listed(list.and_then(|list| serde_json::from_str(&list).ok()).unwrap_or_default()));
}

pub async fn forget() {
    if let Some(reading) = HELD.take().reading {
        reading.abort();
    }
    if let Err(error) = host::forget().await
        && peek(|page| !page.stored().is_empty())
    {
        send(Event::Failed(host::notice("The stored data could not be removed.", &error)));
    }
    list_stored().await;
}
