//! Sentries that walk, rest and watch, as scripts and as state machines written by hand.

use crate::{Stage, stage};
use engine::{prelude::*, scripts::*, testing::TestGame};
use timing::compare;

#[service]
#[derive(Default)]
struct Signal {
    is_lit: bool,
}

#[component]
struct Scripted {
    x: f32,
}

#[hooks]
impl Scripted {
    #[script]
    async fn patrol(&mut self, walk: f32, rest: f32, signal: &Signal) {
        loop {
            for goal in [100.0, 0.0] {
                tween(&mut self.x, goal, walk).await;
                wait(rest).await;
            }
            until(|| signal.is_lit).await;
        }
    }
}

#[derive(Clone)]
enum State {
    Walking(Tween<f32>, bool),
    Resting(Timer, bool),
    Watching,
}

#[component]
struct ByHand {
    x: f32,
    walk: f32,
    rest: f32,
    state: State,
}

#[hooks]
impl ByHand {
    fn update(&mut self, time: &GameTime, signal: &Signal) {
        match &mut self.state {
            State::Walking(tween, is_back) => {
                self.x = tween.advance(time);
                if tween.is_finished() {
                    self.state = State::Resting(Timer::once(self.rest), *is_back);
                }
            }
            State::Resting(timer, is_back) => match (timer.advance(time), is_back) {
                (true, true) => self.state = State::Watching,
                (true, false) => self.state = State::Walking(Tween::new(self.x, 0.0, self.walk), true),
                _ => {}
            },
            State::Watching if signal.is_lit => {
                self.state = State::Walking(Tween::new(self.x, 100.0, self.walk), false)
            }
            State::Watching => {}
        }
    }
}

/// Each sentry's times are up to twice those given.
fn sentries(count: usize, walk: f32, rest: f32, is_scripted: bool) -> TestGame<Stage> {
    let (mut test, random) = (stage(), Random::with_seed(1));
    for _ in 0..count {
        let (cx, [walk, rest]) = (test.cx(), [walk, rest].map(|seconds| seconds * random.range(1.0..2.0)));
        if is_scripted {
            cx.start(Scripted::patrol(walk, rest).on(cx.add_component(Scripted { x: 0.0 })));
        } else {
            cx.add_component(ByHand { x: 0.0, walk, rest, state: State::Walking(Tween::new(0.0, 100.0, walk), false) });
        }
    }
    test.steps(600);
    test
}

pub fn run() {
    let cases = [
        ("all walking", 1.0, 0.0, true),
        ("half of them resting", 1.0, 1.0, true),
        ("all watching", 0.1, 0.1, false),
        ("all asleep", 0.1, 1e6, true),
    ];
    for count in [100, 10_000] {
        for (name, walk, rest, is_lit) in cases {
            let [mut by_hand, mut scripted] = [false, true].map(|it| sentries(count, walk, rest, it));
            for test in [&mut by_hand, &mut scripted] {
                test.service_mut::<Signal>().is_lit = is_lit;
            }
            compare(
                &format!("A step of {count} sentries, {name}"),
                20,
                &mut [("by hand", &mut || _ = by_hand.step()), ("scripts", &mut || _ = scripted.step())],
            );
        }
    }
}
