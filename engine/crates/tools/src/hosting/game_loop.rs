use super::winit::{
    event::WindowEvent,
    window::{Window, WindowId},
};
use engine::{
    GameTime,
    input::{InputQueue, Keyboard},
    plugin::{
        MAX_FRAME_TIME,
        host::Pacer,
        input::{TakingEvents, TakingKeys},
        platform::{PlatformEvent, Translator, refresh_period},
    },
};
use std::time::{Duration, Instant};

/// Raises an update for each picture of a host window's display, with the real time since the last.
///
/// It draws nothing and has no services: the host handles each update with its own state at hand.
#[derive(Default)]
pub struct GameLoop {
    attached: Option<Attachment>,
    total: Duration,
    translator: Translator,
    input: InputQueue,
    keyboard: Keyboard,
}

struct Attachment {
    window: WindowId,
    since: Instant,
    last_update: Duration,
    period: Duration,
    pacer: Pacer,
}

impl GameLoop {
    /// A loop that is not attached.
    pub fn new() -> Self {
        Self::default()
    }

    /// Starts raising updates, and listening to this window's keys. Time goes on from where it was detached.
    pub fn attach(&mut self, window: &Window) {
        self.detach();
        let (since, period) = (Instant::now(), refresh_period(window));
        self.attached = Some(Attachment {
            window: window.id(),
            since,
            last_update: Duration::ZERO,
            period,
            pacer: Pacer::default(),
        });
    }

    /// Stops raising updates, and releases every key.
    pub fn detach(&mut self) {
        self.attached = None;
        self.input.release_all();
    }

    /// Whether it is attached.
    pub fn is_attached(&self) -> bool {
        self.attached.is_some()
    }

    /// Takes in an event. Those of other windows are ignored.
    pub fn window_event(&mut self, window: WindowId, event: &WindowEvent) {
        if self.attached.as_ref().is_some_and(|attached| attached.window == window) {
            self.translator.translate(event, |event| match event {
                PlatformEvent::Input(event) => self.input.push(event),
                PlatformEvent::Focused(false) => self.input.release_all(),
                _ => {}
            });
        }
    }

    /// Advances the keyboard and calls `handle`, if it is attached and an update is due. The time is capped at 0.25 s.
    pub fn update<R>(&mut self, handle: impl FnOnce(&GameTime, &Keyboard) -> R) -> Option<R> {
        let attached = self.attached.as_mut()?;
        let now = Some(attached.since.elapsed()).filter(|&now| now >= attached.pacer.due())?;
        attached.pacer.schedule(now, attached.period);
        let elapsed = (now - std::mem::replace(&mut attached.last_update, now)).min(MAX_FRAME_TIME);
        self.total += elapsed;
        self.keyboard.begin_step();
        while self.input.pop_if(|event| self.keyboard.take(event)).is_some() {}
        Some(handle(&GameTime::new(self.total, elapsed, 1.0), &self.keyboard))
    }

    /// When the next update is due, for `ControlFlow::WaitUntil`. `None` while it is detached.
    pub fn next_update(&self) -> Option<Instant> {
        self.attached.as_ref().map(|attached| attached.since + attached.pacer.due())
    }

    /// The keyboard, as the last update saw it.
    pub fn keyboard(&self) -> &Keyboard {
        &self.keyboard
    }
}

engine::plugin::opaque_debug!(GameLoop);
