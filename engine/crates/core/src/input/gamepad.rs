use super::{
    GamepadButton, GamepadEvent, GamepadId, InputEvent, Stick,
    analogue::{StickPushes, is_pushed},
    buttons::Buttons,
    questions::Question,
};
use glam::Vec2;
use std::{cell::Cell, time::Duration};

/// How a gamepad should shake.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rumble {
    /// The strength of the heavy motor, from 0 to 1.
    pub low: f32,
    /// The strength of the light motor, from 0 to 1.
    pub high: f32,
    /// For how long.
    pub duration: Duration,
}

/// One gamepad's state for this step.
#[derive(Clone, Debug)]
pub struct Gamepad {
    id: GamepadId,
    name: String,
    /// An unplugged gamepad stays for one step, in which its buttons are released.
    connected: bool,
    buttons: Buttons<GamepadButton>,
    pressures: [f32; GamepadButton::ALL.len()],
    sticks: [Vec2; 2],
    pushes: [StickPushes; 2],
    /// Whether the UI has taken each stick for this step.
    is_stick_hidden: [bool; 2],
    dead_zone: f32,
    rumble: Cell<Option<Rumble>>,
}

impl Gamepad {
    /// Which one it is.
    pub fn id(&self) -> GamepadId {
        self.id
    }

    /// What it calls itself.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether the button is held.
    pub fn is_down(&self, button: GamepadButton) -> bool {
        Question::GamepadButton(button).note();
        self.buttons.down.contains(&button)
    }

    /// Whether the button went down in this step.
    pub fn was_pressed(&self, button: GamepadButton) -> bool {
        Question::GamepadButton(button).note();
        self.buttons.pressed.contains(&button)
    }

    /// Whether the button came up in this step.
    pub fn was_released(&self, button: GamepadButton) -> bool {
        Question::GamepadButton(button).note();
        self.buttons.released.contains(&button)
    }

    /// How far the button is pressed, from 0 to 1. Only the triggers have values in between.
    pub fn pressure(&self, button: GamepadButton) -> f32 {
        Question::GamepadButton(button).note();
        if self.buttons.was_hidden(button) && !self.is_down(button) { 0.0 } else { self.pressures[button as usize] }
    }

    /// Where the stick points, with y down. Its length is 0 inside the dead zone and grows from there to 1.
    pub fn stick(&self, stick: Stick) -> Vec2 {
        Question::Stick(stick).note();
        let position = if self.is_stick_hidden[stick as usize] { Vec2::ZERO } else { self.sticks[stick as usize] };
        let (direction, length) = position.normalize_and_length();
        direction * ((length - self.dead_zone) / (1.0 - self.dead_zone)).clamp(0.0, 1.0)
    }

    /// Shakes it, in place of any earlier rumble, with the strengths of the heavy and the light motor from 0 to 1.
    pub fn rumble(&self, low: f32, high: f32, seconds: f32) {
        let duration = Duration::try_from_secs_f32(seconds.max(0.0)).unwrap_or(Duration::MAX);
        self.rumble.set(Some(Rumble { low: low.clamp(0.0, 1.0), high: high.clamp(0.0, 1.0), duration }));
    }

    /// The rumble that was asked for since the last call. It is for whoever drives the device, and for tests.
    pub fn take_rumble(&self) -> Option<Rumble> {
        self.rumble.take()
    }

    pub(crate) fn pushes(&self, stick: Stick) -> StickPushes {
        if self.is_stick_hidden[stick as usize] { StickPushes::default() } else { self.pushes[stick as usize] }
    }

    fn move_stick(&mut self, stick: Stick, position: Vec2) {
        self.sticks[stick as usize] = position;
        let position = self.stick(stick);
        self.pushes[stick as usize].follow(position);
    }

    fn press(&mut self, button: GamepadButton, pressure: f32) -> bool {
        let down = is_pushed(pressure, self.buttons.is_really_down(button));
        let taken = self.buttons.set(button, down);
        if taken {
            self.pressures[button as usize] = pressure.clamp(0.0, 1.0);
        }
        taken
    }
}

