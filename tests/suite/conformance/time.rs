use crate::support::*;

#[game]
#[derive(Default)]
struct Timed {
    updates: Vec<GameTime>,
    paused_updates: Vec<GameTime>,
    draws: Vec<GameTime>,
    degrees: f32,
}

#[hooks]
impl Timed {
    fn update(&mut self, time: &GameTime, keys: &Keyboard, cx: &Context) {
        self.updates.push(*time);
        self.degrees += 180.0 * time.delta_seconds();
        if keys.was_pressed(Key::P) {
            cx.pause();
        }
    }

    fn late_update(&self, cx: &Context) {
        if cx.is_paused() {
            note("the pausing step finishes");
        }
    }

    fn paused_update(&mut self, time: &GameTime, keys: &Keyboard, cx: &Context) {
        self.paused_updates.push(*time);
        if keys.was_pressed(Key::P) {
            cx.resume();
        }
    }

    fn draw(&mut self, time: &GameTime) {
        self.draws.push(*time);
    }
}

fn steps_in(test: &mut TestGame<Timed>, frame: Duration) -> usize {
    let before = test.game().updates.len();
    test.frame(frame).game().updates.len() - before
}

fn undrawn() -> TestGame<Timed> {
    setup(Timed::default()).without_drawing().start()
}

#[test]
fn updates_come_sixty_a_second_at_any_frame_rate() {
    for frames_a_second in [5, 20, 50, 125, 1000] {
        let mut test = undrawn();
        (0..2 * frames_a_second).for_each(|_| _ = test.frame(Duration::from_secs(1) / frames_a_second));
        assert_eq!(test.game().updates.len(), 120);
        for (n, time) in (1..).zip(&test.game().updates) {
            assert_eq!((time.elapsed(), time.total()), (Duration::from_secs(1) / 60, Duration::from_secs(n) / 60));
        }
    }
}

#[test]
fn the_update_rate_is_an_option() {
    let mut test = setup(Timed::default()).options(small().update_rate(100)).start();
    assert_eq!(steps_in(&mut test, ms(200)), 20);
    assert_eq!(test.game().updates[0].delta_seconds(), 0.01);
}

#[test]
fn a_stall_costs_fifteen_steps_and_a_quarter_second_of_drawing_time() {
    let mut test = start(Timed::default());
    assert_eq!([10, 60_000, 1].map(|millis| steps_in(&mut test, ms(millis))), [0, 15, 0]);
    let draws = Vec::from_iter(test.game().draws.iter().map(|time| (time.elapsed(), time.total())));
    assert_eq!(draws, [(ms(10), ms(10)), (ms(250), ms(260)), (ms(1), ms(261))]);
}

#[game]
struct SlowStarter;

#[hooks]
impl SlowStarter {
    fn load_content(&self) {
        std::thread::sleep(ms(1100));
    }

    fn update(&self) {
        note("update");
    }

    fn draw(&self, cx: &Context) {
        cx.exit();
    }
}

#[test]
fn time_spent_starting_is_not_caught_up() {
    capture_log();
    // Catching up the capped quarter second would take one step at this rate.
    SlowStarter.run_with(small().offscreen(true).update_rate(4)).unwrap();
    assert_eq!(notes(), "");
}

#[test]
fn step_fraction_says_where_the_frame_lies_between_steps() {
    let mut test = setup(Timed::default()).options(small().update_rate(50)).start();
    [5, 5, 5, 10].into_iter().for_each(|millis| _ = test.frame(ms(millis)));
    assert_eq!(Vec::from_iter(test.game().draws.iter().map(GameTime::step_fraction)), [0.25, 0.5, 0.75, 0.25]);
}

#[test]
fn timer_noise_at_sixty_hertz_leaves_one_update_in_every_frame() {
    for seed in 0..5 {
        let (mut test, random) = (undrawn(), Random::with_seed(seed));
        for _ in 0..1000 {
            assert_eq!(steps_in(&mut test, Duration::from_micros(random.range(16_370..=16_970))), 1);
        }
    }
}

#[test]
fn a_display_just_off_sixty_hertz_keeps_game_time_within_two_steps_without_jitter() {
    for (hertz, never) in [(59.94, 0), (60.05, 2)] {
        let (mut test, random, mut now) = (undrawn(), Random::with_seed(1), Duration::ZERO);
        let mut uneven = 0;
        for frame in 1..=6000 {
            let next = Duration::from_secs_f64(f64::from(frame) / hertz + f64::from(random.range(0.0..0.0006)));
            let steps = steps_in(&mut test, next - std::mem::replace(&mut now, next));
            assert_ne!(steps, never);
            uneven += usize::from(steps != 1);
            assert!(test.game().updates.last().unwrap().total().abs_diff(now) < ms(34));
        }
        assert!((4..=6).contains(&uneven), "{uneven}");
    }
}

