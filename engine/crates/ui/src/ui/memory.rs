//! What the UI keeps from one step to the next, besides the tree.

use super::{editor::Editor, tree::Id};
use engine::{bindings::Direction, input::TouchId};
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// No more lists than this remember where they were scrolled to.
const MAX_SCROLLS: usize = 64;

/// The kind of device that the player used last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum InputDevice {
    /// The keys.
    #[default]
    Keyboard,
    /// The mouse.
    Mouse,
    /// A gamepad.
    Gamepad,
    /// A finger.
    Touch,
}

/// `live` lasts only while something is held or open, and goes to a file with the widgets.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Memory {
    pub focus: Option<Id>,
    /// Where the focus was before each panel that took it, the latest last.
    pub returns: Vec<Id>,
    pub scrolls: Vec<Scroll>,
    /// Files of format 1 have the player's scale here, which a load does not apply.
    #[serde(rename = "scale")]
    unused_scale: Option<f32>,
    pub device: InputDevice,
    #[serde(skip)]
    pub live: Live,
}

#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Live {
    /// What this step's input did, for the widgets to pick up as they are declared.
    #[cfg_attr(feature = "storage", serde(skip))]
    pub signals: Vec<(Id, Signal)>,
    /// In the UI's units. `None` unless a mouse is in use or a finger is down.
    pub pointer: Option<Vec2>,
    pub hovered: Option<Id>,
    /// One for each finger that holds something, and one for the mouse. The latest is last.
    pub presses: Vec<Press>,
    /// Widgets that were pressed again within one step, which the next step reports.
    pub late_presses: Vec<Id>,
    /// What the keys or a gamepad have picked up.
    pub carried: Option<Drag>,
    /// The fingers that came down on the UI.
    pub fingers: Vec<TouchId>,
    /// Where the last finger was, and whether the UI took it, until a real mouse moves.
    pub last_touch: Option<(Vec2, bool)>,
    /// With the seconds until it repeats.
    pub held: Option<(Direction, f32)>,
    /// The list and the cell that the focus is in, if that is a long list.
    pub focused_cell: Option<(Id, usize)>,
    pub should_reveal_focus: bool,
    /// The player has scrolled, so the focus may be far out of view.
    pub is_focus_left_behind: bool,
    /// The drop-down that is open.
    pub popup: Option<Id>,
    pub editor: Option<Editor>,
    /// Whether the window has been told of the editor.
    #[cfg_attr(feature = "storage", serde(skip))]
    pub has_caret: bool,
    /// An editor closed in the middle of a composition, which the input method has to forget.
    pub abandons_composition: bool,
    /// What the editors that closed in this step had not yet handed to their fields.
    #[cfg_attr(feature = "storage", serde(skip))]
    pub finished_edits: Vec<(Id, String)>,
    /// The widget whose tooltip is due, and for how many seconds the player has been on it.
    pub dwelling: Option<(Id, f32)>,
    pub modifiers: Modifiers,
    /// The last key moved the focus or pressed something, so its letter is not meant for a text field.
    pub ignores_text: bool,
    #[cfg_attr(feature = "storage", serde(skip))]
    pub pad_family: engine_kit::control_names::PadFamily,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Modifiers {
    pub shift: bool,
    /// Control, or the Command key of a Mac.
    pub command: bool,
    pub alt: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Signal {
    Pressed,
    /// The player tried to press it while it is disabled.
    Refused,
    Stepped(i32),
    SlidTo(f32),
    Dropped(usize),
    Submitted,
    Back,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Press {
    pub widget: Id,
    pub finger: Option<TouchId>,
    pub start: Vec2,
    pub position: Vec2,
    pub seconds: f32,
    pub gesture: Gesture,
    /// The widget that lights up under it.
    pub over: Option<Id>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Gesture {
    /// It may still become any of the others.
    Tap,
    /// It came down on a disabled widget, or stopped a list that was coasting. It may still become a swipe.
    Blocked,
    Slide,
    Select,
    /// With the way from the pointer to the middle of what it carries.
    Drag(Drag, Vec2),
    /// Of a list's content.
    Swipe(Id),
    /// Of a list's bar, which was taken this far from the start of its thumb.
    Thumb(f32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Drag {
    pub source: Id,
    pub payload: usize,
    /// The long list and the cell that the source is in. It stays declared however far the list scrolls.
    pub cell: Option<(Id, usize)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Scroll {
    pub list: Id,
    /// An `f32` would lose whole units in a list of a million rows.
    pub offset: f64,
    pub target: f64,
    /// Of a swipe, in units a second.
    pub speed: f64,
}

impl Scroll {
    pub fn jump_to(&mut self, offset: f64) {
        *self = Self { list: self.list, offset, target: offset, speed: 0.0 };
    }
}

impl Press {
    pub fn drag(&self) -> Option<Drag> {
        if let Gesture::Drag(drag, _) = self.gesture { Some(drag) } else { None }
    }

    /// The slider or list that follows it.
    pub fn steered(&self) -> Option<Id> {
        match self.gesture {
            Gesture::Slide | Gesture::Thumb(_) => Some(self.widget),
            Gesture::Swipe(list) => Some(list),
            _ => None,
        }
    }
}

impl Live {
    pub fn drags(&self) -> impl Iterator<Item = Drag> {
        self.carried.into_iter().chain(self.presses.iter().filter_map(Press::drag))
    }

    pub fn is_dragging(&self) -> bool {
        self.drags().next().is_some()
    }

    /// What the mouse and each finger are over.
    pub fn pointed_at(&self) -> impl Iterator<Item = Id> {
        self.hovered.into_iter().chain(self.presses.iter().filter_map(|press| press.over))
    }

    pub fn is_held_down(&self, id: Id) -> bool {
        self.presses.iter().any(|press| {
            press.widget == id
                && (press.gesture == Gesture::Slide || press.gesture == Gesture::Tap && press.over == Some(id))
        })
    }
}

impl Memory {
    pub fn signals(&self, id: Id) -> impl Iterator<Item = Signal> {
        self.live.signals.iter().filter(move |signal| signal.0 == id).map(|signal| signal.1)
    }

    pub fn has_signal(&self, id: Id, signal: Signal) -> bool {
        self.live.signals.contains(&(id, signal))
    }

    pub fn scroll_offset(&self, list: Id) -> f64 {
        self.scrolls.iter().find(|scroll| scroll.list == list).map_or(0.0, |scroll| scroll.offset)
    }

    pub fn scroll_mut(&mut self, list: Id) -> &mut Scroll {
        let known = self.scrolls.iter().position(|scroll| scroll.list == list);
        let index = known.unwrap_or_else(|| {
            self.scrolls.drain(..self.scrolls.len().saturating_sub(MAX_SCROLLS - 1));
            self.scrolls.push(Scroll { list, ..Scroll::default() });
            self.scrolls.len() - 1
        });
        &mut self.scrolls[index]
    }

    /// Ends the editing, and keeps for the field what the game has not had yet.
    pub fn stop_editing(&mut self) {
        let Some(editor) = self.live.editor.take() else { return };
        self.live.abandons_composition |= !editor.composition.is_empty();
        if editor.is_dirty {
            self.live.finished_edits.push((editor.field, editor.now.text));
        }
    }

    pub fn editor_of(&self, id: Id) -> Option<&Editor> {
        self.live.editor.as_ref().filter(|editor| editor.field == id)
    }
}
