//! The UI in replays, rewinds and snapshot files.

use super::*;
use crate::snapshots::{load, saved};

pub fn meddle(test: &mut Test, random: &Random) {
    use Key::*;
    let point = vec2(random.range(180.0..620.0), random.range(0.0..600.0));
    let key = [Up, Down, Down, Left, Right, Enter, Space, Tab, Escape, Backspace, PageDown, Home, ShiftLeft]
        [random.range(0..13)];
    let button = GamepadButton::ALL[random.range(0..10)];
    match random.range(0..14) {
        0 | 1 => test.tap(key),
        2 => test.press(key),
        3 => test.release(key).release(MouseButton::Left),
        4 => test.click(point),
        5 => test.move_mouse(point).press(MouseButton::Left),
        6 => test.move_mouse(point).scroll(random.range(-3.0..3.0)),
        7 => test.touch(random.range(0..2), point),
        8 => test.lift(0).lift(1),
        9 => test.type_text(["é", "א", "👩\u{200d}🚀", " "][random.range(0..4)]),
        10 => test.input(InputEvent::Composition(["に", ""][random.range(0..2)].into())),
        11 => test.move_stick(
            [Stick::Left, Stick::Right][random.range(0..2)],
            Vec2::from_angle(point.x) * random.range(0..2) as f32,
        ),
        _ => test.tap(button),
    };
}

#[test]
fn any_input_gives_the_same_after_a_rewind() {
    for seed in 0..12 {
        let (mut test, random) = (screen(everything), Random::with_seed(seed));
        for _ in 0..150 {
            (0..random.range(1..3)).for_each(|_| meddle(&mut test, &random));
            test.assert_rewinds(random.range(1..5));
        }
        assert_eq!(notes(), "");
    }
}

#[test]
fn a_replay_ends_with_the_same_widgets_and_picture() {
    let (folder, random) = (tempdir().unwrap(), Random::with_seed(5));
    let mut live =
        prepare(everything).options(Options::new().size((800, 600)).record(folder.path().join("run"))).start();
    live.step().focus_widget("Name").step().type_text("Zoë");
    for _ in 0..120 {
        (0..3).for_each(|_| meddle(&mut live, &random));
        live.frame(ms(random.range(5..60)));
    }
    let replayed = prepare(everything).replay(folder.path().join("run"));
    assert_ne!(values(&live), values(&screen(everything)));
    assert_eq!((values(&replayed), replayed.widgets()), (values(&live), live.widgets()));
    assert_eq!(replayed.screenshot(), live.screenshot());
}

#[test]
fn a_snapshot_file_has_the_focus_and_the_scrolling() {
    let mut first = screen(everything);
    first.step().focus_widget("Go").tap(Key::PageDown).steps(60);
    let mut second = screen(everything);
    load(&mut second, saved(&mut first));
    assert_eq!((focus(second.steps(3)), second.widgets()), ("Go".into(), first.steps(3).widgets()));
    assert_eq!(second.widget("0/row").click_point, None);
}
