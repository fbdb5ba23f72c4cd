//! Turns a sprite into a quad.

use super::{
    Canvas, CanvasState, Form,
    facing::{WHOLE_PIXELS, facing},
};
use crate::graphics::{
    RetainedSprite, Texture,
    batch::Batch,
    quad::{Extra, INSET, Quad, SUBPIXELS, TIE_BREAK, mode},
    texture::Placement,
};
use glam::{Vec2, Vec2Swizzles, Vec4, Vec4Swizzles, vec2, vec4};

impl Canvas {
    /// What `place_sprite` does with the plain form, with no arithmetic for its options.
    #[inline(always)]
    pub(super) fn plain_sprite(&mut self, texture: &Texture, position: Vec2, color: [u8; 4]) {
        if !(self.state.upright && self.batch.is_ready_for(texture)) {
            std::hint::cold_path();
            return self.formed_sprite(texture, position, color, &Form::PLAIN);
        }
        let (Placement { uv, mode, .. }, far) = (texture.0.placement.get(), position + texture.size());
        self.upright_sprite(vec4(position.x, position.y, far.x, far.y), uv, mode, color);
    }

    #[inline(never)]
    pub(crate) fn formed_sprite(&mut self, texture: &Texture, position: Vec2, color: [u8; 4], form: &Form) {
        self.place_sprite(texture, position, color, form, None);
    }

    /// A sprite with no option but a tint that is past white.
    #[inline(never)]
    pub(super) fn bright_sprite(&mut self, texture: &Texture, position: Vec2, color: [u8; 4], r: f32, g: f32, b: f32) {
        self.place_sprite(texture, position, color, &Form::PLAIN, Some(Extra { brightness: [r, g, b], ..Extra::NONE }));
    }

    /// Where it is inlined, the options that the call does not give cost nothing.
    #[inline(always)]
    pub(super) fn place_sprite(
        &mut self,
        texture: &Texture,
        position: Vec2,
        color: [u8; 4],
        form: &Form,
        extra: Option<Extra>,
    ) {
        if !self.batch.get_ready_for(texture) {
            return;
        }
        let placement = texture.0.placement.get();
        let Some((part, source)) = form.corners(texture.size(), placement.repeats) else { return };
        let upright = self.state.upright && form.angle == 0.0;
        let (uv, mut mode) = if form.has_source || form.flip_x || form.flip_y {
            placement.part(source, form.has_source && !placement.repeats, upright)
        } else {
            (placement.uv, placement.mode)
        };
        if let Some(extra) = extra {
            mode |= self.batch.give_next(extra);
        }
        if upright {
            self.anchored_sprite(part, position, uv, mode, color);
        } else if form.angle == 0.0 {
            self.sprite_on_turned_canvas(part, position, uv, mode, color);
        } else {
            self.turned_sprite(part, position, facing(form.angle), uv, mode, color);
        }
    }

    /// This and the other ways to place a sprite need a batch that has room.
    #[inline(always)]
    fn upright_sprite(&mut self, corners: Vec4, uv: Vec4, mode: u32, color: [u8; 4]) {
        self.batch.push_into_room(Upright::new(&self.state, mode).quad(corners, uv, tinted(mode, color), color));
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

    #[inline]
    pub(crate) fn stamper(&mut self, texture: &Texture, has_parts: bool, is_tinted: bool) -> Option<Stamper<'_>> {
        let placement = (self.state.upright && self.batch.use_texture(texture)).then(|| texture.0.placement.get())?;
        let bleeds = has_parts && placement.mode & mode::NEAREST == 0;
        let mode = placement.mode | if bleeds { mode::CLAMPED } else { 0 } | if is_tinted { mode::TINTED } else { 0 };
        let (uv_origin, uv_per_unit) = (placement.uv.xyxy(), placement.uv_per_unit.xyxy());
        Some(Stamper { upright: Upright::new(&self.state, mode), batch: &mut self.batch, uv_origin, uv_per_unit, mode })
    }

    /// What `gl/glsl/retained.vert` does.
    #[inline(always)]
    pub(super) fn stream_retained(&mut self, texture: &Texture, sprite: &RetainedSprite) {
        if !self.batch.get_ready_for(texture) {
            return;
        }
        let RetainedSprite { part, source, position, facing, color, .. } = *sprite;
        let upright = self.state.upright && facing == Vec2::X;
        let (uv, mode) = texture.0.placement.get().part(source.into(), true, upright);
        if !upright {
            self.turned_sprite(part.into(), position, facing, uv, mode, color);
        } else if sprite.is_anchored() {
            self.anchored_sprite(part.into(), position, uv, mode, color);
        } else {
            self.upright_sprite(Vec4::from(part) + position.xyxy(), uv, mode, color);
        }
    }

    /// It keeps the code for turning out of a call that has no rotation.
    #[inline(never)]
    fn sprite_on_turned_canvas(&mut self, part: Vec4, position: Vec2, uv: Vec4, mode: u32, color: [u8; 4]) {
        self.turned_sprite(part, position, Vec2::X, uv, mode, color);
    }

    /// `part` is two corners, from the point that it turns about. Three are placed at once, one in each lane.
    #[inline(always)]
    fn turned_sprite(&mut self, part: Vec4, position: Vec2, facing: Vec2, uv: Vec4, mode: u32, color: [u8; 4]) {
        let (matrix, (x, y)) = (self.state.matrix, (part.xzxx(), part.yyww()));
        let (x, y) = (x * facing.x - y * facing.y + position.x, x * facing.y + y * facing.x + position.y);
        let [x, y] = [0, 1].map(|axis| {
            x * matrix.x_axis[axis] + y * matrix.y_axis[axis] + matrix.translation[axis] + SUBPIXELS - SUBPIXELS
        });
        let (wide, high) = (x - x.xxxx(), y - y.xxxx());
        let (origin, across, down) = (vec2(x.x, y.x), vec2(wide.y, high.y), vec2(wide.z, high.z));
        let mode = tinted(mode, color);
        self.batch.push_into_room(Quad { origin, color, mode, across, down, data: uv.to_array() });
    }
}

impl Placement {
    /// The texture coordinates of two corners in texels, and the mode. Around a cell of a sheet lie others, which must not
    /// bleed in.
    #[inline(always)]
    pub(super) fn part(&self, mut source: Vec4, is_cell: bool, upright: bool) -> (Vec4, u32) {
        let mut mode = self.mode;
        if is_cell && mode & mode::NEAREST == 0 {
            mode |= mode::CLAMPED;
        } else if is_cell && !upright {
            source += Vec4::splat(INSET).copysign(source.zwxy() - source);
        }
        (self.uv.xyxy() + source * self.uv_per_unit.xyxy(), mode)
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

/// Draws many upright parts of one texture quickly.
pub struct Stamper<'a> {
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
        self.batch.push(self.upright.quad(corners, uv, self.mode, color));
    }
}

#[inline(always)]
pub(super) fn tinted(mode: u32, color: [u8; 4]) -> u32 {
    if color == [255; 4] { mode } else { mode | mode::TINTED }
}
