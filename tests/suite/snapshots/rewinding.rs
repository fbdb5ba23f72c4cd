use super::*;
use engine::replay::Recording;
use std::sync::atomic::{AtomicU32, Ordering};

#[derive(Actions, Clone, Copy)]
enum Action {
    #[bind(Key::Space)]
    Fire,
}

#[stored]
#[derive(Default)]
struct Shots(u32);

#[component(game = Range)]
struct Shot(u32);

#[hooks]
impl Shot {
    fn update(&mut self, this: &This) {
        self.0 += 1;
        if self.0 > 20 {
            this.remove();
        }
    }
}

/// The test reaches it through its transient fields, since looking at it directly would make the engine take a snapshot.
#[game(rewind = 5.0)]
#[derive(Default)]
struct Range {
    steps: u32,
    sum: u64,
    ballast: [[u64; 32]; 32],
    #[transient]
    back: Rc<Cell<Option<u32>>>,
    #[transient]
    outside: Rc<Cell<Option<u8>>>,
    #[transient]
    repeats: Rc<Cell<u32>>,
    #[transient]
    seen: Rc<Cell<(u32, u64)>>,
}

#[hooks]
impl Range {
    fn update(
        &mut self,
        input: &Bindings<Action>,
        random: &Random,
        timeline: &Timeline,
        cx: &Context,
    ) -> engine::Result {
        self.steps += 1;
        self.ballast[0][0] = self.sum;
        self.sum +=
            cx.components::<Shot>().map(|shot| u64::from(shot.0)).sum::<u64>() + u64::from(input.is_down(Action::Fire));
        self.sum += cx.get_service::<Recording>()?.capture("outside", || self.outside.take()).map_or(0, u64::from);
        self.sum += cx.get_service::<Mouse>()?.delta().length() as u64;
        self.sum += cx.get_service::<Window>()?.size().x as u64;
        if input.was_pressed(Action::Fire) {
            cx.add_component(Shot(random.range(0..9)));
            cx.get_service::<Audio>()?.play(&Sound::from_samples(8000, [[0.5; 2]])?);
            cx.get_service::<Storage>()?.save("shots", &Shots(self.steps))?;
            cx.get_service_mut::<Window>()?.toggle_fullscreen();
        }
        self.repeats.update(|count| count + u32::from(timeline.is_repeating()));
        if !timeline.is_repeating() {
            self.back.take().into_iter().for_each(|steps| timeline.rewind(steps));
        }
        self.seen.set((self.steps, self.sum));
        Ok(())
    }

    fn begin_frame(&mut self, random: &Random) {
        self.sum += random.range(0..9_u64);
    }

    fn restored(&self) {
        self.seen.set((self.steps, self.sum));
    }
}

fn range() -> (Range, Range) {
    let game = Range::default();
    let (back, outside, repeats, seen) =
        (game.back.clone(), game.outside.clone(), game.repeats.clone(), game.seen.clone());
    (game, Range { back, outside, repeats, seen, ..Range::default() })
}

#[test]
fn rewinding_ends_in_the_state_that_the_game_had_then() {
    // The history measures the process's memory, which grows most in a process of its own.
    let home = tempfile::tempdir().unwrap();
    if let Some(mut alone) = this_test_again("rewinding_ends_in_the_state", home.path()) {
        Process::start(&mut alone).succeed();
        return;
    }
    for seed in 0..8 {
        let ((game, remote), random) = (range(), Random::with_seed(seed));
        let mut test = setup(game).options(small().rewind_mebibytes(1)).without_drawing().start();
        let (mut states, mut floor) = (vec![(0, 0)], 0);
        for _ in 0..1500 {
            match random.range(0..60) {
                0 => _ = test.press(Key::Space),
                1 | 2 => _ = test.release(Key::Space),
                3 if random.chance(0.2) => remote.outside.set(Some(7)),
                4 if random.chance(0.2) => _ = test.resize((random.range(50..90), 64), 1.0),
                _ => {}
            }
            // Input that a tool could take makes a keyframe, so this fills the memory, and they are thinned out.
            if seed % 2 == 1 {
                test.move_mouse(random.point_in(Rect::new(0.0, 0.0, 64.0, 64.0)));
            }
            let back = random.chance(0.006).then(|| random.range(1..160_u32));
            remote.back.set(back);
            test.step();
            states.push(remote.seen.get());
            floor = floor.max((states.len() - 1).saturating_sub(300));
            if let Some(back) = back {
                states.truncate(states.len().saturating_sub(back as usize).max(floor + 1));
                assert_eq!(remote.seen.get(), *states.last().unwrap(), "with the seed {seed}");
            }
        }
        assert!(remote.repeats.get() > 0);
    }
}

#[test]
fn steps_that_run_again_play_nothing_save_nothing_and_leave_the_window_and_the_keys() {
    let (game, remote) = range();
    let mut test = blind(game);
    test.steps(5).tap(Key::Space).steps(5).press(Key::Space).steps(9);
    remote.back.set(Some(12));
    test.step();
    assert_eq!((remote.repeats.get(), remote.seen.get().0, test.take_sounds_played().len()), (3, 8, 2));
    assert_eq!(test.service::<Storage>().load_or_default::<Shots>("shots").0, 11);
    assert_eq!(test.service::<Window>().fullscreen(), Fullscreen::Off);
    test.step();
    let input = test.service::<Bindings<Action>>();
    assert!(input.is_down(Action::Fire) && !input.was_pressed(Action::Fire));
}

