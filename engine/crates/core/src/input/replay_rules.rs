//! Everything that a replay of format 1 does differently.

/// The older rules that hold while a replay plays, so that it plays as it was recorded. None holds otherwise.
#[derive(Clone, Copy, Debug, Default)]
pub struct ReplayRules {
    /// Gamepads are read after the step has taken its input, and stored as captured values. No tool sees them.
    pub(crate) gamepads_come_late: bool,
    /// An action is down and pressed by its controls' values alone, and a control that is bound twice counts twice.
    pub(crate) actions_follow_values: bool,
    /// Rebinding takes any gamepad button, and a stick that was already pushed.
    pub(crate) rebinding_takes_any_control: bool,
    /// Rebinding replaces one control. It neither swaps with another use of it nor completes half an axis.
    pub(crate) rebinding_only_replaces: bool,
    /// Menus act on the answer to "press a key" too.
    pub(crate) menus_see_rebinding: bool,
    /// Menus act on what was held before they opened, and on a pointer that the player has not moved.
    pub menus_see_resting_input: bool,
    /// A slot's text is in the replay only if the first thing done to the slot was to load it.
    #[cfg(feature = "storage")]
    pub(crate) only_first_loads_are_stored: bool,
}

impl ReplayRules {
    const FORMAT_1: Self = Self {
        gamepads_come_late: true,
        actions_follow_values: true,
        rebinding_takes_any_control: true,
        rebinding_only_replaces: true,
        menus_see_rebinding: true,
        menus_see_resting_input: true,
        #[cfg(feature = "storage")]
        only_first_loads_are_stored: true,
    };

    pub(crate) fn of_format(format: u32) -> Self {
        if format == 1 { Self::FORMAT_1 } else { Self::default() }
    }
}