#[test]
fn a_variable_timestep_turns_a_ship_as_far_at_any_frame_rate() {
    for rate in [20, 60, 240] {
        let mut test = setup(Timed::default()).options(small().variable_timestep(true)).without_drawing().start();
        (0..rate).for_each(|_| assert_eq!(steps_in(&mut test, Duration::from_secs(1) / rate), 1));
        assert!((test.game().degrees - 180.0).abs() < 0.01);
        assert_eq!(test.frame(ms(900)).game().updates.last().unwrap().elapsed(), ms(250));
    }
}

#[test]
fn a_hidden_window_updates_and_sleeps_but_does_not_draw() {
    let mut test = setup(Timed::default()).options(small().vsync(false)).start();
    assert_eq!(test.step().sleep_after_frame(), Duration::ZERO);
    test.set_hidden(true).steps(10);
    assert_eq!((test.game().updates.len(), test.game().draws.len()), (11, 1));
    assert_eq!(test.sleep_after_frame(), Duration::from_secs(1) / 60);
    assert_eq!(test.set_hidden(false).step().game().draws.len(), 2);
}

#[test]
fn an_offscreen_game_draws_even_when_told_to_be_invisible() {
    let mut test = setup(Timed::default()).options(small().visible(false)).start();
    assert_eq!(test.steps(3).game().draws.len(), 3);
}

#[test]
fn the_frame_cap_sets_the_sleep() {
    let mut test = setup(Empty).options(small().vsync(false).frame_cap(25)).start();
    assert_eq!(test.frame(ms(100)).sleep_after_frame(), ms(40));
}

#[test]
fn a_pause_swaps_the_updates_stops_their_total_and_ends_without_a_burst() {
    let mut test = start(Timed::default());
    test.tap(Key::P).steps(101);
    assert_eq!(notes(), "the pausing step finishes");
    test.service::<GameThread>().post(|_| note("posted"));
    test.tap(Key::P).steps(2);
    assert_eq!(notes(), "posted");
    let game = test.game();
    assert_eq!((game.updates.len(), game.paused_updates.len(), game.draws.len()), (2, 101, 103));
    assert!(game.paused_updates.iter().all(|time| time.total() == game.updates[0].total()));
    assert_eq!(game.updates[1].total(), Duration::from_secs(2) / 60);
}

#[test]
fn losing_the_focus_can_pause_but_does_not_end_the_games_own_pause() {
    let mut test = setup(Timed::default()).options(small().pause_on_focus_loss(true)).start();
    assert!(test.set_focused(false).step().cx().is_paused());
    assert!(!test.set_focused(true).step().cx().is_paused());
    test.cx().pause();
    assert!(test.set_focused(false).step().set_focused(true).step().cx().is_paused());
    assert!(!start(Empty).set_focused(false).step().cx().is_paused());
}

#[game]
#[derive(Default)]
struct Scaled {
    steps: Vec<Duration>,
    drawn: [Duration; 2],
}

#[hooks]
impl Scaled {
    fn update(&mut self, time: &GameTime) {
        self.steps.push(time.elapsed());
    }

    fn draw(&mut self, time: &GameTime) {
        self.drawn = [time.elapsed(), time.real_elapsed()];
    }

    #[event]
    fn closing(&self, _: &CloseRequested) {}
}

#[test]
fn a_time_scale_changes_how_often_steps_come_but_not_their_length() {
    let mut test = setup(Scaled::default()).options(small().update_rate(100)).start();
    for (scale, steps, drawn) in [(0.25, 2, 20), (2.0, 16, 160), (0.0, 0, 0), (f32::NAN, 0, 0), (1e9, 25, 250)] {
        test.cx().set_time_scale(scale);
        let game = std::mem::take(&mut *test.frame(ms(80)).game_mut());
        assert_eq!((game.steps, game.drawn), (vec![ms(10); steps], [ms(drawn), ms(80)]), "at {scale}");
    }
}

#[test]
fn while_time_stands_still_a_step_can_be_forced_and_the_window_closed() {
    for variable in [false, true] {
        let mut test = setup(Scaled::default()).options(small().update_rate(100).variable_timestep(variable)).start();
        test.cx().set_time_scale(0.0);
        test.steps(5).cx().force_step();
        assert_eq!(test.steps(5).game().steps, [ms(10)]);
        assert!(test.close_window().step().has_ended());
    }
}
