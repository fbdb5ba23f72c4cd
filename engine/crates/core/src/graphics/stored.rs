//! What a file keeps of images, textures and render targets.

use super::{
    Filter, Image, RenderTarget, Texture, Wrap, image_file::decode_asset, target_pool::TargetSize, texture::Source,
};
use crate::base::{digest::is_digest, weigher::is_weigher};
use base64::{Engine, prelude::BASE64_STANDARD};
use glam::UVec2;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

/// As a PNG file in base64, or in a binary format as its size and bytes.
impl Serialize for Image {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !serializer.is_human_readable() {
            if is_digest::<S>() || is_weigher::<S>() {
                return serializer.serialize_bytes(self.rgba());
            }
            return (self.size(), self.rgba()).serialize(serializer);
        }
        BASE64_STANDARD.encode(self.encode_png().map_err(ser::Error::custom)?).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Image {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !deserializer.is_human_readable() {
            let (size, rgba) = <(UVec2, Vec<u8>)>::deserialize(deserializer)?;
            return Self::from_rgba(size, rgba).map_err(de::Error::custom);
        }
        let png = BASE64_STANDARD.decode(String::deserialize(deserializer)?).map_err(de::Error::custom)?;
        decode_asset(&png).map_err(de::Error::custom)
    }
}

/// A texture's filter, wrapping and mipmaps, as a file holds them.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct TextureOptions {
    filter: Option<Filter>,
    wrap: Wrap,
    mipmaps: bool,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct TargetOptions {
    /// `None` follows the window.
    size: Option<UVec2>,
    resolution: f32,
    depth: bool,
    samples: u32,
    #[serde(default)]
    float: bool,
}

impl Texture {
    pub(crate) fn options(&self) -> TextureOptions {
        TextureOptions { filter: self.0.filter.get(), wrap: self.0.wrap.get(), mipmaps: self.0.mipmaps.get() }
    }

    pub(crate) fn set_options(&self, options @ TextureOptions { filter, wrap, mipmaps }: TextureOptions) {
        if options != self.options() {
            self.0.filter.set(filter);
            self.set_wrap(wrap);
            self.set_mipmaps(mipmaps);
        }
    }

    pub(crate) fn is_edited(&self) -> bool {
        self.0.is_edited.get()
    }

    pub(crate) fn normal_map(&self) -> Option<Self> {
        self.0.normal_map.borrow().clone()
    }

    /// `None` unless it is a render target's.
    pub(crate) fn target_options(&self) -> Option<TargetOptions> {
        let Source::Target(target) = &*self.0.source.borrow() else { return None };
        let (size, resolution) = match target.size {
            TargetSize::Fixed(size) => (Some(size), 1.0),
            TargetSize::Window { resolution } => (None, resolution),
        };
        Some(TargetOptions { size, resolution, depth: target.depth, samples: target.samples, float: target.float })
    }

    pub(crate) fn into_target(self) -> Option<RenderTarget> {
        self.target_options().map(|_| RenderTarget(self))
    }
}

impl TargetOptions {
    /// A pass may have given one of the two a depth buffer since it was made.
    pub fn is_like(self, other: Self) -> bool {
        Self { depth: other.depth, ..self } == other
    }

    pub fn make(self) -> Texture {
        let target = self.size.map_or_else(|| RenderTarget::following_window_at(self.resolution), RenderTarget::new);
        let target = if self.float { target.with_float() } else { target }.with_msaa(self.samples);
        if self.depth { target.with_depth().0 } else { target.0 }
    }
}
