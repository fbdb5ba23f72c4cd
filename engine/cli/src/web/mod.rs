//! Builds games for a browser.

mod archive;
mod gallery;
mod highlight;
mod serve;
mod site;

pub use gallery::build as gallery;

use crate::{build, local_paths::LocalPaths};
use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::{Artifact, Metadata, camino::Utf8PathBuf};
use std::{ffi::OsString, path::Path, process::Command};

const TARGET: &str = "wasm32-unknown-unknown";
const DEFAULT_PORT: u16 = 8080;
/// As much stack as a desktop's main thread has, and the vector instructions that sprites are placed with.
const RUSTFLAGS: &str =
    "target.wasm32-unknown-unknown.rustflags=['-Clink-arg=-zstack-size=8388608', '-Ctarget-feature=+simd128']";
/// For a small download. The names stay until wasm-bindgen has used them.
const RELEASE_PROFILE: [&str; 4] = ["lto='fat'", "codegen-units=1", "opt-level='s'", "strip='debuginfo'"];

#[derive(Default)]
struct Options {
    debug: bool,
    zip: bool,
    serve: bool,
    port: Option<u16>,
    /// Whether each game must have an `id`. The gallery's programs have a site to themselves.
    needs_id: bool,
    /// Those that go to cargo.
    build: Vec<OsString>,
}

impl Options {
    fn parse(arguments: &[OsString]) -> Result<Self> {
        let (mut options, mut arguments) = (Self::default(), arguments.iter());
        while let Some(argument) = arguments.next() {
            match argument.to_str().unwrap_or_default() {
                "--debug" => options.debug = true,
                "--zip" => options.zip = true,
                "--serve" => options.serve = true,
                "--port" => {
                    let port = arguments.next().and_then(|port| port.to_str()?.parse().ok());
                    options.port = Some(port.context("--port takes a number up to 65535")?);
                }
                other if other.split('=').next() == Some("--target") => {
                    bail!("the web has one target; leave --target out")
                }
                _ => options.build.push(argument.clone()),
            }
        }
        Ok(options)
    }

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

pub fn run(arguments: &[OsString]) -> Result<()> {
    let options = Options { needs_id: true, ..Options::parse(arguments)? };
    let built = compile(&options)?;
    let folders = site::write_all(&built, &built.root, options.debug)?;
    publish(&folders, &options)
}

fn publish(folders: &[Utf8PathBuf], options: &Options) -> Result<()> {
    for folder in folders {
        println!("{folder}");
        if options.zip {
            println!("{}", archive::zip(folder)?);
        }
    }
    options.serve_if_asked(folders)
}

fn compile(options: &Options) -> Result<Built> {
    require_target()?;
    let mut own = Vec::from(["--target", TARGET, "--config", RUSTFLAGS].map(String::from));
    if !options.debug {
        own.push("--release".into());
        own.extend(RELEASE_PROFILE.map(|setting| format!("--config=profile.release.{setting}")));
    }
    // The user's come later, and win.
    let all = Vec::from_iter(own.into_iter().map(OsString::from).chain(options.build.iter().cloned()));
    let mut cargo = build::command(&all);
    if options.needs_id {
        build::require_id(&mut cargo);
    }
    let local_paths = if options.debug { None } else { Some(LocalPaths::find(&options.build)?) };
    if let Some(local_paths) = &local_paths {
        local_paths.hide_in(&mut cargo)?;
    }
    let artifacts = build::run(cargo)?;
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

fn require_target() -> Result<()> {
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    let output = rustc.args(["--print", "target-libdir", "--target", TARGET]).output().context("cannot run rustc")?;
    ensure!(
        Path::new(String::from_utf8_lossy(&output.stdout).trim()).is_dir(),
        "Rust's target for the web is not installed; run `rustup target add {TARGET}`"
    );
    Ok(())
}
