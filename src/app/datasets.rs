//! The browser's side of the user's data: dropped files, and what is stored.

use super::engine::file_job;
use super::host;
use super::messages::FileOrder;
use super::page::{peek, send};
use crate::controller::{Contents, Event, Input, Reading, StoredData};
use crate::read::MAX_FILE_BYTES;
use crate::settings::keys::{DATA, FILE};
use crate::settings::{Notice, Outcome, Query};
use crate::words;
use futures::future::{AbortHandle, abortable};
use js_sys::futures::JsFuture;
use js_sys::{Array, Uint8Array};
use leptos::task::spawn_local;
use std::cell::{Cell, RefCell};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::File;

const PASTED: &str = "pasted";
/// The data, the portfolio and the base curve on screen, and a few that were read since.
const MOST_HELD: usize = 6;

/// What the controller knows only by name.
#[derive(Default)]
struct Held {
    drops: Vec<Vec<File>>,
    reading: Option<AbortHandle>,
    /// The data that were last read. They are still there when storage is denied or full.
    latest: Vec<Read>,
}

#[derive(Clone)]
struct Read {
    fingerprint: String,
    contents: Uint8Array,
    originals: Vec<File>,
}

thread_local! {
    /// How many changes to storage have begun, and how many of those have ended.
    static CHANGES_BEGUN: Cell<usize> = const { Cell::new(0) };
    static CHANGES_ENDED: Cell<usize> = const { Cell::new(0) };
    static HELD: RefCell<Held> = RefCell::default();
}

pub fn open(files: Vec<File>) {
    if !files.is_empty() {
        HELD.with_borrow_mut(|held| held.drops.push(files));
        send(Event::Dropped(HELD.with_borrow(|held| held.drops.len() - 1)));
    }
}

pub fn open_text(text: &str) {
    open(vec![file_of(&text.into(), PASTED)]);
}

fn file_of(contents: &JsValue, name: &str) -> File {
    File::new_with_buffer_source_sequence(&host::array(&[contents]), name).expect("text and bytes make a file")
}

pub fn read(input: Input, choices: Query) {
    let (reading, handle) = abortable(parse(input, choices));
    if let Some(earlier) = HELD.with_borrow_mut(|held| held.reading.replace(handle)) {
        earlier.abort();
    }
    spawn_local(async move {
        if let Ok(outcome) = reading.await {
            send(Event::Read(outcome.unwrap_or_else(Reading::failed)));
        }
    });
}

async fn parse(input: Input, choices: Query) -> Outcome<Reading> {
    let buffers = Array::new();
    let mut originals = Vec::new();
    for file in files(&input).await? {
        let unreadable = |error| {
            let name = words::quoted(&file.name());
            host::notice(&format!("{name} could not be opened. Drop files, not folders."), &error)
        };
        // One byte past the limit is enough for the reader to refuse it.
        let head = file.slice_with_f64_and_f64(0.0, MAX_FILE_BYTES as f64 + 1.0).map_err(unreadable)?;
        let buffer = JsFuture::from(head.array_buffer()).await.map_err(unreadable)?;
        // A copy, since the file on disk may change or go.
        originals.push(file_of(&buffer, &file.name()));
        buffers.push(&buffer);
    }
    let names: Vec<String> = originals.iter().map(File::name).collect();
    let is_joined = matches!(input, Input::Joined(_));
    let are_on_disk = !is_joined && names != [PASTED];
    let order = match input {
        Input::Edited(portfolio, edit) => FileOrder::Edit(portfolio, edit),
        _ => FileOrder::Read { names, choices, are_on_disk, wants_positions: matches!(input, Input::PositionsIn(_)) },
    };
    let (mut reading, contents) = file_job(&order, &buffers, &buffers).await?;
    if let Ok(data) = &mut reading.outcome {
        data.has_files = !is_joined && data.contents == Contents::Yields;
        originals.retain(|_| data.has_files);
        HELD.with_borrow_mut(|held| {
            held.latest.insert(0, Read { fingerprint: data.fingerprint.clone(), contents, originals });
            held.latest.truncate(MOST_HELD);
        });
    }
    Ok(reading)
}

