//! What the UI keeps from one step to the next, besides the tree.

use super::{editor::Editor, tree::Id};
use crate::{bindings::Direction, input::TouchId};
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

/// A snapshot file has the first few fields. The rest lasts only while something is held or open.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Memory {
    pub focus: Option<Id>,
    /// Where the focus was before each panel that took it, the latest last.
    pub returns: Vec<Id>,
    pub scrolls: Vec<Scroll>,
    pub scale: Option<f32>,
    pub device: InputDevice,
    #[serde(skip)]
    pub live: Live,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Live {
    /// What this step's input did, for the widgets to pick up as they are declared.
    pub signals: Vec<(Id, Signal)>,
    /// In the UI's units. `None` unless a mouse is in use or a finger is down.
    pub pointer: Option<Vec2>,
    pub hovered: Option<Id>,
    pub press: Option<Press>,
    pub drag: Option<Drag>,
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
    pub has_caret: bool,
    /// What an editor that closed in this step had not yet handed to its field.
    pub finished_edit: Option<(Id, String)>,
    /// The widget whose tooltip is due, and for how many seconds the player has been on it.
    pub dwelling: Option<(Id, f32)>,
    pub modifiers: Modifiers,
    /// The last key moved the focus or pressed something, so its letter is not meant for a text field.
    pub ignores_text: bool,
    pub pad_family: crate::kit::control_names::PadFamily,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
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
pub(super) struct Press {
    pub widget: Id,
    pub finger: Option<TouchId>,
    pub start: Vec2,
    pub position: Vec2,
    pub seconds: f32,
    pub gesture: Gesture,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Gesture {
    /// It may still become any of the others.
    Tap,
    Slide,
    Select,
    Drag,
    /// Of a list's content.
    Swipe(Id),
    /// Of a list's bar, which was taken this far from the start of its thumb.
    Thumb(f32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Drag {
    pub source: Id,
    pub payload: usize,
    /// From the pointer to the middle of what it carries. `None` where the focus carries it.
    pub grip: Option<Vec2>,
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
        if let Some(editor) = self.live.editor.take().filter(|editor| editor.is_dirty) {
            self.live.finished_edit = Some((editor.field, editor.now.text));
        }
    }

    pub fn editor_of(&self, id: Id) -> Option<&Editor> {
        self.live.editor.as_ref().filter(|editor| editor.field == id)
    }
}
