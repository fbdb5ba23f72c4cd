//! The screen on which the player changes the controls, and prompts that name them.

use crate::ui::{Alignment, Caption, Element, InputDevice, Role, Ui, kind, theme::Part};
use engine::{
    bindings::{Actions, Binding, Bindings, Control, Direction},
    input::{GamepadButton, Key},
    plugin::input::{BindingsState, cancels_rebinding},
};
use engine_kit::control_names::{self, Words};
use std::fmt::{self, Display};

/// Text that the engine supplies, in the player's language if the game has a message with the id.
pub(super) struct Phrase<I, E> {
    #[cfg(feature = "translation")]
    phrasebook: Option<engine_kit::plugin::Phrasebook>,
    #[cfg_attr(not(feature = "translation"), expect(dead_code))]
    id: I,
    english: E,
}

impl<I: Display, E: Display> Display for Phrase<I, E> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        #[cfg(feature = "translation")]
        if let Some(text) = self.phrasebook.as_ref().and_then(|phrasebook| phrasebook.find(&self.id)) {
            return f.write_str(&text);
        }
        self.english.fmt(f)
    }
}

impl Ui {
    pub(super) fn phrase<I: Display, E: Display>(&self, id: I, english: E) -> Phrase<I, E> {
        Phrase {
            #[cfg(feature = "translation")]
            phrasebook: self.draft.borrow().phrasebook.clone(),
            id,
            english,
        }
    }

