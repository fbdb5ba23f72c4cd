use super::*;

#[track_caller]
fn wait_for_property(session: &Session, text: &str) {
    wait_until(text, || session.run("xprop -id $W").contains(text).then_some(()));
}

#[track_caller]
fn wait_for_red_corner(session: &Session, pixels: usize) {
    wait_until("the frame is shown", || {
        let image = session.desktop.screenshot(&session.window);
        (pixel(&image, 0, 0), count_pixels(&image, |it| it == [255, 0, 0, 255]))
            .eq(&([255, 0, 0, 255], pixels))
            .then_some(())
    });
}

#[test]
fn the_window_shows_the_frame_and_follows_its_settings() {
    let mut session = Session::start(&[]);
    wait_for_red_corner(&session, 200);
    wait_for_property(&session, "Icon (16 x 16)");
    assert_mentions(session.tell("monitors"), &["[[1600, 900]]"]);
    ["title Nouveau\0titre", "min 300 150", "cursor", "size 500 300"]
        .into_iter()
        .for_each(|order| _ = session.tell(order));
    assert_eq!(session.probe.expect("resized to "), "[500, 300] of [500, 300] pixels");
    wait_for_property(&session, "\"Nouveau titre\"");
    wait_for_property(&session, "minimum size: 300 by 150");
    for (order, width, height) in [
        ("fullscreen 1", 1600, 900),
        ("fullscreen 0", 500, 300),
        ("exclusive 640 480", 1600, 900),
        ("fullscreen 0", 500, 300),
    ] {
        session.tell(order);
        session.desktop.wait_for_size(&session.window, width, height);
    }
    session.wait_for_state("[500, 300]");
    session.tell("fixed");
    wait_for_property(&session, "maximum size: 500 by 300");
    for (order, width, height) in [("fullscreen 1", 1600, 900), ("fullscreen 0", 500, 300)] {
        session.tell(order);
        session.desktop.wait_for_size(&session.window, width, height);
    }
    wait_for_property(&session, "maximum size: 500 by 300");
    wait_for_red_corner(&session, 200);
}

#[test]
fn a_window_that_starts_fixed_fills_the_screen_and_can_be_freed() {
    let mut session = Session::start(&[("PROBE_FIXED_FULLSCREEN", "1")]);
    session.desktop.wait_for_size(&session.window, 1600, 900);
    session.tell("fullscreen 0");
    session.desktop.wait_for_size(&session.window, 320, 200);
    wait_for_property(&session, "maximum size: 320 by 200");
    session.tell("resizable");
    wait_until("it has no largest size", || (!session.run("xprop -id $W").contains("maximum size")).then_some(()));
}

#[test]
fn on_hidpi_the_window_has_more_pixels_and_the_same_units() {
    let mut session = Session::start(&[("WINIT_X11_SCALE_FACTOR", "2")]);
    session.wait_for_state("[320, 200] [640, 400]");
    wait_for_red_corner(&session, 800);
    session.run("xdotool mousemove --window $W 100 60 click 1");
    assert_eq!(session.probe.expect("clicked "), "Left at [50, 30]");
}

#[test]
fn a_grab_keeps_the_pointer_in_the_window() {
    let mut session = Session::start(&[]);
    session.run("xdotool mousemove --window $W 10 10");
    session.tell("grab");
    session.counts_over(2);
    session.run("xdotool mousemove_relative 2000 2000 click 1");
    assert_eq!(session.probe.expect("clicked "), "Left at [319, 199]");
}

#[test]
fn the_clipboard_is_shared_with_other_programs() {
    let mut session = Session::start(&[]);
    session.tell("copy héllo");
    let mut other = Process::start(&mut session.desktop.command(PROBE));
    other.send("paste");
    assert_eq!(other.expect("pasted "), "Some(\"héllo\")");
}

#[test]
fn minimised_or_hidden_it_updates_without_drawing() {
    let mut session = Session::start(&[]);
    session.run("xdotool windowminimize $W");
    session.wait_for_state("visible false");
    assert_eq!(session.counts_over(20)[1], 0);
    session.run("xdotool windowactivate $W");
    session.wait_for_state("visible true");
    assert!(session.counts_over(20)[1] > 0);
    session.tell("visible 0");
    assert_eq!(session.counts_over(20)[1], 0);
}

/// Xvfb accepts vsync and ignores it. Frames are compared with steps, so that a slow machine cannot fail this.
#[test]
fn the_limiter_holds_the_pace_where_the_driver_ignores_vsync() {
    let mut session = Session::start(&[]);
    let [steps, frames] = session.counts_over(60);
    assert!(frames <= steps + steps / 8 + 3, "{frames} frames in {steps} steps");
    session.tell("vsync 0");
    session.tell("cap 20");
    let [steps, frames] = session.counts_over(60);
    assert!(frames <= steps / 3 + 3, "{frames} frames in {steps} steps");
}

#[test]
fn a_game_too_slow_for_its_steps_still_draws_and_closes() {
    let mut session = Session::start(&[]);
    session.tell("cost 30");
    session.tell("hold 1");
    let [steps, frames] = session.counts_over(45);
    assert!(frames >= steps / 15, "{frames} frames in {steps} steps");
    session.run("wmctrl -c Probe");
    session.probe.expect("held the close");
    session.run("wmctrl -c Probe");
    assert!(session.probe.succeed().ends_with("unloaded"));
}
