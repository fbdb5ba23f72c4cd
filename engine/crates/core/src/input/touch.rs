use super::{InputEvent, TouchId, TouchPhase, questions::Question};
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
/// fn pinch(touches: &Touches) -> Option<f32> {
///     let [one, other] = touches.all() else { return None };
///     Some(one.position().distance(other.position()) / one.start_position().distance(other.start_position()))
/// }
/// ```
#[derive(Clone, Debug, Default)]
pub struct Touches {
    shown: Vec<Touch>,
    /// The fingers that the UI has taken, while they are down.
    hidden: Vec<TouchId>,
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
        self.shown.retain(Touch::is_down);
        self.shown.iter_mut().for_each(|touch| (touch.delta, touch.was_pressed) = (Vec2::ZERO, false));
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
                });
            }
            None if phase.is_end() => self.hidden.retain(|&other| other != id),
            None => {}
        }
        true
    }
}
