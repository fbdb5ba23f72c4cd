//! Each thing that a script can wait for.

use super::*;
use engine::{
    kit::{Bezier, Spring},
    sequences::Sequence,
};

#[stored]
#[derive(Clone)]
struct Knock(u32);

#[component]
#[derive(Default)]
struct Waiter {
    #[transform]
    at: Transform,
    level: f32,
    bars: [f32; 8],
}

#[hooks]
impl Waiter {
    #[script]
    async fn tick(&self, seconds: f32, times: u32, cx: &Context) {
        for _ in 0..times {
            wait(seconds).await;
        }
        mark("done", cx);
    }

    #[script]
    async fn count_steps(&self, cx: &Context) {
        steps(0).await;
        mark(0, cx);
        steps(3).await;
        mark(3, cx);
    }

    #[script]
    async fn two_presses(&self, keys: &Keyboard, cx: &Context) {
        until(|| keys.was_pressed(Key::A)).await;
        mark("one", cx);
        until(|| keys.was_pressed(Key::A)).await;
        mark("two", cx);
    }

    #[script]
    async fn listen(&self, cx: &Context) {
        loop {
            let Knock(number) = event().await;
            mark(number, cx);
        }
    }

    #[script]
    async fn rise(&mut self, cx: &Context) {
        tween(&mut self.level, 10.0, 0.5).ease(Bezier::new(0.3, 0.0, 0.7, 1.0)).yoyo().repeat(2).await;
        mark(self.level, cx);
        tween(&mut self.at.position, vec2(10.0, 10.0), 1.0).through([vec2(10.0, 0.0)]).await;
        mark(self.at.position, cx);
        spring(&mut self.level, 4.0).bounce(0.5).await;
        note(self.level);
    }

    #[script]
    async fn raise_one(&mut self, random: &Random) {
        tween(&mut self.bars[random.range(0..8_usize)], 1.0, 0.5).await;
        all((tween(&mut self.level, self.level + 2.0, 0.1).delay(0.1), steps(1))).await;
    }

    #[script]
    async fn ring(&self, audio: &Audio, cx: &Context) -> engine::Result {
        audio.play(&Sound::from_samples(48_000, vec![[0.1; 2]; 24_000])?).await;
        mark("silence", cx);
        Ok(())
    }

    #[script]
    async fn walk(&self, this: &This, cx: &Context) {
        Sequence::new().walk(this.handle(), vec2(30.0, 0.0), 60.0).await;
        mark(self.at.position, cx);
    }

    #[script]
    async fn fail_later(&self) -> engine::Result {
        steps(2).await;
        Err(engine::Error::msg("the bridge is out"))
    }
}

#[test]
fn a_row_of_waits_does_not_drift() {
    for (seconds, times, last_step) in [(0.025, 1000, 1501), (0.1, 600, 3601), (1.0, 3, 181), (0.0, 5, 6)] {
        playing(Waiter::tick(seconds, times)).0.steps(4000);
        assert_eq!(notes(), format!("done@{last_step}"));
    }
}

#[test]
fn a_time_that_makes_no_sense_is_one_step_or_for_ever() {
    for (seconds, expected) in [(-1.0, "done@2"), (f32::NAN, "done@2"), (f32::INFINITY, ""), (f32::MAX, "")] {
        playing(Waiter::tick(seconds, 1)).0.steps(100);
        assert_eq!(notes(), expected, "{seconds}");
    }
}

#[test]
fn steps_are_counted_exactly() {
    playing(Waiter::count_steps()).0.steps(9);
    assert_eq!(notes(), "0@1, 3@4");
}

#[test]
fn one_press_ends_one_wait() {
    let (mut test, ..) = playing(Waiter::two_presses());
    test.steps(2).tap(Key::A).steps(5).tap(Key::A).steps(5);
    assert_eq!(notes(), "one@3, two@8");
}

#[test]
fn a_loop_hears_every_event_of_a_step_but_none_sent_to_another() {
    let (mut test, owner, _) = playing(Waiter::listen());
    let other = test.cx().add_component(Waiter::default());
    (1..=3).for_each(|number| test.step().cx().emit(Knock(number * 10)));
    test.cx().emit(Knock(31));
    test.step().cx().send(other, Knock(4));
    test.cx().send(owner, Knock(5));
    test.step();
    let heard = notes();
    assert_eq!(Vec::from_iter(heard.split(", ").flat_map(|it| it.split('@').next())), ["10", "20", "30", "31", "5"]);
}

#[test]
fn tweens_and_springs_end_at_their_goals_on_time() {
    let (mut test, ..) = playing(Waiter::rise());
    assert_eq!(test.steps(31).component::<Waiter>().level, 10.0);
    assert!(test.steps(120).component::<Waiter>().at.position.abs_diff_eq(vec2(10.0, 0.0), 0.01));
    let mut model = Spring::new(0.0).bounce(0.5);
    model.retarget(4.0);
    assert!((test.steps(36).component::<Waiter>().level - model.advance_by(ms(100))).abs() < 1e-3);
    test.assert_rewinds(200);
    assert!(notes().starts_with("0@121, [10, 10]@181, 4"));
}

#[test]
fn a_tween_stays_with_one_element_and_its_goal_can_depend_on_its_place() {
    let (mut test, ..) = playing(Waiter::raise_one());
    let waiter = test.steps(5).assert_rewinds(50).component::<Waiter>();
    assert_eq!((waiter.bars.iter().sum::<f32>(), waiter.bars.contains(&1.0), waiter.level), (1.0, true, 2.0));
}

#[test]
fn a_sound_is_waited_for_and_a_skip_stops_it() {
    playing(Waiter::ring()).0.steps(60);
    assert!(["silence@31", "silence@32"].contains(&&*notes()));
    let (mut test, _, script) = playing(Waiter::ring());
    script.skip(test.steps(5).cx());
    assert!(test.steps(3).sounding().is_empty());
    assert_eq!(notes(), "silence@6");
}

#[test]
fn a_sequence_can_move_the_scripts_own_component() {
    playing(Waiter::walk()).0.steps(60);
    assert_eq!(notes(), "[30, 0]@31");
}

#[test]
fn an_error_ends_the_game_and_names_the_script() {
    assert_mentions(playing(Waiter::fail_later()).0.try_steps(5).unwrap_err(), &["Waiter", "fail_later", "bridge"]);
}
