//! The scenes in macroquad.

mod fountain;

use ::scene::{Run, Scene, Turn, art, tiles};
use macroquad::prelude::*;
use std::fmt::Write;

fn conf() -> macroquad::conf::Conf {
    let mut conf = macroquad::conf::Conf { default_filter_mode: FilterMode::Nearest, ..Default::default() };
    let window = &mut conf.miniquad_conf;
    (window.window_width, window.window_height) = (::scene::WIDTH as i32, ::scene::HEIGHT as i32);
    (window.sample_count, window.platform.swap_interval) = (0, Some(0));
    // Each draw call gets buffers of this size, and `interleaved` makes a call for each item.
    let quads = if std::env::args().any(|argument| argument == "interleaved") { 32 } else { 10_000 };
    (conf.draw_call_vertex_capacity, conf.draw_call_index_capacity) = (quads * 4, quads * 6);
    conf
}

fn draw_shape(kind: usize, x: f32, y: f32, color: Color) {
    match kind {
        0 => draw_circle(x + 8.0, y + 8.0, 8.0, color),
        1 => draw_line(x, y + 2.0, x + 16.0, y + 14.0, 2.0, color),
        _ => draw_rectangle(x, y, 16.0, 16.0, color),
    }
}

fn draw_tiles(sheet: &Texture2D, map: &[u8], side: usize, frame: u32) {
    let [left, top] = tiles::scroll(side, frame).map(|pixels| pixels as usize);
    for y in top / 16..(top + ::scene::HEIGHT as usize).div_ceil(16).min(side) {
        for x in left / 16..(left + ::scene::WIDTH as usize).div_ceil(16).min(side) {
            let tile = map[y * side + x];
            let source = Some(Rect::new(f32::from(tile % 4 * 16), f32::from(tile / 4 * 16), 16.0, 16.0));
            let at = vec2((x * 16) as f32 - left as f32, (y * 16) as f32 - top as f32);
            draw_texture_ex(sheet, at.x, at.y, WHITE, DrawTextureParams { source, ..Default::default() });
        }
    }
}

#[macroquad::main(conf)]
async fn main() {
    use Scene::*;
    let mut run =
        Run::from_arguments(&[Empty, Sprites, Mixed, Shapes, Text, Turned, Interleaved, Textures, Tiles, Particles]);
    let count = if run.scene == Textures { 256 } else { 4 };
    let textures = Vec::from_iter((0..count).map(|number| Texture2D::from_rgba8(16, 16, &art::sprite(number))));
    match run.scene {
        Mixed | Textures => build_textures_atlas(),
        Turned => textures[0].set_filter(FilterMode::Linear),
        _ => {}
    }
    let font = matches!(run.scene, Text | Interleaved).then(|| load_ttf_font_from_bytes(&art::font()).unwrap());
    let map = (run.scene == Tiles).then(|| (Texture2D::from_rgba8(64, 64, &art::sheet()), tiles::map(run.count)));
    let mut fountain = (run.scene == Particles).then(|| fountain::Fountain::running(run.count));
    let with_alpha = |alpha| move |[r, g, b]: [u8; 3]| Color::from_rgba(r, g, b, alpha);
    let (tints, paints) = (art::PALETTE.map(with_alpha(255)), art::PALETTE.map(with_alpha(art::SHAPE_ALPHA)));
    let mut line = String::new();
    let mut print = |text: std::fmt::Arguments, x: f32, y: f32| {
        line.clear();
        line.write_fmt(text).unwrap();
        let style = TextParams { font: font.as_ref(), font_size: art::FONT_SIZE as u16, ..Default::default() };
        draw_text_ex(&line, x.floor(), y.floor() + 12.0, style);
    };

    while run.next_frame() {
        clear_background(with_alpha(255)(art::CLEAR));
        map.iter().for_each(|(sheet, map)| draw_tiles(sheet, map, run.count, run.frame));
        if let Some(fountain) = &mut fountain {
            fountain.step();
            fountain.draw(&textures[0]);
        }
        for (i, &::scene::Body { x, y, .. }) in run.bodies.iter().enumerate() {
            match run.scene {
                Sprites => draw_texture(&textures[0], x, y, WHITE),
                Mixed => draw_texture(&textures[i % 4], x, y, WHITE),
                Textures => draw_texture(&textures[i % 256], x, y, WHITE),
                Shapes => draw_shape(i % 3, x, y, paints[i % 4]),
                Text => print(format_args!("{}", art::line(i, run.frame)), x, y),
                Turned => {
                    let Turn { angle, scale } = Turn::of(i, run.frame);
                    let dest_size = Some(Vec2::splat(16.0 * scale));
                    let form = DrawTextureParams { dest_size, rotation: angle, ..Default::default() };
                    draw_texture_ex(&textures[0], x + 8.0 - 8.0 * scale, y + 8.0 - 8.0 * scale, tints[i % 4], form);
                }
                Interleaved if i % 3 == 0 => draw_texture(&textures[i % 4], x, y, WHITE),
                Interleaved if i % 3 == 1 => draw_shape(i / 3 % 3, x, y, paints[i % 4]),
                Interleaved => print(format_args!("{i:04}"), x, y),
                _ => {}
            }
        }
        next_frame().await;
    }
}
