//! Running `cargo build`, and reading what it made.

use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::{
    Artifact, CargoOpt, Message, Metadata, MetadataCommand, Package,
    camino::{Utf8Path, Utf8PathBuf},
};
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

/// Makes `#[game]` refuse to compile without an `id`, so that no two games in a player's hands share their saves.
pub fn require_id(cargo: &mut Command) {
    cargo.env("ENGINE_BUILD_NEEDS_ID", "1");
}

/// Runs what [`command`] has made.
pub fn run(mut cargo: Command) -> Result<Products> {
    let mut cargo = cargo.spawn().context("cannot run cargo")?;
    let products = products(cargo.stdout.take());
    ensure!(cargo.wait()?.success(), "the game did not build; mend what cargo reported above");
    Ok(products)
}

/// Every package that could have gone into the game.
pub fn all_packages(game: &Artifact, options: &[OsString]) -> Result<Metadata> {
    Ok(metadata(options, &[]).manifest_path(&game.manifest_path).features(CargoOpt::AllFeatures).exec()?)
}

/// The workspace that a build with these options is in, with every package that it could use.
pub fn workspace(options: &[OsString]) -> Result<Metadata> {
    let mut metadata = metadata(options, &[]);
    if let Some(manifest) = values_of("--manifest-path", options).pop() {
        metadata.manifest_path(manifest);
    }
    Ok(metadata.features(CargoOpt::AllFeatures).exec()?)
}

/// The triple that a build with these options is for.
pub fn target(options: &[OsString]) -> Result<String> {
    let config = cargo_config2::Config::load().context("cannot read cargo's configuration")?;
    match config.build_target_for_cli(values_of("--target", options))?.pop() {
        Some(target) => Ok(target),
        None => Ok(config.host_triple()?.to_owned()),
    }
}

pub fn package_of<'a>(game: &Artifact, metadata: &'a Metadata) -> Result<&'a Package> {
    metadata.packages.iter().find(|it| it.id == game.package_id).context("cargo left the game out")
}

/// Each value that an option is given, as `--name value` or `--name=value`.
pub fn values_of(name: &str, options: &[OsString]) -> Vec<String> {
    let mut values = Vec::new();
    let mut words = options.iter().map(|word| word.to_string_lossy());
    while let Some(word) = words.next() {
        match word.split_once('=') {
            Some((option, value)) if option == name => values.push(value.into()),
            None if word == name => values.extend(words.next().map(String::from)),
            _ => {}
        }
    }
    values
}

/// It keeps to those of a build's options that are about fetching.
pub fn metadata(options: &[OsString], own_options: &[&str]) -> MetadataCommand {
    let given = ["--offline", "--locked", "--frozen"].into_iter().filter(|it| options.contains(&it.into()));
    let mut metadata = MetadataCommand::new();
    metadata.other_options(Vec::from_iter(given.chain(own_options.iter().copied()).map(String::from)));
    metadata
}

/// What cargo has said of a build.
#[derive(Default)]
pub struct Products {
    pub artifacts: Vec<Artifact>,
    /// Where build scripts have told the linker to look.
    pub library_folders: Vec<Utf8PathBuf>,
}

pub fn products(output: Option<impl Read>) -> Products {
    let mut products = Products::default();
    for message in output.map(BufReader::new).into_iter().flat_map(Message::parse_stream).map_while(Result::ok) {
        match message {
            Message::CompilerArtifact(artifact) => products.artifacts.push(artifact),
            Message::BuildScriptExecuted(script) => {
                let without_kind =
                    |path: &Utf8PathBuf| path.as_str().trim_start_matches("native=").trim_start_matches("all=").into();
                products.library_folders.extend(script.linked_paths.iter().map(without_kind));
            }
            _ => {}
        }
    }
    products
}

pub fn only_program(artifacts: &[Artifact]) -> Result<(&Artifact, &Utf8Path)> {
    let programs = Vec::from_iter(artifacts.iter().filter_map(|it| Some((it, it.executable.as_deref()?))));
    let [program] = programs[..] else {
        let names = Vec::from_iter(programs.iter().map(|(it, _)| &it.target.name));
        bail!("the build made the programs {names:?}, and a game is one; choose it with --package or --bin");
    };
    Ok(program)
}
