//! Runs the command line itself.

use std::process::{Command, Output};

pub fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_eigencurve"));
    command.args(arguments);
    command
}

pub fn eigencurve(arguments: &[&str]) -> Output {
    command(arguments).output().unwrap()
}

/// Its standard output, when it succeeds.
pub fn printed(arguments: &[&str]) -> String {
    let output = eigencurve(arguments);
    assert!(output.status.success(), "{arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}
