use super::{Binding, Control, control::Devices};
use crate::{
    InputAdvanced, Service,
    hooks::ServiceHooks,
    input::{GamepadId, Gamepads, Key, Keyboard, Mouse},
};
use glam::Vec2;

/// How far an analogue control must be pushed to count as down.
const THRESHOLD: f32 = 0.5;

/// A game's enum of what the player can do. [Derive it](macro@super::Actions), and ask for [`Bindings`] of it.
pub trait Actions: Copy + 'static {
    /// Every action.
    const ALL: &'static [Self];

    /// Its place in [`ALL`](Self::ALL).
    fn index(self) -> usize;

    /// The name under which its bindings are stored.
    fn name(self) -> &'static str;

    /// The bindings that it starts with.
    fn default_bindings(self) -> Vec<Binding>;
}

/// The service that says what each action is bound to, and what the player does with it in this step.
///
/// With the `serde` feature it can be stored. A stored action that the game no longer has is kept, and one that was not
/// stored gets its defaults.
///
/// ```
/// # use engine::prelude::*;
/// #[derive(Actions, Clone, Copy)]
/// enum Action {
///     #[bind(Key::Space)]
///     Jump,
/// }
///
/// let mut input = Bindings::<Action>::default();
/// input.set(Action::Jump, [Key::Up, Key::W]);
/// assert_eq!(input.get(Action::Jump)[1].to_string(), "W");
/// ```
#[derive(Clone, Debug)]
pub struct Bindings<A> {
    actions: Vec<ActionState>,
    only_gamepad: Option<GamepadId>,
    rebinding: Option<Rebinding<A>>,
    /// The control that ended a rebinding. Nothing counts until it is let go, or it would do its new action at once.
    swallowed: Option<Control>,
    #[cfg(feature = "serde")]
    pub(super) unknown: Vec<(String, Vec<Binding>)>,
}

#[derive(Clone, Debug, Default)]
struct ActionState {
    bindings: Vec<Binding>,
    value: Vec2,
    down: bool,
    pressed: bool,
    released: bool,
}

#[derive(Clone, Copy, Debug)]
struct Rebinding<A> {
    action: A,
    part: usize,
}

impl<A: Actions> Default for Bindings<A> {
    /// With the default bindings.
    fn default() -> Self {
        Self {
            actions: A::ALL
                .iter()
                .map(|action| ActionState { bindings: action.default_bindings(), ..ActionState::default() })
                .collect(),
            only_gamepad: None,
            rebinding: None,
            swallowed: None,
            #[cfg(feature = "serde")]
            unknown: Vec::new(),
        }
    }
}

impl<A: Actions> Service for Bindings<A> {
    fn hooks(hooks: &mut ServiceHooks<Self>) {
        hooks.constructor(Self::default).on_event(Self::on_input);
    }
}

impl<A: Actions> Bindings<A> {
    fn on_input(&mut self, _: &InputAdvanced, keyboard: &Keyboard, mouse: &Mouse, gamepads: &Gamepads) {
        self.advance(keyboard, mouse, gamepads);
    }

    /// Whether any of its controls is held.
    pub fn is_down(&self, action: A) -> bool {
        self.actions[action.index()].down
    }

    /// Whether one of its controls went down in this step.
    pub fn was_pressed(&self, action: A) -> bool {
        self.actions[action.index()].pressed
    }

    /// Whether the last of its controls came up in this step.
    pub fn was_released(&self, action: A) -> bool {
        self.actions[action.index()].released
    }

    /// From -1 to 1 for an axis, and from 0 to 1 for a button or trigger. The wheel and the mouse add their distance.
    pub fn axis(&self, action: A) -> f32 {
        self.vector(action).x
    }

    /// With y down, and no longer than 1. The wheel and the mouse add their distance.
    pub fn vector(&self, action: A) -> Vec2 {
        self.actions[action.index()].value
    }

    /// What the action is bound to.
    pub fn get(&self, action: A) -> &[Binding] {
        &self.actions[action.index()].bindings
    }

