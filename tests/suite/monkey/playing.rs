//! How far the monkey gets in a game of which it has been told nothing.

use super::monkey_for;
use crate::support::*;
use engine::{
    input::{InputEvent, Touches},
    testing::Fault,
    ui::Ui,
};
use std::sync::{Arc, Mutex};

/// Fails unless the monkey gets the game to where `has_won` holds, and the replay does so too.
#[track_caller]
fn wins<G: Game + Default>(steps: u64, has_won: fn(&G) -> bool) -> Fault {
    let monkey = monkey_for(G::default).without_drawing().check("not won", move |test| !has_won(&test.game()));
    let fault = monkey.try_run(steps).unwrap_err();
    assert_mentions(&fault, &["not won"]);
    assert!(has_won(&TestGame::setup(G::default()).without_drawing().replay(fault.replay_path()).game()));
    fault
}

/// A game that is won once its update has returned true.
macro_rules! goal {
    ($game:ident, |$($name:ident: $parameter:ty),*| $is_reached:expr) => {
        #[game]
        #[derive(Default)]
        struct $game(bool);

        #[hooks]
        impl $game {
            fn update(&mut self, $($name: $parameter),*) {
                self.0 |= $is_reached;
            }
        }
    };
}

#[test]
fn it_opens_a_lock_by_returning_to_its_progress() {
    const CODE: [Key; 8] = [Key::C, Key::A, Key::D, Key::B, Key::B, Key::D, Key::A, Key::C];

    /// By chance alone, one in 65,536 tries opens it.
    #[game]
    #[derive(Default)]
    struct Lock {
        right: usize,
    }

    #[hooks]
    impl Lock {
        fn update(&mut self, keys: &Keyboard) {
            for key in [Key::A, Key::B, Key::C, Key::D] {
                if keys.was_pressed(key) && self.right < CODE.len() {
                    self.right = if key == CODE[self.right] { self.right + 1 } else { 0 };
                }
            }
        }
    }

    assert_eq!(wins(20_000, |lock: &Lock| lock.right == CODE.len()).presses(), CODE.len());
}

#[test]
fn it_learns_actions_and_holds_them() {
    #[derive(Actions, Clone, Copy)]
    enum Action {
        #[bind(Key::Numpad7)]
        Charge,
    }

    #[game]
    #[derive(Default)]
    struct Bow(u32);

    #[hooks]
    impl Bow {
        fn update(&mut self, input: &Bindings<Action>) {
            self.0 = if input.is_down(Action::Charge) { self.0 + 1 } else { 0 };
        }
    }

    let fault = wins(5_000, |bow: &Bow| bow.0 >= 120);
    assert_eq!((fault.presses(), fault.steps()), (1, 120));
}

#[test]
fn it_uses_gamepads() {
    goal!(Pads, |pads: &Gamepads| {
        pads.iter().skip(1).any(|pad| pad.stick(Stick::Right).y < -0.5 && pad.is_down(GamepadButton::North))
    });
    wins(30_000, |game: &Pads| game.0);
}

#[test]
fn it_uses_several_fingers() {
    goal!(Pinch, |touches: &Touches| matches!(touches.all(), [one, _] if one.delta() != Vec2::ZERO));
    assert_eq!(wins(10_000, |game: &Pinch| game.0).presses(), 2);
}

#[test]
fn it_points_clicks_and_scrolls() {
    goal!(Hover, |mouse: &Mouse| Rect::new(900.0, 100.0, 100.0, 100.0).contains(mouse.position()));
    goal!(Click, |mouse: &Mouse| mouse.was_pressed(MouseButton::Middle) && mouse.position().x > 1200.0);
    goal!(Scroll, |mouse: &Mouse| mouse.wheel().y < 0.0);
    assert_eq!(wins(5_000, |game: &Hover| game.0).presses(), 0);
    assert_eq!(wins(5_000, |game: &Click| game.0).presses(), 1);
    wins(1_000, |game: &Scroll| game.0);
}

