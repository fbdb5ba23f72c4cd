use super::{Actions, Binding, Control, control::Devices, rebinding::Rebinding, state::ActionState};
use crate::world::ServicePlan;
use crate::{
    InputAdvanced, Service,
    hooks::ServiceHooks,
    input::{GamepadId, Gamepads, Keyboard, Mouse},
};
use glam::Vec2;

/// The service that says what each action is bound to, and what the player does with it in this step.
///
/// With the `serde` feature it can be stored. An action that the player has not changed gets the defaults of the game
/// that loads it. One that they have changed is kept, even while the game has no such action.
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
    pub(super) actions: Vec<ActionState>,
    pub(crate) only_gamepad: Option<GamepadId>,
    rebinding: Option<Rebinding<A>>,
    /// The control that ended a rebinding. Nothing counts until it is let go, or it would do its new action at once.
    swallowed: Option<Control>,
    #[cfg(feature = "serde")]
    pub(super) unknown: Vec<(String, Vec<String>)>,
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
    const __PLAN: Option<fn() -> ServicePlan> = Some(ServicePlan::of::<Self>);

    fn hooks(hooks: &mut ServiceHooks<Self>) {
        hooks.plugin("engine");
        hooks.constructor(Self::default).on_event(Self::on_input).device();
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

    /// Whether the player pressed one of its controls in this step. One that was held before it was bound is no press.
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

    /// With y down, and no longer than 1. The wheel and the mouse add their distance. A tap counts for one step.
    pub fn vector(&self, action: A) -> Vec2 {
        self.actions[action.index()].value
    }

    /// What the action is bound to.
    pub fn get(&self, action: A) -> &[Binding] {
        &self.actions[action.index()].bindings
    }

    /// Replaces what the action is bound to.
    pub fn set(&mut self, action: A, bindings: impl IntoIterator<Item = impl Into<Binding>>) {
        let state = &mut self.actions[action.index()];
        state.bindings = bindings.into_iter().map(Into::into).collect();
        state.unreadable.clear();
        state.is_chosen = false;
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

    /// "Press a key": the next control that the player presses becomes this action's button. Escape and a
    /// gamepad's Select cancel, unless the action starts out with them. So does a click on another widget of the UI.
    ///
    /// It replaces the first binding on the same kind of device, gamepad or not, or is added if there is none. A
    /// control that the action has already changes places with that one. Until the player has chosen and let go, no
    /// action counts as down, and menus get no input.
    pub fn rebind(&mut self, action: A) {
        self.rebind_part(action, 0);
    }

    /// As [`rebind`](Self::rebind), for one of the [`controls`](Binding::controls) of an axis or vector.
    pub fn rebind_part(&mut self, action: A, part: usize) {
        self.rebinding = Some(Rebinding::new(action, part));
    }

    /// The action that is waiting for a control.
    pub fn rebinding(&self) -> Option<A> {
        self.rebinding.map(|rebinding| rebinding.action)
    }

    pub(crate) fn rebinding_part(&self) -> Option<(A, usize)> {
        self.rebinding.map(|rebinding| (rebinding.action, rebinding.part))
    }

    /// Stops waiting for a control.
    pub fn cancel_rebinding(&mut self) {
        self.rebinding = None;
    }

    /// Reads the devices. The service does so before each step; call it in `update` on a copy that you keep yourself,
    /// such as a second player's.
    pub fn advance(&mut self, keyboard: &Keyboard, mouse: &Mouse, gamepads: &Gamepads) {
        let devices = Devices { keyboard, mouse, gamepads, only_gamepad: self.only_gamepad };
        self.swallowed.take_if(|control| !control.is_still_held(devices));
        if keyboard.notes.cancels_rebinding {
            self.rebinding = None;
        }
        if self.swallowed.is_none()
            && let Some(wanted) = &mut self.rebinding
            && let Some(control) = wanted.chosen_control(devices)
        {
            wanted.finish(control, &mut self.actions[wanted.action.index()].bindings, devices);
            (self.rebinding, self.swallowed) = (None, Some(control));
        }
        let is_rebinding = self.rebinding.is_some() || self.swallowed.is_some();
        if is_rebinding {
            keyboard.notes.note_rebinding(self.rebinding.is_some());
        }
        self.actions.iter_mut().for_each(|action| action.advance((!is_rebinding).then_some(devices)));
    }

    pub(crate) fn sole_gamepad(&self) -> Option<GamepadId> {
        self.only_gamepad
    }
}
