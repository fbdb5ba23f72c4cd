//! `cargo engine new`, `live`, `ship`, `web` and `gallery`.

mod archive;
mod build;
mod folders;
mod icon;
mod licences;
mod live;
mod local_paths;
mod metadata;
mod new;
mod rustflags;
mod ship;
mod web;

use anyhow::Result;
use clap::{CommandFactory, Parser};
use new::Origin;
use std::{ffi::OsString, path::PathBuf, process::ExitCode};

/// Starts a game, rebuilds it while it runs, and prepares it for players
#[derive(Parser)]
#[command(bin_name = "cargo engine", version, args_override_self = true)]
enum Verb {
    /// Starts a game, on the engine that this tool was installed from
    New {
        /// A new or empty folder, whose name becomes the game's
        folder: PathBuf,
        /// Takes the engine from this repository
        #[arg(long, value_name = "URL", conflicts_with = "path")]
        git: Option<OsString>,
        /// Takes the engine from this checkout, or this unpacked package of it
        #[arg(long, value_name = "FOLDER")]
        path: Option<PathBuf>,
    },
    /// Runs the game here, and carries it into each new build
    Live {
        /// These go to `cargo build`. The game's own arguments follow `--`
        #[arg(value_name = "BUILD OPTIONS")]
        arguments: Vec<OsString>,
    },
    /// Builds the game here for players, into target/ship
    Ship(ship::Options),
    /// Builds the game here for a browser, into target/web
    Web(web::Options),
    /// Builds the engine's games and tour into one site
    Gallery(web::Options),
}

fn run(verb: Verb) -> Result<()> {
    match verb {
        Verb::New { folder, git: Some(url), .. } => new::create(&folder, Origin::Git(&url)),
        Verb::New { folder, path: Some(path), .. } => new::create(&folder, Origin::Folder(&path)),
        Verb::New { folder, .. } => new::create(&folder, Origin::Installed),
        Verb::Live { arguments } => live::run(&arguments),
        Verb::Ship(options) => ship::ship(options),
        Verb::Web(options) => web::run(options),
        Verb::Gallery(options) => web::gallery(options),
    }
}

/// Cargo's options may stand anywhere among a verb's own. clap takes unknown ones only after a `--`, so they move there.
fn with_build_options_last(arguments: &[OsString]) -> Vec<OsString> {
    let mut tool = Verb::command();
    tool.build();
    let verb = arguments.first().and_then(|name| tool.find_subcommand(name));
    let Some(verb) = verb.filter(|verb| !["new", "help"].contains(&verb.get_name())) else { return arguments.into() };
    let mut own = vec![arguments[0].clone()];
    let mut others = vec!["--".into()];
    let mut words = arguments[1..].iter().cloned();
    while let Some(word) = words.next() {
        let text = word.to_string_lossy().into_owned();
        let name =
            if text == "-h" { Some("help") } else { text.split('=').next().and_then(|it| it.strip_prefix("--")) };
        match verb.get_arguments().find(|option| name.is_some() && option.get_long() == name) {
            Some(option) if option.get_action().takes_values() && !text.contains('=') => {
                own.extend([word].into_iter().chain(words.next()));
            }
            Some(_) => own.push(word),
            None if text == "--" => others.extend([word].into_iter().chain(&mut words)),
            None => others.push(word),
        }
    }
    [own, others].concat()
}

fn parse(arguments: &[OsString]) -> Result<Verb, clap::Error> {
    Verb::try_parse_from(["cargo-engine".into()].into_iter().chain(with_build_options_last(arguments)))
}

fn main() -> ExitCode {
    let arguments = Vec::from_iter(std::env::args_os().skip(1));
    // Cargo passes the subcommand's name on.
    let verb =
        parse(arguments.strip_prefix(&["engine".into()]).unwrap_or(&arguments)).unwrap_or_else(|error| error.exit());
    let Err(error) = run(verb) else { return ExitCode::SUCCESS };
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_verbs_own_options_are_found_among_cargos_and_a_games_are_left_alone() {
        let words = |line: &str| Vec::from_iter(line.split(' ').map(OsString::from));
        for (given, arranged) in [
            ("web -p game --port 1 --features a --zip", "web --port 1 --zip -- -p game --features a"),
            ("web --port=1 --bin=zip", "web --port=1 -- --bin=zip"),
            ("ship --locked -h", "ship -h -- --locked"),
            ("new --git url game", "new --git url game"),
        ] {
            assert_eq!(with_build_options_last(&words(given)), words(arranged));
        }
        let Ok(Verb::Live { arguments }) = parse(&words("live --quiet -- --help -- x")) else {
            panic!("it is not `live`")
        };
        assert_eq!(arguments, words("--quiet -- --help -- x"));
    }
}
