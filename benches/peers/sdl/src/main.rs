//! The scenes in SDL3's renderer, with the back end that `SDL_RENDER_DRIVER` names.
//!
//! Its OpenGL back end is fastest with triangles that are collected by hand, and its software one with plain copies.

mod glyphs;

use glyphs::Glyphs;
use scene::{
    Run, art,
    painted::{Area, Painter, SCENES, Stage},
};
use sdl3_sys::everything::*;
use std::{array, f32::consts::TAU, ffi::CStr, ptr::null_mut};

/// As many as macroquad's circles have.
const SIDES: usize = 20;
/// In vertices. They stay in the processor's cache.
const BATCH: usize = 4096;

#[derive(Clone, Copy)]
struct Texture {
    raw: *mut SDL_Texture,
    per_texel: f32,
}

struct Sdl {
    renderer: *mut SDL_Renderer,
    is_software: bool,
    bound: *mut SDL_Texture,
    vertices: Vec<SDL_Vertex>,
    indices: Vec<i32>,
    rim: [(f32, f32); SIDES],
    font: Option<(Glyphs, Texture)>,
}

fn float_color(color: [u8; 4]) -> SDL_FColor {
    let [r, g, b, a] = color.map(|part| f32::from(part) * (1.0 / 255.0));
    SDL_FColor { r, g, b, a }
}

fn rect([x, y, w, h]: Area) -> SDL_FRect {
    SDL_FRect { x, y, w, h }
}

#[inline(always)]
fn corners([x, y, w, h]: Area) -> [[f32; 2]; 4] {
    [[x, y], [x + w, y], [x + w, y + h], [x, y + h]]
}

// SAFETY, of every block: the renderer and its textures are never destroyed, and each pointer outlives its call.
impl Sdl {
    fn flush(&mut self) {
        if !self.vertices.is_empty() {
            let (vertices, indices) = (&self.vertices, &self.indices);
            let counts = (vertices.len() as i32, indices.len() as i32);
            unsafe {
                SDL_RenderGeometry(self.renderer, self.bound, vertices.as_ptr(), counts.0, indices.as_ptr(), counts.1)
            };
        }
        self.vertices.clear();
        self.indices.clear();
    }

    /// A convex polygon.
    #[inline(always)]
    fn fan<const N: usize>(
        &mut self,
        texture: *mut SDL_Texture,
        points: [[f32; 2]; N],
        uvs: [[f32; 2]; N],
        color: [u8; 4],
    ) {
        if texture != self.bound || self.vertices.len() > BATCH {
            self.flush();
            self.bound = texture;
        }
        let (first, color, point) =
            (self.vertices.len() as i32, float_color(color), |[x, y]: [f32; 2]| SDL_FPoint { x, y });
        let vertex = |index: usize| SDL_Vertex { position: point(points[index]), color, tex_coord: point(uvs[index]) };
        self.vertices.extend_from_slice(&array::from_fn::<_, N, _>(vertex));
        (1..N as i32 - 1)
            .for_each(|corner| self.indices.extend_from_slice(&[first, first + corner, first + corner + 1]));
    }

    fn tint_for_copy(&mut self, texture: &Texture, [r, g, b, a]: [u8; 4]) {
        self.flush();
        unsafe { SDL_SetTextureColorMod(texture.raw, r, g, b) };
        unsafe { SDL_SetTextureAlphaMod(texture.raw, a) };
    }
}

impl Painter for Sdl {
    type Texture = Texture;

    fn texture(&mut self, side: usize, rgba: &[u8], is_smooth: bool) -> Texture {
        // The order of the window's own pixels, which the software back end has its fastest copies for.
        let bgra = Vec::from_iter(rgba.as_chunks().0.iter().flat_map(|&[r, g, b, a]| [b, g, r, a]));
        let side = side as i32;
        unsafe {
            let raw = SDL_CreateTexture(self.renderer, SDL_PIXELFORMAT_BGRA32, SDL_TEXTUREACCESS_STATIC, side, side);
            assert!(SDL_UpdateTexture(raw, std::ptr::null(), bgra.as_ptr().cast(), side * 4));
            SDL_SetTextureScaleMode(raw, if is_smooth { SDL_SCALEMODE_LINEAR } else { SDL_SCALEMODE_NEAREST });
            Texture { raw, per_texel: 1.0 / side as f32 }
        }
    }

    fn blend_premultiplied(&mut self, texture: &Texture) {
        unsafe { SDL_SetTextureBlendMode(texture.raw, SDL_BLENDMODE_BLEND_PREMULTIPLIED) };
    }

