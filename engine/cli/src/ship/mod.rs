//! Builds a game, and gathers all that a player needs in one folder, and that in one archive.

mod info_plist;
mod libraries;
mod linux;
mod macos;
mod pack;
mod windows;

use crate::{archive::Contents, build, folders, licences, local_paths::LocalPaths, rustflags};
use anyhow::{Context, Result};
use cargo_metadata::camino::{Utf8Path, Utf8PathBuf};
use std::{
    ffi::OsString,
    fs,
    hash::{DefaultHasher, Hash, Hasher},
    path::PathBuf,
    process::Command,
};

/// Link-time optimisation is what leaves out the parts of the engine that the game does not use.
const PROFILE: [&str; 2] = ["--config=profile.release.lto='fat'", "--config=profile.release.codegen-units=1"];

#[derive(clap::Args)]
pub struct Options {
    /// Also makes a macOS bundle, as a build for macOS does by itself
    #[arg(long)]
    app: bool,
    /// Puts the assets into one file, in place of a folder
    #[arg(long)]
    pack: bool,
    /// Any other option goes to `cargo build --release`, such as --package or --target
    #[arg(value_name = "BUILD OPTIONS")]
    build: Vec<OsString>,
}

pub fn ship(options: Options) -> Result<()> {
    let local_paths = LocalPaths::find(&options.build)?;
    let target = build::target(&options.build)?;
    let built = build::run(build_command(&options.build, &local_paths, &target)?)?;
    let (game, program) = build::only_program(&built.artifacts)?;
    let metadata = build::all_packages(game, &options.build)?;
    let package = build::package_of(game, &metadata)?;
    let is_for_windows = program.extension() == Some("exe");
    let is_for_macos = macos::is_its_program(program)?;
    // Beside `release`, so that each target has its own.
    let built_in = program.parent().context("cargo named no folder for the program")?;
    let folder = built_in.with_file_name("ship").join(&game.target.name);
    let assets = game.manifest_path.with_file_name("assets");
    let shipped = folder.join(program.file_name().unwrap_or_default());
    let gather = || {
        folders::make_empty(&folder)?;
        fs::copy(program, &shipped)?;
        if options.pack {
            pack::write(&assets, &folder.join("assets.pack"))?;
        } else {
            folders::copy(&assets, &folder.join("assets"))?;
        }
        if is_for_windows {
            windows::dress(shipped.as_ref(), assets.join("icon.png").as_ref())?;
            let own_folders =
                Vec::from_iter([built_in.into()].into_iter().chain(built.library_folders.iter().map(PathBuf::from)));
            libraries::gather(shipped.as_ref(), &own_folders, &target)?;
        }
        anyhow::Ok(fs::write(folder.join(licences::FILE_NAME), licences::of_build(&built.artifacts, &metadata)?)?)
    };
    gather().with_context(|| format!("cannot fill {folder}"))?;
    local_paths.report_any_in(shipped.as_ref())?;
    linux::check_glibc(&fs::read(&shipped)?)?;

    // Scripts take the folder from the standard output, so the rest goes to the other.
    let mut download = (folder.clone(), shipped.clone());
    if options.app || is_for_macos {
        let (bundle, program) = macos::bundle(&shipped, package)?;
        eprintln!("The bundle for macOS is {bundle}");
        if is_for_macos && macos::seal(&bundle)? {
            download = (bundle, program);
        }
    }
    let system = if is_for_windows {
        "windows"
    } else if is_for_macos {
        "macos"
    } else {
        "linux"
    };
    let processor = target.split('-').next().unwrap_or_default();
    let name = format!("{}-{}-{system}-{processor}", game.target.name, package.version);
    let archive = write_archive(&download.0, &download.1, &name, is_for_windows || is_for_macos)?;
    eprintln!("The download for players is {archive}");
    println!("{folder}");
    Ok(())
}

fn build_command(options: &[OsString], local_paths: &LocalPaths, target: &str) -> Result<Command> {
    let mut cargo = build::command(&PROFILE.map(OsString::from));
    // The user's come later, and win.
    cargo.args(options).arg("--release");
    build::require_id(&mut cargo);
    let mut flags = local_paths.hide_in(&mut cargo)?;
    flags.extend(libraries::flags_for(target));
    rustflags::add(&mut cargo, flags);
    rustflags::keep_general(&mut cargo, options)?;

    // `embed_assets` reads this, so that a new asset makes cargo compile the game again.
    let mut listing = DefaultHasher::new();
    for package in build::workspace(options)?.workspace_packages() {
        folders::files_in(&package.manifest_path.with_file_name("assets"))?.hash(&mut listing);
    }
    cargo.env("ENGINE_BUILD_ASSET_LISTING", listing.finish().to_string());
    Ok(cargo)
}

/// It lies beside the folder, and unpacks as that.
fn write_archive(folder: &Utf8Path, program: &Utf8Path, name: &str, is_zip: bool) -> Result<Utf8PathBuf> {
    let prefix = format!("{}/", folder.file_name().unwrap_or_default());
    let contents = Contents { folder, prefix: &prefix, program: Some(program) };
    let path = folder.with_file_name(format!("{name}.{}", if is_zip { "zip" } else { "tar.gz" }));
    if is_zip { contents.write_zip(&path) } else { contents.write_tar_gz(&path) }?;
    Ok(path)
}
