//! Panics, errors, hangs and checks, and the replays that show them.

use super::monkey_for;
use crate::support::*;
use engine::testing::{FaultKind, Monkey};
use std::sync::{Arc, Barrier};

#[game]
struct Shop {
    gold: i32,
}

#[hooks]
impl Shop {
    fn update(&mut self, keys: &Keyboard) {
        if keys.was_pressed(Key::B) && self.gold >= 0 {
            self.gold -= 10;
        }
        if keys.was_pressed(Key::W) {
            self.gold += 1;
        }
    }
}

fn shopper() -> Monkey<Shop> {
    monkey_for(|| Shop { gold: 20 }).without_drawing().check("nobody is in debt", |test| test.game().gold >= 0)
}

#[test]
fn a_failed_check_shrinks_to_the_fewest_presses_from_any_seed() {
    for seed in 0..6 {
        let fault = shopper().seed(seed).try_run(10_000).unwrap_err();
        assert_mentions(&fault, &["nobody is in debt", "down B", "ENGINE_REPLAY="]);
        assert_eq!((fault.kind(), fault.presses(), fault.disturbance()), (FaultKind::Check, 3, None), "{fault}");
        assert!(fault.steps() <= 5, "{fault}");
        assert_eq!(TestGame::replay(Shop { gold: 20 }, fault.replay_path()).game().gold, -10);
    }
}

#[test]
#[should_panic(expected = "The monkey found a fault in `Shop` with seed 0: the check \"nobody is in debt\"")]
fn run_fails_the_test_with_the_report() {
    shopper().run(10_000);
}

#[test]
fn a_check_that_fails_at_the_start_needs_no_steps() {
    let fault = shopper().check("rich", |test| test.game().gold > 100).try_run(100).unwrap_err();
    assert_mentions(&fault, &["rich"]);
    assert_eq!(fault.steps(), 0);
}

#[test]
fn a_check_that_panics_is_named() {
    let fault =
        shopper().check("odd", |test| [true; 21][test.game().gold.max(0) as usize]).try_run(10_000).unwrap_err();
    assert_mentions(&fault, &["the check \"odd\"", "out of bounds"]);
}

#[test]
fn the_replay_goes_where_the_options_say() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("debt.replay");
    assert_eq!(shopper().options(Options::new().record(&path)).try_run(10_000).unwrap_err().replay_path(), path);
    assert!(path.is_file());
}

#[game]
#[derive(Default)]
struct Bag {
    slot: usize,
}

#[hooks]
impl Bag {
    fn update(&mut self, keys: &Keyboard) {
        self.slot += usize::from(keys.was_pressed(Key::E));
        if keys.is_down(Key::ControlLeft) && keys.was_pressed(Key::U) {
            std::hint::black_box([0; 2][self.slot]);
        }
    }
}

#[test]
fn a_panic_behind_a_chord_is_found_and_its_replay_panics_too() {
    let fault = monkey_for(Bag::default).without_drawing().try_run(10_000).unwrap_err();
    assert_mentions(&fault, &["Bag::update", "out of bounds"]);
    assert_eq!((fault.kind(), fault.presses()), (FaultKind::Panic, 4), "{fault}");
    let error = TestGame::setup(Bag::default()).without_drawing().try_replay(fault.replay_path()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Panic);
}

#[test]
fn errors_are_found_in_a_step_at_the_start_and_at_the_end() {
    #[game]
    struct Failing {
        hook: u8,
    }

    impl Failing {
        fn fail_in(&self, hook: u8) -> engine::Result {
            if self.hook == hook { Err(engine::Error::msg("no such level")) } else { Ok(()) }
        }
    }

    #[hooks]
    impl Failing {
        fn initialize(&self) -> engine::Result {
            self.fail_in(0)
        }

        fn update(&self, keys: &Keyboard) -> engine::Result {
            if keys.was_released(Key::N) { self.fail_in(1) } else { Ok(()) }
        }

        fn unload_content(&self) -> engine::Result {
            self.fail_in(2)
        }
    }

    for (hook, name, presses) in [(0, "initialize", 0), (1, "update", 1), (2, "unload_content", 0)] {
        let fault = monkey_for(move || Failing { hook }).without_drawing().try_run(500).unwrap_err();
        assert_mentions(&fault, &[name, "no such level"]);
        assert_eq!((fault.kind(), fault.presses()), (FaultKind::Error, presses), "{fault}");
    }
}

#[test]
fn a_step_that_does_not_return_is_reported_with_a_replay_that_ends_in_it() {
    #[game]
    struct Stuck {
        /// The game waits here until the test is over.
        #[transient]
        trap: Option<Arc<Barrier>>,
        presses: u32,
    }

    #[hooks]
    impl Stuck {
        fn update(&mut self, keys: &Keyboard) {
            self.presses += u32::from(keys.was_pressed(Key::H));
            if let Some(trap) = self.trap.as_ref().filter(|_| self.presses == 3) {
                trap.wait();
            }
        }
    }

    let trap = Arc::new(Barrier::new(2));
    let shared = trap.clone();
    let monkey = monkey_for(move || Stuck { trap: Some(shared.clone()), presses: 0 });
    let fault = monkey.without_drawing().step_limit(Duration::from_secs(2)).try_run(10_000).unwrap_err();
    assert_eq!((fault.kind(), fault.disturbance()), (FaultKind::Hang, None));
    let replayed = TestGame::setup(Stuck { trap: None, presses: 0 }).without_drawing().replay(fault.replay_path());
    assert_eq!(replayed.game().presses, 3);
    trap.wait();
}

#[test]
fn a_panic_in_a_small_window_is_found() {
    #[game(size = (320, 200))]
    struct Margins;

    #[hooks]
    impl Margins {
        fn update(&self, window: &Window) {
            assert!(window.size().x >= 100.0, "no room");
        }
    }

    let monkey = monkey_for(|| Margins).without_drawing();
    assert_mentions(monkey.try_run(10_000).unwrap_err(), &["no room", "resize"]);
    monkey.options(Options::new().min_size((100, 100))).run(4_000);
}
