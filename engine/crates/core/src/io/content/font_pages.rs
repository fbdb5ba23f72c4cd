//! Finds the pictures of a BMFont. Those of a libGDX skin are packed into the atlas beside the font.

use super::AssetFile;
use crate::{
    Error, ErrorKind, Result,
    graphics::{
        Color, Image,
        packing::{
            libgdx::{self, AtlasPage, AtlasRegion},
            straighten_alpha,
        },
    },
};
use std::path::Path;

pub(super) fn read(file: &mut AssetFile, names: &[&str]) -> Result<Vec<Image>> {
    let mut pages = Vec::new();
    for (index, name) in names.iter().enumerate() {
        pages.push(match read_picture(file, name) {
            Err(missing) if missing.kind() == ErrorKind::NotFound => {
                // A skin names the region after the font, and a packer after the picture.
                let font = stem(file.path());
                let after_the_font = if names.len() == 1 { font } else { format!("{font}_{index}") };
                from_an_atlas(file, &[after_the_font, stem(name.as_ref())])?.ok_or(missing)?
            }
            picture => picture?,
        });
    }
    Ok(pages)
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}

fn read_picture(file: &mut AssetFile, name: &str) -> Result<Image> {
    let bytes = file.read(AssetFile::beside(file.path(), name))?;
    crate::graphics::image_file::decode_asset(&bytes).map_err(|error| error.context(name))
}

/// The region with the first of these names that an atlas in the font's folder has.
fn from_an_atlas(file: &mut AssetFile, region_names: &[String]) -> Result<Option<Image>> {
    for atlas in file.names_beside().into_iter().filter(|name| name.to_lowercase().ends_with(".atlas")) {
        let text = file.read_text(&file.path().with_file_name(&atlas))?;
        let pages = libgdx::parse(&text).map_err(|error| error.context(&atlas))?;
        for wanted in region_names {
            // A region that was packed from a folder has that in its name.
            let is_wanted = |region: &&AtlasRegion| region.full_name().rsplit('/').next() == Some(wanted);
            for page in &pages {
                if let Some(region) = page.regions.iter().find(is_wanted) {
                    return cut_out(file, page, region).map(Some).map_err(|error| error.context(&atlas));
                }
            }
        }
    }
    Ok(None)
}

/// The picture as it was before it was packed.
fn cut_out(file: &mut AssetFile, page: &AtlasPage, region: &AtlasRegion) -> Result<Image> {
    let packed = read_picture(file, page.picture)?;
    let place = region.trimmed_top_left;
    let fits =
        place.min_element() >= 0 && place.saturating_add_unsigned(region.area.size).cmple(region.whole_size).all();
    if !fits || !region.area.lies_in(&packed) {
        return Err(Error::invalid(format!("the region \"{}\" lies outside its picture; pack it again", region.name)));
    }
    let mut whole = Image::new(region.whole_size.as_uvec2(), Color::TRANSPARENT)?;
    region.area.copy_upright(&packed, &mut whole, place.as_uvec2());
    if page.is_premultiplied {
        straighten_alpha(&mut whole);
    }
    Ok(whole)
}
