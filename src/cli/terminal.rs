//! Text on its way to a terminal.

use std::io::{self, Write};
use std::process::ExitCode;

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
