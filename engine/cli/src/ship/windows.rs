//! Finishes a Windows program after it is linked, which works the same with every toolchain.

use crate::icon::Icon;
use anyhow::{Context, Result};
use editpe::constants::IMAGE_SUBSYSTEM_WINDOWS_GUI;
use std::path::Path;

const MAX_ICON_SIDE: u32 = 256;

/// Makes it open no console, and gives it the icon if there is one.
pub fn dress(program: &Path, icon: &Path) -> Result<()> {
    let mut image = editpe::Image::parse_file(program)?;
    let old_length = image.data().len();
    image.set_subsystem(IMAGE_SUBSYSTEM_WINDOWS_GUI);
    if icon.exists() {
        let mut resources = image.resource_directory().cloned().unwrap_or_default();
        resources.set_main_icon(as_ico(icon).with_context(|| format!("cannot make an icon of {}", icon.display()))?)?;
        image.set_resource_directory(resources)?;
    } else {
        eprintln!("note: there is no {}, so the program has no icon", icon.display());
    }
    let mut bytes = image.data().to_vec();
    follow_symbols(&mut bytes, old_length).context("the program's header is cut short")?;
    Ok(std::fs::write(program, bytes)?)
}

/// The GNU linker leaves its symbols at the end of the file. `editpe` moves them, but not the header's pointer to them.
fn follow_symbols(program: &mut [u8], old_length: usize) -> Option<()> {
    let (header, growth) =
        (u32::from_le_bytes(*program.get(0x3c..)?.first_chunk()?), program.len().wrapping_sub(old_length));
    let pointer = program.get_mut(header as usize + 12..)?.first_chunk_mut()?;
    if *pointer != [0; 4] {
        *pointer = u32::from_le_bytes(*pointer).wrapping_add(growth as u32).to_le_bytes();
    }
    Some(())
}

fn as_ico(png: &Path) -> Result<Vec<u8>> {
    let icon = Icon::read(png)?;
    let side = icon.side().min(MAX_ICON_SIDE);
    let picture = ico::IconImage::from_rgba_data(side, side, icon.square(side));
    let (mut icons, mut bytes) = (ico::IconDir::new(ico::ResourceType::Icon), Vec::new());
    icons.add_entry(ico::IconDirEntry::encode(&picture)?);
    icons.write(&mut bytes)?;
    Ok(bytes)
}
