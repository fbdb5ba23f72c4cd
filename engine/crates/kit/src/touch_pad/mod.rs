mod state;

use crate::collision::Circle;
use engine::{
    BeforeStep, Context, InputArrived, Result, Window,
    graphics::{Canvas, Color, Graphics},
    hooks,
    input::{GamepadButton, GamepadEvent, GamepadId, InputEvent, InputQueue, Stick, TouchId, TouchPhase},
    order,
    plugin::{RunningHook, Stepping, graphics::Overlays, input::TouchEnd, platform::WindowState},
    service,
    snapshots::Timeline,
};
use glam::{Vec2, vec2};
use state::TouchPadState;

/// The sizes are for a window whose shorter side has this many units, as a phone's has.
const PHONE_SIDE: f32 = 380.0;
const MARGIN: f32 = 22.0;
const STICK_RADIUS: f32 = 58.0;
const BUTTON_RADIUS: f32 = 35.0;
const MENU_RADIUS: f32 = 22.0;
/// A thumb that is this many radii from the middle of a control still counts.
const REACH: f32 = 1.6;

/// A stick and buttons on the screen. They act as one more gamepad, so `Bindings` and menus need nothing more.
///
/// They appear at the first touch, and go when a key is pressed. They keep to the window's corners, also over the bars of
/// a virtual resolution. A finger on them is not in `Touches`, and does not work the mouse.
///
/// ```
/// use engine::{kit::TouchPad, prelude::*};
///
/// #[game]
/// struct Runner;
///
/// #[hooks]
/// impl Runner {
///     fn configure(&mut self, services: &mut Services) {
///         services.add(TouchPad::new().stick(Stick::Left).button(GamepadButton::South, "Jump"));
///     }
/// }
/// ```
#[service(manual, transient, order = order::TOOLS + 1, plugin = "engine")]
#[derive(Default)]
pub struct TouchPad {
    controls: Vec<Control>,
    /// What the world wants. The `TouchPadState` takes it through time.
    is_off: bool,
    /// What a transient service or a drawing hook has asked for since.
    is_off_locally: Option<bool>,
    hook: Option<RunningHook>,
    is_shown: bool,
    /// With the control that each holds, if it is still on one.
    fingers: Vec<(TouchId, Option<usize>)>,
}

/// What the player's fingers have done to a pad.
pub struct PadInput {
    is_shown: bool,
    fingers: Vec<(TouchId, Option<usize>)>,
    pushes: Vec<Vec2>,
}

#[derive(Debug)]
struct Control {
    kind: Kind,
    #[cfg_attr(not(feature = "text"), expect(dead_code))]
    label: String,
    /// How far a stick is pushed. A button has `X` while it is held.
    push: Vec2,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Stick(Stick),
    Button(GamepadButton),
    MenuButton(GamepadButton),
}

impl TouchPad {
    /// Its id among the `Gamepads`.
    pub const ID: GamepadId = GamepadId(u8::MAX);

    /// A pad with no controls yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a stick, in the lower corner on its own side.
    #[must_use]
    pub fn stick(self, stick: Stick) -> Self {
        self.with(Kind::Stick(stick), "")
    }

    /// Adds a button at the lower right. The first lies nearest to the thumb.
    #[must_use]
    pub fn button(self, button: GamepadButton, label: &str) -> Self {
        self.with(Kind::Button(button), label)
    }

    /// Adds a small button at the top, for what is seldom needed.
    #[must_use]
    pub fn menu_button(self, button: GamepadButton, label: &str) -> Self {
        self.with(Kind::MenuButton(button), label)
    }

    /// While it is disabled it is hidden and takes no fingers, as a menu may want. That is part of the world, so it
    /// follows a load, a rewind or a rollback.
    pub fn set_enabled(&mut self, enabled: bool) {
        if self.hook.as_ref().is_some_and(RunningHook::is_outside_the_world) {
            self.is_off_locally = Some(!enabled);
        } else {
            self.is_off = !enabled;
            self.is_off_locally = None;
        }
    }

    fn is_disabled(&self) -> bool {
        self.is_off_locally.unwrap_or(self.is_off)
    }

