use super::*;

fn editing(text: &str) -> Test {
    let mut test = screen(|values, ui| {
        if ui.text_field("Name", &mut values.name).max_length(30).width(600.0).submitted() {
            values.presses.push(values.name.clone());
        }
    });
    test.type_text(text).step();
    test
}

fn with(test: &mut Test, modifier: Key, key: Key) -> String {
    values(chord(test, modifier, key)).name
}

#[test]
fn a_character_is_what_a_reader_sees() {
    let mut test = editing("e\u{301}👩\u{200d}🚀🇩🇪한");
    tap_each(&mut test, &[Key::Left, Key::Backspace, Key::Home, Key::Right]);
    assert_eq!(values(test.type_text("|").tap(Key::Delete).step()).name, "e\u{301}|한");
}

#[test]
fn selection_clipboard_and_undo() {
    let mut test = editing("red dragon");
    test.press(Key::ShiftLeft);
    with(&mut test, Key::ControlLeft, Key::Left);
    assert_eq!(with(test.release(Key::ShiftLeft), Key::ControlLeft, Key::X), "red ");
    assert_eq!(test.service::<Clipboard>().text().unwrap(), "dragon");
    assert_eq!(with(test.tap(Key::Home), Key::SuperLeft, Key::V), "dragonred ");
    assert_eq!([(); 4].map(|()| with(&mut test, Key::ControlLeft, Key::Z)), ["red ", "red dragon", "red ", ""]);
    assert_eq!(with(&mut test, Key::ControlLeft, Key::Y), "red ");

    test.service::<Clipboard>().set_text(format!("two\r\nlines\0{}", "!".repeat(5_000_000))).unwrap();
    with(&mut test, Key::ControlLeft, Key::A);
    assert_eq!(with(&mut test, Key::ControlLeft, Key::V), format!("two lines{}", "!".repeat(21)));
}

#[test]
fn the_mouse_places_the_caret_and_selects() {
    let mut test = editing("one two");
    let field = test.widget("Name");
    let (start, end) = (vec2(field.bounds.right() - 340.0 + 20.0, field.bounds.center().y), field.click_point.unwrap());
    assert_eq!(values(test.steps(30).click(start).steps(30).type_text("<").step()).name, "<one two");
    assert_eq!(values(test.steps(30).drag(end, Vec2::ZERO).type_text("new word").step()).name, "new word");
    let in_word = start + vec2(20.0, 0.0);
    assert_eq!(values(test.steps(30).click(in_word).step().click(in_word).step().type_text("a").step()).name, "a word");
}

#[test]
fn the_arrows_follow_the_screen_in_right_to_left_text() {
    let mut test = editing("שלום");
    assert_eq!(values(test.tap(Key::Right).step().type_text("א").step()).name, "שלואם");
    assert_eq!(values(test.tap(Key::Left).step().tap(Key::Backspace).step()).name, "שלוא");
}

#[test]
fn a_composition_is_shown_and_is_no_part_of_the_text_until_it_is_settled() {
    let mut test = editing("a");
    test.input(InputEvent::Composition("にほ".into())).tap(Key::Backspace).tap(Key::Enter).step();
    assert_eq!(
        (test.widget("Name").value, values(&test).name, values(&test).presses.len()),
        ("aにほ".into(), "a".into(), 0)
    );
    test.input(InputEvent::Composition(String::new())).type_text("日本").tap(Key::Enter).step();
    assert_eq!(values(&test).presses, ["a日本"]);
    assert!(!test.service::<Ui>().is_typing());
}

#[test]
fn the_game_can_change_the_text_under_the_caret() {
    let mut test = screen(|values, ui| {
        ui.text_field("Code", &mut values.name);
        values.name.retain(|character| character.is_ascii_digit());
    });
    for text in ["1", "é", "3"] {
        test.type_text(text).step();
    }
    test.tap(Key::Left).step().type_text("x").step().type_text("2").step();
    assert_eq!(values(&test).name, "123");
}

#[test]
fn walking_onto_a_field_with_a_letter_types_nothing() {
    let mut test = screen(everything);
    test.focus_widget("Land").step().press(Key::S).type_text("s").release(Key::S).step();
    assert_eq!(
        (focus(&test), test.service::<Ui>().is_typing(), values(&test).name),
        ("Name".into(), false, String::new())
    );
    assert_eq!(
        values(test.press(Key::Space).type_text(" ").release(Key::Space).step().type_text("s").step()).name,
        "s"
    );
}

#[test]
fn what_a_player_typed_is_never_markup() {
    let mut test = screen(|values, ui| {
        ui.text_field("Name", &mut values.name);
        ui.label(&values.name);
        ui.markup(("greeting", "[accent]{name}[/] and {other}")).fill("name", &values.name).fill("other", "me");
    });
    test.type_text("[shake]{other}[/x").step();
    assert_eq!((test.widget("greeting").text, notes()), ("[shake]{other}[/x and me".into(), String::new()));
}

#[test]
fn shortcuts_follow_the_letters_of_the_layout() {
    let control = |test: &mut Test, place: Key, meaning: Option<Key>| {
        with(test.input(InputEvent::KeyMeaning(place, meaning)), Key::ControlLeft, place)
    };
    let mut german = editing("Zug");
    assert_eq!(control(&mut german, Key::Y, Some(Key::Z)), "");
    assert_eq!(control(&mut german, Key::Z, Some(Key::Y)), "Zug");

    let mut french = editing("été");
    control(&mut french, Key::Q, Some(Key::A));
    assert_eq!(control(&mut french, Key::Z, Some(Key::W)), "été");
    assert_eq!(control(&mut french, Key::X, None), "été");
    assert_eq!(control(&mut french, Key::B, Some(Key::X)), "");

    let mut remapped = editing("caps");
    remapped.input(InputEvent::KeyMeaning(Key::CapsLock, Some(Key::ControlLeft))).press(Key::CapsLock).step();
    assert_eq!(values(remapped.tap(Key::Z).step()).name, "");
}

#[test]
fn wasd_stay_where_they_are_in_any_layout() {
    let mut test = screen(everything);
    test.focus_widget("Hints").step().input(InputEvent::KeyMeaning(Key::W, Some(Key::Z))).tap(Key::W).step();
    assert_eq!(focus(&test), "Go");
}

#[test]
fn insert_and_delete_copy_cut_and_paste() {
    let mut test = editing("ab");
    with(&mut test, Key::ShiftLeft, Key::Left);
    with(&mut test, Key::ControlLeft, Key::Insert);
    assert_eq!(with(test.tap(Key::Home), Key::ShiftLeft, Key::Insert), "bab");
    with(&mut test, Key::ShiftLeft, Key::End);
    assert_eq!(with(&mut test, Key::ShiftLeft, Key::Delete), "b");
    assert_eq!(test.service::<Clipboard>().text().unwrap(), "ab");
}

#[test]
fn a_letter_and_its_accent_look_like_the_accented_letter_in_the_pixel_font() {
    let picture = |text: &str| {
        let mut test = drawn(|values, ui| _ = ui.text_field("Name", &mut values.name));
        test.service::<Ui>().set_theme(&Theme::pixel());
        test.service::<Clipboard>().set_text(text).unwrap();
        chord(test.step(), Key::ControlLeft, Key::V).step().screenshot()
    };
    assert_eq!(picture("e\u{301} N\u{303} A\u{300}"), picture("é Ñ À"));
    for (bare, accented) in ["e", "N", "A", "C", "y"].into_iter().zip(["é", "Ñ", "À", "Ç", "ÿ"]) {
        assert_ne!(picture(bare), picture(accented));
    }
}
