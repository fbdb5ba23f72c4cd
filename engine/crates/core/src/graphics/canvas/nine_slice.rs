use super::Canvas;
use crate::graphics::{Color, Rect, Texture};
use glam::{BVec2, Vec2, vec2};

impl Canvas {
    /// Stretches a texture over `area` as a panel: its corners keep their size, and its edges stretch only lengthwise.
    /// `center` is the part of the texture that stretches both ways.
    pub fn nine_slice<'a>(&'a mut self, texture: &'a Texture, center: Rect, area: Rect) -> DrawNineSlice<'a> {
        let source = Rect::from_top_left(Vec2::ZERO, texture.size());
        DrawNineSlice {
            canvas: self,
            texture,
            source,
            center,
            area,
            scale: 1.0,
            texels_per_pixel: 1.0,
            margins: [Vec2::ZERO; 2],
            tint: Color::WHITE,
        }
    }
}

/// The options of [`Canvas::nine_slice`]. The panel is drawn when this is dropped.
pub struct DrawNineSlice<'a> {
    canvas: &'a mut Canvas,
    texture: &'a Texture,
    source: Rect,
    center: Rect,
    area: Rect,
    scale: f32,
    texels_per_pixel: f32,
    /// The empty texels that a packer trimmed from before and after the source.
    margins: [Vec2; 2],
    tint: Color,
}

impl DrawNineSlice<'_> {
    /// Uses only this part of the texture. The centre then counts from its corner.
    pub fn source(mut self, source: Rect) -> Self {
        self.source = source;
        self
    }

    pub(crate) fn packed(mut self, margins: [Vec2; 2], texels_per_pixel: f32) -> Self {
        self.margins = margins;
        self.texels_per_pixel = texels_per_pixel;
        self
    }

    /// Enlarges the corners and the edges' thickness.
    pub fn border_scale(mut self, factor: f32) -> Self {
        self.scale = factor;
        self
    }

    /// Multiplies its colours and its opacity.
    pub fn tint(mut self, tint: Color) -> Self {
        self.tint = tint;
        self
    }
}

impl Drop for DrawNineSlice<'_> {
    fn drop(&mut self) {
        let (before, after) = (self.center.top_left(), self.source.size() - self.center.bottom_right());
        // An area too small for the borders shrinks them.
        let borders = self.margins[0] + before + after + self.margins[1];
        let scale =
            (self.area.size() / borders.max(Vec2::splat(1e-6))).min(Vec2::splat(self.scale / self.texels_per_pixel));
        let [lead, trail] = self.margins.map(|margin| margin * scale);
        let area = Rect::from_top_left(self.area.top_left() + lead, self.area.size() - lead - trail);
        let cuts = |whole: Rect, scale: Vec2| {
            [
                whole.top_left(),
                whole.top_left() + before * scale,
                whole.bottom_right() - after * scale,
                whole.bottom_right(),
            ]
        };
        let (from, to) = (cuts(self.source, Vec2::ONE), cuts(area, scale));
        for (x, y) in (0..3).flat_map(|y| (0..3).map(move |x| (x, y))) {
            let piece =
                |cuts: [Vec2; 4]| Rect::from_corners(vec2(cuts[x].x, cuts[y].y), vec2(cuts[x + 1].x, cuts[y + 1].y));
            // A centre of no size stretches the texels at the cut.
            let (source, is_middle) = (piece(from), BVec2::new(x == 1, y == 1));
            let is_empty = is_middle & source.size().cmple(Vec2::ZERO);
            let corner =
                Vec2::select(is_empty, source.top_left().min(self.source.bottom_right() - 1.0), source.top_left());
            self.canvas
                .sprite(self.texture, piece(to).top_left())
                .source(Rect::from_top_left(corner, Vec2::select(is_empty, Vec2::ONE, source.size())))
                .size(piece(to).size())
                .tint(self.tint);
        }
    }
}

opaque_debug!(DrawNineSlice<'a>);