    pub(crate) fn input(&self) -> PadInput {
        let pushes = self.controls.iter().map(|control| control.push).collect();
        PadInput { is_shown: self.is_shown, fingers: self.fingers.clone(), pushes }
    }

    pub(crate) fn set_input(&mut self, input: &PadInput) {
        self.is_shown = input.is_shown;
        self.fingers.clone_from(&input.fingers);
        self.fingers.retain(|(_, held)| held.is_none_or(|place| place < self.controls.len()));
        for (control, &push) in self.controls.iter_mut().zip(&input.pushes) {
            control.push = push;
        }
    }

    /// Where a button's middle is, in the canvas's coordinates: for a test, or to keep other things out of its way.
    pub fn button_position(&self, button: GamepadButton, window: &Window) -> Option<Vec2> {
        self.position_of(&[Kind::Button(button), Kind::MenuButton(button)], window)
    }

    /// Where a stick's middle is, in the canvas's coordinates.
    pub fn stick_position(&self, stick: Stick, window: &Window) -> Option<Vec2> {
        self.position_of(&[Kind::Stick(stick)], window)
    }

    fn with(mut self, kind: Kind, label: &str) -> Self {
        self.controls.push(Control { kind, label: label.into(), push: Vec2::ZERO });
        self
    }

    fn position_of(&self, kinds: &[Kind], window: &Window) -> Option<Vec2> {
        let place = self.controls.iter().position(|control| kinds.contains(&control.kind))?;
        Some(window.view().to_units(self.area(place, window).center * window.scale_factor()))
    }

    /// In the window's units.
    fn area(&self, place: usize, window: &Window) -> Circle {
        let size = window.pixel_size().as_vec2() / window.scale_factor();
        let (kind, unit) = (self.controls[place].kind, (size.min_element() / PHONE_SIDE).clamp(0.5, 1.4));
        let is_alike = |other: &&Control| std::mem::discriminant(&other.kind) == std::mem::discriminant(&kind);
        let (rank, corner) =
            (self.controls[..place].iter().filter(is_alike).count(), |radius| Vec2::splat(MARGIN + radius));
        let (anchor, offset, radius) = match kind {
            Kind::Stick(Stick::Left) => (Vec2::Y, corner(STICK_RADIUS) * vec2(1.0, -1.0), STICK_RADIUS),
            Kind::Stick(Stick::Right) => (Vec2::ONE, -corner(STICK_RADIUS), STICK_RADIUS),
            Kind::Button(_) => {
                let has_stick = self.controls.iter().any(|other| other.kind == Kind::Stick(Stick::Right));
                let (column, row) = ((rank % 2) as f32, (rank / 2) as f32 + if has_stick { 1.7 } else { 0.0 });
                (
                    Vec2::ONE,
                    -corner(BUTTON_RADIUS) - vec2(column, row + 0.35 * (1.0 - column)) * BUTTON_RADIUS * 2.4,
                    BUTTON_RADIUS,
                )
            }
            Kind::MenuButton(_) => {
                let count = self.controls.iter().filter(is_alike).count();
                let across = (rank as f32 - (count - 1) as f32 / 2.0) * MENU_RADIUS * 2.8;
                (Vec2::X / 2.0, vec2(across, MENU_RADIUS + MARGIN / 2.0), MENU_RADIUS)
            }
        };
        Circle::new(anchor * size + offset * unit, radius * unit)
    }

