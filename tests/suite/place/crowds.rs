//! A large crowd that is sorted by y is drawn one type at a time. It must look as if each were drawn in its turn.

use super::*;
use crate::drawing::*;
use engine::{
    glow::{self, HasContext},
    graphics::Wrap,
};
use std::cell::Cell;

const PLAIN_DEEDS: u32 = 7;
const DEEDS: u32 = 19;

#[service(transient)]
struct Props {
    textures: Vec<Texture>,
    relief: Texture,
    shader: Shader,
    stars: engine::sheets::SpriteLayer,
    calls: Cell<usize>,
}

impl Default for Props {
    fn default() -> Self {
        let texture = |number: u32| {
            let color = |x, y| Color::hsv(number as f32 / 20.0, 1.0, 1.0 - (x + y) as f32 / 20.0).with_alpha(0.9);
            let texture = Texture::new(Image::from_fn((6, 6), color).unwrap());
            texture.set_filter(Filter::Nearest);
            texture.set_wrap(if number < 2 { Wrap::Clamp } else { Wrap::Repeat });
            texture
        };
        let relief = texture(0);
        relief.set_normal_map(Some(&Texture::new(Image::new((6, 6), Color::hex(0x2880d8)).unwrap())));
        let mut stars = engine::sheets::SpriteLayer::new(SpriteSheet::from_grid(quarters(2), (1, 1)).unwrap());
        for star in 0..600 {
            stars.add(engine::sheets::LayerSprite::new(star % 4, vec2((star % 25) as f32, (star / 25) as f32)));
        }
        let shader = Shader::new("vec4 effect(vec2 uv, vec4 tint) { return source(uv).bgra * tint; }");
        Self { textures: (0..20).map(texture).collect(), relief, shader, stars, calls: Cell::new(0) }
    }
}

fn perform(deed: u32, canvas: &mut Canvas, props: &Props) {
    props.calls.update(|calls| calls + 1);
    let (textures, veil) = (&props.textures, Color::rgba(0.2, 0.9, 0.5, 0.5));
    match deed {
        0 => {}
        1 => _ = canvas.sprite(&textures[0], Vec2::ZERO),
        2 => _ = canvas.sprite(&textures[1], Vec2::ZERO).centered().flash(Color::WHITE, 0.7),
        3 => _ = canvas.sprite(&textures[2], Vec2::ZERO).flip_x(true),
        4 => _ = canvas.rect(Rect::new(0.0, 0.0, 5.0, 3.0), veil),
        5 => _ = canvas.text("12", Vec2::ZERO).size(8.0),
        6 | 7 => {
            canvas.set_blend(if deed == 6 { Blend::Add } else { Blend::Multiply });
            canvas.sprite(&textures[3], Vec2::ZERO).tint(veil);
        }
        8 => {
            canvas.set_shader(&props.shader);
            canvas.sprite(&textures[0], Vec2::ZERO);
        }
        9 | 10 => {
            canvas.clip(Rect::new(0.0, 0.0, 4.0, 9.0));
            canvas.rect(Rect::new(-9.0, -9.0, 30.0, 30.0), veil);
            (deed == 10).then(|| canvas.clear(Color::ORANGE));
        }
        11 => textures.iter().zip(0..).for_each(|(it, x)| _ = canvas.sprite(it, vec2(x as f32, 0.0))),
        12 => _ = canvas.light(Vec2::ZERO, 40.0, Color::GRAY),
        13 => {
            canvas.ambient_light(Color::GRAY);
            canvas.shadow_circle(Vec2::ZERO, 3.0);
        }
        14 => {
            canvas.sprite(&props.relief, Vec2::ZERO);
            canvas.light(vec2(-20.0, 0.0), 60.0, Color::GRAY);
        }
        // SAFETY: the canvas lends its context.
        15 => canvas.with_gl(|gl| unsafe {
            gl.enable(glow::SCISSOR_TEST);
            gl.scissor(20, 20, 50, 50);
            gl.clear_color(0.0, 0.0, 1.0, 1.0);
            gl.clear(glow::COLOR_BUFFER_BIT);
        }),
        16 => props.stars.draw(canvas),
        17 => {
            canvas.sprite(&textures[0], Vec2::ZERO);
            canvas.flush();
        }
        _ => (0..5000).for_each(|step| _ = canvas.sprite(&textures[0], vec2((step % 9) as f32, 0.0))),
    }
}

