//! `cargo engine new`, `live`, `ship`, `web` and `gallery`.

mod build;
mod folders;
mod licences;
mod live;
mod local_paths;
mod new;
mod rustflags;
mod ship;
mod web;

use anyhow::{Result, bail};
use new::Origin;
use std::{ffi::OsString, process::ExitCode};

const USAGE: &str = "usage:
  cargo engine new FOLDER [OPTION]      starts a game, on the engine that this tool was installed from, or on:
      --git URL                         that repository
      --path FOLDER                     that checkout, or that unpacked package of the engine
  cargo engine live [BUILD OPTIONS]     runs the game here, and carries it into each new build. Its arguments follow `--`
  cargo engine ship [BUILD OPTIONS]     builds the game here into target/ship. Options go to `cargo build --release`
      --app                             also makes a macOS bundle, as a build for macOS does by itself
  cargo engine web [OPTIONS]            builds the game here for a browser, into target/web. It takes build options, and:
      --serve [--port N]                serves it to this machine, on port 8080 or N
      --zip                             also makes the file that itch.io takes
      --debug                           builds quickly, with checks, and much larger
  cargo engine gallery [OPTIONS]        builds the engine's games and tour into one site, with the options of `web`";

fn run(arguments: &[OsString]) -> Result<()> {
    let is_option = |word: &OsString| word.to_string_lossy().starts_with('-');
    match arguments {
        _ if arguments.iter().any(|word| word == "--help" || word == "-h") => println!("{USAGE}"),
        [verb, folder] if verb == "new" && !is_option(folder) => new::create(folder.as_ref(), Origin::Installed)?,
        [verb, folder, option, url] if verb == "new" && option == "--git" => {
            new::create(folder.as_ref(), Origin::Git(url))?
        }
        [verb, folder, option, path] if verb == "new" && option == "--path" => {
            new::create(folder.as_ref(), Origin::Folder(path.as_ref()))?
        }
        [verb, options @ ..] if verb == "live" => live::run(options)?,
        [verb, options @ ..] if verb == "ship" => ship::ship(options)?,
        [verb, options @ ..] if verb == "web" => web::run(options)?,
        [verb, options @ ..] if verb == "gallery" => web::gallery(options)?,
        _ => bail!("these arguments are not understood\n{USAGE}"),
    }
    Ok(())
}

fn main() -> ExitCode {
    let arguments = Vec::from_iter(std::env::args_os().skip(1));
    // Cargo passes the subcommand's name on.
    let Err(error) = run(arguments.strip_prefix(&["engine".into()]).unwrap_or(&arguments)) else {
        return ExitCode::SUCCESS;
    };
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}
