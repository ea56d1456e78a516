//! One command, from its arguments to its exit code.

use super::arguments::{Arguments, Command};
use super::inputs::{self, is_standard_stream};
use super::outputs::{self, Output};
use super::{tables, terminal};
use crate::export;
use crate::figures::Download;
use crate::read::Dataset;
use crate::report::{Report, Study, Threads, load, reading_notes};
use crate::settings::{Notice, Outcome, Query, Scope};
use clap::Parser;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::process::ExitCode;

/// What goes to standard output, and the notes for standard error.
struct Printout {
    text: Vec<u8>,
    notes: Vec<Notice>,
}

/// Runs the command that the process's arguments give.
pub fn main() -> ExitCode {
    let command = match Arguments::try_parse() {
        Ok(arguments) => arguments.command,
        Err(usage) => return terminal::show_usage(&usage),
    };
    let threads = Threads::on_every_core().showing_progress(terminal::progress_bar());
    // A panic is said in one line, like any other error, by whatever catches it.
    panic::set_hook(Box::new(|_| {}));
    let printout = panic::catch_unwind(AssertUnwindSafe(|| futures::executor::block_on(run(&command, &threads))));
    let printout = printout.unwrap_or_else(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(Notice::new(format!("Eigencurve stopped on a fault of its own ({}).", cause.unwrap_or_default())))
    });
    // This clears the progress bar.
    drop(threads);
    let printed = printout.and_then(|Printout { text, notes }| {
        notes.iter().for_each(|note| terminal::say("note", note));
        outputs::write(Path::new("-"), |out| out.write_all(&text))
    });
    match printed {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            terminal::say("error", &error);
            ExitCode::FAILURE
        }
    }
}

async fn run(command: &Command, threads: &Threads) -> Outcome<Printout> {
    let common = command.common();
    let report = command.report();
    let paths = command.outputs();
    inputs::check(&common.inputs())?;
    outputs::check(&paths, &common.inputs())?;
    let takes_standard_output = paths.iter().any(|path| is_standard_stream(path));
    if takes_standard_output && common.json {
        return Err(Notice::new("--json and - would both write to standard output. Name a file in place of -."));
    }
    let mut query = Query::parse(&common.settings);
    query.without_page_keys().check()?;
    let data = load(&inputs::files(&common.files)?, &query.choices()?)?;
    let mut notes = Vec::new();
    if matches!(report, Report::Data | Report::Scores) || takes_standard_output {
        // A table has no room for its own name.
        notes.push(Notice::new(tables::data_line(&data.source, &data.panel)));
    }
    notes.extend(inputs::unread_input_note(common));
    if !common.files.is_empty() {
        notes.extend(reading_notes(&data.source, report == Report::Data));
    }
    let mut text = Vec::new();
    if let Command::Data { out: Some(path), .. } = command {
        save(data, path, command, &query)?;
        return Ok(Printout { text, notes });
    }

    let mut study = Study::new(data)?;
    notes.extend(inputs::attach(&mut study, common, &mut query)?);
    let analysis = study.analyse(&query, threads)?;
    match report {
        _ if takes_standard_output => {}
        _ if common.json => text = analysis.json(report).await?.into(),
        Report::Data => export::panel_csv(study.panel(), &mut text).map_err(export::unwritten)?,
        Report::Scores => export::download(&analysis, Download::Scores, &mut text).await?,
        _ => text = terminal::harmless(&tables::tables(&analysis, report).await?).into(),
    }
    notes.extend(analysis.caveats(report).await?);
    let mut files = Vec::new();
    for (path, download) in command.downloads() {
        let file = files.push_mut(Output::open(path)?);
        export::download(&analysis, download, file.writer()).await?;
    }
    files.into_iter().try_for_each(Output::commit)?;
    Ok(Printout { text, notes })
}

fn save(mut data: Dataset, path: &Path, command: &Command, query: &Query) -> Outcome<()> {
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
    data.source.opening = Query::parse(&data.source.opening).under(&query.within(&[Scope::Analysis])).to_string();
    let ends_in = |extension: &str| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension));
    if ends_in("parquet") {
        let snapshot = export::snapshot(&data)?;
        outputs::write(path, |out| out.write_all(&snapshot))
    } else if ends_in("csv") || is_standard_stream(path) {
        outputs::write(path, |out| export::panel_csv(&data.panel, out))
    } else {
        Err(Notice::new("--out takes a name that ends in .parquet or .csv, or - for standard output."))
    }
}