    /// Replaces what the action is bound to.
    pub fn set(&mut self, action: A, bindings: impl IntoIterator<Item = impl Into<Binding>>) {
        self.actions[action.index()].bindings = bindings.into_iter().map(Into::into).collect();
    }

    /// Gives every action its default bindings again.
    pub fn reset(&mut self) {
        A::ALL.iter().for_each(|&action| self.set(action, action.default_bindings()));
    }

    /// The actions that use a control, to warn of a clash.
    pub fn actions_using(&self, control: Control) -> impl Iterator<Item = A> {
        A::ALL.iter().copied().filter(move |&action| self.get(action).iter().any(|it| it.controls().contains(&control)))
    }

    /// Listens to one gamepad only, or with `None` to all of them, as it does unless told.
    pub fn set_gamepad(&mut self, gamepad: Option<GamepadId>) {
        self.only_gamepad = gamepad;
    }

    /// "Press a key": the next control that the player presses becomes this action's button. Escape cancels.
    ///
    /// It replaces the first binding on the same kind of device, gamepad or not, or is added if there is none. Until
    /// then no action counts as down.
    pub fn rebind(&mut self, action: A) {
        self.rebind_part(action, 0);
    }

    /// As [`rebind`](Self::rebind), for one of the [`controls`](Binding::controls) of an axis or vector.
    pub fn rebind_part(&mut self, action: A, part: usize) {
        self.rebinding = Some(Rebinding { action, part });
    }

    /// The action that is waiting for a control.
    pub fn rebinding(&self) -> Option<A> {
        self.rebinding.map(|rebinding| rebinding.action)
    }

    /// Stops waiting for a control.
    pub fn cancel_rebinding(&mut self) {
        self.rebinding = None;
    }

    /// Reads the devices. The service does so before each step; call it in `update` on a copy that you keep yourself,
    /// such as a second player's.
    pub fn advance(&mut self, keyboard: &Keyboard, mouse: &Mouse, gamepads: &Gamepads) {
        let devices = Devices { keyboard, mouse, gamepads, only_gamepad: self.only_gamepad };
        self.swallowed.take_if(|control| control.value(devices) < THRESHOLD);
        if self.swallowed.is_none() {
            self.listen(devices);
        }
        let deaf = self.rebinding.is_some() || self.swallowed.is_some();
        for action in &mut self.actions {
            let (mut held, mut moved, mut down, mut tapped) = (Vec2::ZERO, Vec2::ZERO, false, false);
            for (control, way) in action.bindings.iter().flat_map(Binding::pushes).filter(|_| !deaf) {
                let value = control.value(devices);
                *(if control.is_relative() { &mut moved } else { &mut held }) += way.vector() * value;
                down |= value > THRESHOLD;
                tapped |= control.was_pressed(devices);
            }
            action.value = held.clamp_length_max(1.0) + moved;
            action.pressed = tapped || (down && !action.down);
            action.released = !down && (action.down || tapped);
            action.down = down;
        }
    }

    fn listen(&mut self, devices: Devices<'_>) {
        let Some(Rebinding { action, part }) = self.rebinding else { return };
        let is_chosen = |control: &Control| match control {
            Control::Stick(..) => control.value(devices) > 0.75,
            _ => control.was_pressed(devices),
        };
        let Some(control) = Control::all().find(is_chosen) else { return };
        (self.rebinding, self.swallowed) = (None, Some(control));
        if control == Control::Key(Key::Escape) {
            return;
        }
        let bindings = &mut self.actions[action.index()].bindings;
        let mut parts = bindings.iter_mut().filter_map(|binding| binding.controls_mut().get_mut(part));
        if let Some(old) = parts.find(|old| old.is_gamepad() == control.is_gamepad()) {
            *old = control;
            return;
        }
        // The first binding gives the shape, so that one half of an axis stays one half of an axis.
        let mut added = bindings.first().copied().unwrap_or(Binding::Button(control));
        if let Some(old) = added.controls_mut().get_mut(part) {
            *old = control;
            bindings.push(added);
        }
    }
}
