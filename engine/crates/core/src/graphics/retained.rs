//! Sprites and particles that stay on the GPU from frame to frame. The vertex shader places them.

use super::{
    Color, Form, Texture,
    gl::{Attribute, Instance, RetainedBuffer},
};
use glam::{Vec2, Vec4};
use std::mem::offset_of;

/// In a sprite's flags, above the number of its texture: pixel art is moved as one, by whole pixels from its position.
pub(super) const ANCHORED: u32 = 1 << 31;

/// A part of a texture, in the coordinates of drawing calls.
#[derive(Clone, Copy, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct RetainedSprite {
    /// Two corners, from the position.
    pub(super) part: [f32; 4],
    /// Two corners, in texels.
    pub(super) source: [f32; 4],
    pub(super) position: Vec2,
    pub(super) facing: Vec2,
    pub(super) color: [u8; 4],
    pub(super) flags: u32,
}

impl RetainedSprite {
    pub(super) fn is_anchored(&self) -> bool {
        self.flags & ANCHORED != 0
    }

    pub(super) fn texture(&self) -> usize {
        (self.flags & !ANCHORED) as usize
    }
}

impl Instance for RetainedSprite {
    const NAME: &str = "SPRITES";
    const SHADER: &str = include_str!("gl/glsl/retained.vert");
    const ATTRIBUTES: &[(Attribute, usize)] = &[
        (Attribute::Floats(4), offset_of!(Self, part)),
        (Attribute::Floats(4), offset_of!(Self, source)),
        (Attribute::Floats(4), offset_of!(Self, position)),
        (Attribute::Color, offset_of!(Self, color)),
        (Attribute::Bits, offset_of!(Self, flags)),
    ];
}

/// Sprites in drawing order, of which only those that change are uploaded again.
#[derive(Default)]
pub struct RetainedSprites {
    pub(super) sprites: Vec<RetainedSprite>,
    /// Those that the sprites show, each with the size that it had then.
    pub(super) textures: Vec<(Texture, Vec2)>,
    /// By the owner's number for a texture: its place in `textures`.
    places: Vec<Option<u32>>,
    pub(super) has_tints: bool,
    pub(super) buffer: RetainedBuffer,
}

impl RetainedSprites {
    /// One that can be pushed or set. `number` is what the owner knows the texture by.
    #[inline]
    pub fn sprite(
        &mut self,
        number: usize,
        texture: &Texture,
        at: Vec2,
        color: [u8; 4],
        form: &Form,
    ) -> RetainedSprite {
        let (part, source) = form.corners(texture.size(), false).unwrap_or_default();
        let facing = if form.angle == 0.0 { Vec2::X } else { Vec2::from_angle(form.angle) };
        let tile = self.tile(number, texture, part, source, color);
        RetainedSprite { position: at, facing, flags: tile.flags | ANCHORED, ..tile }
    }

    /// As `sprite`, from corners that it shares with its neighbours, so that there is no seam.
    #[inline]
    pub fn tile(
        &mut self,
        number: usize,
        texture: &Texture,
        corners: Vec4,
        source: Vec4,
        color: [u8; 4],
    ) -> RetainedSprite {
        let flags = self.places.get(number).copied().flatten().unwrap_or_else(|| self.add_texture(number, texture));
        self.has_tints |= color != [255; 4];
        RetainedSprite {
            part: corners.into(),
            source: source.into(),
            position: Vec2::ZERO,
            facing: Vec2::X,
            color,
            flags,
        }
    }

    #[cold]
    fn add_texture(&mut self, number: usize, texture: &Texture) -> u32 {
        self.places.resize(self.places.len().max(number + 1), None);
        self.textures.push((texture.clone(), texture.size()));
        *self.places[number].insert(self.textures.len() as u32 - 1)
    }

    /// Whether a texture has changed its size, so that the sprites have to be made anew.
    pub fn is_stale(&self) -> bool {
        self.textures.iter().any(|(texture, size)| texture.size() != *size)
    }

    /// How many sprites it has.
    pub fn len(&self) -> usize {
        self.sprites.len()
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Adds a sprite, which is drawn over the others.
    #[inline]
    pub fn push(&mut self, sprite: RetainedSprite) {
        self.sprites.push(sprite);
    }

    /// Replaces a sprite.
    #[inline]
    pub fn set(&mut self, index: usize, sprite: RetainedSprite) {
        if std::mem::replace(&mut self.sprites[index], sprite) != sprite {
            self.buffer.note_changed(index);
        }
    }

    /// Keeps only the first sprites.
    pub fn truncate(&mut self, count: usize) {
        self.sprites.truncate(count);
        self.buffer.forget_from(count);
    }

    /// Removes all the sprites.
    pub fn clear(&mut self) {
        self.truncate(0);
        self.textures.clear();
        self.places.clear();
        self.has_tints = false;
    }
}

/// One particle. A [`ParticleFrame`] says where it has got to since.
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub struct Particle {
    /// The position, and then the velocity.
    pub motion: [f32; 4],
    /// From 0 to 1.
    pub age: f32,
    /// How much its age grows in a second.
    pub ageing: f32,
}

impl Instance for Particle {
    const NAME: &str = "PARTICLES";
    const SHADER: &str = RetainedSprite::SHADER;
    const ATTRIBUTES: &[(Attribute, usize)] =
        &[(Attribute::Floats(4), offset_of!(Self, motion)), (Attribute::Floats(2), offset_of!(Self, age))];
}

/// What all the particles of a system share in one frame.
pub struct ParticleFrame<'a> {
    /// Each is at its position, plus its velocity times `travel`, plus `shift`.
    pub travel: f32,
    /// What is added to every position.
    pub shift: Vec2,
    /// The seconds that they have aged by the last step, which decide who is alive.
    pub aged: f32,
    /// The seconds that they look older than that. It is negative between two steps.
    pub lead: f32,
    /// At birth and at death.
    pub sizes: (f32, f32),
    /// At birth and at death.
    pub colors: [Color; 2],
    /// Without one they are dots.
    pub texture: Option<&'a Texture>,
}
