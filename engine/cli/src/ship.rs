//! Builds a game, and gathers all that a player needs in one folder.

use crate::{build, folders, licences, windows};
use anyhow::{Context, Result};
use std::{ffi::OsString, fs};

pub fn ship(build_options: &[OsString]) -> Result<()> {
    let artifacts = build::run(&[build_options, &["--release".into()]].concat())?;
    let (game, program) = build::only_program(&artifacts)?;
    let metadata = build::all_packages(game, build_options)?;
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
    println!("{folder}");
    Ok(())
}
