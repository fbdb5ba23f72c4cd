//! The canvas: its state here, and each kind of drawing in a file of its own.
//!
//! A sprite or a shape is drawn when its options are dropped. The compiler inlines a drop only if it is small, so these
//! drops call through a pointer. Once in the game's code the pointer is a constant, its function is inlined too, and the
//! options that were not given fold away. A debug build calls the engine's copy, which is optimised where the game's
//! code is not. So does a page, for all but plain sprites, to keep its download small.

mod clip;
mod custom;
mod facing;
pub(crate) mod form;
mod group;
mod group_filters;
mod group_laying;
mod group_look;
mod light;
pub(crate) mod mix;
mod nine_slice;
mod oval;
mod oval_call;
mod path;
mod perspective;
pub(crate) mod placing;
mod recording;
mod retained;
mod ribbon;
mod shape;
pub(crate) mod sprite;
mod sprite_call;
mod strip;
#[cfg(feature = "text")]
mod text;
#[cfg(feature = "text")]
pub(crate) mod text_painting;
mod triangles;
mod widgets;

pub use custom::{DrawMesh, ShaderUniforms};
pub(crate) use form::Form;
pub use group::DrawGroup;
pub use light::DrawLight;
pub use nine_slice::DrawNineSlice;
pub use oval_call::DrawArc;
pub use path::{DrawPolygon, DrawPolyline};
pub use perspective::DrawPerspective;
pub(crate) use placing::CameraView;
pub use ribbon::DrawRibbon;
pub use shape::{DrawLine, DrawShape};
pub use sprite_call::DrawSprite;
#[cfg(feature = "text")]
pub use text::DrawText;

use super::{
    Blend, Camera, Color, Rect, RenderTarget, ScreenSetup, View,
    batch::Batch,
    gl::{Device, DrawState, Program, Surface},
    lighting::Lighting,
    turned_clip::TurnedClip,
    view::PixelRect,
};
use crate::Result;
use glam::{Affine2, Vec2, Vec2Swizzles, Vec4};
use std::{rc::Rc, time::Duration};

/// What `draw` draws on: in the window's units from the top left, with y down, in the order of the calls.
///
/// Options chain on each call, which takes effect at the end of its statement:
///
/// ```
/// # use engine::prelude::*;
/// fn draw_ship(canvas: &mut Canvas, ship: &Texture, position: Vec2, angle: f32) {
///     canvas.sprite(ship, position).centered().rotation(angle);
///     canvas.circle(position, 40.0, Color::CYAN).outline(2.0);
/// }
/// ```
///
/// The camera, transform, clip, blend mode and shader last until they are changed or a [`scope`](Self::scope) ends.
/// What the game's `draw` leaves set holds for the components; what a component sets ends with its `draw`.
pub struct Canvas {
    batch: Batch,
    view: View,
    state: CanvasState,
    /// Whether `state` may differ from the last [`Canvas::save`].
    changed: bool,
    lighting: Lighting,
    path: path::Scratch,
    floats: Vec<f32>,
    /// The time of the last step, and how far the frame lies between that and the one before.
    step_clock: (Duration, f32),
    frames: u64,
    mixer: Option<super::Shader>,
    #[cfg(feature = "text")]
    text: text::Typesetter,
}

#[derive(Clone)]
pub(crate) struct CanvasState {
    /// From the coordinates of drawing calls to pixels.
    matrix: Affine2,
    /// How many pixels a unit covers, averaged over both axes.
    scale: f32,
    /// Whether `matrix` keeps rectangles upright.
    upright: bool,
    /// If so, its scale and its translation, each twice, to transform two corners at once.
    diagonal: Vec4,
    /// The first is for pixel art.
    shifts: [Vec4; 2],
    /// Added to the translation for pixel art, so that the view moves by whole pixels and all that stands still moves as one.
    snap: Vec2,
    /// Whether the view has been placed: by a camera, or else by the first transform.
    is_scrolled: bool,
    camera: Option<Camera>,
    /// The part of the surface that a camera fills, in units.
    area: Rect,
    clip: PixelRect,
    turned_clip: TurnedClip,
    blend: Blend,
    effect: Option<Rc<Program>>,
    /// What the opacities of the groups around leave of a light.
    light_share: f32,
}

