use super::{InputEvent, Pinch, Swipe, TouchId, TouchPhase, gestures::Speedometer, questions::Question};
use glam::Vec2;

/// One finger, in this step. Positions are in the canvas's coordinates before any camera, as the mouse's is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Touch {
    id: TouchId,
    start: Vec2,
    position: Vec2,
    delta: Vec2,
    was_pressed: bool,
    end: Option<TouchPhase>,
    speed: Speedometer,
    /// Whether the game has seen another finger beside it.
    had_company: bool,
}

impl Touch {
    /// Which finger it is.
    pub fn id(&self) -> TouchId {
        self.id
    }

    /// Where it is, or where it lifted.
    pub fn position(&self) -> Vec2 {
        self.position
    }

    /// Where the finger first touched the screen.
    pub fn start_position(&self) -> Vec2 {
        self.start
    }

    /// How far it moved in this step.
    pub fn delta(&self) -> Vec2 {
        self.delta
    }

    /// Whether it is still on the screen.
    pub fn is_down(&self) -> bool {
        self.end.is_none()
    }

    /// Whether it came down in this step. A quick tap may be up again already.
    pub fn was_pressed(&self) -> bool {
        self.was_pressed
    }

    /// Whether it lifted in this step.
    pub fn was_released(&self) -> bool {
        self.end == Some(TouchPhase::Released)
    }

    /// Whether it ended in this step without the player lifting it, so that what it was doing should be undone.
    pub fn was_cancelled(&self) -> bool {
        self.end == Some(TouchPhase::Cancelled)
    }
}

/// The service that holds the fingers on the screen for this step.
///
/// As with keys, every press and release is seen by exactly one step. The first finger works the mouse as well.
///
/// ```
/// use engine::{input::Touches, prelude::*};
///
/// fn follow_fingers(zoom: &mut f32, touches: &Touches) {
///     if let Some(pinch) = touches.pinch() {
///         *zoom *= pinch.scale;
///     }
/// }
/// ```
#[derive(Clone, Debug, Default)]
pub struct Touches {
    shown: Vec<Touch>,
    /// The fingers that the UI has taken, while they are down.
    hidden: Vec<TouchId>,
    /// The window's units in one of the canvas's.
    zoom: f32,
}

impl Touches {
    /// All touches, oldest first. One that ended in this step is still included.
    pub fn all(&self) -> &[Touch] {
        Question::Touches.note();
        &self.shown
    }

    /// The finger with this id.
    pub fn get(&self, id: TouchId) -> Option<&Touch> {
        Question::Touches.note();
        self.shown.iter().find(|touch| touch.id == id)
    }

    /// What the two oldest fingers did in this step, while there are two or more.
    pub fn pinch(&self) -> Option<Pinch> {
        let mut fingers = self.all().iter().filter(|touch| !touch.was_cancelled());
        let pair = [fingers.next()?, fingers.next()?];
        // What the first did before the second came is no part of it.
        let has_just_begun = pair.iter().any(|touch| touch.was_pressed);
        let before = pair.map(|touch| if has_just_begun { touch.position } else { touch.position - touch.delta });
        Some(Pinch::between(before, pair.map(|touch| touch.position)))
    }

    /// The swipe that ended in this step: one finger that went 30 of the window's units or more, and lifted while it was
    /// moving. A drag that stops before it lifts is none, and nor is a finger of a pinch.
    pub fn swipe(&self) -> Option<Swipe> {
        let [touch] = self.all() else { return None };
        if !touch.was_released() || touch.had_company {
            return None;
        }
        Swipe::of(touch.start, touch.position, touch.speed.velocity(), self.zoom)
    }

    pub(crate) fn hide(&mut self, id: TouchId) {
        if self.get(id).is_some_and(Touch::is_down) {
            self.hidden.push(id);
        }
        self.shown.retain(|touch| touch.id != id);
    }

    pub(crate) fn is_really_down(&self, id: TouchId) -> bool {
        self.hidden.contains(&id) || self.get(id).is_some_and(Touch::is_down)
    }

    pub(crate) fn begin_step(&mut self) {
        if self.shown.len() > 1 {
            for touch in &mut self.shown {
                touch.had_company = true;
            }
        }
        self.shown.retain(Touch::is_down);
        self.shown.iter_mut().for_each(|touch| (touch.delta, touch.was_pressed) = (Vec2::ZERO, false));
    }

    /// Once a step has taken its events. `zoom` gives the window's units in one of the canvas's.
    pub(crate) fn measure(&mut self, seconds: f32, zoom: impl FnOnce() -> f32) {
        if self.shown.is_empty() {
            return;
        }
        self.zoom = zoom();
        for touch in &mut self.shown {
            touch.speed.add(touch.delta, seconds);
        }
    }

    /// False if the event has to wait for the next step.
    pub(crate) fn take(&mut self, event: &InputEvent) -> bool {
        let InputEvent::Touch(id, phase, position) = *event else { return true };
        match self.shown.iter_mut().find(|touch| touch.id == id) {
            Some(touch) if touch.is_down() => {
                touch.delta += position - std::mem::replace(&mut touch.position, position);
                touch.end = Some(phase).filter(|phase| phase.is_end());
            }
            Some(_) => return phase != TouchPhase::Pressed,
            None if phase == TouchPhase::Pressed => {
                self.shown.push(Touch {
                    id,
                    start: position,
                    position,
                    delta: Vec2::ZERO,
                    was_pressed: true,
                    end: None,
                    speed: Speedometer::default(),
                    had_company: false,
                });
            }
            None if phase.is_end() => self.hidden.retain(|&other| other != id),
            None => {}
        }
        true
    }
}