async fn files(input: &Input) -> Outcome<Vec<File>> {
    match input {
        Input::Edited(portfolio, _) => {
            Ok(Vec::from_iter(kept(portfolio).await.map(|bytes| file_of(&bytes, portfolio))))
        }
        Input::Dropped(drop) | Input::PositionsIn(drop) => Ok(HELD.with_borrow(|held| held.drops[*drop].clone())),
        Input::FilesBehind(fingerprint) => match latest(fingerprint) {
            Some(read) => Ok(read.originals),
            None => {
                let stored = host::stored_originals(fingerprint).await.ok().filter(Array::is_array);
                let stored = stored.ok_or(Notice::new("The files are no longer in this browser. Load them again."))?;
                Ok(Array::from(&stored).iter().map(JsCast::unchecked_into).collect())
            }
        },
        Input::Joined(sets) => {
            let mut files = Vec::new();
            for StoredData { fingerprint, name, .. } in sets {
                let parquet = bytes(Some(fingerprint.as_str()).filter(|own| !own.is_empty())).await?;
                files.push(file_of(&parquet, name));
            }
            Ok(files)
        }
    }
}

fn latest(fingerprint: &str) -> Option<Read> {
    HELD.with_borrow(|held| held.latest.iter().find(|read| read.fingerprint == fingerprint).cloned())
}

/// What was read or stored under a fingerprint.
pub async fn kept(fingerprint: &str) -> Option<Uint8Array> {
    match latest(fingerprint) {
        Some(read) => Some(read.contents),
        None => host::stored(fingerprint).await.ok().filter(|stored| !stored.is_undefined()).map(Into::into),
    }
}

/// A dataset in the snapshot's format. No fingerprint means the bundled data.
pub async fn bytes(fingerprint: Option<&str>) -> Outcome<Uint8Array> {
    let Some(fingerprint) = fingerprint else {
        let unfetched = |error| host::notice("The bundled data could not be fetched. Reload the page.", &error);
        return host::snapshot().await.map_err(unfetched);
    };
    if let Some(kept) = kept(fingerprint).await {
        return Ok(kept);
    }
    let file = peek(|page| page.query().text(FILE.key).map(words::quoted));
    let text = format!(
        "This link was made on data that are not in this browser (fingerprint {}). Drop {} here to see its results.",
        words::quoted(fingerprint),
        file.unwrap_or("the file it was made from".into())
    );
    Err(Notice::new(text).about(DATA.key).fix("Show the bundled data instead", DATA.cleared()))
}

pub async fn store(data: StoredData, replaces: Option<String>) {
    let Some(read) = latest(&data.fingerprint) else { return };
    HELD.with_borrow_mut(|held| held.latest.retain(|read| Some(&read.fingerprint) != replaces.as_ref()));
    let entry = serde_json::to_string(&data).expect("an entry is plain data");
    let stored = host::store(&entry, &read.contents, read.originals, replaces);
    let failure = "The data are loaded, but this browser would not keep them, so they will be gone after a reload.";
    change(stored, failure).await;
    if host::ask_to_keep_storage().await.is_ok() {
        list_stored().await;
    }
}

pub async fn rename(data: StoredData) {
    change(host::rename(&data.fingerprint, &data.name), "The new name could not be stored.").await;
}

pub async fn delete(fingerprints: Vec<String>) {
    HELD.with_borrow_mut(|held| held.latest.retain(|read| !fingerprints.contains(&read.fingerprint)));
    let removed = async {
        let outcome = host::remove(fingerprints).await;
        // Where storage is denied, there was nothing to remove.
        if outcome.is_err() && host::stored_list().await.is_err() { Ok(()) } else { outcome }
    };
    change(removed, "The stored data could not be removed.").await;
}

pub async fn restore() {
    change(host::restore(), "The data could not be stored again.").await;
}

pub fn drop_files() {
    if let Some(reading) = HELD.take().reading {
        reading.abort();
    }
}

async fn change(work: impl Future<Output = Result<(), JsValue>>, failure: &str) {
    CHANGES_BEGUN.update(|count| count + 1);
    if let Err(error) = work.await {
        send(Event::Failed(host::notice(failure, &error)));
    }
    CHANGES_ENDED.update(|count| count + 1);
    list_stored().await;
}

/// Where storage is denied, nothing is stored.
pub async fn list_stored() {
    let changes_listed = CHANGES_ENDED.get();
    let list = host::stored_list().await.ok().and_then(|list| list.as_string());
    let stored = list.and_then(|list| serde_json::from_str(&list).ok()).unwrap_or_default();
    let is_kept = host::keeps_storage().await.is_ok_and(|is_kept| is_kept.is_truthy());
    // A list that lacks a change would undo it in the page. That change sends its own.
    if changes_listed == CHANGES_BEGUN.get() {
        send(Event::Listed { stored, is_kept });
    }
}
