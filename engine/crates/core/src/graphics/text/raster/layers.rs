//! Paints a colour glyph that is made of shapes and gradients (the COLR table).

use super::Picture;
use font_types::{BoundingBox, Matrix, Point};
use glam::vec2;
use harfrust::{
    GlyphId,
    font::glyph::{
        color::{Brush, ColorStop, CompositeMode, Extend, PaintSink},
        outline::{DrawMemory, DrawOptions, PathElement},
    },
};
use tiny_skia::{
    BlendMode, Color, FillRule, GradientStop, LinearGradient, Mask, Paint, Path, PathBuilder, Pixmap, PixmapPaint,
    RadialGradient, Rect, Shader, SpreadMode, SweepGradient, Transform,
};

pub(super) fn draw(font: &harfrust::Font, glyph: GlyphId, size: f32, shift: f32, picture: &mut Picture) -> Option<()> {
    let (glyph, scale) = (font.color_glyphs().get(glyph)?, size / font.units_per_em() as f32);
    let extents = glyph.extents().ok()?;
    let min = vec2(extents.x_bearing * scale + shift, -extents.y_bearing * scale);
    picture.cover(min, min + vec2(extents.width, extents.height).abs() * scale)?;
    let to_pixels = Transform::from_row(scale, 0.0, 0.0, -scale, shift - picture.top_left.x, -picture.top_left.y);
    let palette = font.palettes().get(0).map(|palette| {
        palette
            .colors()
            .iter()
            .map(|color| Color::from_rgba8(color.red(), color.green(), color.blue(), color.alpha()))
            .collect()
    });
    let (palette, surface) = (palette.unwrap_or_default(), Pixmap::new(picture.size.x, picture.size.y)?);
    let mut painter = Painter {
        font,
        palette,
        surface,
        below: Vec::new(),
        clips: Vec::new(),
        transform: to_pixels,
        outer: Vec::new(),
    };
    glyph.paint(&mut painter).ok()?;
    picture.pixels.copy_from_slice(painter.surface.data().as_chunks().0);
    Some(())
}

struct Painter<'a> {
    font: &'a harfrust::Font,
    palette: Vec<Color>,
    surface: Pixmap,
    below: Vec<Pixmap>,
    clips: Vec<Option<Mask>>,
    transform: Transform,
    outer: Vec<Transform>,
}

impl Painter<'_> {
    fn push_clip(&mut self, path: Option<Path>) {
        let mut mask = Mask::new(self.surface.width(), self.surface.height());
        if let Some((mask, path)) = mask.as_mut().zip(path) {
            match self.clips.last() {
                Some(Some(outer)) => {
                    mask.clone_from(outer);
                    mask.intersect_path(&path, FillRule::Winding, true, self.transform);
                }
                _ => mask.fill_path(&path, FillRule::Winding, true, self.transform),
            }
        }
        self.clips.push(mask);
    }

    fn outline(&self, glyph: GlyphId) -> Option<Path> {
        let (mut elements, mut path) = (Vec::new(), PathBuilder::new());
        self.font.outline_glyphs().get(glyph)?.draw(&DrawOptions::new(), DrawMemory::default(), &mut elements).ok()?;
        for element in elements {
            match element {
                PathElement::MoveTo { x, y } => path.move_to(x, y),
                PathElement::LineTo { x, y } => path.line_to(x, y),
                PathElement::QuadTo { cx0, cy0, x, y } => path.quad_to(cx0, cy0, x, y),
                PathElement::CurveTo { cx0, cy0, cx1, cy1, x, y } => path.cubic_to(cx0, cy0, cx1, cy1, x, y),
                PathElement::Close => path.close(),
            }
        }
        path.finish()
    }

    /// An index outside the palette stands for the text's colour. A picture serves every colour, so that is white.
    fn color(&self, index: u16, alpha: f32) -> Color {
        let mut color = self.palette.get(usize::from(index)).copied().unwrap_or(Color::WHITE);
        color.apply_opacity(alpha);
        color
    }

    fn shader(&self, brush: Brush) -> Option<Shader<'static>> {
        let point = |point: Point<f32>| tiny_skia::Point::from_xy(point.x, point.y);
        let stops = |stops: &[ColorStop]| {
            Vec::from_iter(
                stops.iter().map(|stop| GradientStop::new(stop.offset, self.color(stop.palette_index, stop.alpha))),
            )
        };
        let spread = |extend| match extend {
            Extend::Repeat => SpreadMode::Repeat,
            Extend::Reflect => SpreadMode::Reflect,
            _ => SpreadMode::Pad,
        };
        match brush {
            Brush::Solid { palette_index, alpha } => Some(Shader::SolidColor(self.color(palette_index, alpha))),
            Brush::LinearGradient { p0, p1, color_stops, extend } => {
                LinearGradient::new(point(p0), point(p1), stops(color_stops), spread(extend), self.transform)
            }
            Brush::RadialGradient { c0, r0, c1, r1, color_stops, extend } => RadialGradient::new(
                point(c0),
                r0.max(0.0),
                point(c1),
                r1.max(0.0),
                stops(color_stops),
                spread(extend),
                self.transform,
            ),
            Brush::SweepGradient { c0, start_angle, end_angle, color_stops, extend } => {
                // Its angles are clockwise with y up.
                let mirrored = self.transform.pre_translate(c0.x, c0.y).pre_scale(1.0, -1.0);
                SweepGradient::new(
                    tiny_skia::Point::zero(),
                    start_angle,
                    end_angle,
                    stops(color_stops),
                    spread(extend),
                    mirrored,
                )
            }
        }
    }
}

