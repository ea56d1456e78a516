//! The command line: reads the files, and calls the same stages as the page.

mod arguments;
mod inputs;
mod outputs;
mod tables;
mod terminal;
mod threads;

pub use threads::Threads;

use crate::read::Dataset;
use crate::report::{Report, Study};
use crate::settings::{PAGE_KEYS, Query, READING_KEYS, Settings};
use crate::{Notice, Result, export, words};
use arguments::{Arguments, Command};
use clap::Parser;
use inputs::is_standard_stream;
use outputs::Output;
use std::path::Path;
use std::process::ExitCode;

pub const SNAPSHOT: &[u8] = include_bytes!("../../data/snapshot.parquet");

/// What goes to standard output, and the notes for standard error.
struct Outcome {
    text: String,
    notes: Vec<Notice>,
}

pub fn main() -> ExitCode {
    let command = match Arguments::try_parse() {
        Ok(arguments) => arguments.command,
        Err(usage) => return terminal::show_usage(&usage),
    };
    let threads = Threads::on_every_core();
    let outcome = futures::executor::block_on(run(&command, &threads));
    threads.clear_progress();
    let printed = outcome.and_then(|Outcome { text, notes }| {
        notes.iter().for_each(|note| terminal::say("note", note));
        outputs::write(Path::new("-"), text.as_bytes())
    });
    match printed {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            terminal::say("error", &error);
            ExitCode::FAILURE
        }
    }
}

async fn run(command: &Command, threads: &Threads) -> Result<Outcome> {
    let (common, report) = (command.common(), command.report());
    let paths = command.outputs();
    outputs::check(&paths, &common.files)?;
    let takes_standard_output = paths.iter().any(|path| is_standard_stream(path));
    if takes_standard_output && common.json {
        return Err(Notice::new("--json and - would both write to standard output. Name a file in place of -."));
    }
    let link = Query::parse(&common.settings);
    let query = link.keeping(|key| !PAGE_KEYS.contains(&key));
    let data = inputs::load(&common.files, &Settings::parse(&query)?.choices())?;
    let mut notes = Vec::from_iter(inputs::unread_input_note(&common.files));
    if !common.files.is_empty() {
        notes.extend(inputs::reading_notes(&data.source, report == Report::Data));
    }
    if report == Report::Data || takes_standard_output {
        // A table has no room for its own name.
        notes.insert(0, Notice::new(tables::data_line(&data)));
    }
    if let Command::Data { out: Some(path), .. } = command {
        save(data, path, command, &query)?;
        return Ok(Outcome { text: String::new(), notes });
    }

    let study = Study::new(data)?;
    if let Some(linked) = link.get("data").filter(|&linked| linked != study.fingerprint) {
        notes.push(Notice::new(format!(
            "The link was made on the data {}, and these are {}. The numbers will differ.",
            words::quoted(linked),
            study.fingerprint
        )));
    }
    let analysis = study.analyse(&query, threads)?;
    let text = match report {
        _ if takes_standard_output => String::new(),
        _ if common.json => format!("{}\n", analysis.json(report).await?),
        Report::Data => export::panel_csv(&study.data.panel),
        _ => terminal::harmless(&tables::tables(&analysis, report).await?),
    };
    notes.extend(analysis.caveats(report).await?);
    let mut files = Vec::new();
    for (path, download) in command.downloads() {
        let file = files.push_mut(Output::open(path)?);
        export::download(&analysis, download, file.writer()).await?;
    }
    files.into_iter().try_for_each(Output::commit)?;
    Ok(Outcome { text, notes })
}

fn save(mut data: Dataset, path: &Path, command: &Command, query: &Query) -> Result<()> {
    if command.common().files.is_empty() && !is_standard_stream(path) && path.is_file() {
        return Err(Notice::new(format!(
            "{} exists, and no file to read is named, so the bundled data would replace it. Name the file to read, or \
             write to a new name.",
            path.display()
        )));
    }
    if let Command::Data { name, description, .. } = command {
        data.source.name = name.clone().unwrap_or(data.source.name);
        data.source.description = description.clone().unwrap_or(data.source.description);
    }
    let mut opening = Query::parse(&data.source.opening);
    query.keeping(|key| !READING_KEYS.contains(&key)).pairs().for_each(|(key, value)| opening.set(key, value));
    data.source.opening = opening.to_string();
    let ends_in = |extension: &str| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension));
    if ends_in("parquet") {
        outputs::write(path, &export::snapshot(&data)?)
    } else if ends_in("csv") || is_standard_stream(path) {
        outputs::write(path, export::panel_csv(&data.panel).as_bytes())
    } else {
        Err(Notice::new("--out takes a name that ends in .parquet or .csv, or - for standard output."))
    }
}
