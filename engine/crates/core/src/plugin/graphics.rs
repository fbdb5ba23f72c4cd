//! Views, retained sprites, the layout of text, and the renderer.

#[cfg(feature = "aseprite")]
pub use crate::graphics::aseprite::chunks::{Aseprite, Tag};
#[cfg(feature = "storage")]
pub use crate::graphics::stored::TextureOptions;
#[cfg(feature = "text")]
pub use crate::graphics::{
    canvas::text_painting::TextPaint,
    text::{
        isolation::Surroundings,
        layout::{Layout, Style},
        rich::{Icon, Span, visible_characters},
    },
};
pub use crate::graphics::{
    canvas::{form::Form, mix::Mix, placing::CameraView},
    gl::{device::Device, retained::RetainedBuffer},
    image_file::{self, damaged},
    packing::{
        PackedArea,
        libgdx::{self, AtlasRegion},
        straighten_alpha,
    },
    regions::{Region, Regions},
    renderer::{Renderer, ScreenSetup},
    retained::{Particle, ParticleFrame, RetainedSprite, RetainedSprites},
    view::{PixelRect, View},
};
