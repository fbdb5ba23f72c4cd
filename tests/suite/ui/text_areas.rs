use super::*;

fn writing(text: &str) -> Test {
    let mut test = screen(|values, ui| {
        ui.panel("letter").width(300.0).show(|ui| {
            values.is_on |= ui.text_area(("body", ""), &mut values.name).rows(3).submitted();
            values.button(ui, "Send");
        });
    });
    test.service::<Clipboard>().set_text(text).unwrap();
    chord(&mut test, Key::ControlLeft, Key::V);
    test
}

/// The text, with a bar typed at the caret after these keys.
fn marked(test: &mut Test, keys: &[Key]) -> String {
    tap_each(test, keys);
    values(test.type_text("|").step()).name
}

#[test]
fn enter_breaks_the_line_and_control_enter_submits() {
    let mut test = writing("one\r\ntwo\n");
    assert_eq!(marked(&mut test, &[Key::Enter]), "one\ntwo\n\n|");
    assert!(!values(&test).is_on);
    assert!(values(chord(&mut test, Key::ControlLeft, Key::Enter)).is_on);
    assert_eq!(test.widget("body").role, Role::TextArea);
}

#[test]
fn the_arrows_keep_their_column_and_cross_line_ends() {
    use Key::*;
    let text = "00000\n0\n00000";
    assert_eq!(marked(&mut writing(text), &[Left, Up, Up]), "0000|0\n0\n00000");
    assert_eq!(marked(&mut writing(text), &[Home, Left]), "00000\n0|\n00000");
    assert_eq!(marked(&mut writing(text), &[Up, Up, End, Right]), "00000\n|0\n00000");
    assert_eq!(marked(&mut writing(text), &[Up, Up, Up]), "|00000\n0\n00000");
    let mut test = writing(text);
    assert_eq!(marked(chord(&mut test, Key::ShiftLeft, Up), &[]), "00000\n0|");
    assert_eq!(focus(test.tap(Down).step()), "Send");
}

#[test]
fn long_lines_wrap_between_words() {
    let text = "0000000000000 0000000000000 0000000000000";
    assert_eq!(marked(&mut writing(text), &[Key::Up, Key::Home]), "0000000000000 |0000000000000 0000000000000");
    assert_eq!(marked(&mut writing(text), &[Key::Up, Key::Up, Key::End]), "0000000000000| 0000000000000 0000000000000");
}

#[test]
fn it_scrolls_with_the_caret_the_wheel_and_a_finger() {
    let lines = Vec::from_iter((0..20).map(|line| line.to_string())).join("\n");
    let middle_line = |test: &mut Test| {
        let point = point_of(test, "body");
        let text = marked(test.steps(40).move_mouse(Vec2::ZERO).click(point).step(), &[]);
        text[..text.rfind('|').unwrap()].matches('\n').count()
    };
    assert_eq!(middle_line(&mut writing(&lines)), 18);
    assert_eq!(middle_line(chord(&mut writing(&lines), Key::ControlLeft, Key::Home)), 1);
    let mut test = writing(&lines);
    let point = point_of(&test, "body");
    assert_eq!(middle_line(test.move_mouse(point).scroll(99.0)), 1);
    test.touch(0, point).step().touch(0, point - Vec2::Y * 900.0).step().lift(0);
    assert_eq!(middle_line(&mut test), 18);
}

#[test]
fn the_screens_keyboard_has_an_enter_key_for_it() {
    let mut test = writing("a");
    test.tap(Key::Escape).step().tap(GamepadButton::South).steps(2);
    test.touch(0, point_of(&test, "Enter")).step().lift(0).steps(2);
    assert_eq!((values(&test).name, test.widget("typed").value), ("a\n".into(), "a ".into()));
}

#[test]
fn a_new_line_starts_at_the_right_after_right_to_left_text_and_in_a_mirrored_area() {
    for (first_line, is_mirrored) in [("שלום", false), ("שלום", true), ("Hello", true)] {
        let mut test = drawn(|values, ui| _ = ui.text_area(("body", ""), &mut values.name).rows(2).width(300.0));
        test.service::<Ui>().set_right_to_left(Some(is_mirrored));
        test.step().type_text(first_line).tap(Key::Enter).step();
        let area = test.widget("body").bounds;
        for typed in ["", "12"] {
            let picture = test.type_text(typed).step().screenshot();
            let is_ink = |&x: &u32| pixel(&picture, x, area.center().y as u32 + 10)[0] > 180;
            let first_ink = (area.left() as u32 + 4..area.right() as u32 - 4).find(is_ink).unwrap();
            assert!(first_ink as f32 > area.right() - 50.0, "{first_line} {typed}: {first_ink}");
        }
    }
}
