use super::*;

#[test]
fn a_tap_between_two_steps_shows_both_edges_to_one_update() {
    let mut session = Session::start(&[]);
    session.probe.while_stopped(|| {
        session.run("xdotool key --delay 0 a");
        // The server has sent both events by the time that it answers.
        session.run("xdotool getwindowfocus");
    });
    assert_eq!(session.probe.expect("key A"), " pressed released");
    assert_eq!(session.probe.expect("typed "), "a");
}

#[test]
fn a_held_key_is_one_press_while_its_text_repeats() {
    let mut session = Session::start(&[]);
    session.run("xdotool keydown b");
    let mut lines: Vec<_> = (0..4).flat_map(|_| session.probe.read_through("typed b")).collect();
    session.run("xdotool keyup b");
    lines.extend(session.probe.read_through("key B released"));
    assert_eq!(
        Vec::from_iter(lines.iter().filter(|line| line.starts_with("key"))),
        ["key B pressed", "key B released"]
    );
}

#[test]
fn text_follows_the_modifiers_and_leaves_out_shortcuts() {
    let mut session = Session::start(&[]);
    session.run("xdotool key ctrl+c Return shift+1");
    assert_eq!(session.probe.expect("typed "), "!");
}

#[test]
fn keys_let_go_in_another_window_are_released_once() {
    let mut session = Session::start(&[]);
    session.run("xdotool keydown w keydown alt");
    session.probe.expect("key AltLeft pressed");
    let other = Process::start(&mut session.desktop.command(PROBE));
    session.desktop.focus(&other);
    session.run("xdotool keyup w keyup alt");
    session.desktop.focus(&session.probe);
    session.run("xdotool key z");
    let lines = session.probe.read_through("key Z").join("\n");
    assert_eq!(
        ["key W released", "key AltLeft released", "focused false"].map(|it| lines.matches(it).count()),
        [1; 3],
        "{lines}"
    );
    session.wait_for_state("down []");
}

#[test]
fn the_mouse_has_a_position_buttons_and_a_wheel() {
    let mut session = Session::start(&[]);
    session.run("xdotool mousemove --window $W 40 30 click 3 click 4");
    assert_eq!(session.probe.expect("clicked "), "Right at [40, 30]");
    assert!(session.probe.expect("wheel [0, ").starts_with(['1', '2']));
}

#[test]
fn the_mouse_points_at_the_same_game_position_after_a_resize_and_in_full_screen() {
    let mut session = Session::start(&[]);
    session.tell("resolution 160 100");
    for (order, pixels, at) in [
        ("size 320 200", "[320, 200]", "80 50"),
        ("size 800 400", "[800, 400]", "240 100"),
        ("fullscreen 1", "[1600, 900]", "440 225"),
    ] {
        session.tell(order);
        session.wait_for_state(pixels);
        session.run(&format!("xdotool mousemove --window $W {at} click 1"));
        assert_eq!(session.probe.expect("clicked "), "Left at [40, 25]", "{order}");
    }
}
