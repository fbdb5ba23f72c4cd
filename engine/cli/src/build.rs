//! Running `cargo build`, and reading what it made.

use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::{Artifact, CargoOpt, Message, Metadata, MetadataCommand, camino::Utf8Path};
use std::{
    ffi::OsString,
    io::{BufReader, Read},
    process::{Command, Stdio},
};

pub fn command(options: &[OsString]) -> Command {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(["build", "--message-format=json-render-diagnostics"]).args(options).stdout(Stdio::piped());
    cargo
}

pub fn run(options: &[OsString]) -> Result<Vec<Artifact>> {
    let mut cargo = command(options).spawn().context("cannot run cargo")?;
    let artifacts = artifacts(cargo.stdout.take());
    ensure!(cargo.wait()?.success(), "the game did not build; mend what cargo reported above");
    Ok(artifacts)
}

/// Every package that could have gone into the game.
pub fn all_packages(game: &Artifact, options: &[OsString]) -> Result<Metadata> {
    Ok(metadata(options, &[]).manifest_path(&game.manifest_path).features(CargoOpt::AllFeatures).exec()?)
}

/// It keeps to those of a build's options that are about fetching.
pub fn metadata(options: &[OsString], own_options: &[&str]) -> MetadataCommand {
    let given = ["--offline", "--locked", "--frozen"].into_iter().filter(|it| options.contains(&it.into()));
    let mut metadata = MetadataCommand::new();
    metadata.other_options(Vec::from_iter(given.chain(own_options.iter().copied()).map(String::from)));
    metadata
}

pub fn artifacts(output: Option<impl Read>) -> Vec<Artifact> {
    let messages = output.map(BufReader::new).into_iter().flat_map(Message::parse_stream).map_while(Result::ok);
    messages.filter_map(|it| if let Message::CompilerArtifact(it) = it { Some(it) } else { None }).collect()
}

pub fn only_program(artifacts: &[Artifact]) -> Result<(&Artifact, &Utf8Path)> {
    let programs = Vec::from_iter(artifacts.iter().filter_map(|it| Some((it, it.executable.as_deref()?))));
    let [program] = programs[..] else {
        let names = Vec::from_iter(programs.iter().map(|(it, _)| &it.target.name));
        bail!("the build made the programs {names:?}, and a game is one; choose it with --package or --bin");
    };
    Ok(program)
}
