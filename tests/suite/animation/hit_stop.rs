//! Stopping the game for a moment.

use super::*;

#[game]
#[derive(Default)]
struct Brawl {
    steps: u32,
    jumps: u32,
}

#[hooks]
impl Brawl {
    fn update(&mut self, keys: &Keyboard, cx: &Context) {
        self.steps += 1;
        self.jumps += u32::from(keys.was_pressed(Key::Space));
        if keys.was_pressed(Key::H) {
            cx.hit_stop(0.1);
            cx.hit_stop(0.2);
        }
    }
}

#[test]
fn a_hit_stop_lasts_as_long_as_the_longest_and_keeps_a_tap_for_the_step_after_it() {
    let mut test = setup(Brawl::default()).without_drawing().start();
    let frames = |test: &mut TestGame<Brawl>, count| {
        (0..count).for_each(|_| _ = test.frame(Duration::from_secs(1) / 60));
        (test.game().steps, test.game().jumps)
    };
    assert_eq!(frames(test.tap(Key::H).step(), 5), (1, 0));
    assert_eq!(frames(test.tap(Key::Space), 6), (1, 0));
    let (steps, jumps) = frames(&mut test, 21);
    assert!((20..=22).contains(&steps) && jumps == 1, "{steps} steps, {jumps} jumps");
}

#[test]
fn a_hit_stop_is_no_longer_in_slow_motion() {
    let mut test = setup(Brawl::default()).without_drawing().start();
    test.tap(Key::H).step().cx().set_time_scale(0.5);
    (0..20).for_each(|_| _ = test.frame(Duration::from_secs(1) / 60));
    assert!((4..=6).contains(&test.game().steps), "{}", test.game().steps);
}