impl CanvasState {
    fn new(view: View) -> Self {
        let (matrix, clip, blend) = (view.units_to_pixels(), view.viewport, Blend::Alpha);
        let mut state = Self {
            matrix,
            scale: 1.0,
            upright: true,
            diagonal: Vec4::ONE,
            shifts: [Vec4::ZERO; 2],
            snap: Vec2::ZERO,
            is_scrolled: false,
            camera: None,
            area: Rect::from_top_left(Vec2::ZERO, view.size),
            clip,
            turned_clip: TurnedClip::default(),
            blend,
            effect: None,
            light_share: 1.0,
        };
        state.set_matrix(matrix);
        state
    }

    /// `center` is the pixel at which the view's own position lies. Each is rounded as a sprite's would be, so that one
    /// which the view follows stays on its pixel.
    fn snap_around(&mut self, center: Vec2) {
        let round = |pixels: Vec2| (pixels + super::quad::TIE_BREAK).round();
        let shift = self.matrix.translation;
        (self.snap, self.is_scrolled) = (round(center) - round(center - shift) - shift, true);
        self.update_shifts();
    }

    #[inline]
    fn update_shifts(&mut self) {
        self.shifts = [(self.matrix.translation + self.snap).xyxy(), self.matrix.translation.xyxy()];
    }

    fn set_matrix(&mut self, matrix: Affine2) {
        self.matrix = matrix;
        self.scale = matrix.matrix2.determinant().abs().sqrt();
        self.diagonal = matrix.matrix2.diagonal().xyxy();
        self.update_shifts();
        self.upright = matrix.matrix2.x_axis.y == 0.0 && matrix.matrix2.y_axis.x == 0.0;
    }
}

impl Canvas {
    /// The width and height of what is being drawn on, before any camera or transform.
    pub fn size(&self) -> Vec2 {
        self.view.size
    }

    /// The rectangle, in the coordinates of drawing calls, outside which nothing can be seen.
    pub fn visible_area(&self) -> Rect {
        self.state.clip.to_rect().bounds_under(self.state.matrix.inverse())
    }

    /// Converts a point from the screen's coordinates, such as the mouse's position, to those of drawing calls.
    pub fn to_local(&self, point: Vec2) -> Vec2 {
        (self.state.matrix.inverse() * self.view.units_to_pixels()).transform_point2(point)
    }

    /// Runs `draw`, then puts the camera, transform, clip, blend mode and shader back as they were. Scopes nest.
    pub fn scope<R>(&mut self, draw: impl FnOnce(&mut Self) -> R) -> R {
        let (changed, saved) = (self.changed, self.save());
        let result = draw(self);
        self.restore(&saved);
        self.changed = changed;
        result
    }

    /// Draws in the world that the camera looks at from here on. It replaces the transform.
    pub fn set_camera(&mut self, camera: &Camera) {
        self.state.camera = Some(*camera);
        let area = self.state.area;
        let to_pixels = self.view.units_to_pixels() * Affine2::from_translation(area.top_left());
        self.set_matrix(to_pixels * camera.matrix(area.size()));
        self.state.snap_around(to_pixels.transform_point2(area.size() / 2.0));
    }

    /// Draws in the screen's coordinates again, with no camera or transform: for scores and menus.
    pub fn reset_camera(&mut self) {
        (self.state.camera, self.state.snap, self.state.is_scrolled) = (None, Vec2::ZERO, false);
        self.set_matrix(self.view.units_to_pixels());
    }

    /// The camera that is set, if any.
    pub fn camera(&self) -> Option<Camera> {
        self.state.camera
    }

    /// Moves the origin.
    pub fn translate(&mut self, offset: Vec2) {
        self.transform(Affine2::from_translation(offset));
    }

    /// Turns clockwise about the origin, in radians.
    pub fn rotate(&mut self, angle: f32) {
        self.transform(Affine2::from_angle(angle));
    }

    /// Enlarges about the origin.
    pub fn scale(&mut self, factor: f32) {
        self.scale_xy(Vec2::splat(factor));
    }