    /// A short name for a key or button, in the player's language and as the gamepad in use prints it. A key has
    /// the letter of the player's layout once it has been pressed.
    pub fn control_name(&self, control: impl Into<Control>) -> impl Display + 'static {
        let control = control.into();
        let moved = self.draft.borrow().moved_letters.iter().copied().find(|moved| control == moved.0.into());
        let control = moved.map_or(control, |(_, letter)| letter.into());
        let family = self.memory.borrow().live.pad_family;
        self.phrase(control_names::message_id(control), control_names::english(control, family))
    }

    fn action_name<A: Actions>(&self, action: A) -> impl Display + 'static {
        let name = action.name();
        self.phrase(fmt::from_fn(move |f| write!(f, "action-{}", Words::id(name))), Words::sentence(name))
    }

    /// Text in the theme's box for a key or a button.
    #[track_caller]
    pub fn key_cap(&self, text: impl Display) -> Element<'_> {
        self.add(Role::Label, Part::KeyCap, &format_args!("{text}")).text_align(engine::graphics::Align::Center)
    }

    /// What to press for an action on the device in use, and then the caption: `[Space] Jump`.
    #[track_caller]
    pub fn prompt<A: Actions>(
        &self,
        bindings: &Bindings<A>,
        action: A,
        caption: impl Caption,
    ) -> Element<'_, kind::Container> {
        let (all, wants_pad) =
            (bindings.get(action), matches!(self.device(), InputDevice::Gamepad | InputDevice::Touch));
        let binding = all.iter().find(|binding| binding.controls()[0].is_gamepad() == wants_pad).or(all.first());
        self.row().show(|ui| {
            match binding.map(|binding| (control_names::of_group(binding), binding.controls())) {
                Some((Some((id, english)), _)) => _ = ui.key_cap(ui.phrase(id, english)),
                Some((None, controls)) => controls.iter().for_each(|&control| _ = ui.key_cap(ui.control_name(control))),
                None => {}
            }
            ui.label(caption);
        })
    }

    /// A list of every action with its controls. Pressing a row waits for a new control, which replaces that of its
    /// own device. A control that two actions share is marked. [`changed`](Element::changed) says when to save.
    ///
    /// A note under the waiting row says how to cancel. A click on that row binds the left button, and one elsewhere
    /// cancels.
    #[track_caller]
    pub fn controls<A: Actions>(&self, key: impl Display, bindings: &mut Bindings<A>) -> Element<'_, kind::Container> {
        let screen = self.column().key(key);
        let was_waiting = screen.previous().is_some_and(|node| node.is_selected);
        let mut is_changed = was_waiting && bindings.rebinding().is_none();
        screen.show(|ui| {
            ui.list("actions").grow(1.0).show(|ui| {
                for &action in A::ALL {
                    let parts = bindings.get(action).iter().map(|binding| binding.controls().len()).max().unwrap_or(1);
                    (0..parts).for_each(|part| ui.control_row(bindings, action, part, parts));
                }
            });
            if ui.button(("reset", ui.phrase("ui-reset-controls", "Reset to defaults"))).pressed() {
                bindings.reset();
                is_changed = true;
            }
        });
        let is_waiting = bindings.rebinding().is_some();
        screen.with(|node| (node.is_changed, node.is_selected) = (is_changed, is_waiting))
    }

    fn explain_cancelling(&self, row: usize, action: impl Actions) {
        let device = self.device();
        let control = match device {
            InputDevice::Gamepad => Some(Control::Gamepad(GamepadButton::Select)),
            InputDevice::Touch => None,
            InputDevice::Keyboard | InputDevice::Mouse => Some(Control::Key(Key::Escape)),
        };
        let name = control.filter(|&control| cancels_rebinding(control, action)).map(|it| self.control_name(it));
        let to_cancel = self.phrase("ui-to-cancel", "To cancel:");
        let by_pointer = match device {
            InputDevice::Touch => self.phrase("ui-tap-the-screen", "tap the screen"),
            _ => self.phrase("ui-click-elsewhere", "click elsewhere"),
        };
        let text = fmt::from_fn(|f| match &name {
            Some(name) if device == InputDevice::Gamepad => write!(f, "{to_cancel} {name}"),
            Some(name) => write!(f, "{to_cancel} {name} / {by_pointer}"),
            None => write!(f, "{to_cancel} {by_pointer}"),
        });
        self.note_beside(row, &("how to cancel", text));
    }

    #[track_caller]
    fn control_row<A: Actions>(&self, bindings: &mut Bindings<A>, action: A, part: usize, parts: usize) {
        let is_vertical =
            || bindings.get(action).iter().any(|it| *it == Binding::WHEEL || it.controls()[0] == Control::Key(Key::Up));
        let way = (parts > 1).then(|| Direction::ALL[if parts == 2 && !is_vertical() { part + 2 } else { part }]);
        let way = way.map(|way| self.phrase(control_names::direction_id(way), control_names::direction(way)));
        let action_name = self.action_name(action);
        let name = fmt::from_fn(|f| match &way {
            Some(way) => write!(f, "{action_name}: {way}"),
            None => action_name.fmt(f),
        });
        let row = self.item((format_args!("{}-{part}", action.name()), &name));
        let id = row.id();
        if row.pressed() {
            bindings.rebind_part(action, part);
        }
        let is_waiting = bindings.rebinding_part().is_some_and(|it| (it.0.index(), it.1) == (action.index(), part));
        let controls = || bindings.get(action).iter().filter_map(|binding| binding.controls().get(part).copied());
        let rival = |control| bindings.actions_using(control).find(|other| other.index() != action.index());
        row.selected(is_waiting).show(|ui| {
            ui.column().gap(0.0).grow(1.0).show(|ui| {
                ui.label(format_args!("{name}"));
                if let Some(rival) = controls().find_map(rival) {
                    let (also, rival) = (ui.phrase("ui-also-used-for", "Also used for:"), ui.action_name(rival));
                    ui.label(("clash", format_args!("{also} {rival}"))).class("warning");
                }
            });
            if is_waiting {
                ui.label(("waiting", ui.phrase("ui-press-a-control", "Press a key or button…")));
                ui.explain_cancelling(row.index, action);
                ui.draft.borrow_mut().tree.waiting_row = Some(id);
                return;
            }
            // The device in use comes last, where the rows line up.
            let uses_pad = ui.device() == InputDevice::Gamepad;
            for is_in_use in [false, true] {
                for control in controls().filter(|control| (control.is_gamepad() == uses_pad) == is_in_use) {
                    let cap = ui.key_cap(ui.control_name(control)).align_self(Alignment::Center);
                    cap.selected(rival(control).is_some()).opacity(if is_in_use { 1.0 } else { 0.6 });
                }
            }
        });
    }
}
