//! Sheets from files. What the file starts with says which kind it is.

#[cfg(any(feature = "gif", feature = "webp"))]
mod animated;
#[cfg(feature = "aseprite")]
mod aseprite;
#[cfg(feature = "atlases")]
mod atlas;
#[cfg(feature = "atlases")]
mod frame_names;
#[cfg(any(feature = "aseprite", feature = "gif", feature = "webp"))]
mod grid;
#[cfg(feature = "atlases")]
mod json;
#[cfg(feature = "atlases")]
mod libgdx;
#[cfg(feature = "aseprite")]
mod tags;
#[cfg(feature = "atlases")]
mod tracks;

use super::{SpriteSheet, pages::Pages, sheet::SheetData};
use engine::{
    Error, Result,
    content::{Asset, AssetFile, Content, Shared},
    graphics::{Image, Texture},
    plugin::{
        graphics::format_of,
        storage::{AssetFiles, Failures, SharedAsset},
    },
};

/// The pages, and what lies on them.
type Decoded = (Vec<Image>, SheetData);

impl Asset for SpriteSheet {
    #[doc(hidden)]
    type Data = Decoded;

    fn decode(file: &mut AssetFile) -> Result<Self::Data> {
        let ending = file.ending();
        if matches!(&*ending, "json" | "jsonc" | "atlas" | "pack" | "txt") {
            return cfg_select! {
                feature = "atlases" => file.text_with_line_feeds().and_then(|text| match &*ending {
                    "json" | "jsonc" => json::read(&text, file),
                    _ => libgdx::read(&text),
                }?.load(file)),
                _ => file.bytes().and(Err(Error::lacking_feature("an atlas", "atlases"))),
            };
        }
        let bytes = file.bytes()?;
        #[cfg(feature = "aseprite")]
        if const { engine::plugin::build::assets_may_be("aseprite") }
            && engine::plugin::graphics::Aseprite::is_one(&bytes)
        {
            return aseprite::read(&bytes);
        }
        match format_of(&bytes) {
            #[cfg(any(feature = "gif", feature = "webp"))]
            Ok(name @ ("GIF" | "WebP")) => animated::read(&bytes, name),
            Ok(_) => {
                Err(Error::invalid("this is one picture; load it as a `Texture`, and call `SpriteSheet::from_grid`"))
            }
            Err(error) if matches!(&*ending, "gif" | "webp") || bytes.get(4..6) == Some(&[0xe0, 0xa5]) => Err(error),
            Err(_) => Err(Error::invalid(
                "this is no .aseprite file, GIF or atlas; for a picture with a grid, load a `Texture` and call `SpriteSheet::from_grid`",
            )),
        }
    }

    fn build((images, data): Self::Data, _: &Content) -> Result<Self> {
        let mut textures = images.into_iter().map(Texture::new);
        let first = textures.next().ok_or_else(|| Error::invalid("it names no picture; export it again"))?;
        Ok(Self { pages: Pages::new(first, textures), data: Shared::new(data) })
    }

    fn is_shared(&self) -> bool {
        self.data.has_clones() || self.pages.has_clones()
    }

    fn reload(&self, fresh: Self) {
        self.pages.replace_with(&fresh.pages);
        self.data.replace_with(&fresh.data);
    }
}