impl PaintSink for Painter<'_> {
    fn push_transform(&mut self, matrix: Matrix<f32>) {
        self.outer.push(self.transform);
        let Matrix { xx, yx, xy, yy, dx, dy } = matrix;
        self.transform = self.transform.pre_concat(Transform::from_row(xx, yx, xy, yy, dx, dy));
    }

    fn pop_transform(&mut self) {
        self.transform = self.outer.pop().unwrap_or(self.transform);
    }

    fn push_clip_glyph(&mut self, glyph: GlyphId) {
        self.push_clip(self.outline(glyph));
    }

    fn push_clip_box(&mut self, area: BoundingBox<f32>) {
        self.push_clip(Rect::from_ltrb(area.x_min, area.y_min, area.x_max, area.y_max).map(PathBuilder::from_rect));
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
    }

    fn fill(&mut self, brush: Brush) {
        let inside_border =
            Rect::from_ltrb(1.0, 1.0, self.surface.width() as f32 - 1.0, self.surface.height() as f32 - 1.0);
        if let Some((shader, area)) = self.shader(brush).zip(inside_border) {
            let clip = self.clips.last().and_then(Option::as_ref);
            self.surface.fill_rect(area, &Paint { shader, ..Paint::default() }, Transform::identity(), clip);
        }
    }

    fn push_layer(&mut self, _: CompositeMode) {
        self.below.push(self.surface.clone());
        self.surface.fill(Color::TRANSPARENT);
    }

    fn pop_layer_with_mode(&mut self, mode: CompositeMode) {
        use BlendMode::*;
        // In the order of the table's own numbers.
        const MODES: [BlendMode; 28] = [
            Clear,
            Source,
            Destination,
            SourceOver,
            DestinationOver,
            SourceIn,
            DestinationIn,
            SourceOut,
            DestinationOut,
            SourceAtop,
            DestinationAtop,
            Xor,
            Plus,
            Screen,
            Overlay,
            Darken,
            Lighten,
            ColorDodge,
            ColorBurn,
            HardLight,
            SoftLight,
            Difference,
            Exclusion,
            Multiply,
            Hue,
            Saturation,
            Color,
            Luminosity,
        ];
        if let Some(below) = self.below.pop() {
            let layer = std::mem::replace(&mut self.surface, below);
            let paint = PixmapPaint {
                blend_mode: MODES.get(mode as usize).copied().unwrap_or(SourceOver),
                ..PixmapPaint::default()
            };
            self.surface.draw_pixmap(0, 0, layer.as_ref(), &paint, Transform::identity(), None);
        }
    }
}
