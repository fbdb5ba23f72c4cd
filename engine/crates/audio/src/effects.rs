//! The filters and the reverb of a bus. kira fixes a track's effects when it is made, so each bus has one that holds them.

use kira::{
    Frame, Mix, Tween,
    effect::{
        Effect, EffectBuilder,
        filter::{FilterBuilder, FilterHandle, FilterMode},
        reverb::{ReverbBuilder, ReverbHandle},
    },
    info::Info,
};
use std::{
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

#[derive(Default)]
struct Chain {
    effects: Vec<Box<dyn Effect>>,
    sample_rate: u32,
    buffer_size: usize,
}

#[derive(Clone, Default)]
pub(super) struct SharedChain(Arc<Mutex<Chain>>);

impl SharedChain {
    fn lock(&self) -> MutexGuard<'_, Chain> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn add<B: EffectBuilder>(&self, builder: B) -> B::Handle {
        let (effect, handle) = builder.build();
        self.push(effect);
        handle
    }

    pub fn push(&self, mut effect: Box<dyn Effect>) {
        let mut chain = self.lock();
        effect.init(chain.sample_rate, chain.buffer_size);
        chain.effects.push(effect);
    }
}

impl EffectBuilder for SharedChain {
    type Handle = ();

    fn build(self) -> (Box<dyn Effect>, ()) {
        (Box::new(self), ())
    }
}

impl Effect for SharedChain {
    fn init(&mut self, sample_rate: u32, buffer_size: usize) {
        *self.lock() = Chain { effects: Vec::new(), sample_rate, buffer_size };
    }

    fn on_change_sample_rate(&mut self, sample_rate: u32) {
        let mut chain = self.lock();
        chain.sample_rate = sample_rate;
        chain.effects.iter_mut().for_each(|effect| effect.on_change_sample_rate(sample_rate));
    }

    fn on_start_processing(&mut self) {
        self.lock().effects.iter_mut().for_each(|effect| effect.on_start_processing());
    }

    fn process(&mut self, frames: &mut [Frame], frame_seconds: f64, info: &Info) {
        self.lock().effects.iter_mut().for_each(|effect| effect.process(frames, frame_seconds, info));
    }
}

/// Each is made when it is first asked for, so a plain bus costs nothing.
#[derive(Default)]
pub(super) struct BusEffects {
    pub chain: SharedChain,
    low_pass: Option<FilterHandle>,
    high_pass: Option<FilterHandle>,
    reverb: Option<ReverbHandle>,
}

fn gently() -> Tween {
    Tween { duration: Duration::from_millis(100), ..Tween::default() }
}

pub(super) fn share(amount: f32) -> f32 {
    if amount > 0.0 { amount.min(1.0) } else { 0.0 }
}

impl BusEffects {
    pub fn set_filter(&mut self, mode: FilterMode, hertz: Option<f32>) {
        let filter = if mode == FilterMode::LowPass { &mut self.low_pass } else { &mut self.high_pass };
        let Some(cutoff) = hertz.filter(|it| !it.is_nan()).map(|it| f64::from(it.clamp(20.0, 20_000.0))) else {
            return filter.iter_mut().for_each(|filter| filter.set_mix(Mix::DRY, gently()));
        };
        let filter =
            filter.get_or_insert_with(|| self.chain.add(FilterBuilder::new().mode(mode).cutoff(cutoff).mix(Mix::DRY)));
        filter.set_cutoff(cutoff, gently());
        filter.set_mix(Mix::WET, gently());
    }

    pub fn set_reverb(&mut self, amount: f32, room_size: f32) {
        let feedback = f64::from(0.7 + 0.28 * share(room_size));
        let make = || self.chain.add(ReverbBuilder::new().feedback(feedback).damping(0.3).mix(Mix::DRY));
        let reverb = self.reverb.get_or_insert_with(make);
        reverb.set_feedback(feedback, gently());
        reverb.set_mix(Mix(share(amount)), gently());
    }
}
