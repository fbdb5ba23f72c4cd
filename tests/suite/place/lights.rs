use super::*;
use crate::drawing::*;
use std::f32::consts::{FRAC_PI_2, PI};

/// A white floor in the dark.
fn cellar(light: impl Fn(&mut Canvas) + 'static) -> Image {
    picture(move |canvas| {
        canvas.clear(Color::WHITE);
        canvas.ambient_light(Color::BLACK);
        light(canvas);
    })
}

#[test]
fn ambient_light_multiplies_and_lights_add_to_it_and_fade() {
    let shot = picture(|canvas| {
        canvas.clear(Color::hex(0x646464));
        canvas.ambient_light(Color::rgb(0.5, 0.25, 1.0));
        canvas.light(vec2(16.5, 16.5), 16.0, Color::RED);
        canvas.light(vec2(48.5, 48.5), 16.0, Color::WHITE).intensity(9.0);
    });
    for (x, y, expected) in
        [(60, 4, [50, 25, 100]), (16, 16, [150, 25, 100]), (24, 16, [100, 25, 100]), (48, 48, [199; 3])]
    {
        assert_near(pixel(&shot, x, y), [expected[0], expected[1], expected[2], 255]);
    }
}

#[test]
fn a_cone_points_where_the_canvas_is_turned() {
    let shot = cellar(|canvas| {
        canvas.translate(Vec2::splat(32.0));
        canvas.rotate(FRAC_PI_2);
        canvas.light(Vec2::ZERO, 99.0, Color::WHITE).cone(0.0, 1.0);
    });
    assert!(pixel(&shot, 32, 50)[0] > 200);
    assert_eq!([(50, 32), (32, 14), (48, 50)].map(|(x, y)| pixel(&shot, x, y)), [BLACK; 3]);
}

#[test]
fn a_shape_is_lit_itself_and_casts_a_shadow_on_every_side() {
    for turn in [0.0, 1.0, PI, -FRAC_PI_2] {
        let facing = Vec2::from_angle(turn);
        let casts: [fn(&mut Canvas, Vec2); 3] = [
            |canvas, at| canvas.shadow_circle(at, 4.0),
            |canvas, at| canvas.shadow_rect(Rect::from_center(at, Vec2::splat(8.0))),
            |canvas, at| canvas.shadow_polygon(&[at + vec2(0.0, -6.0), at + vec2(-6.0, 4.0), at + vec2(6.0, 4.0)]),
        ];
        for cast in casts {
            let shot = cellar(move |canvas| {
                canvas.light(Vec2::splat(32.0), 200.0, Color::WHITE).softness(0.0);
                cast(canvas, 32.0 + facing * 14.0);
                canvas.shadow_circle(Vec2::splat(32.0), 3.0);
            });
            let is_lit =
                |away: f32| pixel(&shot, (32.0 + facing.x * away) as u32, (32.0 + facing.y * away) as u32)[0] > 128;
            assert_eq!([6.0, 14.0, 28.0, -28.0].map(is_lit), [true, true, false, true], "{turn}");
        }
    }
}

#[test]
fn a_shadow_gets_softer_with_distance_and_with_the_lamps_size() {
    let blurred = |softness: f32, x: u32| {
        let shot = cellar(move |canvas| {
            canvas.light(vec2(0.0, 32.0), 900.0, Color::WHITE).softness(softness);
            canvas.shadow_rect(Rect::new(16.0, 32.0, 2.0, 99.0));
        });
        (0..64).filter(|&y| (15..235).contains(&pixel(&shot, x, y)[0])).count()
    };
    let [sharp, near, far] = [blurred(0.0, 60), blurred(3.0, 26), blurred(3.0, 60)];
    assert!(sharp <= 1 && near >= 2 && far >= 3 * near, "{sharp} {near} {far}");
}

#[test]
fn a_normal_map_is_brightest_where_it_faces_the_light_however_the_sprite_is_turned() {
    // The left half faces left, and the right half up.
    let normals = Image::from_fn((16, 16), |x, _| Color::hex(if x < 8 { 0x2880d8 } else { 0x80d8d8 })).unwrap();
    let texture = Texture::new(Image::new((16, 16), Color::GRAY).unwrap());
    texture.set_normal_map(Some(&Texture::new(normals)));
    let brightest_side = |turn: f32, is_flipped: bool, (x, y): (u32, u32)| {
        let brightness = |side: &Vec2| {
            let (texture, light) = (texture.clone(), 32.0 + *side * 100.0);
            let shot = cellar(move |canvas| {
                canvas.sprite(&texture, Vec2::splat(32.0)).centered().rotation(turn).flip_x(is_flipped);
                canvas.light(light, 999.0, Color::WHITE).height(60.0);
            });
            pixel(&shot, x, y)[0]
        };
        [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].into_iter().max_by_key(brightness).unwrap()
    };
    assert_eq!([(28, 32), (36, 32)].map(|at| brightest_side(0.0, false, at)), [Vec2::NEG_X, Vec2::NEG_Y]);
    assert_eq!(brightest_side(0.0, true, (36, 32)), Vec2::X);
    assert_eq!([(32, 28), (32, 36)].map(|at| brightest_side(FRAC_PI_2, false, at)), [Vec2::NEG_Y, Vec2::X]);
}

#[test]
fn lights_follow_their_component_and_spare_the_unlit_layers() {
    #[component]
    struct Torch(#[transform] Transform);

    #[hooks]
    impl Torch {
        fn draw(&self, canvas: &mut Canvas) {
            canvas.ambient_light(Color::BLACK);
            canvas.light(Vec2::ZERO, 10.0, Color::GREEN).intensity(9.0);
        }
    }

    let mut test = start(Empty);
    test.cx().add_component(CameraRig::at(Vec2::splat(500.0)).with_zoom(2.0));
    test.cx().add_component(Torch(vec2(508.0, 500.0).into()));
    test.cx().add_component(Square { side: 99.0, ..square(500.0, 500.0) });
    let hud = test.cx().add_component(square(4.0, 4.0));
    test.service_mut::<Layers>().assign(hud, "screen").unwrap();
    let shot = test.step().screenshot();
    assert_eq!([(4, 4), (48, 32), (48, 44), (24, 32)].map(|(x, y)| pixel(&shot, x, y)), [WHITE, GREEN, GREEN, BLACK]);
}

#[test]
fn more_lights_take_no_more_draw_calls_and_bad_numbers_are_left_out() {
    let calls = [1, 100, 3000].map(|count| {
        let mut test = sketch(small(), move |canvas| {
            for at in (0..count).map(|index| vec2(index as f32 % 64.0, 20.0)) {
                canvas.light(at, 9.0, Color::WHITE);
            }
            canvas.shadow_circle(vec2(3.0, 25.0), 2.0);
        });
        test.steps(2).service::<Graphics>().stats().draw_calls
    });
    assert_eq!(calls, [2; 3]);
    let shot = cellar(|canvas| {
        for odd in [f32::NAN, f32::INFINITY, 0.0] {
            canvas.light(Vec2::splat(32.0), odd, Color::WHITE);
            canvas.shadow_circle(Vec2::splat(odd), odd);
        }
        canvas.shadow_polygon(&[]);
        canvas.light(vec2(8.0, 8.0), 4.0, Color::WHITE);
    });
    assert!(Rect::new(3.0, 3.0, 10.0, 10.0).contains(ink(&shot).bottom_right()));
}
