//! Turns a sprite into a quad.

use super::{Canvas, CanvasState, facing::facing};
use crate::graphics::{
    Rect, Texture,
    batch::Batch,
    quad::{Quad, mode},
};
use glam::{BVec4A, Vec2, Vec2Swizzles, Vec4, Vec4Swizzles, vec2, vec4};

/// Adding one of these to a float and taking it away again rounds it: to whole pixels, or to 1/256 of one.
pub(super) const WHOLE_PIXELS: f32 = 12_582_912.0;
const SUBPIXELS: f32 = WHOLE_PIXELS / 256.0;
/// Makes halves round the same way, where rounding to even would change a sprite's width.
pub(super) const TIE_BREAK: f32 = 1.0 / 1024.0;

impl Canvas {
    /// What `formed_sprite` does with the plain form, in a fraction of the time.
    pub(super) fn plain_sprite(&mut self, texture: &Texture, position: Vec2, color: [u8; 4]) {
        if !self.state.upright {
            return self.formed_sprite(texture, position, color, &Form::PLAIN);
        }
        if self.batch.use_texture(texture) {
            let (placement, size) = (texture.0.placement.get(), texture.size());
            let corners = vec4(position.x, position.y, position.x + size.x, position.y + size.y);
            self.upright_sprite(corners, placement.uv, placement.mode, color);
        }
    }

    #[inline(always)]
    fn upright_sprite(&mut self, corners: Vec4, uv: Vec4, mode: u32, color: [u8; 4]) {
        self.batch.push(Upright::new(&self.state, mode).quad(corners, uv, tinted(mode, color), color));
    }

    /// `part` is two corners, from `position`.
    #[inline(always)]
    fn anchored_sprite(&mut self, mut part: Vec4, position: Vec2, uv: Vec4, mode: u32, color: [u8; 4]) {
        if mode & mode::NEAREST != 0 && self.state.is_scrolled {
            // An offset of half a pixel, as a centred sprite of odd size has, would make it wobble while it is followed.
            let (diagonal, offset) = (self.state.diagonal, part.xyxy() * self.state.diagonal);
            part += (offset - TIE_BREAK + WHOLE_PIXELS - WHOLE_PIXELS - offset) / diagonal;
        }
        self.upright_sprite(part + position.xyxy(), uv, mode, color);
    }

    /// For drawing many upright parts of one texture, each for a fraction of a sprite's cost. `None` under a rotation.
    #[inline]
    pub(crate) fn stamper(&mut self, texture: &Texture, has_parts: bool, is_tinted: bool) -> Option<Stamper<'_>> {
        let placement = (self.state.upright && self.batch.use_texture(texture)).then(|| texture.0.placement.get())?;
        let bleeds = has_parts && placement.mode & mode::NEAREST == 0;
        let mode = placement.mode | if bleeds { mode::CLAMPED } else { 0 } | if is_tinted { mode::TINTED } else { 0 };
        self.batch.expect(mode);
        let (uv_origin, uv_per_unit) = (placement.uv.xyxy(), placement.uv_per_unit.xyxy());
        Some(Stamper { upright: Upright::new(&self.state, mode), batch: &mut self.batch, uv_origin, uv_per_unit, mode })
    }

    pub(super) fn formed_sprite(&mut self, texture: &Texture, position: Vec2, color: [u8; 4], form: &Form) {
        if !self.batch.use_texture(texture) {
            return;
        }
        let (placement, whole) = (texture.0.placement.get(), texture.size());
        let (mut uv, mut mode, upright) = (placement.uv, placement.mode, self.state.upright && form.angle == 0.0);
        let extent = if form.has_source { form.source.size() } else { whole };
        // The part of the sprite to draw, in its own pixels.
        let mut part = vec4(0.0, 0.0, extent.x, extent.y);
        if form.has_source {
            let wanted = part + form.source.top_left().xyxy();
            let mut shown = wanted;
            if !placement.repeats {
                // Past the texture's edge lies the atlas's next picture.
                shown = wanted.max(Vec4::ZERO).min(whole.xyxy());
                let cut = shown - wanted;
                part += Vec4::select(form.flipped(), -cut.zwxy(), cut);
                // And the neighbouring cells of a sheet must not bleed in.
                if mode & mode::NEAREST == 0 {
                    mode |= mode::CLAMPED;
                } else if !upright {
                    shown += vec4(1.0, 1.0, -1.0, -1.0) / 64.0;
                }
            }
            if !shown.xy().cmplt(shown.zw()).all() {
                return;
            }
            uv = uv.xyxy() + shown * placement.uv_per_unit.xyxy();
        }
        let uv = Vec4::select(form.flipped(), uv.zwxy(), uv);
        let part = form.place(part, extent);
        if upright {
            return self.anchored_sprite(part, position, uv, mode, color);
        }
        self.turned_sprite(part, position, form.angle, uv, mode, color);
    }

    /// What `formed_sprite` does with a whole, unflipped texture. The form stays in registers.
    pub(super) fn whole_sprite(&mut self, texture: &Texture, position: Vec2, color: [u8; 4], part: Vec4, angle: f32) {
        if !self.batch.use_texture(texture) {
            return;
        }
        let placement = texture.0.placement.get();
        if self.state.upright && angle == 0.0 {
            return self.anchored_sprite(part, position, placement.uv, placement.mode, color);
        }
        self.turned_sprite(part, position, angle, placement.uv, placement.mode, color);
    }

    /// `part` is two corners, from the point that it turns about. Three are placed at once, one in each lane.
    #[inline(always)]
    fn turned_sprite(&mut self, part: Vec4, position: Vec2, angle: f32, uv: Vec4, mode: u32, color: [u8; 4]) {
        let (facing, matrix, (x, y)) = (facing(angle), self.state.matrix, (part.xzxx(), part.yyww()));
        let (x, y) = (x * facing.x - y * facing.y + position.x, x * facing.y + y * facing.x + position.y);
        let [x, y] = [0, 1].map(|axis| {
            x * matrix.x_axis[axis] + y * matrix.y_axis[axis] + matrix.translation[axis] + SUBPIXELS - SUBPIXELS
        });
        let (wide, high) = (x - x.xxxx(), y - y.xxxx());
        let (origin, across, down) = (vec2(x.x, y.x), vec2(wide.y, high.y), vec2(wide.z, high.z));
        self.batch.push(Quad { origin, color, mode: tinted(mode, color), across, down, data: uv.to_array() });
    }
}

