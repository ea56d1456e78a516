//! The files that a command writes. Each takes its name only once it is whole, so a failure or Ctrl-C loses nothing.

use super::inputs::is_standard_stream;
use crate::settings::{Notice, Outcome};
use atomic_write_file::AtomicWriteFile;
use same_file::Handle;
use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

/// Refuses outputs that would overwrite an input, or each other.
pub fn check(outputs: &[&Path], inputs: &[PathBuf]) -> Outcome<()> {
    // Opening a pipe would wait for its other end, and only a regular file can be lost.
    let handle = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let read: Vec<Handle> = inputs
        .iter()
        .filter_map(|path| if is_standard_stream(path) { Handle::stdin().ok() } else { handle(path) })
        .collect();
    for (index, &path) in outputs.iter().enumerate() {
        let name = path.display();
        if !is_standard_stream(path) && handle(path).is_some_and(|written| read.contains(&written)) {
            return Err(Notice::new(format!(
                "{name} is one of the files read. Write to another name, so that it is not lost."
            )));
        }
        if outputs[..index].iter().any(|earlier| resolved(earlier) == resolved(path)) {
            return Err(Notice::new(format!("{name} is named for two outputs. Give each a name of its own.")));
        }
    }
    Ok(())
}

/// The path with its links followed, as far as it exists.
fn resolved(path: &Path) -> PathBuf {
    let in_real_folder = || {
        let absolute = std::path::absolute(path).ok()?;
        Some(absolute.parent()?.canonicalize().ok()?.join(absolute.file_name()?))
    };
    path.canonicalize().ok().or_else(in_real_folder).unwrap_or(path.into())
}

pub struct Output {
    path: PathBuf,
    sink: Sink,
}

enum Sink {
    /// Standard output, a pipe or a device, which cannot be renamed into place.
    Stream(BufWriter<Box<dyn Write>>),
    File(BufWriter<AtomicWriteFile>),
}

impl Output {
    pub fn open(path: &Path) -> Outcome<Self> {
        let stream = |stream: Box<dyn Write>| Sink::Stream(BufWriter::new(stream));
        let sink = if is_standard_stream(path) {
            Ok(stream(Box::new(UntilClosed(io::stdout()))))
        } else if path.exists() && !path.is_file() {
            fs::File::create(path).map(|device| stream(Box::new(device)))
        } else if path.metadata().is_ok_and(|existing| existing.permissions().readonly()) {
            Err(io::ErrorKind::PermissionDenied.into())
        } else {
            AtomicWriteFile::open(resolved(path)).map(|file| Sink::File(BufWriter::new(file)))
        };
        Ok(Self { path: path.into(), sink: sink.map_err(|error| unwritten(path, &error))? })
    }

    pub fn writer(&mut self) -> &mut dyn Write {
        match &mut self.sink {
            Sink::Stream(stream) => stream,
            Sink::File(file) => file,
        }
    }

    /// Gives the file its name. Dropping it instead leaves any earlier file as it was.
    pub fn commit(self) -> Outcome<()> {
        let committed = match self.sink {
            Sink::Stream(mut stream) => stream.flush(),
            Sink::File(file) => file.into_inner().map_err(io::Error::from).and_then(AtomicWriteFile::commit),
        };
        committed.map_err(|error| unwritten(&self.path, &error))
    }
}

pub fn write(path: &Path, contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Outcome<()> {
    let mut output = Output::open(path)?;
    contents(output.writer()).map_err(|error| unwritten(path, &error))?;
    output.commit()
}

fn unwritten(path: &Path, error: &io::Error) -> Notice {
    let name = if is_standard_stream(path) { "Standard output".into() } else { path.display().to_string() };
    Notice::new(format!("{name} cannot be written: {error}."))
}

/// A reader that has had enough, such as `head`, is no failure.
struct UntilClosed(io::Stdout);

impl Write for UntilClosed {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        unless_closed(self.0.write(bytes), bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_closed(self.0.flush(), ())
    }
}

fn unless_closed<T>(outcome: io::Result<T>, if_closed: T) -> io::Result<T> {
    outcome.or_else(|error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(if_closed) } else { Err(error) })
}
