use crate::support::*;
use engine::links::Link;

struct Number(u32);
struct Word(&'static str);

#[game(scheme = "mygame")]
#[derive(Default)]
struct Listener {
    unsaved: bool,
}

#[hooks]
impl Listener {
    #[event]
    fn number(&self, number: &Number, cx: &Context) {
        note(number.0);
        if number.0 == 1 {
            cx.emit(Word("echo"));
        }
    }

    #[event]
    fn word(&self, word: &Word) {
        note(word.0);
    }

    #[event]
    fn word_again(&self, word: &Word) {
        note(word.0.to_uppercase());
    }

    #[event]
    fn resized(&self, event: &WindowResized) {
        note(event.size);
    }

    #[event]
    fn focus(&self, event: &FocusChanged) {
        note(event.focused);
    }

    #[event]
    fn dropped(&self, event: &FileDropped) {
        note(event.path.display());
    }

    #[event]
    fn close(&self, request: &CloseRequested) {
        if self.unsaved {
            request.hold();
        }
    }

    #[event]
    fn link(&self, link: &Link) {
        note(format_args!("{:?} {:?}", link.parts(), link.query("name")));
    }
}

#[test]
fn each_handler_gets_each_event_once_in_order_before_the_next_step_paused_or_not() {
    for paused in [false, true] {
        let mut test = start(Listener::default());
        if paused {
            test.cx().pause();
        }
        test.cx().emit(Number(1));
        test.cx().emit(Word("a"));
        test.cx().emit("nobody listens");
        test.cx().emit(Number(2));
        assert_eq!(
            [ms(0), ms(17), ms(17), ms(17)].map(|time| (test.frame(time), notes()).1),
            ["", "1, a, A, 2", "echo, ECHO", ""]
        );
    }
}

#[test]
fn the_windows_events_arrive() {
    start(Listener::default()).resize((200, 100), 2.0).set_focused(false).drop_file("map.tmx").step();
    assert_eq!(notes(), "[100, 50], false, map.tmx");
}

#[test]
fn a_close_request_can_be_held_back() {
    let mut test = start(Listener { unsaved: true });
    assert!(!test.close_window().steps(3).has_ended());
    test.game_mut().unsaved = false;
    assert!(test.close_window().step().has_ended());
}

#[test]
fn a_link_that_a_test_opens_is_recorded() {
    let folder = tempdir().unwrap();
    let run = folder.path().join("run");
    setup(Listener::default()).options(small().record(&run)).start().step().open_link("mygame://a").step();
    assert_eq!(notes(), r#"["a"] None"#);
    setup(Listener::default()).replay(&run);
    assert_eq!(notes(), r#"["a"] None"#);
}

#[test]
fn a_link_is_an_event_unless_it_is_foreign_or_too_long() {
    let mut test = start(Listener::default());
    test.open_link("MyGame://join/a%20b/?name=Zo%C3%AB");
    assert_mentions(test.try_open_link("other://join").unwrap_err(), &["`other`, not `mygame`"]);
    assert_mentions(test.try_open_link(&format!("mygame://{}", "x".repeat(8192))).unwrap_err(), &["longer than 8192"]);
    assert_mentions(
        test.try_open_link(&format!("mygame://a/{}", "ë".repeat(2000))).unwrap_err(),
        &["longer than 8192"],
    );
    assert!(test.try_open_link("no link").is_err());
    test.step();
    assert_eq!(notes(), r#"["join", "a b"] Some("Zoë")"#);
}