/// A transform that keeps rectangles upright, and the grid that their corners snap to.
struct Upright {
    diagonal: Vec4,
    shift: Vec4,
    grid: f32,
}

impl Upright {
    #[inline(always)]
    fn new(state: &CanvasState, mode: u32) -> Self {
        // Looked up, to keep a branch out of every sprite.
        let is_smooth = usize::from(mode & mode::NEAREST == 0);
        Self { diagonal: state.diagonal, shift: state.shifts[is_smooth], grid: [WHOLE_PIXELS, SUBPIXELS][is_smooth] }
    }

    /// `corners` is the top left and the bottom right one. Each is transformed and rounded on its own, so that tiles
    /// which share one leave no seam.
    #[inline(always)]
    fn quad(&self, corners: Vec4, uv: Vec4, mode: u32, color: [u8; 4]) -> Quad {
        let placed = corners * self.diagonal + self.shift + TIE_BREAK + self.grid - self.grid;
        let size = placed.zwzw() - placed;
        let (across, down) = (vec2(size.x, 0.0), vec2(0.0, size.y));
        Quad { origin: placed.xy(), color, mode, across, down, data: uv.to_array() }
    }
}

pub(crate) struct Stamper<'a> {
    batch: &'a mut Batch,
    upright: Upright,
    uv_origin: Vec4,
    uv_per_unit: Vec4,
    mode: u32,
}

impl Stamper<'_> {
    /// Both areas are two corners. `source` must lie inside the texture, and `color` be packed.
    #[inline(always)]
    pub fn stamp(&mut self, corners: Vec4, source: Vec4, color: [u8; 4]) {
        let uv = self.uv_origin + source * self.uv_per_unit;
        self.batch.push_expected(self.upright.quad(corners, uv, self.mode, color));
    }
}

#[inline(always)]
fn tinted(mode: u32, color: [u8; 4]) -> u32 {
    if color == [255; 4] { mode } else { mode | mode::TINTED }
}

/// Flags rather than `Option`s: the compiler works on an absent value too, and stray bits can make that slow.
#[derive(Clone, Copy)]
pub(super) struct Form {
    pub source: Rect,
    pub size: Vec2,
    pub scale: Vec2,
    pub origin: Vec2,
    pub anchor: Vec2,
    pub angle: f32,
    pub has_source: bool,
    pub has_size: bool,
    pub flip_x: bool,
    pub flip_y: bool,
}

impl Form {
    pub const PLAIN: Self = Self {
        source: Rect::new(0.0, 0.0, 1.0, 1.0),
        size: Vec2::ONE,
        scale: Vec2::ONE,
        origin: Vec2::ZERO,
        anchor: Vec2::ZERO,
        angle: 0.0,
        has_source: false,
        has_size: false,
        flip_x: false,
        flip_y: false,
    };

    /// Moves and scales a part of a sprite that is `extent` large, so that the origin is at zero.
    #[inline(always)]
    pub fn place(&self, part: Vec4, extent: Vec2) -> Vec4 {
        let scale = if self.has_size { self.scale * self.size / extent } else { self.scale };
        (part - (self.origin + self.anchor * extent).xyxy()) * scale.xyxy()
    }

    /// The form that puts the source where it lies in a larger picture that has this form.
    pub fn trimmed(self, offset: Vec2, whole: Vec2) -> Self {
        let offset = Vec2::select([self.flip_x, self.flip_y].into(), whole - offset - self.source.size(), offset);
        let scale = if self.has_size { self.scale * self.size / whole } else { self.scale };
        Self { scale, has_size: false, origin: self.origin + self.anchor * whole - offset, anchor: Vec2::ZERO, ..self }
    }

    fn flipped(&self) -> BVec4A {
        BVec4A::new(self.flip_x, self.flip_y, self.flip_x, self.flip_y)
    }
}
