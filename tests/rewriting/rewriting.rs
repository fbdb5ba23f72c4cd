//! Each random body must do the same things in the same steps as a script as it does as a real `async fn`, while the
//! script goes through a snapshot and through a file in every step.

use engine::{prelude::*, scripts::*, snapshots::Timeline, testing::TestGame};
use std::{
    cell::Cell,
    task::{self, Waker},
    time::Duration,
};

const INPUTS: i64 = 3;

/// Counts the steps.
#[service]
#[derive(Default)]
pub struct Clock(Cell<i64>);

pub struct Pair {
    a: i64,
    b: i64,
}

impl Pair {
    fn sum(self) -> i64 {
        mix(self.a, self.b)
    }
}

fn mix(one: i64, other: i64) -> i64 {
    (3 * one + other) % 101
}

fn even(number: i64) -> Option<i64> {
    (number % 2 == 0).then_some(number)
}

macro_rules! actor {
    ($(#[$attribute:meta])*) => {
        $(#[$attribute])*
        #[derive(Default)]
        pub struct Actor {
            /// What it has seen, each with its step.
            pub trace: Vec<(i64, i64)>,
            pub outcome: Option<Result<i64, i64>>,
            pub total: i64,
            pub dice: i64,
            rounds: u32,
        }

        impl Actor {
            fn roll(&mut self) -> i64 {
                self.dice = (self.dice * 37 + 11) % 251;
                self.dice
            }

            fn spend(&mut self) -> bool {
                self.rounds += 1;
                !self.rounds.is_multiple_of(4) && self.rounds < 24
            }

            fn draw_card(&mut self) -> Option<i64> {
                self.spend().then(|| self.roll())
            }

            fn note(&mut self, value: i64, clock: &Clock) {
                self.trace.push((clock.0.get(), value));
            }

            fn eat(&mut self, text: String) {
                self.total += text.bytes().map(i64::from).sum::<i64>() % 11;
            }
        }
    };
}

#[allow(warnings, clippy::all, reason = "it is random code")]
mod scripted {
    use super::*;

    actor!(#[component]);
    include!(concat!(env!("OUT_DIR"), "/scripts.rs"));
}

#[allow(warnings, clippy::all, reason = "it is random code")]
mod real {
    use super::{Clock, Pair, even, mix};
    use std::{future::poll_fn, task::Poll};

    /// It is polled once in each step.
    async fn steps(mut count: u32) {
        until(|| {
            count = count.wrapping_sub(1);
            count == u32::MAX
        })
        .await;
    }

    async fn until(mut condition: impl FnMut() -> bool) {
        poll_fn(|_| if condition() { Poll::Ready(()) } else { Poll::Pending }).await;
    }

    actor!();
    include!(concat!(env!("OUT_DIR"), "/futures.rs"));
}

#[game(id = "rewriting")]
struct Stage;

#[hooks]
impl Stage {
    fn update(&self, clock: &Clock) {
        clock.0.update(|step| step + 1);
    }
}

/// Gives the step in which it ended too.
fn run_for_real(body: u64, input: i64) -> (real::Actor, i64) {
    let (mut actor, clock) = (real::Actor::default(), Clock(Cell::new(1)));
    actor.dice = input;
    let mut future = Box::pin(actor.run(body, input, &clock));
    while future.as_mut().poll(&mut task::Context::from_waker(Waker::noop())).is_pending() {
        clock.0.update(|step| step + 1);
    }
    drop(future);
    (actor, clock.0.get())
}

#[test]
fn a_script_does_what_the_same_async_fn_does() {
    let mut waits = 0;
    for body in 0..scripted::COUNT {
        let mut test = TestGame::setup(Stage).without_drawing().start();
        let runs = Vec::from_iter((0..INPUTS).map(|input| {
            let actor = test.cx().add_new::<scripted::Actor>().unwrap();
            test.cx().get_mut(actor).unwrap().dice = input;
            (actor, test.cx().start(scripted::Actor::run(body, input).on(actor)), run_for_real(body, input))
        }));
        for step in 1..=runs.iter().map(|(_, _, (_, last_step))| *last_step).max().unwrap() {
            let before = test.snapshot();
            let first_time = test.step().checksum();
            test.restore(&before).service::<Timeline>().save("slot");
            test.frame(Duration::ZERO).steps(2).service::<Timeline>().load("slot");
            test.frame(Duration::ZERO);
            assert_eq!(test.step().checksum(), first_time, "body {body} in step {step}");
            for (_, script, (_, last_step)) in &runs {
                assert_eq!(script.is_running(test.cx()), step < *last_step, "body {body} in step {step}");
                waits += i64::from(step < *last_step);
            }
        }
        for (actor, _, (real, _)) in &runs {
            let actor = test.cx().get(*actor).unwrap();
            let (seen, expected) =
                ((&actor.trace, actor.outcome, actor.total), (&real.trace, real.outcome, real.total));
            assert_eq!(seen, expected, "body {body}");
        }
    }
    println!("{} bodies waited for {waits} steps", scripted::COUNT);
    assert!(waits > scripted::COUNT as i64 * INPUTS, "the bodies hardly wait");
}
