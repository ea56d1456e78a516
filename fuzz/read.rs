//! Feeds the reader damaged copies of sample files, and keeps those on which it panics or stalls.
//!
//! `cargo run --example fuzz-read -- SECONDS SEED FILE...`

use eigencurve::read::{self, Choices, DateOrder, File, Unit};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use std::collections::BTreeSet;
use std::error::Error;
use std::io::{Cursor, Read, Write};
use std::process::ExitCode;
use std::sync::{Arc, Mutex, mpsc};
use std::time::{Duration, Instant};
use std::{fs, panic, thread};

const ARTIFACTS: &str = "fuzz/artifacts";
const STALL: Duration = Duration::from_secs(10);
const TOKENS: &str =
    ",~;~\t~\n~\r~\"~ ~%~-~.~0~99999999999~1e308~NaN~10Y~0.5~年~é~2024-02-29~01/02/03~date~year,month~tenor~real";

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [seconds, seed, paths @ ..] = &arguments[..] else { return Err("usage: SECONDS SEED FILE...".into()) };
    let samples = paths.iter().map(fs::read).collect::<Result<Vec<_>, _>>()?;
    let mut random = Pcg64::seed_from_u64(seed.parse()?);
    let deadline = Instant::now() + Duration::from_secs(seconds.parse()?);
    fs::create_dir_all(ARTIFACTS)?;

    let (send_input, inputs) = mpsc::channel::<(Vec<u8>, Choices)>();
    let (send_outcome, outcomes) = mpsc::channel();
    // The reader catches its libraries' panics. Any other is a fault.
    let place = Arc::new(Mutex::new(String::new()));
    let last_place = place.clone();
    panic::set_hook(Box::new(move |info| *last_place.lock().unwrap() = format!("{:?}", info.location())));
    thread::spawn(move || {
        for (bytes, choices) in inputs {
            let outcome = panic::catch_unwind(|| read::dataset(&[File { name: "sample".into(), bytes }], &choices));
            let place = std::mem::take(&mut *place.lock().unwrap());
            let is_own_panic = place.contains("\"src/");
            send_outcome.send(outcome.ok().filter(|_| !is_own_panic).map(|read| read.is_ok()).ok_or(place)).ok();
        }
    });

    let mut runs = 0;
    let mut accepted = 0;
    let mut faults = BTreeSet::new();
    while Instant::now() < deadline {
        let sample = samples.choose(&mut random).ok_or("give at least one file")?;
        let bytes =
            if sample.starts_with(b"PK") { damage_part(sample, &mut random)? } else { damage(sample, &mut random) };
        // A failed allocation aborts, and leaves no chance to save its input afterwards.
        fs::write(format!("{ARTIFACTS}/latest"), &bytes)?;
        let unit = random.random_bool(0.2).then_some(Unit::Decimal);
        send_input.send((bytes, Choices { unit, dates: unit.map(|_| DateOrder::Mdy), ..Choices::default() }))?;
        runs += 1;
        match outcomes.recv_timeout(STALL).map_err(|_| format!("stalled on {ARTIFACTS}/latest"))? {
            Ok(is_read) => accepted += u64::from(is_read),
            Err(place) if faults.insert(place.clone()) => {
                fs::copy(format!("{ARTIFACTS}/latest"), format!("{ARTIFACTS}/panic-{seed}-{runs}"))?;
                println!("{ARTIFACTS}/panic-{seed}-{runs}: {place}");
            }
            Err(_) => {}
        }
    }
    println!("{runs} inputs, {accepted} read, {} places that panic", faults.len());
    Ok(if faults.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn damage(sample: &[u8], random: &mut Pcg64) -> Vec<u8> {
    let tokens: Vec<&str> = TOKENS.split('~').collect();
    // Binary formats have offsets, so an edit that moves bytes is caught before it reaches anything deep.
    let kinds = if str::from_utf8(sample).is_ok() || random.random_bool(0.05) { 8 } else { 4 };
    let mut bytes = sample.to_vec();
    for _ in 0..random.random_range(1..=4) {
        if bytes.is_empty() {
            break;
        }
        let at = random.random_range(..bytes.len());
        let end = bytes.len().min(at + random.random_range(1..40));
        match random.random_range(0..kinds) {
            0 => bytes[at] = random.random(),
            1 => bytes[at] ^= 1 << random.random_range(0..8),
            2 => bytes[at..end.min(at + 4)].fill(if random.random() { 0xFF } else { 0 }),
            3 => bytes[at] = bytes[random.random_range(..bytes.len())],
            4 => drop(bytes.drain(at..end)),
            5 => drop(bytes.splice(at..at, bytes[at..end].repeat(random.random_range(1..50)))),
            6 if random.random_bool(0.2) => bytes.truncate(at),
            _ => drop(bytes.splice(at..at, tokens[random.random_range(..tokens.len())].bytes())),
        }
    }
    bytes
}

/// Damages a workbook inside its archive, where no checksum gives the damage away.
fn damage_part(sample: &[u8], random: &mut Pcg64) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut archive = zip::ZipArchive::new(Cursor::new(sample))?;
    let target = random.random_range(..=archive.len());
    if target == archive.len() {
        return Ok(damage(sample, random));
    }
    let mut copy = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for index in (0..archive.len()).filter(|&index| index != target) {
        copy.raw_copy_file(archive.by_index_raw(index)?)?;
    }
    let (mut part, mut bytes) = (archive.by_index(target)?, Vec::new());
    part.read_to_end(&mut bytes)?;
    let stored = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    copy.start_file(part.name()?, stored)?;
    copy.write_all(&damage(&bytes, random))?;
    Ok(copy.finish()?.into_inner())
}
