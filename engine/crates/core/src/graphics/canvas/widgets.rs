//! What the UI needs of the canvas besides its public calls.

use super::Canvas;
use crate::graphics::{
    Color, Rect,
    quad::{FEATHER, FILLED, Quad, mode},
    turned_clip::TurnedClip,
    view::PixelRect,
};

impl Canvas {
    pub(crate) fn in_one_batch(&mut self, draw: impl FnOnce(&mut Self, PixelRect)) {
        self.batch.swap_width();
        self.scope(|canvas| draw(canvas, canvas.state.clip));
        self.batch.swap_width();
    }

    pub(crate) fn faded(&mut self, opacity: f32, draw: impl FnOnce(&mut Self)) {
        self.batch.set_opacity(opacity);
        self.scope(draw);
        self.batch.set_opacity(1.0);
    }

    pub(crate) fn cut(&mut self, outer: PixelRect, area: Option<Rect>) {
        let to_pixels = self.view.units_to_pixels();
        self.set_clip(area.map_or(outer, |area| PixelRect::nearest(area.bounds_under(to_pixels)).within(outer)));
    }

    pub(crate) fn cut_turned(&mut self, square: Option<glam::Affine2>) {
        match square {
            Some(square) => self.clip_turned(TurnedClip::default(), self.view.units_to_pixels() * square),
            None => self.set_turned_clip(TurnedClip::default()),
        }
    }

    pub(crate) fn clip_in_pixels(&self) -> PixelRect {
        self.state.clip
    }

    pub(crate) fn set_screen_transform(&mut self, transform: glam::Affine2) {
        self.set_matrix(self.view.units_to_pixels() * transform);
    }

    pub(crate) fn soft_box(&mut self, area: Rect, radius: f32, blur: f32, color: Color) {
        // The shader fades an edge over one of its units, so here a unit is the width of the blur.
        let blur = blur.max(1.0 / self.state.scale);
        let half_size = area.size() * 0.5 / blur;
        let reach = (half_size + FEATHER) * blur;
        let (across, down) = (self.state.matrix.x_axis * reach.x, self.state.matrix.y_axis * reach.y);
        self.batch.push(Quad {
            origin: self.state.matrix.transform_point2(area.center()) - across - down,
            color: color.packed(),
            mode: mode::BOX,
            across: across * 2.0,
            down: down * 2.0,
            data: [half_size.x, half_size.y, (radius / blur).max(FEATHER).min(half_size.min_element()), FILLED],
        });
    }
}
