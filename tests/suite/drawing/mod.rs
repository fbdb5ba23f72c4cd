//! What the canvas puts on real OpenGL, pixel by pixel.

mod batching;
mod bitmap_fonts;
mod contexts;
mod costs;
mod flashes;
mod gradients;
mod group_model;
mod groups;
mod paths;
mod pixel_art;
mod retained;
mod ribbons;
mod rich_text;
mod shaders;
mod shapes;
mod skia;
mod sprite_layers;
mod sprites;
mod state;
mod targets;
mod text;
mod text_spans;
mod turned_clips;

use crate::support::*;

pub const BLACK: [u8; 4] = [0, 0, 0, 255];
pub const WHITE: [u8; 4] = [255; 4];
pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const GREEN: [u8; 4] = [0, 255, 0, 255];
pub const BLUE: [u8; 4] = [0, 0, 255, 255];

/// A game whose `draw` is a closure.
#[game]
pub struct Sketch(pub Box<dyn FnMut(&mut Canvas)>);

#[hooks]
impl Sketch {
    fn draw(&mut self, canvas: &mut Canvas) {
        (self.0)(canvas);
    }
}

pub fn sketch(options: Options, draw: impl FnMut(&mut Canvas) + 'static) -> TestGame<Sketch> {
    setup(Sketch(Box::new(draw))).options(options).start()
}

/// One frame of 64 x 64.
pub fn picture(draw: impl FnMut(&mut Canvas) + 'static) -> Image {
    sketch(small(), draw).step().screenshot()
}

pub fn stats<G: Game>(test: &TestGame<G>) -> engine::graphics::FrameStats {
    test.service::<Graphics>().stats()
}

/// All drivers do but llvmpipe's desktop OpenGL, which is faster without. `tests/drivers` has two that do.
pub fn keeps_sprites_on_the_gpu<G: Game>(test: &TestGame<G>) -> bool {
    let graphics = test.service::<Graphics>();
    !graphics.driver().starts_with("llvmpipe") || graphics.driver().contains("OpenGL ES")
}

/// For edges that a driver may put on either side of a pixel's middle.
#[track_caller]
pub fn assert_nearly_same_picture(one: &Image, other: &Image) {
    let pairs = one.rgba().chunks(4).zip(other.rgba().chunks(4));
    let different = pairs.filter(|(one, other)| one.iter().zip(*other).any(|(a, b)| a.abs_diff(*b) > 6)).count();
    assert!(different * 400 <= (one.width() * one.height()) as usize, "{different} pixels differ");
    assert_ne!(ink(one), Rect::default());
}

/// Red and green above blue and white, with hard edges.
pub fn quarters(side: u32) -> Texture {
    let colors = [Color::RED, Color::GREEN, Color::BLUE, Color::WHITE];
    let texture =
        Texture::new(Image::from_fn((side, side), |x, y| colors[(y * 2 / side * 2 + x * 2 / side) as usize]).unwrap());
    texture.set_filter(Filter::Nearest);
    texture
}

/// The area that white covers, counting grey pixels in part.
pub fn coverage(image: &Image) -> f32 {
    image.rgba().iter().step_by(4).map(|&red| f32::from(red) / 255.0).sum()
}

/// The box around all that is not black.
pub fn ink(image: &Image) -> Rect {
    let lit = (0..image.height())
        .flat_map(|y| (0..image.width()).map(move |x| (x, y)))
        .filter(|&(x, y)| pixel(image, x, y) != BLACK);
    lit.map(|(x, y)| Rect::new(x as f32, y as f32, 1.0, 1.0)).reduce(Rect::union).unwrap_or_default()
}

#[track_caller]
pub fn assert_near(actual: [u8; 4], expected: [u8; 4]) {
    assert!(actual.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 2), "{actual:?}, not {expected:?}");
}

#[test]
fn the_driver_is_the_one_that_was_asked_for() {
    let expected = std::env::var("EXPECTED_DRIVER").unwrap_or("Mesa".into());
    assert_mentions(start(Empty).service::<Graphics>().driver(), &[&expected]);
}
