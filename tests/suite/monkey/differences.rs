//! Games that play, look or sound different after a disturbance, and games that only seem to.

use super::monkey_for;
use crate::support::*;
use engine::{
    WindowResized,
    snapshots::Timeline,
    testing::{Disturbance, Fault, FaultKind, Monkey},
};
use std::sync::atomic::{AtomicU32, Ordering};

#[track_caller]
fn fault_of<G: Game>(monkey: Monkey<G>, kind: FaultKind, disturbance: Disturbance) -> Fault {
    let fault = monkey.options(small()).try_run(5_000).unwrap_err();
    assert_eq!((fault.kind(), fault.disturbance()), (kind, Some(disturbance)), "{fault}");
    assert!(fault.steps() <= 6, "{fault}");
    fault
}

#[test]
fn state_outside_the_snapshot_is_named_after_a_rewind() {
    #[game]
    #[derive(Default)]
    struct Combo {
        #[transient]
        streak: u32,
        lives: u8,
        score: u32,
    }

    #[hooks]
    impl Combo {
        fn update(&mut self, keys: &Keyboard) {
            if keys.was_pressed(Key::X) {
                self.streak += 1;
                self.score += self.streak;
            }
        }
    }

    let fault = fault_of(monkey_for(Combo::default).without_drawing(), FaultKind::State, Disturbance::Rewind);
    assert_mentions(&fault, &["Combo", "score", "#[transient]"]);
    assert_eq!(fault.presses(), 1);
}

#[test]
fn what_a_file_leaves_out_is_named_after_a_load() {
    #[stored]
    #[derive(Clone, Default)]
    struct Purse {
        #[serde(skip)]
        coins: u32,
    }

    #[game]
    #[derive(Default)]
    struct Miser {
        purse: Purse,
        shown: u32,
    }

    #[hooks]
    impl Miser {
        fn update(&mut self, keys: &Keyboard) {
            self.purse.coins += u32::from(keys.was_pressed(Key::C));
            self.shown = self.purse.coins;
        }
    }

    let fault = fault_of(monkey_for(Miser::default).without_drawing(), FaultKind::State, Disturbance::Load);
    assert_mentions(&fault, &["Miser", "shown"]);
}

#[test]
fn a_cache_that_only_a_fresh_game_lacks_is_found() {
    #[game]
    #[derive(Default)]
    struct Cached {
        age: u32,
        #[transient]
        speed: u32,
        distance: u32,
    }

    #[hooks]
    impl Cached {
        fn update(&mut self) {
            self.age += 1;
            if self.age == 3 {
                self.speed = 5;
            }
            self.distance += if self.age > 3 { self.speed } else { 0 };
        }
    }

    let fault = fault_of(monkey_for(Cached::default).without_drawing(), FaultKind::State, Disturbance::FreshLoad);
    assert_mentions(&fault, &["distance"]);
}

#[test]
fn a_start_that_differs_from_run_to_run_is_found() {
    static STARTS: AtomicU32 = AtomicU32::new(0);

    #[game]
    struct Daily {
        level: u32,
    }

    let monkey = monkey_for(|| Daily { level: STARTS.fetch_add(1, Ordering::Relaxed) }).without_drawing();
    assert_mentions(fault_of(monkey, FaultKind::State, Disturbance::Replay), &["level"]);
}

#[test]
fn a_resize_that_leaves_a_trace_is_found_unless_it_is_meant_to() {
    #[game]
    struct Squeezed(f32);

    #[hooks]
    impl Squeezed {
        #[event]
        fn keep_inside(&mut self, resized: &WindowResized) {
            self.0 = self.0.min(resized.size.x) + 1.0;
        }
    }

    let monkey = || monkey_for(|| Squeezed(50.0)).without_drawing();
    fault_of(monkey(), FaultKind::State, Disturbance::Resize);
    monkey().without(Disturbance::Resize).run(3_000);
}

#[test]
fn a_drawing_hook_that_moves_the_game_on_in_a_pause_is_found() {
    #[game]
    struct Hasty(u32);

    #[hooks]
    impl Hasty {
        fn draw(&mut self, _: &mut Canvas) {
            self.0 += 1;
        }
    }

    fault_of(monkey_for(|| Hasty(0)).without(Disturbance::Resize), FaultKind::State, Disturbance::Pause);
}

#[test]
fn a_picture_that_does_not_rewind_is_saved_beside_the_replay() {
    #[game]
    #[derive(Default)]
    struct Trail {
        #[transient]
        length: f32,
    }

    #[hooks]
    impl Trail {
        fn update(&mut self) {
            self.length = (self.length + 1.0) % 61.0;
        }

        fn draw(&self, canvas: &mut Canvas) {
            canvas.rect(Rect::new(0.0, 0.0, self.length, 8.0), Color::WHITE);
        }
    }

    let fault = fault_of(monkey_for(Trail::default), FaultKind::Picture, Disturbance::Rewind);
    assert_mentions(&fault, &["8 pixels", "expected.png", "ignore_area"]);
    assert!(fault.replay_path().with_extension("found.png").is_file());
    let monkey = monkey_for(Trail::default).options(small()).ignore_area(Rect::new(0.0, 0.0, 61.0, 8.0));
    assert!(monkey.disturb_every(20).run(500).comparisons() > 2);
}

#[test]
fn a_sound_that_does_not_rewind_is_found() {
    #[game]
    #[derive(Default)]
    struct Drummer {
        #[transient]
        beats: u32,
    }

    #[hooks]
    impl Drummer {
        fn update(&mut self, audio: &Audio) {
            self.beats += 1;
            if self.beats.is_multiple_of(5) {
                audio.play(&Sound::from_samples(48_000, [[0.5; 2]; 16]).unwrap());
            }
        }
    }

    fault_of(monkey_for(Drummer::default).without_drawing(), FaultKind::Sound, Disturbance::Rewind);
}

