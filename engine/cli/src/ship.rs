//! Builds a game, and gathers all that a player needs in one folder.

use crate::{build, licences, windows};
use anyhow::{Context, Result, ensure};
use cargo_metadata::Artifact;
use std::{ffi::OsString, fs, path::Path};
use walkdir::WalkDir;

pub fn ship(build_options: &[OsString]) -> Result<()> {
    let artifacts = build_release(build_options)?;
    let (game, program) = build::only_program(&artifacts)?;
    let metadata = build::metadata(build_options, &[])
        .manifest_path(&game.manifest_path)
        .features(cargo_metadata::CargoOpt::AllFeatures)
        .exec()?;
    let is_for_windows = program.extension() == Some("exe");
    // Beside `release`, so that each target has its own.
    let built_in = program.parent().context("cargo named no folder for the program")?;
    let folder = built_in.with_file_name("ship").join(&game.target.name);
    let (assets, shipped) =
        (game.manifest_path.with_file_name("assets"), folder.join(program.file_name().unwrap_or_default()));
    let gather = || {
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        fs::create_dir_all(&folder)?;
        fs::copy(program, &shipped)?;
        if assets.is_dir() {
            copy_folder(assets.as_ref(), folder.join("assets").as_ref())?;
        }
        if is_for_windows {
            windows::dress(shipped.as_ref(), assets.join("icon.png").as_ref())?;
        }
        let is_built =
            |id: &cargo_metadata::PackageId| *id != game.package_id && artifacts.iter().any(|it| it.package_id == *id);
        let text = licences::collect(metadata.packages.iter().filter(|package| is_built(&package.id)))?;
        anyhow::Ok(fs::write(folder.join("THIRD-PARTY-LICENCES.txt"), text)?)
    };
    gather().with_context(|| format!("cannot fill {folder}"))?;
    println!("{folder}");
    Ok(())
}

fn build_release(options: &[OsString]) -> Result<Vec<Artifact>> {
    let mut cargo = build::command(options).arg("--release").spawn().context("cannot run cargo")?;
    let artifacts = build::artifacts(cargo.stdout.take());
    ensure!(cargo.wait()?.success(), "the game did not build; mend what cargo reported above");
    Ok(artifacts)
}

/// It leaves out hidden files, as `embed_assets` does, and copies what a link leads to.
fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    let is_shown = |entry: &walkdir::DirEntry| !entry.file_name().to_string_lossy().starts_with('.');
    for entry in WalkDir::new(from).follow_links(true).into_iter().filter_entry(is_shown) {
        let entry = entry?;
        let copy = to.join(entry.path().strip_prefix(from)?);
        let copied =
            if entry.file_type().is_dir() { fs::create_dir_all(copy) } else { fs::copy(entry.path(), copy).map(drop) };
        copied.with_context(|| format!("cannot copy {}", entry.path().display()))?;
    }
    Ok(())
}
