//! The graphics types as assets.

use super::{Asset, AssetFile, Content, Decode};
use crate::{
    Result,
    graphics::{Image, Shader, Texture},
};

impl Decode for Image {
    fn decode(file: &mut AssetFile) -> Result<Self> {
        Image::decode(&file.bytes()?)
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
        Ok((file.path().file_name().unwrap_or_default().display().to_string(), file.text()?))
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
    type Data = Vec<u8>;

    fn decode(file: &mut AssetFile) -> Result<Self::Data> {
        file.bytes()
    }

    fn build(bytes: Self::Data, _: &Content) -> Result<Self> {
        Self::decode(bytes)
    }

    fn is_shared(&self) -> bool {
        self.has_clones()
    }

    fn reload(&self, fresh: Self) {
        self.replace_with(&fresh);
    }
}
