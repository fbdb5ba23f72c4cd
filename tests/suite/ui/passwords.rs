use super::*;
use crate::snapshots::saved;
use std::{fs, path::Path};

#[game]
#[derive(Default)]
struct Login {
    name: String,
    password: Password,
    /// The step of each login, and the length of its password.
    logins: Vec<(u32, usize)>,
    steps: u32,
}

#[hooks]
impl Login {
    fn update(&mut self, ui: &Ui) {
        self.steps += 1;
        ui.panel("login").show(|ui| {
            ui.text_field("Name", &mut self.name);
            if ui.password_field("Password", &mut self.password).submitted() {
                self.logins.push((self.steps, self.password.text().chars().count()));
            }
            ui.text_field("Note", &mut String::new());
        });
    }
}

fn login(options: Options) -> TestGame<Login> {
    let mut test = setup(Login::default()).options(options.size((800, 600)).seed(1)).without_drawing().start();
    test.step();
    test
}

/// As a real keyboard would, with the key of each letter and Shift for capitals.
fn spell(test: &mut TestGame<Login>, text: &str) {
    for letter in text.chars() {
        let key = *Key::ALL.iter().find(|key| key.name() == letter.to_uppercase().to_string()).unwrap();
        if letter.is_uppercase() {
            test.press(Key::ShiftLeft);
        }
        test.input(InputEvent::KeyMeaning(key, Some(key))).press(key).type_text(&letter.to_string());
        test.input(InputEvent::KeyRepeated(key)).release(key).release(Key::ShiftLeft);
    }
}

/// Records `play` with each of two passwords. The files must be the same, and replay to the same logins.
fn assert_unrecorded(passwords: [&str; 2], play: fn(&mut TestGame<Login>, &str)) {
    let folder = tempdir().unwrap();
    let record = |password: &str, path: &Path| {
        let mut live = login(Options::new().record(path));
        play(&mut live, password);
        live.steps(5);
        assert_eq!((live.game().password.text(), live.game().logins.len()), (password, 1));
        let replayed = setup(Login::default()).without_drawing().replay(path);
        assert_eq!((&replayed.game().name, &replayed.game().logins), (&live.game().name, &live.game().logins));
        assert_eq!(replayed.widgets(), live.widgets());
        fs::read_to_string(path).unwrap()
    };
    let [one, other] = passwords.map(|password| record(password, &folder.path().join("run")));
    assert_eq!(one, other);
}

#[test]
fn a_replay_has_no_key_of_it_even_when_all_is_typed_in_one_frame() {
    assert_unrecorded(["Hello", "woRLd"], |test, password| {
        spell(test, "Ann");
        test.tap(Key::Tab);
        spell(test, password);
        spell(test, "x");
        test.press(Key::ShiftLeft).tap(Key::Left).release(Key::ShiftLeft).tap(Key::Delete).tap(Key::Enter);
        test.steps(5);
        assert_eq!(test.game().name, "Ann");
    });
}

#[test]
fn a_replay_has_no_paste_or_composition_of_it() {
    assert_unrecorded(["sesame", "größer"], |test, password| {
        test.service::<Clipboard>().set_text(password).unwrap();
        test.click_widget("Password").step().input(InputEvent::Composition(password.into())).step();
        chord(test, Key::ControlLeft, Key::V).tap(Key::Enter);
    });
}

#[test]
fn a_replay_has_no_tap_or_pad_button_on_the_screens_keyboard() {
    assert_unrecorded(["cat", "dog"], |test, password| {
        test.touch(0, point_of(test, "Password")).step().lift(0).steps(2);
        for key in password.split("").filter(|key| !key.is_empty()).chain(["z", "Erase", "Done"]) {
            test.touch(0, point_of(test, key)).step().lift(0).step();
        }
    });
    assert_unrecorded(["w", "a"], |test, password| {
        use GamepadButton::*;
        tap_each(test, &[Down, South, if password == "w" { Right } else { Down }, South, Start]);
    });
}

#[test]
fn it_is_shown_as_stars_and_cannot_be_copied_or_saved() {
    let mut test = login(Options::new());
    test.tap(Key::Tab).type_text("se\u{301}same").step();
    assert_eq!((test.widget("Password").role, test.widget("Password").value), (Role::PasswordField, "******".into()));
    chord(&mut test, Key::ControlLeft, Key::A);
    for key in [Key::C, Key::X, Key::Insert] {
        assert_eq!(chord(&mut test, Key::ControlLeft, key).service::<Clipboard>().text(), None);
    }
    let shown = format!("{:?} {:?}", test.widgets(), test.game().password);
    assert!(!(saved(&mut test) + &shown).contains("same"));

    // Editing starts from the text itself, and a star is one character.
    test.tap(Key::Escape).step().click_widget("Password").step().tap(Key::Escape).step();
    test.tap(Key::Enter).tap(Key::Home).tap(Key::Right).step().tap(Key::Right).type_text("-").step();
    assert_eq!(test.game().password.text(), "se\u{301}-same");
}

#[test]
fn what_is_typed_while_it_has_the_focus_replaces_it_and_is_not_recorded() {
    let ways: [fn(&mut TestGame<Login>, &str); 4] = [
        |test, password| retype(test.click_widget("Password").step().type_text("old").tap(Key::Escape), password),
        |test, password| retype(test.tap(GamepadButton::Down).step(), password),
        |test, password| {
            let field = point_of(test, "Password");
            retype(test.tap(Key::Escape).step().move_mouse(field), password)
        },
        |test, password| retype(test.focus_widget("Name").step().tap(Key::Escape).step().tap(Key::S), password),
    ];
    fn retype(test: &mut TestGame<Login>, password: &str) {
        spell(test, password);
        test.tap(Key::Enter).steps(5);
    }
    for way in ways {
        assert_unrecorded(["swaD", "Hunt"], way);
    }
}

#[test]
fn it_can_be_typed_again_after_enter_with_the_letters_that_move_the_focus() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("run");
    for options in [Options::new(), Options::new().record(&path)] {
        let mut test = login(options);
        test.click_widget("Password").step().type_text("old").tap(Key::Enter).steps(3);
        spell(&mut test, "sw");
        assert_eq!((focus(test.steps(3)), test.game().password.text()), ("Password".into(), "sw"));
        test.tap(Key::Escape).step().tap(Key::Backspace).step();
        assert_eq!(test.game().password.text(), "");
        test.service::<Clipboard>().set_text("sesame").unwrap();
        chord(test.tap(Key::Escape).step(), Key::ControlLeft, Key::V);
        assert_eq!(test.step().game().password.text(), "sesame");
    }
    assert!(!fs::read_to_string(path).unwrap().contains("sesame"));
}