#[test]
fn what_drawing_or_a_test_changes_between_steps_is_rewound_too() {
    let (game, remote) = range();
    let mut test = start(game);
    test.steps(10).game_mut().sum += 1000;
    let before = test.steps(10).game().sum;
    remote.back.set(Some(1));
    test.step();
    assert_eq!((remote.seen.get(), remote.repeats.get()), ((20, before), 0));
}

#[test]
fn holding_the_key_repeats_few_steps_and_stops_where_the_history_ends() {
    let (game, remote) = range();
    let mut test = blind(game);
    test.steps(1000);
    for _ in 0..400 {
        remote.back.set(Some(2));
        test.step();
    }
    assert_eq!((remote.seen.get().0, test.service::<Timeline>().steps_kept()), (701, 0));
    assert!(remote.repeats.get() < 5 * 300, "{}", remote.repeats.get());
}

#[test]
fn a_pause_uses_up_no_history() {
    let (game, remote) = range();
    let mut test = blind(game);
    test.steps(50).cx().pause();
    ask(test.steps(1000), |timeline| timeline.rewind(10));
    assert_eq!((remote.seen.get().0, test.cx().is_paused()), (40, false));
}

static COPIES: AtomicU32 = AtomicU32::new(0);

struct Counted;

impl Clone for Counted {
    fn clone(&self) -> Self {
        COPIES.fetch_add(1, Ordering::Relaxed);
        Self
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        COPIES.fetch_sub(1, Ordering::Relaxed);
    }
}

#[stored]
#[derive(Clone)]
struct Chunk(Vec<Vec<u64>>);

#[game(rewind = 60.0, rewind_mebibytes = 1)]
struct Heavy {
    cells: Vec<u8>,
    chunk: Chunk,
    counted: Counted,
}

#[hooks]
impl Heavy {
    fn update(&mut self) {
        self.cells[0] = self.cells[0].wrapping_add(1);
    }
}

#[test]
fn the_history_thins_out_and_then_shortens_to_stay_within_its_memory() {
    let heavy =
        |bytes| Heavy { cells: vec![0; bytes], chunk: Chunk(vec![vec![0; bytes / 8]]), counted: Counted.clone() };
    let mut test = start(heavy(50_000));
    COPIES.store(0, Ordering::Relaxed);
    let mut kept = Vec::new();
    for _ in 0..15 {
        kept.push(test.steps(100).service::<Timeline>().steps_kept());
        assert!((5..=10).contains(&COPIES.load(Ordering::Relaxed)), "{COPIES:?}");
    }
    assert!(kept[2] == 300 && (300..1000).contains(&kept[14]), "{kept:?}");

    test.game_mut().cells = vec![0; 2 << 20];
    ask(test.step(), |timeline| timeline.rewind(1));
    assert_mentions(outcome(&mut test).unwrap_err(), &["takes 3 MiB", "rewind_mebibytes"]);
}

#[test]
fn a_game_that_cannot_rewind_is_told_why_and_runs_on() {
    #[component]
    struct Pipe(#[allow(dead_code)] mpsc::Receiver<u8>);

    let mut test = blind(Empty);
    ask(test.step(), |timeline| timeline.rewind(1));
    assert_mentions(outcome(&mut test).unwrap_err(), &["#[game(rewind = 10.0)]"]);

    let mut test = setup(Empty).options(small().rewind(1.0)).without_drawing().start();
    test.cx().add_component(Pipe(mpsc::channel().1));
    notes();
    ask(test.steps(200), |timeline| timeline.rewind(1));
    assert_mentions(outcome(&mut test).unwrap_err(), &["`Pipe::0`"]);
    assert_eq!(notes().matches("cannot rewind").count(), 1);
    assert_mentions(setup(Empty).options(small().rewind(f32::NAN)).try_start().unwrap_err(), &["`rewind` option"]);
}

#[test]
fn a_step_that_asks_to_be_taken_back_is_silent_and_restored_changes_the_state_once() {
    #[component(game = Range)]
    struct Drum(u32);

    #[hooks]
    impl Drum {
        fn update(&self, audio: &Audio) -> engine::Result {
            Sound::from_samples(8000, [[0.5; 2]]).map(|sound| _ = audio.play(&sound))
        }

        fn restored(&mut self) {
            self.0 += 1;
        }
    }

    let (game, remote) = range();
    let mut test = blind(game);
    test.cx().add_component(Drum(0));
    test.steps(9);
    remote.back.set(Some(3));
    assert_eq!(
        (test.steps(2).take_sounds_played().len(), remote.repeats.get(), test.component::<Drum>().0),
        (10, 7, 1)
    );
}

#[test]
fn a_rewind_stops_where_the_history_was_forgotten() {
    let mut test = setup(Range::default()).without_drawing().start();
    test.steps(30).service::<Timeline>().forget_history();
    let fence = test.step().game().steps;
    test.steps(20).service::<Timeline>().rewind(100);
    assert_eq!(test.step().game().steps, fence);
}

#[test]
fn assert_rewinds_keeps_a_save_that_transient_state_guards() {
    #[game]
    #[derive(Default)]
    struct Climber {
        height: u32,
        #[transient]
        best: Shots,
    }

    #[hooks]
    impl Climber {
        fn update(&mut self, storage: &Storage) -> engine::Result {
            self.height += 1;
            if self.height > self.best.0 {
                self.best.0 = self.height;
                storage.save("best", &self.best)?;
            }
            Ok(())
        }
    }

    let mut test = setup(Climber::default()).without_drawing().start();
    assert_eq!(test.assert_rewinds(3).service::<Storage>().load_or_default::<Shots>("best").0, 3);
}
