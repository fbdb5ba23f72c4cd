//! The probe game in real windows, under a real window manager, with real keys.

#[cfg(target_os = "linux")]
mod assistance;
#[cfg(target_os = "linux")]
mod display;
#[cfg(target_os = "linux")]
mod input;
mod links;
#[cfg(target_os = "linux")]
mod replay;
mod shipped;
#[cfg(target_os = "linux")]
mod signals;
#[cfg(target_os = "linux")]
mod sound;
mod starting;

use crate::support::*;
use std::path::{Path, PathBuf};

pub const PROBE: &str = env!("CARGO_BIN_EXE_probe");

/// Puts the probe in a folder on the same disk, where it counts as shipped, and gives its path there.
fn install_probe(folder: &Path) -> PathBuf {
    let program = folder.join(Path::new(PROBE).file_name().unwrap());
    std::fs::hard_link(PROBE, &program).unwrap();
    program
}

/// The desktop is last, so that it is dropped last.
#[cfg(target_os = "linux")]
pub struct Session {
    pub probe: Process,
    pub window: String,
    pub desktop: Desktop,
}

#[cfg(target_os = "linux")]
impl Session {
    pub fn start(variables: &[(&str, &str)]) -> Self {
        let desktop = Desktop::start();
        let probe = Process::start(desktop.command(PROBE).envs(variables.iter().copied()));
        let mut session = Self { window: desktop.focus(&probe), probe, desktop };
        session.tell("counts");
        session
    }

    /// Gives the probe an order, and gives what it printed up to carrying that out.
    #[track_caller]
    pub fn tell(&mut self, order: &str) -> String {
        self.probe.send(order);
        self.probe.read_through(&format!("did {}", order.split(' ').next().unwrap())).join("\n")
    }

    /// Runs a tool, with `$W` standing for the window.
    #[track_caller]
    pub fn run(&self, line: &str) -> String {
        self.desktop.run(&line.replace("$W", &self.window))
    }

    /// Steps and frames so far.
    pub fn counts(&mut self) -> [u64; 2] {
        self.probe.send("counts");
        let counts = self.probe.expect("counts ");
        let (steps, frames) = counts.split_once(' ').unwrap();
        [steps, frames].map(|count| count.parse().unwrap())
    }

    /// Lets this many steps pass, and gives how many really did and the frames drawn meanwhile.
    pub fn counts_over(&mut self, steps: u64) -> [u64; 2] {
        let before = self.counts();
        let after = wait_until("the steps have run", || Some(self.counts()).filter(|now| now[0] >= before[0] + steps));
        [after[0] - before[0], after[1] - before[1]]
    }

    #[track_caller]
    pub fn wait_for_state(&mut self, text: &str) {
        wait_until(text, || self.tell("state").contains(text).then_some(()));
    }
}
