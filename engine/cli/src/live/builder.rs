//! A build that runs beside the game.

use super::Event;
use crate::build;
use anyhow::{Context, Result};
use cargo_metadata::Artifact;
use std::{
    ffi::OsString,
    io::{self, BufRead, BufReader, IsTerminal, Read, Write},
    process::{Child, Stdio},
    sync::mpsc::Sender,
    thread,
};
use toml_writer::ToTomlKey;

/// With fewer units the compiler merges modules, and an edit to one compiles its neighbours again too.
const QUICK_PROFILE: [&str; 2] = ["opt-level=0", "codegen-units=4096"];

/// Dropping it ends cargo, and the compilers that it has started.
pub struct Build(Child);

pub struct Built {
    pub artifacts: Vec<Artifact>,
    pub first_error: Option<String>,
}

impl Build {
    pub fn start(options: &[OsString], package: Option<&str>, events: Sender<Event>) -> Result<Self> {
        let mut cargo = build::command(&[]);
        if let Some(package) = package {
            // The game's own crate alone, so that the rest is not built again. The user's options come later, and win.
            cargo.args(
                QUICK_PROFILE
                    .map(|setting| format!("--config=profile.dev.package.{}.{setting}", package.to_toml_key())),
            );
        }
        if io::stderr().is_terminal() && std::env::var_os("CARGO_TERM_COLOR").is_none() {
            cargo.env("CARGO_TERM_COLOR", "always");
        }
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut cargo, 0);
        let mut child =
            cargo.args(options).stdin(Stdio::null()).stderr(Stdio::piped()).spawn().context("cannot run cargo")?;
        let (messages, report) = (child.stdout.take(), child.stderr.take());
        thread::spawn(move || {
            let artifacts = thread::spawn(|| build::products(messages).artifacts);
            let first_error = report.and_then(|report| pass_on(report, io::stderr()));
            events.send(Event::Built(Built { artifacts: artifacts.join().unwrap_or_default(), first_error }))
        });
        Ok(Self(child))
    }

    pub fn succeeded(mut self) -> Result<bool> {
        Ok(self.0.wait()?.success())
    }
}

impl Drop for Build {
    fn drop(&mut self) {
        if matches!(self.0.try_wait(), Ok(None)) {
            // On Windows, cargo sees to it that its children end with it.
            #[cfg(unix)]
            let _ = rustix::process::kill_process_group(
                rustix::process::Pid::from_child(&self.0),
                rustix::process::Signal::KILL,
            );
            let _ = self.0.kill().and_then(|()| self.0.wait());
        }
    }
}

/// Copies cargo's report, and gives its first error.
fn pass_on(report: impl Read, mut to: impl Write) -> Option<String> {
    let lines = BufReader::new(report).split(b'\n').map_while(io::Result::ok).map(|line| {
        let _ = to.write_all(&[&line[..], b"\n"].concat());
        anstream::adapter::strip_str(&String::from_utf8_lossy(&line)).to_string()
    });
    let is_heading =
        |line: &String| line.starts_with("error") || line.starts_with("warning") || line.starts_with("For more");
    let mut rest = Vec::from_iter(lines).into_iter().skip_while(|line| !line.starts_with("error"));
    let first = Vec::from_iter(rest.next().into_iter().chain(rest.take_while(|line| !is_heading(line))));
    (!first.is_empty()).then(|| first.join("\n").trim_end().into())
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_first_error_is_taken_without_its_colours_and_all_is_passed_on() {
        let report = "warning: unused\n\n\x1b[1merror[E0308]\x1b[0m: mismatched\n --> a.rs:1:2\n\nerror: second\n";
        let mut copy = Vec::new();
        let first = super::pass_on(report.as_bytes(), &mut copy);
        assert_eq!((first.as_deref(), &*copy), (Some("error[E0308]: mismatched\n --> a.rs:1:2"), report.as_bytes()));
    }
}
