//! Finishes a Windows program after it is linked, which works the same with every toolchain.

use anyhow::{Context, Result, ensure};
use editpe::constants::IMAGE_SUBSYSTEM_WINDOWS_GUI;
use std::{fs::File, io::BufReader, path::Path};

/// Makes it open no console, and gives it the icon if there is one.
pub fn dress(program: &Path, icon: &Path) -> Result<()> {
    let mut image = editpe::Image::parse_file(program)?;
    image.set_subsystem(IMAGE_SUBSYSTEM_WINDOWS_GUI);
    if icon.exists() {
        let mut resources = image.resource_directory().cloned().unwrap_or_default();
        resources.set_main_icon(as_ico(icon).with_context(|| format!("cannot make an icon of {}", icon.display()))?)?;
        image.set_resource_directory(resources)?;
    } else {
        eprintln!("note: there is no {}, so the program has no icon", icon.display());
    }
    Ok(image.write_file(program)?)
}

fn as_ico(png: &Path) -> Result<Vec<u8>> {
    let picture =
        ico::IconImage::read_png(BufReader::new(File::open(png)?)).context("save it as a PNG of 8-bit RGBA")?;
    ensure!(picture.width().max(picture.height()) <= 256, "Windows takes 256 pixels a side at most; make it smaller");
    let (mut icons, mut bytes) = (ico::IconDir::new(ico::ResourceType::Icon), Vec::new());
    icons.add_entry(ico::IconDirEntry::encode(&picture)?);
    icons.write(&mut bytes)?;
    Ok(bytes)
}
