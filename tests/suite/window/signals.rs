//! The system's requests to end the game.

use super::*;
use std::{os::unix::process::ExitStatusExt, process::Command};

const SIGTERM: i32 = 15;

fn signal(process: &Process, name: &str) {
    let kill = Command::new("sh").args(["-c", "kill -s $0 $1", name, &process.id().to_string()]).status();
    assert!(kill.unwrap().success());
}

/// `env` undoes what the tests may have inherited, such as the ignored SIGINT of a background job.
fn offscreen(home: &TempDir, signals: &str) -> Process {
    let mut probe = Process::start(command("env", home.path()).args([signals, PROBE]).env("ENGINE_OFFSCREEN", "1"));
    probe.expect("started");
    probe
}

fn tell(probe: &mut Process, order: &str) {
    probe.send(order);
    probe.expect("did ");
}

#[test]
fn each_signal_closes_an_offscreen_game() {
    let home = tempdir().unwrap();
    for name in ["TERM", "HUP", "INT"] {
        let probe = offscreen(&home, "--default-signal");
        signal(&probe, name);
        assert_mentions(probe.succeed(), &["unloaded"]);
    }
}

#[test]
fn a_signal_closes_a_window() {
    let session = Session::start(&[]);
    signal(&session.probe, "TERM");
    assert_mentions(session.probe.succeed(), &["unloaded"]);
}

#[test]
fn a_game_can_hold_one_signal_back_and_still_unloads_at_the_second() {
    let home = tempdir().unwrap();
    let mut probe = offscreen(&home, "--default-signal");
    tell(&mut probe, "hold 100");
    signal(&probe, "TERM");
    probe.expect("held the close");
    tell(&mut probe, "counts");
    signal(&probe, "TERM");
    assert_mentions(probe.succeed(), &["unloaded"]);
}

#[test]
fn the_two_signals_of_a_logout_do_not_cut_the_shutdown_short() {
    let home = tempdir().unwrap();
    let probe = offscreen(&home, "--default-signal");
    // Stopped, it gets both at once.
    for name in ["STOP", "TERM", "HUP", "CONT"] {
        signal(&probe, name);
    }
    assert_mentions(probe.finish().1, &["unloaded"]);
}

#[test]
fn a_hung_game_is_killed() {
    let home = tempdir().unwrap();
    let mut probe = offscreen(&home, "--default-signal");
    probe.send("hang");
    probe.expect("hanging");
    signal(&probe, "TERM");
    assert_eq!(probe.finish().0.signal(), Some(SIGTERM));
}

#[test]
fn an_ignored_signal_stays_ignored() {
    const SIGHUP_BIT: u64 = 1;
    let home = tempdir().unwrap();
    let probe = offscreen(&home, "--ignore-signal=HUP");
    let status = std::fs::read_to_string(format!("/proc/{}/status", probe.id())).unwrap();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:")).unwrap();
    assert_eq!(u64::from_str_radix(ignored.trim(), 16).unwrap() & SIGHUP_BIT, SIGHUP_BIT);
}
