//! The scenes in raylib, through its C functions.

use raylib::ffi::*;
use scene::{
    Run, art,
    painted::{Area, Painter, SCENES, Stage},
};

/// raylib sizes a font by ascent + descent: 14 px of DejaVu Sans Mono is 12 px per em.
const FONT_HEIGHT: i32 = 14;

#[derive(Default)]
struct Raylib {
    font: Option<Font>,
    /// With a zero at its end.
    text: Vec<u8>,
}

fn point([x, y]: [f32; 2]) -> Vector2 {
    Vector2 { x, y }
}

fn rectangle([x, y, width, height]: Area) -> Rectangle {
    Rectangle { x, y, width, height }
}

fn color([r, g, b, a]: [u8; 4]) -> Color {
    Color { r, g, b, a }
}

// SAFETY, of every block: the window is open, and each pointer outlives the call that reads it.
impl Painter for Raylib {
    type Texture = Texture;

    fn texture(&mut self, side: usize, rgba: &[u8], is_smooth: bool) -> Texture {
        let (data, side) = (rgba.as_ptr().cast_mut().cast(), side as i32);
        let format = PixelFormat::PIXELFORMAT_UNCOMPRESSED_R8G8B8A8 as i32;
        let texture = unsafe { LoadTextureFromImage(Image { data, width: side, height: side, mipmaps: 1, format }) };
        let filter =
            if is_smooth { TextureFilter::TEXTURE_FILTER_BILINEAR } else { TextureFilter::TEXTURE_FILTER_POINT };
        unsafe { SetTextureFilter(texture, filter as i32) };
        texture
    }

    fn blend_premultiplied(&mut self, _: &Texture) {
        unsafe { BeginBlendMode(BlendMode::BLEND_ALPHA_PREMULTIPLY as i32) }
    }

    fn clip(&mut self, area: Option<Area>) {
        match area.map(|area| area.map(|it| it as i32)) {
            Some([x, y, width, height]) => unsafe { BeginScissorMode(x, y, width, height) },
            None => unsafe { EndScissorMode() },
        }
    }

    #[inline]
    fn sprite(&mut self, texture: &Texture, source: Area, area: Area, tint: [u8; 4]) {
        unsafe { DrawTexturePro(*texture, rectangle(source), rectangle(area), point([0.0; 2]), 0.0, color(tint)) }
    }

    fn turned(&mut self, texture: &Texture, [x, y]: [f32; 2], side: f32, angle: f32, tint: [u8; 4]) {
        let (source, area) = (rectangle([0.0, 0.0, 16.0, 16.0]), rectangle([x, y, side, side]));
        unsafe { DrawTexturePro(*texture, source, area, point([side / 2.0; 2]), angle.to_degrees(), color(tint)) }
    }

    fn circle(&mut self, center: [f32; 2], radius: f32, paint: [u8; 4]) {
        unsafe { DrawCircleV(point(center), radius, color(paint)) }
    }

    fn line(&mut self, from: [f32; 2], to: [f32; 2], paint: [u8; 4]) {
        unsafe { DrawLineEx(point(from), point(to), 2.0, color(paint)) }
    }

    fn rect(&mut self, area: Area, paint: [u8; 4]) {
        unsafe { DrawRectangleRec(rectangle(area), color(paint)) }
    }

    fn text(&mut self, text: &str, [x, y]: [f32; 2], scale: f32) {
        let font = *self.font.get_or_insert_with(|| {
            let file = art::font();
            unsafe {
                LoadFontFromMemory(
                    c".ttf".as_ptr(),
                    file.as_ptr(),
                    file.len() as i32,
                    FONT_HEIGHT,
                    std::ptr::null_mut(),
                    0,
                )
            }
        });
        self.text.clear();
        self.text.extend(text.bytes().chain([0]));
        unsafe {
            DrawTextEx(
                font,
                self.text.as_ptr().cast(),
                point([x, y + scale]),
                FONT_HEIGHT as f32 * scale,
                0.0,
                color([255; 4]),
            )
        }
    }
}

fn main() {
    let (mut run, mut painter, [r, g, b]) = (Run::from_arguments(SCENES), Raylib::default(), art::CLEAR);
    // SAFETY: the window is opened first, and all calls come from this thread.
    unsafe {
        SetTraceLogLevel(TraceLogLevel::LOG_ERROR as i32);
        InitWindow(scene::WIDTH as i32, scene::HEIGHT as i32, c"raylib".as_ptr());
        let mut stage = Stage::new(&mut painter, &run);
        while run.next_frame() {
            BeginDrawing();
            ClearBackground(color([r, g, b, 255]));
            stage.draw(&mut painter, &run);
            EndDrawing();
        }
    }
}
