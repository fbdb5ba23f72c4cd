//! Each finger, and the mouse, is a pointer of its own.

use super::*;

fn desk(values: &mut Values, ui: &Ui) {
    ui.panel("desk").centered().show(|ui| {
        values.button(ui, "Left");
        values.button(ui, "Right");
        ui.slider("Volume", &mut values.volume, 0.0..=1.0);
        ui.slider("Speed", &mut values.chosen, 0..=10);
    });
}

#[test]
fn taps_that_overlap_in_time_all_count() {
    let mut test = screen(desk);
    let [left, right] = ["Left", "Right"].map(|name| point_of(&test, name));
    test.touch(0, left).step().touch(1, right).step().lift(0).step().lift(1).step();
    assert_eq!(values(&test).presses, ["Left", "Right"]);
    test.touch(0, left).touch(1, left + 1.0).step().lift(0).lift(1).steps(3);
    assert_eq!(values(&test).presses[2..], ["Left", "Left"]);
}

#[test]
fn the_mouse_and_a_finger_work_at_once_whichever_is_first() {
    let mut test = screen(desk);
    let [left, right] = ["Left", "Right"].map(|name| point_of(&test, name));
    test.move_mouse(left).press(MouseButton::Left).step().touch(0, right).step().lift(0).step();
    test.release(MouseButton::Left).step();
    test.touch(0, left).step().click(right).step().lift(0).step();
    assert_eq!(values(&test).presses, ["Right", "Left", "Right", "Left"]);
}

#[test]
fn two_fingers_move_two_sliders_while_a_third_taps() {
    let mut test = screen(desk);
    let [volume, speed, left] = ["Volume", "Speed", "Left"].map(|name| point_of(&test, name));
    test.touch(0, volume).touch(1, speed).step().touch(2, left).step().lift(2).step();
    test.touch(0, volume + 300.0).touch(1, speed + 300.0).step();
    assert_eq!((values(&test).volume, values(&test).chosen, values(&test).presses.len()), (1.0, 10, 1));
}

#[test]
fn two_fingers_carry_two_things() {
    let mut test = screen(everything);
    let cells = [0, 1, 2, 3].map(|cell| point_of(&test, &format!("cell {cell}")));
    test.touch(0, cells[0]).step().touch(0, cells[3]).touch(1, cells[1]).step().touch(1, cells[2]).step();
    assert_eq!(values(test.lift(0).step().lift(1).step()).bag, [0, 0, 2, 1]);
}

#[test]
fn two_thumbs_type_on_the_screens_keyboard() {
    let mut test = screen(everything);
    test.touch(0, point_of(&test, "Name")).step().lift(0).steps(2);
    let [first, second] = ["Q", "P"].map(|name| point_of(&test, name));
    test.touch(0, first).step().touch(1, second).step().lift(0).step().lift(1).step();
    assert_eq!(values(&test).name, "Qp");
}

fn form(values: &mut Values, ui: &Ui) {
    ui.panel("form").width(500.0).show(|ui| {
        values.button(ui, "Go");
        ui.slider("Volume", &mut values.volume, 0.0..=1.0);
        ui.text_field("Name", &mut values.name);
        ui.drop_down("Land", &mut values.picked, &["Moor", "Fen"]);
        ui.slider("Speed", &mut values.chosen, 0..=10);
    });
}

#[test]
fn a_list_or_keyboard_that_opens_elsewhere_leaves_the_other_fingers_their_presses() {
    for (opener, opened) in [("Name", "Done"), ("Land", "Fen")] {
        let mut test = screen(form);
        let [go, volume, opener] = ["Go", "Volume", opener].map(|name| point_of(&test, name));
        test.touch(0, go).touch(1, volume).step().touch(2, opener).step().lift(2).steps(3);
        test.touch(1, volume + Vec2::X * 300.0).lift(0).steps(2);
        assert_eq!((values(&test).volume, values(&test).presses), (1.0, vec!["Go".into()]));
        assert!(test.widget(opened).active);
    }
}

#[test]
fn a_list_that_opens_over_a_finger_ends_its_press() {
    let mut test = screen(form);
    let [speed, land] = ["Speed", "Land"].map(|name| point_of(&test, name));
    test.touch(0, speed).step().touch(1, land).step().lift(1).steps(3);
    test.touch(0, speed + Vec2::X * 300.0).step().lift(0).step();
    assert_eq!((values(&test).chosen, values(&test).picked), (5, 0));
}

#[test]
fn of_a_field_and_a_drop_down_the_one_tapped_last_is_open() {
    for (first, last, closed, open) in [("Name", "Land", "Done", "Fen"), ("Land", "Name", "Fen", "Done")] {
        let mut test = screen(form);
        let [first, last] = [first, last].map(|name| point_of(&test, name));
        test.touch(0, first).touch(1, last).step().lift(0).steps(3).lift(1).steps(3);
        assert_eq!(test.find_widget(closed), None);
        assert!(test.widget(open).active);
    }
}

#[test]
fn a_slider_stays_with_the_first_finger() {
    let mut test = screen(desk);
    let speed = point_of(&test, "Speed");
    test.touch(0, speed).step().touch(1, speed + Vec2::X * 40.0).step().touch(1, speed + Vec2::X * 60.0).step();
    assert_eq!(values(test.lift(1).step()).chosen, 5);
    assert_eq!(values(test.touch(0, speed - Vec2::X * 300.0).step()).chosen, 0);
}

#[test]
fn resizing_twice_under_a_resting_mouse_leaves_the_focus_alone() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("run.replay");
    let options = Options::new().size((800, 600)).resolution((800, 600));
    let mut test = prepare(desk).options(options.clone().record(&path)).without_drawing().start();
    let left = point_of(test.step(), "Left");
    test.tap(Key::Down).step().focus_widget("Volume").step();
    test.resize((801, 601), 1.0).resize((800, 600), 1.0).steps(2);
    test.finish().unwrap();

    // Only a real mouse or a replay has a place in the window's pixels.
    let text = std::fs::read_to_string(&path).unwrap();
    assert!(text.contains("down Down"));
    std::fs::write(&path, text.replace("down Down", &format!("pointer {} {}\ndown Down", left.x, left.y))).unwrap();
    let test = prepare(desk).options(options).without_drawing().replay(&path);
    assert_eq!(test.focused_widget(), test.find_widget("Volume"));
}
