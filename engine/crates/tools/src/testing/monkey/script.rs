//! The input that leads from the start of a game to some moment.

use super::Disturbance;
use engine::{
    input::{GamepadEvent, InputEvent, TouchPhase},
    plugin::platform::PlatformEvent,
};
use std::sync::Arc;

/// An event, and the number of frames that have run before it.
pub(super) type TimedEvent = (u32, PlatformEvent);

/// Copies share their past, so that many can be kept of a long run.
#[derive(Clone, Default)]
pub(super) struct Script {
    shared: Vec<Arc<[TimedEvent]>>,
    recent: Vec<TimedEvent>,
    pub frames: u32,
}

impl Script {
    pub fn push_frame(&mut self, events: &[PlatformEvent]) {
        for event in events {
            self.recent.push((self.frames, event.clone()));
        }
        self.frames += 1;
    }

    pub fn share(&mut self) -> Self {
        const LEAST_SHARED: usize = 32;
        if self.recent.len() >= LEAST_SHARED {
            self.shared.push(self.recent.drain(..).collect());
        }
        self.clone()
    }

    pub fn events(&self) -> impl Iterator<Item = &TimedEvent> {
        self.shared.iter().flat_map(|part| part.iter()).chain(&self.recent)
    }

    /// The events of each frame.
    pub fn to_frames(&self) -> Vec<Frame> {
        let mut frames = vec![Frame::new(); self.frames as usize];
        for (frame, event) in self.events() {
            frames[*frame as usize].push(event.clone());
        }
        frames
    }
}

/// The events that arrive before one frame.
pub(super) type Frame = Vec<PlatformEvent>;

/// All that it takes to make a fault happen again.
#[derive(Clone, PartialEq)]
pub(super) struct Case {
    pub frames: Vec<Frame>,
    /// With the number of frames before it. The frames after it are played twice.
    pub disturbance: Option<(Disturbance, usize)>,
}

impl Case {
    pub fn presses(&self) -> usize {
        self.frames.iter().flatten().filter(|event| is_press(event)).count()
    }
}

fn is_press(event: &PlatformEvent) -> bool {
    match event {
        PlatformEvent::Input(InputEvent::Gamepad(_, GamepadEvent::Button(_, pressure))) => *pressure > 0.0,
        PlatformEvent::Input(event) => matches!(
            event,
            InputEvent::KeyPressed(_) | InputEvent::MousePressed(_) | InputEvent::Touch(_, TouchPhase::Pressed, _)
        ),
        _ => false,
    }
}