    fn clip(&mut self, area: Option<Area>) {
        self.flush();
        let area = area.map(|area| area.map(|it| it as i32)).map(|[x, y, w, h]| SDL_Rect { x, y, w, h });
        unsafe { SDL_SetRenderClipRect(self.renderer, area.as_ref().map_or(std::ptr::null(), std::ptr::from_ref)) };
    }

    #[inline(always)]
    fn sprite(&mut self, texture: &Texture, source: Area, area: Area, tint: [u8; 4]) {
        if !self.is_software {
            return self.fan(texture.raw, corners(area), corners(source.map(|it| it * texture.per_texel)), tint);
        }
        self.tint_for_copy(texture, tint);
        unsafe { SDL_RenderTexture(self.renderer, texture.raw, &rect(source), &rect(area)) };
    }

    fn turned(&mut self, texture: &Texture, [x, y]: [f32; 2], side: f32, angle: f32, tint: [u8; 4]) {
        let (sin, cos) = angle.sin_cos();
        let points = corners([-side / 2.0, -side / 2.0, side, side])
            .map(|[a, b]| [x + a * cos - b * sin, y + a * sin + b * cos]);
        self.fan(texture.raw, points, corners([0.0, 0.0, 1.0, 1.0]), tint);
    }

    fn circle(&mut self, [x, y]: [f32; 2], radius: f32, color: [u8; 4]) {
        self.fan(null_mut(), self.rim.map(|(sin, cos)| [x + cos * radius, y + sin * radius]), [[0.0; 2]; _], color);
    }

    fn line(&mut self, [x, y]: [f32; 2], [to_x, to_y]: [f32; 2], color: [u8; 4]) {
        let length = ((to_x - x).powi(2) + (to_y - y).powi(2)).sqrt();
        let (a, b) = ((y - to_y) / length, (to_x - x) / length);
        self.fan(
            null_mut(),
            [[x + a, y + b], [to_x + a, to_y + b], [to_x - a, to_y - b], [x - a, y - b]],
            [[0.0; 2]; _],
            color,
        );
    }

    fn rect(&mut self, area: Area, color: [u8; 4]) {
        self.fan(null_mut(), corners(area), [[0.0; 2]; _], color);
    }

    fn text(&mut self, text: &str, [x, y]: [f32; 2], scale: f32) {
        let (glyphs, texture) = self.font.take().unwrap_or_else(|| {
            let glyphs = Glyphs::new();
            let texture = self.texture(glyphs::SIDE, &glyphs.pixels, false);
            (glyphs, texture)
        });
        for (place, byte) in text.bytes().enumerate().filter(|&(_, byte)| byte != b' ') {
            let (source, [right, down]) = glyphs.all[usize::from(byte)];
            let pen = (place as f32 * glyphs.advance + 0.5) as i32 as f32;
            let [right, down, width, height] = [pen + right, down, source[2], source[3]].map(|it| it * scale);
            self.sprite(&texture, source, [x + right, y + down, width, height], [255; 4]);
        }
        self.font = Some((glyphs, texture));
    }
}

fn main() {
    let (mut run, [r, g, b]) = (Run::from_arguments(SCENES), art::CLEAR);
    // SAFETY: SDL is started first, and all calls come from this thread.
    unsafe {
        // Or the software back end would show its picture through OpenGL.
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, c"0".as_ptr());
        let (mut window, mut renderer, size) = (null_mut(), null_mut(), (scene::WIDTH as i32, scene::HEIGHT as i32));
        let is_open = SDL_Init(SDL_INIT_VIDEO)
            && SDL_CreateWindowAndRenderer(
                c"SDL".as_ptr(),
                size.0,
                size.1,
                Default::default(),
                &mut window,
                &mut renderer,
            );
        assert!(is_open, "{:?}", CStr::from_ptr(SDL_GetError()));
        SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
        SDL_SetRenderDrawColor(renderer, r, g, b, 255);
        let is_software = CStr::from_ptr(SDL_GetRendererName(renderer)) == c"software";
        let rim = array::from_fn(|corner| (corner as f32 * TAU / SIDES as f32).sin_cos());
        let (vertices, indices, font) = Default::default();
        let mut painter = Sdl { renderer, is_software, bound: null_mut(), vertices, indices, rim, font };
        let (mut stage, mut event) = (Stage::new(&mut painter, &run), SDL_Event::default());
        while run.next_frame() {
            while SDL_PollEvent(&mut event) {}
            SDL_RenderClear(renderer);
            stage.draw(&mut painter, &run);
            painter.flush();
            SDL_RenderPresent(renderer);
        }
    }
}