    /// Enlarges each axis by its own factor. A negative one mirrors.
    pub fn scale_xy(&mut self, factors: Vec2) {
        self.transform(Affine2::from_scale(factors));
    }

    /// Applies any transform, inside those that are set already.
    pub fn transform(&mut self, transform: Affine2) {
        let before = self.state.matrix.translation;
        self.set_matrix(self.state.matrix * transform);
        if !self.state.is_scrolled && self.state.matrix.translation != before {
            self.state.snap_around(before);
        }
    }

    fn set_matrix(&mut self, matrix: Affine2) {
        self.state.set_matrix(matrix);
        self.changed = true;
    }

    /// Chooses how what follows combines with what is there.
    #[inline]
    pub fn set_blend(&mut self, blend: Blend) {
        (self.state.blend, self.changed) = (blend, true);
        self.batch.set_blend(blend);
    }

    /// Sends what has been drawn to the GPU now. The canvas does so itself whenever it is needed.
    pub fn flush(&mut self) {
        self.batch.flush();
    }

    pub(crate) fn save(&mut self) -> CanvasState {
        self.changed = false;
        self.state.clone()
    }

    #[inline]
    pub(crate) fn restore(&mut self, saved: &CanvasState) {
        if self.changed {
            self.restore_changed(saved);
        }
    }

    fn restore_changed(&mut self, saved: &CanvasState) {
        if self.state.effect.as_ref().map(Rc::as_ptr) != saved.effect.as_ref().map(Rc::as_ptr) {
            self.batch.set_effect(saved.effect.clone());
        }
        self.state.clone_from(saved);
        self.batch.set_blend(saved.blend);
        self.batch.set_clip(saved.clip);
        self.batch.set_turned_clip(saved.turned_clip);
        self.changed = false;
    }
}

/// What the renderer calls around the passes.
impl Canvas {
    pub(super) fn new(device: Rc<Device>, view: View, setup: ScreenSetup) -> Result<Self> {
        Ok(Self {
            batch: Batch::new(device, view, setup.default_filter)?,
            view,
            state: CanvasState::new(view),
            changed: false,
            lighting: Lighting::default(),
            path: path::Scratch::default(),
            floats: Vec::new(),
            step_clock: (Duration::ZERO, 1.0),
            frames: 0,
            mixer: None,
            #[cfg(feature = "text")]
            text: text::Typesetter::new(setup.strict),
        })
    }

    pub(super) fn set_screen_view(&mut self, view: View) {
        self.batch.screen_view = view;
    }

    pub(super) fn surface_of(&mut self, target: &RenderTarget) -> Result<(Surface, View)> {
        self.batch.framebuffer_of(target).map(|(framebuffer, view)| (Surface::Framebuffer(framebuffer), view))
    }

    pub(super) fn begin(&mut self, surface: Surface, view: View, clear: Option<Color>) {
        self.batch.restart(DrawState::new(surface, view.viewport));
        (self.view, self.state) = (view, CanvasState::new(view));
        self.set_for_one_frame(false);
        if let Some(color) = clear {
            let cleared = self.batch.device.clear(self.batch.state(), color);
            self.batch.report(cleared);
        }
    }

    /// Says whether the next frame will draw this pass's picture anew.
    pub(crate) fn set_for_one_frame(&mut self, is_for_one_frame: bool) {
        cfg_select! {
            feature = "text" => self.text.is_for_one_frame = is_for_one_frame,
            _ => _ = is_for_one_frame,
        }
    }

    pub(super) fn finish(&mut self) -> Result {
        self.apply_lights();
        self.batch.flush();
        let resolved = self.batch.device.resolve(&self.batch.state().surface);
        // Let go of the pass's target, texture and shader, so that dropping them frees them.
        self.begin(Surface::Window(self.view.pixels), self.view, None);
        self.batch.take_error().and(resolved)
    }

    pub(super) fn end_frame(&mut self) {
        #[cfg(feature = "text")]
        self.text.end_frame();
        self.batch.end_frame();
        self.frames += 1;
    }
}

opaque_debug!(Canvas);
