//! A sprite's flash, its tint past white, and its values for a shader.

use super::*;
use engine::{
    glam::{Vec4, Vec4Swizzles, vec4},
    graphics::Wrap,
};

const SIZE: (u32, u32) = (160, 96);
const SIDE: u32 = 4;

fn parts(color: Color) -> Vec4 {
    vec4(color.r, color.g, color.b, color.a)
}

#[derive(Clone, Copy)]
struct Sprite {
    texture: usize,
    at: Vec2,
    tint: Color,
    flash: (Color, f32),
    is_added: bool,
}

fn texel(texture: usize, x: u32, y: u32) -> Color {
    Color::rgba8(40 + x as u8 * 20, 30 + y as u8 * 30, 50 * texture as u8, [255, 128, 0, 255][(x + y) as usize % 4])
}

/// Two of them are outside the atlas.
fn textures() -> Vec<Texture> {
    let texture = |number| {
        let texture = Texture::new(Image::from_fn((SIDE, SIDE), |x, y| texel(number, x, y)).unwrap());
        texture.set_filter(Filter::Nearest);
        texture.set_wrap(if number < 2 { Wrap::Clamp } else { Wrap::Repeat });
        texture
    };
    (0..4).map(texture).collect()
}

fn any_sprite(random: &Random, textures: usize, area: Rect) -> Sprite {
    let color = || Color::rgba(random.unit(), random.unit(), random.unit(), *random.pick(&[1.0, 0.6]).unwrap());
    let bright = Color::rgba(random.unit() * 3.0, random.unit() * 3.0, 1.5, color().a);
    Sprite {
        texture: random.range(0..textures),
        at: random.point_in(area).floor(),
        tint: *random.pick(&[Color::WHITE, Color::WHITE, color(), bright]).unwrap(),
        flash: (color(), *random.pick(&[0.0, 0.0, 0.0, 0.3, 1.0]).unwrap()),
        is_added: random.range(0..8) == 0,
    }
}

/// What the manual says, one pixel at a time.
fn model(sprites: &[Sprite]) -> Image {
    let mut pixels = vec![Vec4::W; (SIZE.0 * SIZE.1) as usize];
    for sprite in sprites {
        for (x, y) in (0..SIDE * SIDE).map(|at| (at % SIDE, at / SIDE)) {
            let at = sprite.at.as_ivec2() + IVec2::new(x as i32, y as i32);
            if !((0..SIZE.0 as i32).contains(&at.x) && (0..SIZE.1 as i32).contains(&at.y)) {
                continue;
            }
            let (tinted, (flash, amount)) = (parts(texel(sprite.texture, x, y)) * parts(sprite.tint), sprite.flash);
            let own = (tinted.xyz().lerp(parts(flash).xyz(), flash.a * amount) * tinted.w).min(Vec4::ONE.xyz());
            let pixel = &mut pixels[at.y as usize * SIZE.0 as usize + at.x as usize];
            let left = if sprite.is_added { 1.0 } else { 1.0 - tinted.w };
            *pixel = (own + pixel.xyz() * left).extend(1.0).min(Vec4::ONE);
        }
    }
    let color = |pixel: Vec4| Color::rgb(pixel.x, pixel.y, pixel.z);
    Image::from_fn(SIZE, |x, y| color(pixels[(y * SIZE.0 + x) as usize])).unwrap()
}

fn drawn(sprites: &[Sprite], shader: Option<Shader>) -> (Image, engine::graphics::FrameStats) {
    let (textures, sprites) = (textures(), sprites.to_vec());
    let mut test = sketch(Options::new().size(SIZE), move |canvas| {
        shader.iter().for_each(|shader| _ = canvas.set_shader(shader));
        for &Sprite { texture, at, tint, flash: (color, amount), is_added } in &sprites {
            canvas.set_blend(if is_added { Blend::Add } else { Blend::Alpha });
            let call = canvas.sprite(&textures[texture], at).tint(tint);
            drop(if amount > 0.0 { call.flash(color, amount) } else { call });
        }
    });
    (test.steps(2).screenshot(), stats(&test))
}

