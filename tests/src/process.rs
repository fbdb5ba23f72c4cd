use std::{
    ffi::OsStr,
    io::{BufRead, BufReader, Write},
    path::Path,
    process::{Child, Command, ExitStatus, Stdio},
    sync::mpsc::{Receiver, channel},
    time::{Duration, Instant},
};

/// Long enough for a busy machine. Only a failing test waits it out.
const PATIENCE: Duration = Duration::from_secs(180);

/// A command with no `ENGINE_` variables, whose files all go to `home`. On Linux it has no display and no sound server.
pub fn command(program: impl AsRef<OsStr>, home: &Path) -> Command {
    let mut command = Command::new(program);
    let is_foreign = |name: &str| {
        ["ENGINE_", "XDG_", "WAYLAND_", "DISPLAY", "DBUS_", "PULSE_", "DESKTOP_"].iter().any(|it| name.starts_with(it))
    };
    for (name, _) in std::env::vars_os().filter(|(name, _)| is_foreign(&name.to_string_lossy())) {
        command.env_remove(name);
    }
    let folders: &[&str] =
        if cfg!(windows) { &["APPDATA", "LOCALAPPDATA", "TMP"] } else { &["HOME", "XDG_RUNTIME_DIR", "TMPDIR"] };
    for name in folders {
        command.env(name, home);
    }
    command.env("RUST_BACKTRACE", "0");
    command
}

/// A command that runs the calling test again in a process of its own, or `None` in that process.
pub fn this_test_again(name: &str, home: &Path) -> Option<Command> {
    const MARK: &str = "IS_SECOND_RUN_OF_TEST";
    let mut again = command(std::env::current_exe().unwrap(), home);
    again.args([name, "--nocapture", "--include-ignored"]).env(MARK, "1");
    std::env::var_os(MARK).is_none().then_some(again)
}

/// Polls until `check` gives something.
#[track_caller]
pub fn wait_until<T>(what: &str, mut check: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        if let Some(found) = check() {
            return found;
        }
        assert!(Instant::now() < deadline, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// A running program, whose stdout and stderr are read together line by line. Dropping it kills it.
pub struct Process {
    child: Child,
    lines: Receiver<String>,
    seen: Vec<String>,
    patience: Duration,
}

impl Process {
    /// Starts it.
    #[track_caller]
    pub fn start(command: &mut Command) -> Self {
        let (reader, writer) = std::io::pipe().unwrap();
        let child = command.stdin(Stdio::piped()).stdout(writer.try_clone().unwrap()).stderr(writer).spawn();
        // The command keeps its ends of the pipe open otherwise.
        command.stdout(Stdio::null()).stderr(Stdio::null());
        let child = child.unwrap_or_else(|cause| panic!("cannot start {command:?} ({cause}); tests/run installs it"));
        let (sender, lines) = channel();
        std::thread::spawn(move || {
            BufReader::new(reader).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { child, lines, seen: Vec::new(), patience: PATIENCE }
    }

    /// Waits for its lines as long as a clean build may take.
    #[must_use]
    pub fn patient(mut self) -> Self {
        self.patience = 10 * PATIENCE;
        self
    }

    /// Its process id.
    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// Whether it has not exited yet.
    pub fn is_running(&mut self) -> bool {
        matches!(self.child.try_wait(), Ok(None))
    }

    /// Writes a line to its stdin.
    pub fn send(&mut self, line: &str) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    /// Reads up to the next line that contains `text`, and gives what follows that on the line.
    #[track_caller]
    pub fn expect(&mut self, text: &str) -> String {
        let line = self.read_through(text).pop().unwrap();
        line.split_once(text).unwrap().1.to_owned()
    }

    /// The lines up to and with the next that contains `text`.
    #[track_caller]
    pub fn read_through(&mut self, text: &str) -> Vec<String> {
        let (first, deadline) = (self.seen.len(), Instant::now() + self.patience);
        while !self.seen[first..].last().is_some_and(|line| line.contains(text)) {
            match self.lines.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(line) => self.seen.push(line),
                Err(cause) => panic!("no line has {text:?} ({cause}) after:\n{}", self.seen.join("\n")),
            }
        }
        self.seen[first..].to_vec()
    }

    /// The lines that it has printed since the last that was read. It does not wait for more.
    pub fn read_waiting(&mut self) -> Vec<String> {
        let lines: Vec<_> = self.lines.try_iter().collect();
        self.seen.extend_from_slice(&lines);
        lines
    }

    /// Holds it still during `act`, so that it finds all that happened at once.
    pub fn while_stopped(&self, act: impl FnOnce()) {
        self.signal("STOP");
        act();
        self.signal("CONT");
    }

    fn signal(&self, name: &str) {
        let _ = Command::new("sh").args(["-c", "kill -s \"$0\" \"$1\"", name, &self.id().to_string()]).status();
    }

    /// Waits for it to exit, and gives its status and all that it printed.
    #[track_caller]
    pub fn finish(mut self) -> (ExitStatus, String) {
        let status = wait_until("the program exits", || self.child.try_wait().unwrap());
        // A program that it started may hold the pipe open.
        self.seen.extend(std::iter::from_fn(|| self.lines.recv_timeout(Duration::from_secs(2)).ok()));
        let output = self.seen.join("\n");
        assert!(!output.contains("OpenGL reported"), "{output}");
        (status, output)
    }

    /// As [`finish`](Self::finish), for a program that must succeed.
    #[track_caller]
    pub fn succeed(self) -> String {
        let (status, output) = self.finish();
        assert!(status.success(), "{status}:\n{output}");
        output
    }

    /// Asks it to end, so that it can clean up, and waits.
    pub fn terminate(&mut self) {
        if self.is_running() {
            self.signal("TERM");
            let _ = self.child.wait();
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
