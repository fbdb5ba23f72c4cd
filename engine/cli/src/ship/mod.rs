//! Builds a game, and gathers all that a player needs in one folder.

mod icon;
mod info_plist;
mod macos;
mod windows;

use crate::{build, folders, licences, local_paths::LocalPaths, rustflags};
use anyhow::{Context, Result};
use std::{ffi::OsString, fs};

/// Link-time optimisation is what leaves out the parts of the engine that the game does not use.
const PROFILE: [&str; 2] = ["--config=profile.release.lto='fat'", "--config=profile.release.codegen-units=1"];

#[derive(clap::Args)]
pub struct Options {
    /// Also makes a macOS bundle, as a build for macOS does by itself
    #[arg(long)]
    app: bool,
    /// Any other option goes to `cargo build --release`, such as --package or --target
    #[arg(value_name = "BUILD OPTIONS")]
    build: Vec<OsString>,
}

pub fn ship(Options { app, build: build_options }: Options) -> Result<()> {
    let local_paths = LocalPaths::find(&build_options)?;
    let mut cargo = build::command(&PROFILE.map(OsString::from));
    // The user's come later, and win.
    cargo.args(&build_options).arg("--release");
    build::require_id(&mut cargo);
    local_paths.hide_in(&mut cargo)?;
    rustflags::keep_general(&mut cargo, &build_options)?;
    let artifacts = build::run(cargo)?;
    let (game, program) = build::only_program(&artifacts)?;
    let metadata = build::all_packages(game, &build_options)?;
    let is_for_windows = program.extension() == Some("exe");
    // Beside `release`, so that each target has its own.
    let built_in = program.parent().context("cargo named no folder for the program")?;
    let folder = built_in.with_file_name("ship").join(&game.target.name);
    let (assets, shipped) =
        (game.manifest_path.with_file_name("assets"), folder.join(program.file_name().unwrap_or_default()));
    let gather = || {
        folders::make_empty(&folder)?;
        fs::copy(program, &shipped)?;
        folders::copy(&assets, &folder.join("assets"))?;
        if is_for_windows {
            windows::dress(shipped.as_ref(), assets.join("icon.png").as_ref())?;
        }
        anyhow::Ok(fs::write(folder.join(licences::FILE_NAME), licences::of_build(&artifacts, &metadata)?)?)
    };
    gather().with_context(|| format!("cannot fill {folder}"))?;
    local_paths.report_any_in(shipped.as_ref())?;
    if app || macos::is_its_program(program)? {
        let package =
            metadata.packages.iter().find(|it| it.id == game.package_id).context("cargo left the game out")?;
        let bundle = macos::bundle(&shipped, package)?;
        // Scripts take the folder from the standard output.
        eprintln!("The bundle for macOS is {bundle}");
    }
    println!("{folder}");
    Ok(())
}
