//! The first five scenes in raylib.

use raylib::prelude::*;
use scene::{Run, Scene, art};
use std::fmt::Write;

/// raylib sizes a font by ascent + descent: 14 px of DejaVu Sans Mono is 12 px per em.
const FONT_HEIGHT: i32 = 14;

fn main() {
    let mut bench = Run::from_arguments(&[Scene::Empty, Scene::Sprites, Scene::Mixed, Scene::Shapes, Scene::Text]);
    let (mut rl, thread) =
        raylib::init().size(scene::WIDTH as i32, scene::HEIGHT as i32).log_level(TraceLogLevel::LOG_ERROR).build();
    let textures = [0, 1, 2, 3].map(|k| {
        // SAFETY: raylib allocates the image, and `Image` takes it over.
        let blank = unsafe { Image::from_raw(raylib::ffi::GenImageColor(16, 16, Color::BLANK)) };
        let mut texture = rl.load_texture_from_image(&thread, &blank).unwrap();
        texture.update_texture(&art::sprite(k)).unwrap();
        texture
    });
    let font = (bench.scene == Scene::Text)
        .then(|| rl.load_font_from_memory(&thread, ".ttf", &art::font(), FONT_HEIGHT, None).unwrap());
    let colors = art::PALETTE.map(|[r, g, b]| Color::new(r, g, b, art::SHAPE_ALPHA));
    let [r, g, b] = art::CLEAR;
    let mut line = String::new();
    while bench.next_frame() {
        let mut d = rl.begin_drawing(&thread);
        d.clear_background(Color::new(r, g, b, 255));
        for (i, b) in bench.bodies.iter().enumerate() {
            let at = |dx: f32, dy: f32| Vector2::new(b.x + dx, b.y + dy);
            match bench.scene {
                Scene::Sprites => d.draw_texture_v(&textures[0], at(0.0, 0.0), Color::WHITE),
                Scene::Mixed => d.draw_texture_v(&textures[i % 4], at(0.0, 0.0), Color::WHITE),
                Scene::Shapes => match i % 3 {
                    0 => d.draw_circle_v(at(8.0, 8.0), 8.0, colors[i % 4]),
                    1 => d.draw_line_ex(at(0.0, 2.0), at(16.0, 14.0), 2.0, colors[i % 4]),
                    _ => d.draw_rectangle_v(at(0.0, 0.0), Vector2::new(16.0, 16.0), colors[i % 4]),
                },
                Scene::Text => {
                    line.clear();
                    write!(line, "{}", art::line(i, bench.frame)).unwrap();
                    let at = Vector2::new(b.x.floor(), b.y.floor() + 1.0);
                    d.draw_text_ex(font.as_ref().unwrap(), &line, at, FONT_HEIGHT as f32, 0.0, Color::WHITE);
                }
                _ => {}
            }
        }
    }
}
