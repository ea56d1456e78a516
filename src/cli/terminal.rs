//! Text on its way to a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

const BAR_STEPS: u64 = 1000;
/// A run that ends sooner shows no bar.
const PATIENCE: Duration = Duration::from_millis(400);

/// File names and labels are the user's text, and a control code in them could rewrite the screen.
pub fn harmless(text: &str) -> String {
    text.chars().map(|c| if c.is_control() && c != '\n' { char::REPLACEMENT_CHARACTER } else { c }).collect()
}

/// One line on standard error. If that is closed or full there is nowhere left to say so.
pub fn say(kind: &str, message: &impl ToString) {
    writeln!(io::stderr(), "{kind}: {}", harmless(&message.to_string()).replace('\n', " ")).ok();
}

/// Prints help, the version, or what is wrong with the arguments, which it quotes.
pub fn show_usage(usage: &clap::Error) -> ExitCode {
    if usage.use_stderr() {
        write!(io::stderr(), "{}", harmless(&usage.render().to_string())).ok();
    } else {
        usage.print().ok();
    }
    ExitCode::from(usage.exit_code() as u8)
}

/// Shows a task, and the share of it that is done, until it is dropped. It shows nothing unless at a terminal.
pub fn progress_bar() -> impl Fn(&'static str, f64) {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%").expect("a valid template");
    let bar = ProgressBar::new(BAR_STEPS).with_style(style).with_finish(ProgressFinish::AndClear);
    move |task, done| {
        if bar.elapsed() > PATIENCE {
            bar.set_message(task);
            bar.set_position((done * BAR_STEPS as f64) as u64);
        }
    }
}
