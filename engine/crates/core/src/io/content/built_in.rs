//! The graphics types as assets.

use super::{Asset, AssetFile, Content, Decode};
use crate::{
    Result,
    graphics::{Image, Shader, Texture, image_file::decode_asset},
};

impl Decode for Image {
    fn decode(file: &mut AssetFile) -> Result<Self> {
        decode_asset(&file.bytes()?)
    }
}

impl Decode for String {
    fn decode(file: &mut AssetFile) -> Result<Self> {
        file.text()
    }
}

impl Decode for Vec<u8> {
    fn decode(file: &mut AssetFile) -> Result<Self> {
        file.bytes()
    }
}

impl Asset for Texture {
    #[doc(hidden)]
    type Data = Image;

    fn decode(file: &mut AssetFile) -> Result<Self::Data> {
        Decode::decode(file)
    }

    fn build(image: Self::Data, _: &Content) -> Result<Self> {
        Ok(Self::new(image))
    }

    fn is_shared(&self) -> bool {
        self.has_clones()
    }

    fn reload(&self, fresh: Self) {
        self.replace_with(&fresh);
    }
}

impl Asset for Shader {
    #[doc(hidden)]
    type Data = (String, String);

    fn decode(file: &mut AssetFile) -> Result<Self::Data> {
        Ok((file.path().file_name().unwrap_or_default().display().to_string(), file.text_with_line_feeds()?))
    }

    fn build((name, source): Self::Data, content: &Content) -> Result<Self> {
        let shader = Self::named(name, source);
        content.graphics.compile(&shader).map(|()| shader)
    }

    fn is_shared(&self) -> bool {
        self.has_clones()
    }

    fn reload(&self, fresh: Self) {
        self.replace_with(&fresh);
    }
}

#[cfg(feature = "text")]
impl Asset for crate::graphics::Font {
    #[doc(hidden)]
    /// The file, and the pictures of a bitmap font.
    type Data = (Vec<u8>, Option<Vec<Image>>);

    fn decode(file: &mut AssetFile) -> Result<Self::Data> {
        let bytes = file.bytes()?;
        if !matches!(&*file.ending(), "fnt" | "xml") {
            return Ok((bytes, None));
        }
        let description = crate::graphics::text::BmFont::parse(&bytes)?;
        let pages = super::font_pages::read(file, &Vec::from_iter(description.page_files()))?;
        Ok((bytes, Some(pages)))
    }

    fn build((bytes, pages): Self::Data, _: &Content) -> Result<Self> {
        match pages {
            Some(pages) => Self::from_pages(crate::graphics::text::BmFont::parse(&bytes)?, pages),
            None => Self::decode(bytes),
        }
    }

    fn is_shared(&self) -> bool {
        self.has_clones()
    }

    fn reload(&self, fresh: Self) {
        self.replace_with(&fresh);
    }
}
