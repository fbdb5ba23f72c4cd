//! The `.app` bundle, which is how macOS expects a program.

use super::info_plist;
use crate::{folders, icon::Icon, licences};
use anyhow::{Context, Result, ensure};
use cargo_metadata::{
    Package,
    camino::{Utf8Path, Utf8PathBuf},
};
use icns::{IconFamily, IconType, Image, PixelFormat};
use std::{
    fs,
    io::{ErrorKind, Read},
    process::Command,
};

const ICON_FILE: &str = "icon.icns";
/// The Finder scrambles a bundle's icons of 16 and 32 points if they are PNG, so those are of the older kind.
const ICON_TYPES: [IconType; 10] = [
    IconType::RGB24_16x16,
    IconType::RGBA32_16x16_2x,
    IconType::RGB24_32x32,
    IconType::RGBA32_32x32_2x,
    IconType::RGBA32_128x128,
    IconType::RGBA32_128x128_2x,
    IconType::RGBA32_256x256,
    IconType::RGBA32_256x256_2x,
    IconType::RGBA32_512x512,
    IconType::RGBA32_512x512_2x,
];
/// Apple's tool, and one that runs anywhere. Each gives an ad-hoc signature, which needs no account.
const SIGNERS: [(&str, &[&str]); 2] = [("codesign", &["--force", "--sign", "-"]), ("rcodesign", &["sign"])];
/// The Dock's size on a dense screen. A smaller picture is enlarged up to it.
const DOCK_SIDE: u32 = 256;

/// By the file itself, since cargo's configuration can choose the target too.
pub fn is_its_program(program: &Utf8Path) -> Result<bool> {
    const MACH_O_64: u32 = 0xfeed_facf;
    let mut start = Vec::new();
    fs::File::open(program)?.take(4).read_to_end(&mut start)?;
    Ok(start == MACH_O_64.to_le_bytes())
}

/// Makes it from the shipped program's folder, and beside that. Gives it, and the program in it.
pub fn bundle(program: &Utf8Path, package: &Package) -> Result<(Utf8PathBuf, Utf8PathBuf)> {
    let (folder, name) = program.parent().zip(program.file_name()).context("the program has no folder")?;
    let bundle = Utf8PathBuf::from(format!("{folder}.app"));
    let (programs, resources) = (bundle.join("Contents/MacOS"), bundle.join("Contents/Resources"));
    let icon = icon_of(&package.manifest_path.with_file_name("assets").join("icon.png"));
    let info = info_plist::of(package, name, icon.is_some().then_some(ICON_FILE))?;
    let fill = || {
        folders::make_empty(&bundle)?;
        [&programs, &resources].into_iter().try_for_each(fs::create_dir_all)?;
        fs::write(bundle.join("Contents/Info.plist"), info)?;
        fs::copy(program, programs.join(name))?;
        for file in [licences::FILE_NAME, "assets.pack"].into_iter().filter(|file| folder.join(file).exists()) {
            fs::copy(folder.join(file), resources.join(file))?;
        }
        icon.map_or(Ok(()), |icon| fs::write(resources.join(ICON_FILE), icon))?;
        folders::copy(&folder.join("assets"), &resources.join("assets"))
    };
    fill().with_context(|| format!("cannot fill {bundle}"))?;
    Ok((bundle, programs.join(name)))
}

/// The linker signs only the program, and macOS calls a downloaded bundle damaged unless the signature covers all of it.
/// False if there is no tool for that.
pub fn seal(bundle: &Utf8Path) -> Result<bool> {
    for (signer, arguments) in SIGNERS {
        let output = match Command::new(signer).args(arguments).arg(bundle).output() {
            Err(cause) if cause.kind() == ErrorKind::NotFound => continue,
            output => output.with_context(|| format!("cannot run {signer}"))?,
        };
        ensure!(
            output.status.success(),
            "{signer} cannot sign {bundle}: {}",
            String::from_utf8_lossy(&output.stderr).trim()
        );
        return Ok(true);
    }
    eprintln!(
        "warning: nothing here can sign {bundle}, and a Mac would call it damaged, so the download has the plain folder \
         instead; ship on a Mac, or run `cargo install apple-codesign` first"
    );
    Ok(false)
}

/// The game runs without one, so a fault only gives a note.
fn icon_of(png: &Utf8Path) -> Option<Vec<u8>> {
    if !png.exists() {
        eprintln!("note: there is no {png}, so the bundle has no icon");
        return None;
    }
    as_icns(png)
        .inspect_err(|error| eprintln!("warning: the bundle has no icon, since {png} gives none: {error:#}"))
        .ok()
}

fn as_icns(png: &Utf8Path) -> Result<Vec<u8>> {
    let (icon, mut family, mut bytes) = (Icon::read(png.as_ref())?, IconFamily::new(), Vec::new());
    let largest = icon.side().next_power_of_two().max(DOCK_SIDE);
    for kind in ICON_TYPES.into_iter().filter(|kind| kind.pixel_width() <= largest) {
        let side = kind.pixel_width();
        family.add_icon_with_type(&Image::from_data(PixelFormat::RGBA, side, side, icon.square(side))?, kind)?;
    }
    family.write(&mut bytes)?;
    Ok(bytes)
}
