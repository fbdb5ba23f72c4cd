//! What the tool tells the game: a line of JSON each, on its standard input.

use crossbeam_channel::Receiver;
use serde::Deserialize;
use std::time::Duration;

/// How long a game has to end by itself once the tool has gone.
const GRACE: Duration = Duration::from_secs(2);

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Command {
    /// Until the next command.
    Building,
    /// `None` once a build has worked again.
    BuildError(Option<String>),
    /// Save for the next build, and exit.
    HandOver,
    Quit,
}

pub(super) fn listen() -> Receiver<Command> {
    let (sender, commands) = crossbeam_channel::unbounded();
    std::thread::spawn(move || {
        let lines = std::io::stdin().lines().map_while(Result::ok);
        let received = lines.filter_map(|line| serde_json_lenient::from_str(&line).ok());
        // However the tool ends, its end of the pipe closes.
        if received.chain([Command::Quit]).all(|command| sender.send(command).is_ok()) {
            std::thread::sleep(GRACE);
            std::process::exit(1);
        }
    });
    commands
}
