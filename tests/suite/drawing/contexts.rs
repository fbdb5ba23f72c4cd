//! Several games in one process, each with an OpenGL context of its own.

use crate::support::*;

#[game]
struct Flat(Color, fn());

#[hooks]
impl Flat {
    fn draw(&self, canvas: &mut Canvas) {
        canvas.rect(Rect::new(0.0, 0.0, 32.0, 64.0), self.0);
        self.1();
        canvas.rect(Rect::new(32.0, 0.0, 32.0, 64.0), self.0);
    }
}

fn is_all(image: &Image, color: Color) -> bool {
    count_pixels(image, |pixel| pixel != color.to_rgba8()) == 0
}

#[test]
fn games_draw_on_several_threads_at_once() {
    let colors = [Color::RED, Color::GREEN, Color::BLUE, Color::WHITE];
    let all_started = std::sync::Barrier::new(colors.len());
    std::thread::scope(|scope| {
        for color in colors {
            let all_started = &all_started;
            scope.spawn(move || {
                let started = setup(Flat(color, || ())).try_start();
                all_started.wait();
                assert!(is_all(&started.unwrap().steps(5).screenshot(), color));
            });
        }
    });
}

#[test]
fn two_games_take_turns_on_one_thread() {
    let mut red = start(Flat(Color::RED, || ()));
    let mut green = start(Flat(Color::GREEN, || ()));
    red.step();
    green.step();
    assert!(is_all(&red.screenshot(), Color::RED));
    assert!(is_all(&green.screenshot(), Color::GREEN));
}

#[test]
fn graphics_that_is_kept_reaches_its_own_game() {
    let (mut red, mut blue) = (start(Flat(Color::RED, || ())), start(Flat(Color::BLUE, || ())));
    let graphics = red.step().service::<Graphics>();
    assert!(is_all(&blue.step().screenshot(), Color::BLUE) && is_all(&graphics.read_screen().unwrap(), Color::RED));
    let target = RenderTarget::new((4, 4));
    blue.step();
    graphics.draw_into(&target, |canvas| canvas.clear(Color::GREEN)).unwrap();
    drop(blue);
    assert!(is_all(&graphics.read(&target).unwrap(), Color::GREEN));
}

#[test]
fn a_game_that_runs_inside_a_draw_hook_disturbs_nothing() {
    let inner = || assert!(is_all(&start(Flat(Color::BLUE, || ())).step().screenshot(), Color::BLUE));
    assert!(is_all(&start(Flat(Color::RED, inner)).steps(2).screenshot(), Color::RED));
}

#[test]
fn loading_a_shader_after_the_game_has_ended_is_an_error() {
    let folder = tempdir().unwrap();
    std::fs::write(folder.path().join("a.glsl"), "vec4 effect(vec2 uv, vec4 tint) { return tint; }").unwrap();
    let content = std::mem::replace(&mut *with_assets(folder.path()).service_mut::<Content>(), Content::in_folder("."));
    let _other = start(Empty);
    let error = content.load::<Shader>("a.glsl").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Graphics);
    assert_mentions(error, &["a.glsl", "has ended"]);
}