#[component(y_sort)]
struct Reader<const KIND: usize>(#[transform] Transform, u32);

#[hooks]
impl<const KIND: usize> Reader<KIND> {
    fn draw(&self, canvas: &mut Canvas, props: &Props) {
        perform(self.1, canvas, props);
    }
}

/// It could change itself, so it is always called in its turn.
#[component(y_sort)]
struct Changer(#[transform] Transform, u32);

#[hooks]
impl Changer {
    fn draw(&mut self, canvas: &mut Canvas, props: &Props) {
        perform(self.1, canvas, props);
    }
}

/// A few of the last kind of `Reader` do the odd deed.
fn crowd(odd_deed: u32, is_in_turn: bool) -> TestGame<Empty> {
    let (test, random) = (setup(Empty).options(Options::new().size((128, 128))).start(), Random::with_seed(8));
    for number in 0..1500 {
        let at = Transform::at(random.point_in(Rect::new(-20.0, -20.0, 160.0, 160.0)).floor());
        let (plain, is_hidden, cx) = (random.range(0..PLAIN_DEEDS), random.range(0..9) == 0, test.cx());
        let (kind, deed) = if number % 300 == 7 { (2, odd_deed) } else { (number % 31 % 2, plain) };
        let handle: AnyHandle = match kind {
            _ if is_in_turn || number % 50 == 0 => cx.add_component(Changer(at, deed)).into(),
            0 => cx.add_component(Reader::<0>(at, deed)).into(),
            1 => cx.add_component(Reader::<1>(at, deed)).into(),
            _ => cx.add_component(Reader::<2>(at, deed)).into(),
        };
        cx.set_visible(handle, kind == 2 || !is_hidden);
    }
    test
}

#[test]
fn whatever_some_of_a_crowd_draw_each_frame_looks_as_if_all_were_drawn_in_turn() {
    for deed in PLAIN_DEEDS - 1..DEEDS {
        let (mut sorted, mut in_turn) = (crowd(deed, false), crowd(deed, true));
        let expected = in_turn.step().screenshot();
        let calls_in_turn = in_turn.service::<Props>().calls.get();
        for frame in 0..2 {
            println!("deed {deed}, frame {frame}");
            assert_same_picture(&sorted.step().screenshot(), &expected, 4);
            let is_found_out = frame == 0 && (PLAIN_DEEDS..DEEDS - 1).contains(&deed);
            let is_retained = deed != 16 || keeps_sprites_on_the_gpu(&sorted);
            assert_eq!(sorted.service::<Props>().calls.take() > calls_in_turn, is_found_out && is_retained);
        }
    }
}

#[test]
fn a_texture_that_one_of_a_crowd_changes_is_changed_for_those_after_it() {
    #[component(y_sort)]
    struct Dyer(#[transform] Transform, Color);

    #[hooks]
    impl Dyer {
        fn draw(&mut self, props: &Props) -> engine::Result {
            props.textures[0].update(|image| image.set_pixel(2, 2, self.1))
        }
    }

    let [mut sorted, mut in_turn] = [false, true].map(|is_in_turn| crowd(1, is_in_turn));
    for test in [&sorted, &in_turn] {
        test.cx().add_component(Dyer(vec2(0.0, 40.5).into(), Color::BLUE));
        test.cx().add_component(Dyer(vec2(0.0, 80.5).into(), Color::WHITE));
    }
    for _ in 0..2 {
        assert_same_picture(&sorted.step().screenshot(), &in_turn.step().screenshot(), 4);
    }
}
