//! The steps that have run: the input of each, and a snapshot before some. The rest are simulated again when needed.

use super::budget::{Budget, Held};
use crate::{
    Context, Result, Window,
    app::{Rehearsal, StepMode},
    input::InputEvent,
    platform::WindowShape,
    world::Clock,
};
use std::collections::VecDeque;

/// The most steps between two keyframes.
const INTERVAL: u64 = 128;

/// What has happened to the world since the last step, outside of any step.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Change {
    None,
    /// Hooks have run that could change it, but seldom do, such as those that draw.
    Possible,
    Certain,
}

/// The time just before a step, or the present.
struct Moment {
    /// What a tool calls it.
    place: u64,
    clock: Clock,
    input: Vec<InputEvent>,
}

struct Keyframe {
    step: u64,
    held: Held,
    window: WindowShape,
    /// Whether the steps before it would not lead to it.
    is_needed: bool,
}

pub(super) struct History {
    moments: VecDeque<Moment>,
    /// The number of the first moment, which has a keyframe.
    first: u64,
    keyframes: VecDeque<Keyframe>,
    /// The moment that the world is at, after a seek. The last moment is then the present, and has had no step.
    visiting: Option<u64>,
    pub change: Change,
    pub most_steps: u64,
    budget: Budget,
    bytes_of_moments: usize,
}

impl Keyframe {
    /// For going on as the first time, when no `restored` hook ran. What those do to transient data stays.
    fn restore_exactly(&self, cx: &mut Context) -> Result {
        cx.restore(&self.held.world)?;
        cx.restore_quietly(&self.held.world)?;
        cx.restore_player_fields(&self.held.world)
    }
}

impl Moment {
    fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.input)
    }
}

impl History {
    pub fn new(most_steps: u64, most_bytes: usize) -> Self {
        Self {
            moments: VecDeque::new(),
            first: 0,
            keyframes: VecDeque::new(),
            visiting: None,
            change: Change::Certain,
            most_steps,
            budget: Budget::new(most_bytes),
            bytes_of_moments: 0,
        }
    }

    pub fn first(&self) -> u64 {
        self.first
    }

    fn end(&self) -> u64 {
        self.first + self.moments.len() as u64
    }

    pub fn present(&self) -> u64 {
        self.end() - u64::from(self.visiting.is_some())
    }

    pub fn position(&self) -> u64 {
        self.visiting.unwrap_or(self.end())
    }

    pub fn is_visiting(&self) -> bool {
        self.visiting.is_some()
    }

    pub fn bytes(&self) -> usize {
        self.budget.bytes() + self.bytes_of_moments
    }

    /// `None` for a present that has not been kept.
    pub fn place_of(&self, step: u64) -> Option<u64> {
        self.moments.get((step - self.first) as usize).map(|moment| moment.place)
    }

    /// The last moment that is not after a place, or else the first.
    pub fn step_at(&self, place: u64) -> u64 {
        self.first + self.moments.partition_point(|moment| moment.place <= place).saturating_sub(1) as u64
    }

    pub fn clear(&mut self) {
        self.first = self.position();
        self.moments.clear();
        self.bytes_of_moments = 0;
        for keyframe in self.keyframes.drain(..) {
            self.budget.release(keyframe.held);
        }
        self.budget.drop_released();
        self.visiting = None;
        self.change = Change::Certain;
    }

    /// Playing on from the past ends the future that it had.
    pub fn forget_future(&mut self) {
        if let Some(step) = self.visiting.take() {
            self.bytes_of_moments -=
                self.moments.drain((step - self.first) as usize..).map(|it| it.bytes()).sum::<usize>();
            while let Some(keyframe) = self.keyframes.pop_back_if(|it| it.step >= step) {
                self.budget.release(keyframe.held);
            }
            self.change = Change::Certain;
        }
    }

    pub fn add_moment(&mut self, place: u64, cx: &mut Context) -> Result {
        let (step, change) = (self.end(), std::mem::replace(&mut self.change, Change::None));
        if change > Change::None || step.is_multiple_of(INTERVAL) {
            self.add_keyframe(step, change == Change::Certain, cx)?;
        }
        self.moments.push_back(Moment { place, clock: cx.clock().clone(), input: Vec::new() });
        self.bytes_of_moments += size_of::<Moment>();
        Ok(())
    }

