//! Builds games for a browser.

mod app;
mod font;
mod formats;
mod gallery;
mod highlight;
mod itch;
mod ordering;
mod parts;
mod respond;
mod script;
mod serve;
mod site;

pub use gallery::build as gallery;

use crate::{build, local_paths::LocalPaths, rustflags};
use anyhow::{Context, Result, ensure};
use cargo_metadata::{Artifact, Metadata, camino::Utf8PathBuf};
use formats::AbsentFormats;
use std::{ffi::OsString, path::Path, process::Command};

const TARGET: &str = "wasm32-unknown-unknown";
const DEFAULT_PORT: u16 = 8080;
/// As much stack as a desktop's main thread has, and the vector instructions that sprites are placed with.
const RUSTFLAGS: [&str; 2] = ["-Clink-arg=-zstack-size=8388608", "-Ctarget-feature=+simd128"];
/// For a small download. The names stay until the functions have been put in order.
const RELEASE_PROFILE: [&str; 4] = ["lto='fat'", "codegen-units=1", "opt-level='s'", "strip='debuginfo'"];

#[derive(clap::Args)]
pub struct Options {
    /// Serves the game to this machine only
    #[arg(long)]
    serve: bool,
    /// Serves it on this port, in place of 8080
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Also makes the file that itch.io takes
    #[arg(long)]
    zip: bool,
    /// Builds quickly, with checks, and much larger
    #[arg(long)]
    debug: bool,
    /// Any other option goes to `cargo build`, such as --package or --features
    #[arg(value_name = "BUILD OPTIONS")]
    build: Vec<OsString>,
}

impl Options {
    fn serve_if_asked(&self, folders: &[Utf8PathBuf]) -> Result<()> {
        if self.serve || self.port.is_some() {
            serve::serve(folders, self.port.unwrap_or(DEFAULT_PORT))
        } else {
            Ok(())
        }
    }
}

/// What cargo has built.
struct Built {
    artifacts: Vec<Artifact>,
    metadata: Metadata,
    /// Those that a release has left out.
    local_paths: Option<LocalPaths>,
    /// `target/web`.
    root: Utf8PathBuf,
}

impl Built {
    fn programs(&self) -> impl Iterator<Item = &Artifact> {
        self.artifacts.iter().filter(|artifact| artifact.executable.is_some())
    }
}

pub fn run(options: Options) -> Result<()> {
    let built = compile(&options, true)?;
    let folders = site::write_all(&built, &built.root, options.debug)?;
    publish(&folders, &options)
}

fn publish(folders: &[Utf8PathBuf], options: &Options) -> Result<()> {
    for folder in folders {
        println!("{folder}");
        if options.zip {
            println!("{}", itch::zip(folder)?);
        }
    }
    options.serve_if_asked(folders)
}

/// `needs_id` says whether each game must have an `id`. The gallery's programs have a site to themselves.
fn compile(options: &Options, needs_id: bool) -> Result<Built> {
    let has_target = !build::values_of("--target", &options.build).is_empty();
    ensure!(!has_target, "the web has one target; leave --target out");
    require_target()?;
    let mut own = Vec::from(["--target", TARGET].map(String::from));
    if !options.debug {
        own.push("--release".into());
        own.extend(RELEASE_PROFILE.map(|setting| format!("--config=profile.release.{setting}")));
    }
    // The user's come later, and win.
    let all = Vec::from_iter(own.into_iter().map(OsString::from).chain(options.build.iter().cloned()));
    let local_paths = if options.debug { None } else { Some(LocalPaths::find(&options.build)?) };
    let mut absent_formats =
        if options.debug { AbsentFormats::default() } else { likely_absent_formats(&options.build)? };
    let artifacts = loop {
        let mut cargo = build::command(&all);
        if needs_id {
            build::require_id(&mut cargo);
        }
        let mut flags = Vec::from(RUSTFLAGS.map(String::from));
        if let Some(local_paths) = &local_paths {
            flags.extend(local_paths.hide_in(&mut cargo)?);
        }
        rustflags::add(&mut cargo, flags);
        cargo.env(formats::VARIABLE, absent_formats.names.join(","));
        let artifacts = build::run(cargo)?.artifacts;
        // Only now is it certain which packages the programs are of.
        let guessed = absent_formats.names.len();
        for program in artifacts.iter().filter(|it| it.executable.is_some()) {
            absent_formats.look_at(&program.manifest_path)?;
        }
        if absent_formats.names.len() == guessed {
            break artifacts;
        }
    };
    let first = artifacts.iter().find_map(|it| Some((it, it.executable.as_deref()?)));
    let (game, program) = first.context("the build made no program; choose one with --package or --bin")?;
    let target_folder = program.ancestors().find(|folder| folder.ends_with(TARGET)).context("cargo named no folder")?;
    Ok(Built {
        root: target_folder.with_file_name("web"),
        metadata: build::all_packages(game, &options.build)?,
        artifacts,
        local_paths,
    })
}

/// Those that no asset is in, of the packages that these options seem to choose.
fn likely_absent_formats(options: &[OsString]) -> Result<AbsentFormats> {
    let workspace = build::workspace(options)?;
    let named = [build::values_of("--package", options), build::values_of("-p", options)].concat();
    let bins = build::values_of("--bin", options);
    let mut packages =
        if named.is_empty() { workspace.workspace_default_packages() } else { workspace.workspace_packages() };
    packages.retain(|package| named.is_empty() || named.contains(&package.name));
    packages.retain(|package| bins.is_empty() || package.targets.iter().any(|target| bins.contains(&target.name)));
    let mut absent = AbsentFormats::all();
    for package in packages {
        absent.look_at(&package.manifest_path)?;
    }
    Ok(absent)
}

fn require_target() -> Result<()> {
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    let output = rustc.args(["--print", "target-libdir", "--target", TARGET]).output().context("cannot run rustc")?;
    ensure!(
        Path::new(String::from_utf8_lossy(&output.stdout).trim()).is_dir(),
        "Rust's target for the web is not installed; run `rustup target add {TARGET}`"
    );
    Ok(())
}
