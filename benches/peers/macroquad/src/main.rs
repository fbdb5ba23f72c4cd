//! The scenes in macroquad.

use ::scene::{
    Run, art,
    painted::{Area, Painter, SCENES, Stage},
};
use macroquad::{
    miniquad::{BlendFactor, BlendState, BlendValue, Equation},
    prelude::*,
};

const VERTEX: &str = "#version 100
attribute vec3 position;
attribute vec2 texcoord;
attribute vec4 color0;
varying lowp vec2 uv;
varying lowp vec4 tint;
uniform mat4 Model, Projection;
void main() { gl_Position = Projection * Model * vec4(position, 1); uv = texcoord; tint = color0 / 255.0; }";
const FRAGMENT: &str = "#version 100
varying lowp vec2 uv;
varying lowp vec4 tint;
uniform sampler2D Texture;
void main() { gl_FragColor = tint * texture2D(Texture, uv); }";

fn conf() -> macroquad::conf::Conf {
    let mut conf = macroquad::conf::Conf { default_filter_mode: FilterMode::Nearest, ..Default::default() };
    let window = &mut conf.miniquad_conf;
    (window.window_width, window.window_height) = (::scene::WIDTH as i32, ::scene::HEIGHT as i32);
    (window.sample_count, window.platform.swap_interval) = (0, Some(0));
    // Each draw call gets buffers of this size, and some scenes make many small calls.
    let has_small_calls = std::env::args().any(|scene| ["interleaved", "sheets", "glow"].contains(&&*scene));
    let quads = if has_small_calls { 64 } else { 10_000 };
    (conf.draw_call_vertex_capacity, conf.draw_call_index_capacity) = (quads * 4, quads * 6);
    conf
}

#[derive(Default)]
struct Macroquad {
    font: Option<Font>,
    premultiplied: Option<Material>,
}

impl Painter for Macroquad {
    type Texture = Texture2D;

    fn texture(&mut self, side: usize, rgba: &[u8], is_smooth: bool) -> Texture2D {
        let texture = Texture2D::from_rgba8(side as u16, side as u16, rgba);
        texture.set_filter(if is_smooth { FilterMode::Linear } else { FilterMode::Nearest });
        texture
    }

    fn blend_premultiplied(&mut self, _: &Texture2D) {
        gl_use_material(self.premultiplied.get_or_insert_with(|| {
            let blend =
                BlendState::new(Equation::Add, BlendFactor::One, BlendFactor::OneMinusValue(BlendValue::SourceAlpha));
            let pipeline_params = PipelineParams { color_blend: Some(blend), ..Default::default() };
            let source = ShaderSource::Glsl { vertex: VERTEX, fragment: FRAGMENT };
            load_material(source, MaterialParams { pipeline_params, ..Default::default() }).unwrap()
        }));
    }

    fn clip(&mut self, area: Option<Area>) {
        // SAFETY: nothing else holds macroquad's context.
        unsafe { get_internal_gl() }.quad_gl.scissor(area.map(|area| area.map(|it| it as i32).into()));
    }

    #[inline]
    fn sprite(&mut self, texture: &Texture2D, source: Area, [x, y, width, height]: Area, tint: [u8; 4]) {
        let source = Some(Rect::new(source[0], source[1], source[2], source[3]));
        let form = DrawTextureParams { source, dest_size: Some(vec2(width, height)), ..Default::default() };
        draw_texture_ex(texture, x, y, tint.into(), form);
    }

    fn turned(&mut self, texture: &Texture2D, [x, y]: [f32; 2], side: f32, angle: f32, tint: [u8; 4]) {
        let form = DrawTextureParams { dest_size: Some(Vec2::splat(side)), rotation: angle, ..Default::default() };
        draw_texture_ex(texture, x - side / 2.0, y - side / 2.0, tint.into(), form);
    }

    fn circle(&mut self, [x, y]: [f32; 2], radius: f32, color: [u8; 4]) {
        draw_circle(x, y, radius, color.into());
    }

    fn line(&mut self, from: [f32; 2], to: [f32; 2], color: [u8; 4]) {
        draw_line(from[0], from[1], to[0], to[1], 2.0, color.into());
    }

    fn rect(&mut self, [x, y, width, height]: Area, color: [u8; 4]) {
        draw_rectangle(x, y, width, height, color.into());
    }

    fn text(&mut self, text: &str, [x, y]: [f32; 2], scale: f32) {
        let font = Some(&*self.font.get_or_insert_with(|| load_ttf_font_from_bytes(&art::font()).unwrap()));
        let style = TextParams { font, font_size: art::FONT_SIZE as u16, font_scale: scale, ..Default::default() };
        draw_text_ex(text, x, y + 12.0 * scale, style);
    }
}

#[macroquad::main(conf)]
async fn main() {
    let (mut run, mut painter, [r, g, b]) = (Run::from_arguments(SCENES), Macroquad::default(), art::CLEAR);
    let mut stage = Stage::new(&mut painter, &run);
    while run.next_frame() {
        clear_background(Color::from_rgba(r, g, b, 255));
        stage.draw(&mut painter, &run);
        next_frame().await;
    }
}
