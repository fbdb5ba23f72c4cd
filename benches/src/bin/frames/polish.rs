//! The items of `cards` and `trails`.

use engine::prelude::*;

pub fn card(canvas: &mut Canvas, number: usize, at: Vec2, portrait: &Texture, color: Color, font: &Font) {
    let card = Rect::from_top_left(at, vec2(60.0, 84.0));
    let shape = |canvas: &mut Canvas| _ = canvas.rect(card, Color::WHITE).rounded(8.0);
    canvas.group().opacity(0.8).mask(shape).show(|canvas| {
        canvas.rect(card, color);
        canvas.sprite(portrait, at + vec2(14.0, -10.0)).scale(4.0);
        canvas.text(format_args!("{number:04}"), at + vec2(6.0, 64.0)).font(font).size(scene::art::FONT_SIZE);
    });
}

pub fn trail(canvas: &mut Canvas, head: Vec2, phase: usize, color: Color) {
    let wave = |step: usize| (((phase + step) % 16) as f32 - 8.0).abs();
    let points: [Vec2; 20] = std::array::from_fn(|step| head + vec2(-4.0 * step as f32, wave(step)));
    canvas.ribbon(&points, 6.0, color).end_width(0.0).end_color(color.with_alpha(0.0));
}
