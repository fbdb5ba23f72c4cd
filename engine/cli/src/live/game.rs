//! The game's process. It takes commands as lines of JSON, and exits when the pipe closes.

use anyhow::{Context, Result};
use serde_json::{Value, json};
use std::{
    ffi::OsString,
    fs,
    io::Write,
    path::Path,
    process::{Child, Command, ExitStatus, Stdio},
    thread,
    time::{Duration, Instant},
};
use tempfile::TempDir;

/// A game that takes longer to save and exit is taken to hang.
const PATIENCE: Duration = Duration::from_secs(5);
/// The longest error that is sent. It fits in a pipe, so a game that hangs cannot hold the tool up.
const MAX_ERROR_CHARS: usize = 2000;

pub struct Game<'a> {
    arguments: &'a [OsString],
    process: Option<Child>,
    /// For what each build leaves the next.
    folder: Option<TempDir>,
    starts: u32,
}

impl<'a> Game<'a> {
    pub fn new(arguments: &'a [OsString]) -> Self {
        Self { arguments, process: None, folder: None, starts: 0 }
    }

    /// Once, when it has ended by itself.
    pub fn exit_status(&mut self) -> Result<Option<ExitStatus>> {
        let status = self.process.as_mut().map(Child::try_wait).transpose()?.flatten();
        Ok(status.inspect(|_| self.process = None))
    }

    pub fn announce_build(&mut self) {
        self.send(&json!("building"));
    }

    pub fn show_build_error(&mut self, error: Option<&str>) {
        self.send(&json!({ "build_error": error.map(|text| format!("{text:.MAX_ERROR_CHARS$}")) }));
    }

    pub fn replace_with(&mut self, program: &Path) -> Result<()> {
        self.end(&json!("hand_over"));
        let folder = match &mut self.folder {
            Some(folder) => folder,
            // Beside the program, where the game still finds the assets of its package.
            none => none.insert(TempDir::with_prefix_in("live-", program.parent().unwrap_or(program))?),
        };
        let copy = |number| folder.path().join(format!("game-{number}.exe"));
        // An earlier copy may still be running, to show a replay.
        let _ = fs::remove_file(copy(self.starts));
        self.starts += 1;
        let copy = copy(self.starts);
        // Windows locks a running program, so that the next build could not replace it.
        let program = if cfg!(windows) { fs::copy(program, &copy).map(|_| &*copy)? } else { program };
        let started =
            Command::new(program).args(self.arguments).env("ENGINE_LIVE", folder.path()).stdin(Stdio::piped()).spawn();
        self.process = Some(started.with_context(|| format!("cannot start {}", program.display()))?);
        Ok(())
    }

    fn send(&mut self, command: &Value) {
        if let Some(pipe) = self.process.as_mut().and_then(|process| process.stdin.as_mut()) {
            // A game that has just ended needs no more commands.
            let _ = pipe.write_all(format!("{command}\n").as_bytes());
        }
    }

    fn end(&mut self, command: &Value) {
        self.send(command);
        let (Some(mut process), began) = (self.process.take(), Instant::now()) else { return };
        while matches!(process.try_wait(), Ok(None)) {
            if began.elapsed() > PATIENCE {
                eprintln!(
                    "The game does not answer, and is ended. It hangs, or lacks the features `storage` and `text`."
                );
                let _ = process.kill().and_then(|()| process.wait());
            }
            thread::sleep(Duration::from_millis(1));
        }
    }
}

impl Drop for Game<'_> {
    fn drop(&mut self) {
        self.end(&json!("quit"));
    }
}
