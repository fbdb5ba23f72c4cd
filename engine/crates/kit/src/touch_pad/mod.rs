mod layout;
mod state;

use crate::collision::Circle;
use engine::{
    BeforeStep, Context, InputArrived, Result, Window,
    graphics::{Canvas, Color, Graphics},
    hooks,
    input::{GamepadButton, GamepadEvent, GamepadId, InputEvent, InputQueue, Keyboard, Stick, TouchId, TouchPhase},
    order,
    plugin::{
        RunningHook, Stepping,
        graphics::Overlays,
        input::{TakingKeys, TouchEnd},
        platform::{Margins, WindowState},
    },
    service,
    snapshots::Timeline,
};
use glam::Vec2;
use layout::{Kind, Layout};
use state::TouchPadState;

/// A thumb that is this many radii from the middle of a control still counts.
const REACH: f32 = 1.6;

/// A stick and buttons on the screen. They act as one more gamepad, so `Bindings` and menus need nothing more.
///
/// They appear at the first touch, and go when a key is pressed. Meanwhile the picture makes room for them, so that they
/// cover nothing. A finger on them is not in `Touches`, and does not work the mouse.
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
    /// Whether the picture has moved aside, which waits until every finger has lifted, so that no gesture is upset.
    has_room: bool,
    on_the_screen: Vec<TouchId>,
    covers_picture: bool,
    /// Replays before format 3 had the controls over the picture.
    is_in_old_replay: bool,
    /// With the control that each holds, if it is still on one.
    fingers: Vec<(TouchId, Option<usize>)>,
}

/// What the player's fingers have done to a pad.
pub struct PadInput {
    is_shown: bool,
    has_room: bool,
    on_the_screen: Vec<TouchId>,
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

    /// Lays the controls over the picture's corners, which then keeps its full size. It suits a game whose camera keeps the
    /// player in the middle.
    #[must_use]
    pub fn over_the_picture(self) -> Self {
        Self { covers_picture: true, ..self }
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
        PadInput {
            is_shown: self.is_shown,
            has_room: self.has_room,
            on_the_screen: self.on_the_screen.clone(),
            fingers: self.fingers.clone(),
            pushes,
        }
    }

    pub(crate) fn set_input(&mut self, input: &PadInput) {
        self.is_shown = input.is_shown;
        self.has_room = input.has_room;
        self.on_the_screen.clone_from(&input.on_the_screen);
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
        Some(window.view().to_units(self.layout(window).areas[place].center * window.scale_factor()))
    }

    fn layout(&self, window: &Window) -> Layout {
        let kinds = Vec::from_iter(self.controls.iter().map(|control| control.kind));
        let makes_room = !self.covers_picture && !self.is_in_old_replay;
        Layout::new(&kinds, window.pixel_size().as_vec2() / window.scale_factor(), makes_room)
    }

    fn make_room(&self, window: &mut Window) {
        let margins = if self.has_room { self.layout(window).margins } else { Margins::default() };
        window.keep_clear(margins);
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
        let areas = self.layout(window).areas;
        let under = control_at(point, &areas);
        let is_stick = |place: &usize| matches!(self.controls[*place].kind, Kind::Stick(_));
        let (old, new) = match held {
            Some((_, old)) if phase.is_end() => (old, None),
            // A thumb keeps its stick however far it goes, and slides from one button to another.
            Some((_, old)) => (old, old.filter(is_stick).or(under.filter(|place| !is_stick(place)))),
            None if phase == TouchPhase::Pressed && under.is_some() => (None, under),
            None => return false,
        };
        let push = |place| match areas[place] {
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
        for (control, Circle { center, radius }) in self.controls.iter().zip(self.layout(window).areas) {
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

fn control_at(point: Vec2, areas: &[Circle]) -> Option<usize> {
    let radii = areas.iter().map(|area| area.center.distance(point) / area.radius).enumerate();
    radii.filter(|&(_, radii)| radii < REACH).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(place, _)| place)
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
    fn take_input(&mut self, arrived: &InputArrived, window: &mut Window, queue: &mut InputQueue, cx: &Context) {
        match *arrived.event() {
            // A phone's own keyboard has keys too.
            InputEvent::KeyPressed(_) if window.has_touch_keyboard() && window.settings().caret.is_some() => {}
            InputEvent::KeyPressed(_) if window.settings().touched_field.is_some() => {}
            InputEvent::KeyPressed(_) if self.is_shown => {
                self.is_shown = false;
                self.has_room = false;
                self.make_room(window);
            }
            InputEvent::Touch(id, phase, position) if !arrived.is_consumed() => {
                self.is_in_old_replay = cx.built_in::<Keyboard>().notes().is_before_format_3;
                let point = window.view().units_to_pixels().transform_point2(position) / window.scale_factor();
                // The touch that makes the controls appear was not aimed at one.
                if !std::mem::replace(&mut self.is_shown, true) {
                    queue.push(InputEvent::Gamepad(Self::ID, GamepadEvent::Connected("Touch screen".into())));
                } else if (!self.is_disabled() || phase != TouchPhase::Pressed)
                    && self.follow(id, phase, point, window, queue)
                {
                    arrived.consume();
                }
                self.on_the_screen.retain(|&other| other != id);
                if !phase.is_end() {
                    self.on_the_screen.push(id);
                }
                if self.on_the_screen.is_empty() && !std::mem::replace(&mut self.has_room, true) {
                    self.make_room(window);
                }
            }
            _ => {}
        }
    }

    #[event]
    fn let_go(&mut self, _: &BeforeStep, window: &mut Window, queue: &mut InputQueue, timeline: &Timeline) {
        if timeline.is_repeating() {
            return;
        }
        // The window may have another size by now.
        self.make_room(window);
        if !window.is_focused() {
            self.on_the_screen.clear();
        }
        if self.is_disabled() || !self.is_shown || !window.is_focused() {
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
