use engine::Error;
use pong::{Pong, Start};
use std::{num::NonZeroU32, time::Duration};

const USAGE: &str = "usage: pong [--listen ADDRESS:PORT | --join ADDRESS:PORT/CODE | --register | --unregister | LINK]";

fn main() -> engine::Result {
    let arguments: Vec<_> =
        std::env::args_os().skip(1).map(|argument| argument.to_string_lossy().into_owned()).collect();
    let start = match Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        [] => Start::default(),
        // The engine hands this to the game as an event.
        [link] if link.to_ascii_lowercase().starts_with("pong:") => Start::default(),
        ["--listen", address] => Start::Listen(
            address.parse().map_err(|_| Error::msg(format!("{address:?} is not like 0.0.0.0:7777\n{USAGE}")))?,
        ),
        ["--join", invitation] => Start::Join(invitation.parse()?),
        ["--register"] => Start::Register(true),
        ["--unregister"] => Start::Register(false),
        _ => return Err(Error::msg(USAGE)),
    };
    let offscreen = matches!(start, Start::Register(_));
    let mut game = Pong::new(start);
    if let Ok(seconds) = std::env::var("PONG_PATIENCE") {
        let seconds: NonZeroU32 =
            seconds.parse().map_err(|_| Error::msg("PONG_PATIENCE is a whole number of seconds, from 1"))?;
        game.patience = Duration::from_secs(seconds.get().into());
    }
    if offscreen { game.run_with(engine::Options::new().offscreen(true)) } else { game.run() }
}
