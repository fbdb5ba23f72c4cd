//! Compares a picture with what tiny-skia draws.

use super::*;
use tiny_skia::{Paint, Pixmap};

pub const SIDE: u32 = 128;

pub fn blank() -> TestGame<Sketch> {
    sketch(small().size((SIDE, SIDE)), |_| {})
}

pub fn any_point(random: &Random) -> Vec2 {
    random.point_in(Rect::new(8.0, 8.0, 112.0, 112.0))
}

/// It turns, stretches and shears about the middle.
pub fn any_transform(random: &Random) -> Affine2 {
    let middle = Vec2::splat(SIDE as f32 / 2.0);
    let stretch = vec2(random.range(0.7..1.3), random.range(0.7..1.3) * if random.chance(0.3) { -1.0 } else { 1.0 });
    Affine2::from_scale_angle_translation(stretch, random.angle(), middle) * Affine2::from_translation(-middle)
}

pub fn skia_color(color: Color) -> tiny_skia::Color {
    tiny_skia::Color::from_rgba(color.r, color.g, color.b, color.a).unwrap()
}

pub fn skia_point(point: Vec2) -> tiny_skia::Point {
    tiny_skia::Point::from_xy(point.x, point.y)
}

pub fn solid(color: Color) -> Paint<'static> {
    Paint { shader: tiny_skia::Shader::SolidColor(skia_color(color)), ..Paint::default() }
}

/// By how much the two differ in each pixel, from the most to the least.
pub fn differences(
    test: &mut TestGame<Sketch>,
    transform: Affine2,
    draw: impl Fn(&mut Canvas) + 'static,
    draw_in_skia: impl FnOnce(&mut Pixmap, tiny_skia::Transform),
) -> Vec<u8> {
    test.game_mut().0 = Box::new(move |canvas| {
        canvas.transform(transform);
        draw(canvas);
    });
    let image = test.step().screenshot();
    let mut expected = Pixmap::new(SIDE, SIDE).unwrap();
    expected.fill(tiny_skia::Color::BLACK);
    let [sx, ky, kx, sy, tx, ty] = transform.to_cols_array();
    draw_in_skia(&mut expected, tiny_skia::Transform::from_row(sx, ky, kx, sy, tx, ty));
    if let Some(folder) = std::env::var_os("KEEP_PICTURES") {
        let folder = std::path::Path::new(&folder);
        image.save_png(folder.join("actual.png")).unwrap();
        Image::from_rgba((SIDE, SIDE), expected.data()).unwrap().save_png(folder.join("expected.png")).unwrap();
    }
    let pairs = image.rgba().chunks(4).zip(expected.data().chunks(4));
    let mut all = Vec::from_iter(pairs.map(|(one, other)| (0..3).map(|at| one[at].abs_diff(other[at])).max().unwrap()));
    all.sort_unstable_by_key(|&difference| std::cmp::Reverse(difference));
    all
}