    pub fn finish_step(&mut self, input: &[InputEvent]) {
        if let Some(moment) = self.moments.back_mut().filter(|_| !input.is_empty()) {
            moment.input = input.into();
            self.bytes_of_moments += size_of_val(input);
        }
        while self.keyframes.get(1).is_some_and(|second| self.end() - second.step >= self.most_steps) {
            self.forget_oldest();
        }
        self.keep_within_memory();
    }

    fn add_keyframe(&mut self, step: u64, is_needed: bool, cx: &mut Context) -> Result {
        let held = self.budget.take_snapshot(cx)?;
        let place = self.keyframes.partition_point(|other| other.step < step);
        self.keyframes.insert(place, Keyframe { step, held, window: cx.built_in::<Window>().shape(), is_needed });
        Ok(())
    }

    fn forget_keyframe(&mut self, place: usize) {
        if let Some(keyframe) = self.keyframes.remove(place) {
            self.budget.release(keyframe.held);
        }
    }

    fn forget_oldest(&mut self) {
        self.forget_keyframe(0);
        let first = self.keyframes[0].step;
        self.bytes_of_moments -=
            self.moments.drain(..(first - self.first) as usize).map(|it| it.bytes()).sum::<usize>();
        self.first = first;
    }

    /// Keyframes are thinned out before the history gets shorter: first each second one, oldest first, and so on.
    fn keep_within_memory(&mut self) {
        while self.budget.is_exceeded(self.bytes_of_moments) {
            let is_spare =
                |it: &Keyframe| !it.is_needed && !it.step.is_multiple_of(INTERVAL) && Some(it.step) != self.visiting;
            let spare = self.keyframes.iter().enumerate().skip(1).filter(|(_, it)| is_spare(it));
            if let Some((place, _)) = spare.min_by_key(|(_, it)| it.step.trailing_zeros()) {
                self.forget_keyframe(place);
            } else if self.keyframes.get(1).is_some_and(|second| second.step <= self.position()) {
                self.forget_oldest();
            } else {
                break;
            }
        }
    }

    /// Keeps the present, so that the world can come back to it.
    pub fn start_visit(&mut self, place: u64, cx: &mut Context) -> Result {
        if self.visiting.is_none() {
            self.change = Change::Certain;
            self.add_moment(place, cx)?;
            self.visiting = Some(self.end() - 1);
        }
        Ok(())
    }

    /// Goes back to the present exactly as it was, with its devices.
    pub fn end_visit(&mut self, cx: &mut Context) -> Result {
        if let Some(present) = self.keyframes.back().filter(|_| self.visiting.is_some()) {
            present.restore_exactly(cx)?;
            self.visiting = Some(present.step);
            self.forget_future();
        }
        Ok(())
    }

    /// Makes the world what it was at a moment, during a visit. The devices stay as they are.
    pub fn seek(&mut self, step: u64, cx: &mut Context, rehearsal: &Rehearsal) -> Result {
        let (step, surroundings) = (step.clamp(self.first, self.present()), cx.snapshot()?);
        let start = self.keyframes.partition_point(|it| it.step <= step) - 1;
        self.visiting = Some(step);
        let repeated = if self.keyframes[start].step == step {
            cx.restore_quietly(&self.keyframes[start].held.world)
        } else {
            let window = cx.built_in::<Window>().clone_state();
            let repeated = rehearsal.during(StepMode::Again, || self.simulate_again(start, step, cx));
            *cx.built_in::<Window>() = window;
            repeated
        };
        cx.keep_surroundings(&surroundings)?;
        cx.run_restored_hooks();
        self.keep_within_memory();
        repeated
    }

    fn simulate_again(&mut self, keyframe: usize, to: u64, cx: &mut Context) -> Result {
        let start = &self.keyframes[keyframe];
        cx.built_in::<Window>().set_shape(start.window);
        start.restore_exactly(cx)?;
        (start.step..to).try_for_each(|step| {
            let (moment, next) = ((step - self.first) as usize, step + 1);
            cx.step_again(&self.moments[moment].clock, &self.moments[moment].input);
            cx.clock().restore(&self.moments[moment + 1].clock);
            // With these, going on backwards a step at a time repeats few steps.
            let is_worth_keeping = next == to || (to - next).is_power_of_two();
            if is_worth_keeping && (next == to || !self.budget.is_exceeded(self.bytes_of_moments)) {
                self.add_keyframe(next, false, cx)
            } else {
                Ok(())
            }
        })
    }
}