#[test]
fn it_plays_a_game_that_only_handles_events() {
    #[game]
    #[derive(Default)]
    struct Listening(u32);

    #[hooks]
    impl Listening {
        #[event]
        fn hear(&mut self, event: &InputEvent) {
            self.0 += u32::from(*event == InputEvent::KeyPressed(Key::Q));
        }
    }

    assert_eq!(wins(20_000, |game: &Listening| game.0 == 3).presses(), 3);
}

#[test]
fn it_finds_its_way_through_widgets_and_types() {
    #[game]
    #[derive(Default)]
    struct Form {
        page: u8,
        name: String,
    }

    #[hooks]
    impl Form {
        fn update(&mut self, ui: &Ui) {
            ui.panel(self.page).centered().show(|ui| {
                if ui.button("Back").pressed() {
                    self.page = 0;
                }
                if self.page == 2 {
                    ui.text_field("Name", &mut self.name);
                } else if ui.button("Next").pressed() {
                    self.page += 1;
                }
            });
        }
    }

    wins(4_000, |form: &Form| !form.name.is_ascii());
}

#[test]
fn it_gets_to_what_takes_time() {
    goal!(Patient, |time: &GameTime| time.total_seconds() > 20.0);
    assert_eq!(wins(5_000, |game: &Patient| game.0).presses(), 0);
}

#[test]
fn a_game_that_exits_is_no_fault_and_is_played_on() {
    #[game]
    struct Quitter(u32);

    #[hooks]
    impl Quitter {
        fn update(&mut self, keys: &Keyboard, cx: &Context) {
            self.0 += 1;
            if keys.was_pressed(Key::Escape) || self.0 > 200 {
                cx.exit();
            }
        }
    }

    assert_eq!(monkey_for(|| Quitter(0)).without_drawing().run(3_000).steps(), 3_000);
    assert_eq!(monkey_for(|| Quitter(200)).without_drawing().run(20).steps(), 20);
}

#[test]
fn a_button_that_quits_leaves_no_error_in_the_log() {
    #[game]
    struct Title;

    #[hooks]
    impl Title {
        fn update(&self, ui: &engine::ui::Ui, cx: &Context) {
            if ui.button("Quit").pressed() {
                cx.exit();
            }
        }
    }

    // The log that a test captures is that of its own thread, and a check runs on the game's.
    let monkey = monkey_for(|| Title).without_drawing();
    monkey.check("nothing is logged", |_| notes().is_empty()).run(1_000);
}

#[test]
fn a_seed_decides_the_whole_run() {
    let input_of = |seed| {
        let log = Arc::new(Mutex::new(Vec::new()));
        let shared = log.clone();
        let monkey = monkey_for(|| Empty).without_drawing().seed(seed).check("logs", move |test| {
            shared.lock().unwrap().push((test.service::<Keyboard>().down().to_vec(), test.cx().time().total()));
            true
        });
        monkey.run(2_000);
        log.lock().unwrap().clone()
    };
    assert_eq!(input_of(1), input_of(1));
    assert_ne!(input_of(1), input_of(2));
}

#[test]
fn it_starts_from_a_copy_of_the_saves_and_leaves_them_alone() {
    #[stored]
    #[derive(Default)]
    struct Coins(u32);

    #[game]
    #[derive(Default)]
    struct Saver(u32);

    #[hooks]
    impl Saver {
        fn initialize(&mut self, storage: &Storage) {
            self.0 = storage.load_or_default::<Coins>("coins").0;
        }

        fn update(&mut self, keys: &Keyboard, storage: &Storage) -> engine::Result {
            self.0 += u32::from(keys.was_pressed(Key::S));
            if keys.was_released(Key::S) { storage.save("coins", &Coins(self.0)) } else { Ok(()) }
        }
    }

    let folder = tempdir().unwrap();
    let options = Options::new().data_folder(folder.path());
    let start = || TestGame::setup(Saver(0)).without_drawing().options(options.clone()).start();
    start().service::<Storage>().save("coins", &Coins(7)).unwrap();
    monkey_for(Saver::default).without_drawing().options(options.clone()).check("7", |it| it.game().0 >= 7).run(600);
    assert_eq!(start().game().0, 7);
}