#[test]
fn a_loop_that_does_not_rewind_is_found() {
    #[game]
    #[derive(Default)]
    struct Siren {
        #[transient]
        voice: Voice,
        #[transient]
        steps: u32,
    }

    #[hooks]
    impl Siren {
        fn initialize(&mut self, audio: &Audio) {
            self.voice = audio.play(&Sound::from_samples(48_000, [[0.5; 2]; 16]).unwrap()).looped().start();
        }

        fn update(&mut self) {
            self.steps += 1;
            self.voice.set_volume(1.0 / self.steps as f32);
        }
    }

    let fault = fault_of(monkey_for(Siren::default).without_drawing(), FaultKind::Sound, Disturbance::Rewind);
    assert_mentions(&fault, &["the mixer plays"]);
}

#[test]
fn a_game_that_uses_the_timeline_a_high_score_and_a_pause_menu_has_no_fault() {
    #[service(transient)]
    #[derive(Default)]
    struct Best(u32);

    #[game(rewind = 2.0)]
    #[derive(Default)]
    struct Fair {
        score: u32,
        is_record: bool,
        blink: u32,
    }

    #[hooks]
    impl Fair {
        fn update(&mut self, keys: &Keyboard, best: &mut Best, timeline: &Timeline, random: &Random) {
            if keys.was_pressed(Key::Space) {
                self.score = random.range(0..100);
                self.is_record = self.score > best.0;
                best.0 = best.0.max(self.score);
            }
            if keys.is_down(Key::R) {
                timeline.rewind(2);
            }
            if keys.is_down(Key::ShiftLeft) && keys.was_pressed(Key::F5) {
                timeline.save("quick");
            }
        }

        fn paused_update(&mut self) {
            self.blink += 1;
        }
    }

    for seed in 0..2 {
        let report = monkey_for(Fair::default).without_drawing().seed(seed).disturb_every(60).run(4_000);
        assert!(report.comparisons() > 5, "{report:?}");
    }
}

#[test]
fn a_game_with_undo_a_setting_and_a_touch_pad_has_no_fault() {
    #[game]
    #[derive(Default)]
    struct Puzzle {
        moves: u32,
        #[player]
        stride: u32,
    }

    #[hooks]
    impl Puzzle {
        fn configure(&mut self, services: &mut Services) {
            services.add(engine::kit::TouchPad::new().stick(Stick::Left));
        }

        fn initialize(&self, timeline: &Timeline) {
            timeline.checkpoint();
        }

        fn update(&mut self, keys: &Keyboard, pads: &Gamepads, touches: &engine::input::Touches, timeline: &Timeline) {
            self.stride += u32::from(keys.was_pressed(Key::S));
            self.moves += self.stride + touches.all().len() as u32;
            self.moves += pads.iter().filter(|pad| pad.stick(Stick::Left).x > 0.0).count() as u32;
            if keys.was_pressed(Key::C) {
                timeline.checkpoint();
            }
            if keys.was_pressed(Key::Z) {
                timeline.undo();
            }
        }
    }

    for seed in 0..2 {
        let report = monkey_for(Puzzle::default).without_drawing().seed(seed).disturb_every(40).run(4_000);
        assert!(report.comparisons() > 20, "{report:?}");
    }
}

#[test]
fn a_move_that_also_makes_a_checkpoint_a_save_and_a_setting_is_compared() {
    #[game]
    #[derive(Default)]
    struct Sokoban {
        moves: u32,
        #[transient]
        twice_the_moves: u32,
        score: u32,
    }

    #[hooks]
    impl Sokoban {
        fn update(&mut self, keys: &Keyboard, timeline: &Timeline, audio: &Audio) {
            if keys.was_pressed(Key::A) {
                self.score += self.twice_the_moves;
                self.moves += 1;
                self.twice_the_moves = 2 * self.moves;
                timeline.checkpoint();
                timeline.save("auto");
                audio.set_volume(1.0 / self.moves as f32);
            }
        }
    }

    for seed in 0..4 {
        let fault = monkey_for(Sokoban::default).without_drawing().seed(seed).try_run(5_000).unwrap_err();
        assert_mentions(&fault, &["Sokoban::score"]);
        let innocent = [Disturbance::Pause, Disturbance::Resize, Disturbance::Save];
        assert!(!innocent.contains(&fault.disturbance().unwrap()), "{fault}");
    }
}

#[test]
fn a_game_that_no_snapshot_or_file_can_hold_is_played_and_told_so_once() {
    struct Opaque;

    #[derive(Clone, PartialEq, Debug)]
    struct Unstored;

    #[game]
    struct NoSnapshot(Opaque);

    #[game]
    struct NoFile(Unstored);

    let report = monkey_for(|| NoSnapshot(Opaque)).without_drawing().run(3_000);
    let told = Vec::from_iter(report.skipped().iter().filter(|it| it.starts_with("rewinding, saving and loading")));
    assert_eq!((report.steps(), told.len()), (3_000, 1));
    assert_mentions(told[0], &["NoSnapshot::0", "derive `Clone`"]);

    let report = monkey_for(|| NoFile(Unstored)).without_drawing().run(3_000);
    assert!(report.comparisons() > 3);
    assert_eq!(report.skipped().len(), 1);
    assert_mentions(&report.skipped()[0], &["saving and loading", "NoFile::0", "#[stored]"]);
}
