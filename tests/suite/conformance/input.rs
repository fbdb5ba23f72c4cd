use crate::support::*;
use engine::input::{GamepadEvent, GamepadId};

#[game]
struct Watcher;

#[hooks]
impl Watcher {
    fn update(&self, keys: &Keyboard, mouse: &Mouse, pads: &Gamepads) {
        let (left, south) = (MouseButton::Left, GamepadButton::South);
        let marks = [
            (keys.was_pressed(Key::A), "+a"),
            (keys.was_released(Key::A), "-a"),
            (mouse.was_pressed(left), "+m"),
            (mouse.was_released(left), "-m"),
            (pads.iter().any(|pad| pad.was_pressed(south)), "+g"),
            (pads.iter().any(|pad| pad.was_released(south)), "-g"),
        ];
        note(format_args!(
            "[{}{}]",
            String::from_iter(marks.iter().filter(|mark| mark.0).map(|mark| mark.1)),
            keys.text()
        ));
    }
}

#[test]
fn a_press_is_seen_once_whether_its_frame_runs_no_step_or_two() {
    let mut test = start(Watcher);
    test.press(Key::A).frame(ms(1)).frame(ms(1));
    assert_eq!(notes(), "");
    test.frame(ms(35)).release(Key::A).frame(ms(35));
    assert_eq!(notes(), "[+a], [], [-a], []");
}

#[test]
fn taps_shorter_than_a_step_are_each_seen() {
    let mut test = start(Watcher);
    test.tap(Key::A).type_text("a").click(Vec2::ZERO).tap(Key::A).type_text("a").steps(3);
    assert_eq!(notes(), "[+a-a+m-ma], [+a-aa], []");
}

#[test]
fn losing_the_focus_releases_everything_once() {
    let mut test = start(Watcher);
    test.press(Key::A).press(MouseButton::Left).step().set_focused(false).step().release(Key::A).step();
    assert_eq!(notes(), "[+a+m], [-a-m], []");
}

#[test]
fn unplugging_a_gamepad_releases_its_buttons() {
    let mut test = start(Watcher);
    test.press(GamepadButton::South).step().gamepad(GamepadId(0), GamepadEvent::Disconnected).steps(2);
    assert_eq!(notes(), "[+g], [-g], []");
    assert!(test.service::<Gamepads>().first().is_none());
}

#[test]
fn a_stick_is_still_inside_its_dead_zone_and_reaches_one_at_its_rim() {
    let mut test = start(Empty);
    let lengths = [0.19, 0.6, 1.0, 1.4].map(|x| {
        test.move_stick(Stick::Left, vec2(x, 0.0)).step();
        (test.service::<Gamepads>().first().unwrap().stick(Stick::Left).x * 100.0).round()
    });
    assert_eq!(lengths, [0.0, 50.0, 100.0, 100.0]);
}

#[test]
fn the_wheel_and_the_pointers_movement_last_one_step() {
    let mut test = start(Empty);
    test.move_mouse(vec2(5.0, 5.0)).move_mouse(vec2(8.0, 9.0)).scroll(1.0).scroll(2.0).step();
    let read = |mouse: &Mouse| [mouse.position(), mouse.delta(), mouse.wheel()];
    assert_eq!(test.call(read), [vec2(8.0, 9.0), vec2(3.0, 4.0), vec2(0.0, 3.0)]);
    assert_eq!(test.step().call(read), [vec2(8.0, 9.0), Vec2::ZERO, Vec2::ZERO]);
}

#[test]
fn any_mix_of_edges_and_frame_lengths_shows_each_edge_to_one_step() {
    for seed in 0..50 {
        let (mut test, random) = (setup(Watcher).without_drawing().start(), Random::with_seed(seed));
        let taps = random.range(1..20_usize);
        for edge in 0..2 * taps {
            _ = if edge % 2 == 0 { test.press(Key::A) } else { test.release(Key::A) };
            if random.chance(0.5) {
                test.frame(ms(random.range(0..60)));
            }
        }
        test.steps(40);
        let seen = notes();
        assert_eq!([seen.matches("+a").count(), seen.matches("-a").count()], [taps; 2], "seed {seed}");
    }
}
