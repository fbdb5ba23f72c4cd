use super::*;
use crate::drawing::*;
use engine::effects::ScreenEffects;

fn filtered(draw: fn(&mut Canvas), set: impl FnOnce(&mut ScreenEffects)) -> Image {
    let mut test = sketch(small(), draw);
    set(&mut test.service_mut::<ScreenEffects>());
    test.step().screenshot()
}

#[test]
fn grading_changes_each_colour_as_its_field_says() {
    let graded =
        |set: fn(&mut ScreenEffects)| pixel(&filtered(|canvas| canvas.clear(Color::hex(0xc86400)), set), 32, 32);
    assert_eq!(graded(|_| ()), [200, 100, 0, 255]);
    assert_near(graded(|it| it.exposure = 0.5), [100, 50, 0, 255]);
    assert_near(graded(|it| it.saturation = 0.0), [114, 114, 114, 255]);
    assert_near(graded(|it| it.contrast = 0.5), [164, 114, 64, 255]);
    assert_near(graded(|it| it.tint = Color::GREEN), [0, 100, 0, 255]);
    let swap_channels = |effects: &mut ScreenEffects| {
        let table =
            Image::from_fn((16, 4), |x, y| Color::rgb(y as f32 / 3.0, (x / 4) as f32 / 3.0, (x % 4) as f32 / 3.0));
        effects.lut = Some(Texture::new(table.unwrap()));
    };
    assert_near(graded(swap_channels), [100, 0, 200, 255]);
}

#[test]
fn a_vignette_darkens_the_corners_and_bloom_spreads_only_what_is_bright() {
    let shot = filtered(|canvas| canvas.clear(Color::WHITE), |it| it.vignette = 1.0);
    assert!(pixel(&shot, 32, 32) == WHITE && pixel(&shot, 0, 0)[0] < 5);

    let lamps = |canvas: &mut Canvas| {
        canvas.set_blend(Blend::Add);
        for (y, color) in [(4.0, Color::GRAY), (28.0, Color::WHITE), (52.0, Color::WHITE), (52.0, Color::WHITE)] {
            canvas.rect(Rect::new(0.0, y, 32.0, 8.0), color);
        }
    };
    let glows = |threshold| {
        let shot = filtered(lamps, |it| (it.bloom, it.bloom_threshold) = (1.0, threshold));
        [8, 32, 56].map(|y| pixel(&shot, 33, y)[0] > 10)
    };
    assert_eq!([glows(0.6), glows(1.0)], [[false, true, true], [false, false, true]]);
}

#[test]
fn a_float_target_keeps_what_is_brighter_than_white() {
    let dimmed = |target: RenderTarget| {
        let mut test = start(Empty);
        let draw = |graphics: &Graphics| {
            graphics.draw_into(&target, |canvas| {
                canvas.clear(Color::BLACK);
                canvas.set_blend(Blend::Add);
                (0..3).for_each(|_| _ = canvas.rect(Rect::new(0.0, 0.0, 4.0, 4.0), Color::WHITE));
                canvas.set_blend(Blend::Multiply);
                canvas.rect(Rect::new(0.0, 0.0, 4.0, 4.0), Color::rgb(0.2, 0.2, 0.2));
            })?;
            graphics.read(&target)
        };
        pixel(&test.call(draw).unwrap(), 1, 1)[0]
    };
    assert_eq!([RenderTarget::new((4, 4)), RenderTarget::new((4, 4)).with_float()].map(dimmed), [51, 153]);
}

fn changing(transition: Transition) -> TestGame<Empty> {
    let (mut test, whole) = (slow_game(), |color| Square { side: 999.0, ..colored(0.0, 0.0, color) });
    test.service::<Scenes>().push(Square { drift: Vec2::X, ..whole(Color::RED) });
    test.steps(2).service::<Scenes>().transition(transition).replace(whole(Color::GREEN));
    test
}

#[test]
fn a_fade_covers_the_old_scene_which_stands_still_and_uncovers_the_new() {
    let mut test = changing(Transition::fade(0.8));
    let held = test.step().component::<Square>().at;
    assert_eq!(test.step().component::<Square>().at, held);
    assert_near(pixel(&test.step().screenshot(), 9, 9), [127, 0, 0, 255]);
    for expected in [BLACK, [0, 127, 0, 255], GREEN] {
        assert_near(pixel(&test.steps(2).screenshot(), 9, 9), expected);
    }
    assert_eq!(test.service::<Scenes>().transition_cover(), 0.0);
}

#[test]
fn a_wipe_and_a_games_own_shader_do_so_too_and_no_length_hangs() {
    let blinds =
        Shader::new("uniform float cover; vec4 effect(vec2 uv, vec4 tint) { return tint * step(uv.x, cover); }");
    for (transition, later) in
        [(Transition::wipe(0.8, Vec2::X), [GREEN, BLUE]), (Transition::shader(0.8, &blinds), [BLUE, GREEN])]
    {
        let mut test = changing(transition.with_color(Color::BLUE));
        // A frame right at a step shows the one before.
        test.step();
        let mut sides = || {
            [8, 56].map({
                let shot = test.steps(2).screenshot();
                move |x| pixel(&shot, x, 32)
            })
        };
        assert_eq!([sides(), sides(), sides(), sides()], [[BLUE, RED], [BLUE; 2], later, [GREEN; 2]]);
    }
    for seconds in [0.0, -1.0, f32::NAN] {
        assert_eq!(pixel(&changing(Transition::fade(seconds)).steps(3).screenshot(), 9, 9), GREEN, "{seconds}");
    }
}
