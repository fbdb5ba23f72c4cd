use engine::{
    GameTime, InputAdvanced, hooks,
    input::{GamepadButton as Button, Gamepads, Key, Keyboard, Mouse, MouseButton, Stick},
    order,
    plugin::input::{RawGamepad, TakingKeys, TakingMouse},
    service,
};
use glam::{IVec2, Vec2};

pub(crate) const FIRST_REPEAT_SECONDS: f32 = 0.4;
pub(crate) const REPEAT_SECONDS: f32 = 0.1;

/// The service that says what the player wants of a menu in this step.
///
/// The arrows, WASD, the directional pad and the left stick move, and repeat when held. Enter, Space and the south
/// button accept; Escape and the east button go back.
#[service(order = order::EARLY, device, plugin = "engine")]
#[derive(Default)]
pub struct MenuInput {
    pub(super) step: IVec2,
    pub(super) accept: bool,
    pub(super) back: bool,
    pub(super) pointer: Vec2,
    pub(super) pointer_moved: bool,
    pub(super) clicked: bool,
    pub(super) button_held: bool,
    /// Whole ones of the wheel. A touchpad's fractions add up in `wheel`.
    pub(super) notches: i32,
    wheel: f32,
    has_read: bool,
    held: IVec2,
    until_repeat: f32,
}

pub(crate) const WAYS: [(IVec2, [Key; 2], Button); 4] = [
    (IVec2::NEG_Y, [Key::Up, Key::W], Button::Up),
    (IVec2::Y, [Key::Down, Key::S], Button::Down),
    (IVec2::NEG_X, [Key::Left, Key::A], Button::Left),
    (IVec2::X, [Key::Right, Key::D], Button::Right),
];

#[hooks]
impl MenuInput {
    #[event]
    fn read(&mut self, _: &InputAdvanced, keys: &Keyboard, mouse: &Mouse, pads: &Gamepads, time: &GameTime) {
        let pressed = |wanted: &[Key], button| {
            wanted.iter().any(|&key| keys.was_pressed(key)) || pads.iter().any(|pad| pad.was_pressed(button))
        };
        let is_held = |way: Vec2, wanted: &[Key], button| {
            wanted.iter().any(|&key| keys.is_down(key))
                || pads.iter().any(|pad| pad.is_down(button) || pad.stick(Stick::Left).dot(way) > 0.6)
        };
        let tapped = WAYS.iter().find(|(_, keys, button)| pressed(keys, *button)).map(|way| way.0);
        let held = WAYS
            .iter()
            .find(|(way, keys, button)| is_held(way.as_vec2(), keys, *button))
            .map_or(IVec2::ZERO, |way| way.0);
        // What was held, and where the pointer lay, before a menu could see it is not meant for the menu.
        let is_first = !std::mem::replace(&mut self.has_read, true) && !keys.notes().rules.menus_see_resting_input;
        if is_first {
            let is_new = pads.iter().any(|pad| pad.pushes(Stick::Left).was_pressed(held.as_vec2()));
            (self.held, self.until_repeat) = (if is_new { IVec2::ZERO } else { held }, f32::INFINITY);
            self.pointer = mouse.position() - mouse.delta();
        }
        if keys.notes().is_rebinding() {
            *self = Self {
                has_read: true,
                held,
                until_repeat: f32::INFINITY,
                pointer: mouse.position(),
                ..Self::default()
            };
            return;
        }
        self.until_repeat -= time.delta_seconds();
        (self.step, self.until_repeat) = match tapped {
            Some(way) => (way, FIRST_REPEAT_SECONDS),
            None if held != self.held => (held, FIRST_REPEAT_SECONDS),
            None if self.until_repeat <= 0.0 => (held, REPEAT_SECONDS),
            None => (IVec2::ZERO, self.until_repeat),
        };
        self.held = held;
        self.accept = pressed(&[Key::Enter, Key::NumpadEnter, Key::Space], Button::South);
        let wheel = self.wheel + mouse.wheel().y;
        (self.notches, self.wheel) = (wheel as i32, if wheel.is_finite() { wheel.fract() } else { 0.0 });
        self.back = pressed(&[Key::Escape], Button::East);
        let is_resting = mouse.resting_at() == Some(mouse.position()) && !keys.notes().rules.menus_see_resting_input;
        self.pointer_moved = std::mem::replace(&mut self.pointer, mouse.position()) != mouse.position() && !is_resting;
        (self.clicked, self.button_held) = (mouse.was_pressed(MouseButton::Left), mouse.is_down(MouseButton::Left));
    }
}

engine::plugin::opaque_debug!(MenuInput);