    fn control_at(&self, point: Vec2, window: &Window) -> Option<usize> {
        let radii = |place: usize| Some(self.area(place, window)).map(|it| it.center.distance(point) / it.radius);
        let near = (0..self.controls.len()).filter_map(|place| Some((place, radii(place).filter(|&it| it < REACH)?)));
        near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(place, _)| place)
    }

    fn set_push(&mut self, place: usize, push: Vec2, queue: &mut InputQueue) {
        let control = &mut self.controls[place];
        if std::mem::replace(&mut control.push, push) != push {
            queue.push(InputEvent::Gamepad(
                Self::ID,
                match control.kind {
                    Kind::Stick(stick) => GamepadEvent::Stick(stick, push),
                    Kind::Button(button) | Kind::MenuButton(button) => GamepadEvent::Button(button, push.x),
                },
            ));
        }
    }

    /// False if the finger is not one of its own.
    fn follow(&mut self, id: TouchId, phase: TouchPhase, point: Vec2, window: &Window, queue: &mut InputQueue) -> bool {
        let held = self.fingers.extract_if(.., |finger| finger.0 == id).next();
        let under = self.control_at(point, window);
        let is_stick = |place: &usize| matches!(self.controls[*place].kind, Kind::Stick(_));
        let (old, new) = match held {
            Some((_, old)) if phase.is_end() => (old, None),
            // A thumb keeps its stick however far it goes, and slides from one button to another.
            Some((_, old)) => (old, old.filter(is_stick).or(under.filter(|place| !is_stick(place)))),
            None if phase == TouchPhase::Pressed && under.is_some() => (None, under),
            None => return false,
        };
        let push = |place| match self.area(place, window) {
            area if is_stick(&place) => ((point - area.center) / (area.radius * 0.75)).clamp_length_max(1.0),
            _ => Vec2::X,
        };
        let pushed = new.map(|place| (place, push(place)));
        self.fingers.extend((!phase.is_end()).then_some((id, new)));
        let let_go = old.filter(|&old| self.fingers.iter().all(|finger| finger.1 != Some(old)));
        let_go
            .map(|place| (place, Vec2::ZERO))
            .into_iter()
            .chain(pushed)
            .for_each(|(place, push)| self.set_push(place, push, queue));
        true
    }

    fn paint(&self, canvas: &mut Canvas, window: &Window) {
        for (place, control) in self.controls.iter().enumerate() {
            let Circle { center, radius } = self.area(place, window);
            let light = Color::WHITE.with_alpha(if control.push == Vec2::ZERO { 0.55 } else { 0.95 });
            canvas.circle(center, radius, Color::hex(0x10131c).with_alpha(0.4));
            canvas.circle(center, radius, light).outline(radius / 22.0);
            match control.kind {
                Kind::Stick(_) => _ = canvas.circle(center + control.push * radius * 0.55, radius * 0.42, light),
                _ if control.push != Vec2::ZERO => _ = canvas.circle(center, radius, light.with_alpha(0.3)),
                _ => {}
            }
            #[cfg(feature = "text")]
            {
                let size = radius * (2.2 / control.label.chars().count() as f32).min(0.8);
                canvas.text(&control.label, center).centered().size(size).color(light.with_alpha(0.9));
            }
        }
    }
}

engine::plugin::opaque_debug!(TouchPad);

#[hooks]
impl TouchPad {
    fn initialize(&mut self, _: &TouchPadState, cx: &Context) {
        self.hook = Some(cx.running_hook());
    }

    /// A file from before the game had a pad lacks this service. Asking for it builds it again.
    fn restored(&self, _: &TouchPadState) {}

    #[event]
    fn take_input(&mut self, arrived: &InputArrived, window: &Window, queue: &mut InputQueue) {
        match *arrived.event() {
            InputEvent::KeyPressed(_) => self.is_shown = false,
            InputEvent::Touch(id, phase, position) if !arrived.is_consumed() => {
                let point = window.view().units_to_pixels().transform_point2(position) / window.scale_factor();
                // The touch that makes the controls appear was not aimed at one.
                if !std::mem::replace(&mut self.is_shown, true) {
                    queue.push(InputEvent::Gamepad(Self::ID, GamepadEvent::Connected("Touch screen".into())));
                } else if (!self.is_disabled() || phase != TouchPhase::Pressed)
                    && self.follow(id, phase, point, window, queue)
                {
                    arrived.consume();
                }
            }
            _ => {}
        }
    }

    #[event]
    fn let_go(&mut self, _: &BeforeStep, window: &Window, queue: &mut InputQueue, timeline: &Timeline) {
        if (self.is_disabled() || !self.is_shown || !window.is_focused()) && !timeline.is_repeating() {
            self.fingers.clear();
            (0..self.controls.len()).for_each(|place| self.set_push(place, Vec2::ZERO, queue));
        }
    }

    fn end_frame(&self, graphics: &Graphics, window: &Window) -> Result {
        if !self.is_shown || self.is_disabled() {
            return Ok(());
        }
        graphics.draw_over_window(window.scale_factor(), &mut |canvas| self.paint(canvas, window))
    }
}
