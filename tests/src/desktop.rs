use crate::{Process, assert_same_picture, command, wait_until};
use engine::prelude::*;
use std::{
    ffi::OsStr,
    path::{Path, PathBuf},
    process::Command,
};

/// In the home folder: what `record_and_replay` records.
const RECORDING: &str = "run.replay";

/// A private X server with a window manager.
struct X11 {
    window_manager: Process,
    server: Process,
    display: String,
}

impl X11 {
    fn start(home: &Path) -> Self {
        let arguments = "-displayfd 1 -screen 0 1600x900x24 -nolisten tcp -noreset".split(' ');
        let mut server = Process::start(command("Xvfb", home).args(arguments));
        let number = std::iter::repeat_with(|| server.expect("")).find(|line| line.parse::<u32>().is_ok()).unwrap();
        let display = format!(":{number}");
        let mut window_manager =
            Process::start(command("openbox", home).env("DISPLAY", &display).args(["--startup", "echo ready"]));
        window_manager.expect("ready");
        Self { window_manager, server, display }
    }
}

impl Drop for X11 {
    fn drop(&mut self) {
        self.window_manager.terminate();
        self.server.terminate();
    }
}

/// A place for windows, with a home folder. On Linux each test has its own X server, so that none takes another's focus.
/// Elsewhere windows open on the user's desktop, where a test can neither work them nor look at them.
pub struct Desktop {
    x11: Option<X11>,
    home: tempfile::TempDir,
}

impl Desktop {
    /// On Linux it has one screen of 1600 x 900.
    pub fn start() -> Self {
        let home = tempfile::tempdir().unwrap();
        let x11 = cfg!(target_os = "linux").then(|| X11::start(home.path()));
        Self { x11, home }
    }

    /// Ends the X server under the programs that use it.
    pub fn end_server(&mut self) {
        self.x11.as_mut().expect("only Linux has an X server").server.terminate();
    }

    /// The folder that programs here have as their home.
    pub fn home(&self) -> &Path {
        self.home.path()
    }

    /// A command that runs on this desktop.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = command(program, self.home());
        if let Some(x11) = &self.x11 {
            command.env("DISPLAY", &x11.display).env("WINIT_X11_SCALE_FACTOR", "1");
        }
        command
    }

    /// Runs a tool with arguments that are split at spaces, and gives what it printed.
    #[track_caller]
    pub fn run(&self, line: &str) -> String {
        self.try_run(line).unwrap_or_else(|| panic!("`{line}` failed"))
    }

    fn try_run(&self, line: &str) -> Option<String> {
        let mut words = line.split(' ');
        let output = self.command(words.next()?).args(words).output().expect("tests/run installs the tool");
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }

    /// Waits for the process's window to be shown and focused, and gives its id.
    #[track_caller]
    pub fn focus(&self, process: &Process) -> String {
        let search = format!("xdotool search --onlyvisible --limit 1 --pid {}", process.id());
        let window = wait_until("the window is shown", || self.try_run(&search));
        wait_until("the window has the focus", || {
            self.try_run(&format!("xdotool windowactivate {window}"));
            self.try_run("xdotool getwindowfocus").filter(|focused| *focused == window)
        })
    }

    /// The size of a window's inside.
    pub fn size_of(&self, window: &str) -> UVec2 {
        let geometry = self.run(&format!("xdotool getwindowgeometry {window}"));
        let (width, height) = geometry.rsplit(' ').next().and_then(|size| size.split_once('x')).unwrap();
        uvec2(width.parse().unwrap(), height.parse().unwrap())
    }

    /// Waits until a window's inside has this size.
    #[track_caller]
    pub fn wait_for_size(&self, window: &str, width: u32, height: u32) {
        wait_until(&format!("the window is {width} x {height}"), || {
            (self.size_of(window) == uvec2(width, height)).then_some(())
        });
    }

    /// Lets `play` work a game in a window and then closes that. Checks that the recording, played offscreen, prints the
    /// same and ends on the same picture, and gives the recording's path.
    #[track_caller]
    pub fn record_and_replay(&self, program: &str, play: impl FnOnce(&mut Process, &str)) -> PathBuf {
        let [recording, live, replayed] = [RECORDING, "live.png", "replayed.png"].map(|name| self.home().join(name));
        let mut game = self.command(program);
        let mut game = Process::start(
            game.env("ENGINE_RECORD", &recording).env("ENGINE_SCREENSHOT", &live).env("ENGINE_LOG", "info"),
        );
        let window = self.focus(&game);
        play(&mut game, &window);
        self.run(&format!("wmctrl -i -c {window}"));
        let live_output = game.succeed();

        let mut again = command(program, self.home());
        again.env("ENGINE_REPLAY", &recording).env("ENGINE_SCREENSHOT", &replayed);
        let output = Process::start(again.envs([("ENGINE_OFFSCREEN", "1"), ("ENGINE_LOG", "info")])).succeed();
        let remarks = |output: &str| {
            Vec::from_iter(
                output.lines().filter(|line| line.contains("score: ") || line.contains("level: ")).map(String::from),
            )
        };
        assert_eq!(remarks(&output), remarks(&live_output));
        let [live, replayed] = [live, replayed].map(|path| Image::decode(&std::fs::read(path).unwrap()).unwrap());
        assert_same_picture(&replayed, &live, 0);
        recording
    }

    /// Waits until the game that [`record_and_replay`](Self::record_and_replay) runs has made at least this many more
    /// steps.
    #[track_caller]
    pub fn wait_for_recorded_steps(&self, count: u64) {
        // A bare number is a frame's length in nanoseconds. A long frame counts as one step, since it may have dropped some.
        const STEP: u64 = 1_000_000_000 / 60;
        let steps = || {
            let text = std::fs::read_to_string(self.home().join(RECORDING)).unwrap_or_default();
            let frames = text.lines().filter_map(|line| line.parse::<u64>().ok());
            frames.map(|nanoseconds| nanoseconds.min(STEP)).sum::<u64>() / STEP
        };
        let goal = steps() + count;
        wait_until("the steps have run", || (steps() >= goal).then_some(()));
    }

    /// What a window shows.
    pub fn screenshot(&self, window: &str) -> Image {
        let png = self.command("import").args(["-silent", "-window", window, "png24:-"]).output().unwrap().stdout;
        Image::decode(&png).unwrap()
    }
}