#[test]
fn flashes_and_bright_tints_follow_the_model_and_keep_the_batch() {
    let view = Rect::new(-2.0, -2.0, 162.0, 98.0);
    for (seed, textures, count, calls) in [(1, 2, 900, 1), (2, 4, 900, 1), (3, 4, 9000, 3)] {
        let random = Random::with_seed(seed);
        let sprites = Vec::from_iter((0..count).map(|_| any_sprite(&random, textures, view)));
        let (picture, stats) = drawn(&sprites, None);
        assert_same_picture(&picture, &model(&sprites), 6);
        assert_eq!(stats.draw_calls, calls);
    }
}

#[test]
fn they_look_the_same_through_a_shader() {
    let random = Random::with_seed(4);
    let sprites = Vec::from_iter((0..300).map(|_| any_sprite(&random, 2, Rect::new(0.0, 0.0, 150.0, 90.0))));
    let shader = Shader::new("vec4 effect(vec2 uv, vec4 tint) { return source(uv) * tint; }");
    assert_same_picture(&drawn(&sprites, Some(shader)).0, &model(&sprites), 6);
}

#[test]
fn a_crowd_that_is_mostly_off_the_screen_is_not_sent_and_the_rest_keep_their_looks() {
    let random = Random::with_seed(5);
    let world = Rect::new(-400.0, -300.0, 900.0, 700.0);
    let sprites = Vec::from_iter((0..30_000).map(|_| any_sprite(&random, 4, world)));
    let (picture, stats) = drawn(&sprites, None);
    assert_same_picture(&picture, &model(&sprites), 6);
    assert_eq!(stats.draw_calls, 1);
}

#[test]
fn each_sprite_gives_the_shader_its_own_values_within_one_draw_call() {
    let shader = Shader::new("vec4 effect(vec2 uv, vec4 tint) { return vec4(engine_values.xyz / 1000.0, 1.0); }");
    let texture = quarters(4);
    let mut test = sketch(small(), move |canvas| {
        canvas.clear(Color::WHITE);
        canvas.set_shader(&shader);
        canvas.sprite(&texture, vec2(0.0, 0.0)).shader_values([1000.0, 0.0, 0.0, 0.0]);
        canvas.sprite(&texture, vec2(8.0, 0.0));
        canvas.sprite(&texture, vec2(16.0, 0.0)).shader_values(vec4(0.0, 200.0, 1000.0, 0.0)).rotation(0.1);
        canvas.rect(Rect::new(24.0, 0.0, 4.0, 4.0), Color::RED);
    });
    let image = test.step().screenshot();
    assert_eq!([1, 9, 17, 25].map(|x| pixel(&image, x, 2)), [RED, BLACK, [0, 51, 255, 255], BLACK]);
    assert_eq!(stats(&test).draw_calls, 1);
}

#[test]
fn amounts_and_tints_out_of_range_are_held_to_it() {
    let texture = quarters(4);
    let image = picture(move |canvas| {
        for (x, amount) in [(0.0, -1.0), (8.0, 7.0), (16.0, f32::NAN)] {
            canvas.sprite(&texture, vec2(x, 0.0)).flash(Color::GREEN, amount);
        }
        canvas.sprite(&texture, vec2(24.0, 0.0)).tint(Color::rgb(f32::INFINITY, -1.0, f32::NAN));
        canvas.sprite(&texture, vec2(32.0, 0.0)).tint(Color::rgb(9.0, 9.0, 9.0)).tint(Color::rgb(0.2, 0.2, 0.2));
        canvas.sprite(&texture, vec2(40.0, 0.0)).tint(Color::rgb(200.0, 0.4, 0.2));
    });
    assert_near(pixel(&image, 43, 3), [255, 102, 51, 255]);
    assert_eq!([0, 8, 16, 24].map(|x| pixel(&image, x, 0)), [RED, GREEN, RED, RED]);
    assert_near(pixel(&image, 32, 0), [51, 0, 0, 255]);
}
