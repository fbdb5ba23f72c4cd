//! "Press a key": which control the player has chosen, and where it goes among an action's bindings.

use super::{Actions, Binding, Control, control::Devices};
use crate::input::{GamepadButton, Key};

/// How far a stick must be pushed to be chosen. It is far, so that a diagonal push picks neither way.
const STICK_THRESHOLD: f32 = 0.75;

#[derive(Clone, Copy, Debug)]
pub(super) struct Rebinding<A> {
    pub action: A,
    pub part: usize,
    /// The ways in which the sticks were pushed when it began, as far as they still are. `None` until the first step.
    held_sticks: Option<u8>,
}

/// Escape and Select cancel, unless the action starts out with them: the player must be able to bind those again.
pub fn cancels_rebinding(control: Control, action: impl Actions) -> bool {
    matches!(control, Control::Key(Key::Escape) | Control::Gamepad(GamepadButton::Select))
        && !action.default_bindings().iter().any(|binding| binding.controls().contains(&control))
}

impl<A: Actions> Rebinding<A> {
    pub fn new(action: A, part: usize) -> Self {
        Self { action, part, held_sticks: None }
    }

    /// What the player has chosen in this step. A stick that was pushed before must come back first.
    pub fn chosen_control(&mut self, devices: Devices<'_>) -> Option<Control> {
        let sticks = || Control::all().filter(|control| control.is_stick()).zip(0..);
        let bits =
            |holds: &dyn Fn(Control) -> bool| sticks().fold(0_u8, |bits, (it, bit)| bits | u8::from(holds(it)) << bit);
        let held =
            bits(&|stick| stick.is_down(devices) && !stick.was_pressed(devices)) & self.held_sticks.unwrap_or(u8::MAX);
        self.held_sticks = Some(held);
        let is_new = |stick| {
            devices.keyboard.notes.rules.rebinding_takes_any_control
                || sticks().any(|(it, bit)| it == stick && held >> bit & 1 == 0)
        };
        Control::all().find(|&control| match control.is_stick() {
            true => control.value(devices) > STICK_THRESHOLD && is_new(control),
            false => control.was_pressed(devices),
        })
    }

    pub fn finish(self, control: Control, bindings: &mut Vec<Binding>, devices: Devices<'_>) {
        let notes = &devices.keyboard.notes;
        let cancels = match control {
            Control::Key(Key::Escape) if notes.is_before_format_3 => true,
            Control::Gamepad(_) if notes.rules.rebinding_takes_any_control => false,
            _ => cancels_rebinding(control, self.action),
        };
        if cancels {
            return;
        }
        let is_like_it = |other: &Control| other.is_gamepad() == control.is_gamepad();
        let with_part = || {
            bindings
                .iter()
                .enumerate()
                .filter_map(|(index, it)| Some((index, it.controls(), it.controls().get(self.part)?)))
        };
        // A binding that was added for one half of an axis still has the other device's control as its other half.
        let half_done = || {
            with_part().skip(1).find(|(_, all, _)| !notes.rules.rebinding_only_replaces && all.iter().any(is_like_it))
        };
        let Some((index, _, &old)) = with_part().find(|(.., part)| is_like_it(part)).or_else(half_done) else {
            // The first binding gives the shape, so that one half of an axis stays one half of an axis.
            let mut added = bindings.first().copied().unwrap_or(Binding::Button(control));
            if let Some(part) = added.controls_mut().get_mut(self.part) {
                *part = control;
                bindings.push(added);
            }
            return;
        };
        if !notes.rules.rebinding_only_replaces {
            bindings.iter_mut().flat_map(Binding::controls_mut).filter(|it| **it == control).for_each(|it| *it = old);
        }
        bindings[index].controls_mut()[self.part] = control;
    }
}