/// The service that holds every gamepad's state for this step.
///
/// ```
/// # use engine::prelude::*;
/// fn steering(pads: &Gamepads) -> Vec2 {
///     pads.first().map_or(Vec2::ZERO, |pad| pad.stick(Stick::Left))
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Gamepads {
    pads: Vec<Gamepad>,
    /// Whether the game has ever looked at them.
    watched: Cell<bool>,
    dead_zone: f32,
}

impl Default for Gamepads {
    fn default() -> Self {
        Self { pads: Vec::new(), watched: Cell::new(false), dead_zone: 0.2 }
    }
}

impl Gamepads {
    /// The gamepads, by their ids. One that was unplugged stays for that step, with its buttons released.
    pub fn iter(&self) -> std::slice::Iter<'_, Gamepad> {
        Question::Gamepads.note();
        self.watched.set(true);
        self.pads.iter()
    }

    pub(crate) fn is_watched(&self) -> bool {
        self.watched.get()
    }

    /// The gamepad with this id.
    pub fn get(&self, id: GamepadId) -> Option<&Gamepad> {
        self.iter().find(|pad| pad.id == id)
    }

    /// The gamepad with the lowest id.
    pub fn first(&self) -> Option<&Gamepad> {
        self.iter().next()
    }

    /// How far a stick must move before it counts: 0.2 unless set, and 0.9 at most.
    pub fn set_dead_zone(&mut self, radius: f32) {
        self.dead_zone = if radius > 0.0 { radius.min(0.9) } else { 0.0 };
        self.pads.iter_mut().for_each(|pad| pad.dead_zone = self.dead_zone);
    }

    pub(crate) fn begin_step(&mut self) {
        self.pads.retain(|pad| pad.connected);
        for pad in &mut self.pads {
            pad.buttons.begin_step();
            pad.is_stick_hidden = [false; 2];
            pad.pushes.iter_mut().for_each(StickPushes::begin_step);
        }
    }

    /// False if the event has to wait for the next step.
    pub(crate) fn take(&mut self, event: &InputEvent) -> bool {
        let InputEvent::Gamepad(id, event) = event else { return true };
        match (self.pads.binary_search_by_key(id, |pad| pad.id), event) {
            (Err(place), GamepadEvent::Connected(name)) => {
                let pad = Gamepad {
                    id: *id,
                    name: name.clone(),
                    connected: true,
                    buttons: Buttons::default(),
                    pressures: Default::default(),
                    sticks: Default::default(),
                    pushes: Default::default(),
                    is_stick_hidden: [false; 2],
                    dead_zone: self.dead_zone,
                    rumble: Cell::default(),
                };
                self.pads.insert(place, pad);
                true
            }
            (Err(_), _) => true,
            (Ok(index), _) if !self.pads[index].connected => false,
            (Ok(_), GamepadEvent::Connected(_)) => true,
            (Ok(index), GamepadEvent::Disconnected) => {
                let pad = &mut self.pads[index];
                pad.move_stick(Stick::Left, Vec2::ZERO);
                pad.move_stick(Stick::Right, Vec2::ZERO);
                pad.connected = !GamepadButton::ALL.iter().all(|&button| pad.press(button, 0.0));
                !pad.connected
            }
            (Ok(index), &GamepadEvent::Button(button, pressure)) => self.pads[index].press(button, pressure),
            (Ok(index), &GamepadEvent::Stick(stick, position)) => {
                self.pads[index].move_stick(stick, position);
                true
            }
        }
    }
}

/// For the UI, which hides from the game what it takes.
impl Gamepads {
    pub(crate) fn hide(&mut self, id: GamepadId, button: GamepadButton) {
        self.pads.iter_mut().filter(|pad| pad.id == id).for_each(|pad| pad.buttons.hide(button));
    }

    pub(crate) fn hide_stick(&mut self, stick: Stick) {
        self.pads.iter_mut().for_each(|pad| pad.is_stick_hidden[stick as usize] = true);
    }
}

impl Gamepad {
    pub(crate) fn was_hidden(&self, button: GamepadButton) -> bool {
        self.buttons.was_hidden(button)
    }

    pub(crate) fn is_really_down(&self, button: GamepadButton) -> bool {
        self.buttons.is_really_down(button)
    }
}

impl<'a> IntoIterator for &'a Gamepads {
    type Item = &'a Gamepad;
    type IntoIter = std::slice::Iter<'a, Gamepad>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}
