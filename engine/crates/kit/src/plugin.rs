//! What the engine's other crates need of the kit.

pub use crate::touch_pad::PadInput;
#[cfg(feature = "translation")]
pub use crate::translation::{catalog::Phrasebook, message::write_as_markup};

#[cfg(feature = "links")]
use crate::links::Links;
#[cfg(feature = "translation")]
use crate::translation::{Message, Translations};
use crate::{Scenes, TouchPad};
use engine::__private::forward;

/// What [`Scenes`] is doing.
#[forward(Scenes)]
pub trait SceneChanges {
    /// Whether a transition is playing, or a change has been asked for.
    fn is_changing(&self) -> bool;
}

/// Reads and replaces what the fingers do on a [`TouchPad`].
#[forward(TouchPad)]
pub trait PadState {
    /// What is held and pushed now.
    fn input(&self) -> PadInput;

    /// Puts back what [`input`](Self::input) gave.
    fn set_input(&mut self, input: &PadInput);
}

/// Hands the game a link, as the system would.
#[cfg(feature = "links")]
#[forward(Links)]
pub trait Opening {
    /// Queues the link for the next step.
    ///
    /// # Errors
    ///
    /// If it is not a valid link of the game's scheme.
    fn open(&mut self, link: &str) -> engine::Result;
}

/// Translates away from the service.
#[cfg(feature = "translation")]
#[forward(Translations)]
pub trait Phrases {
    /// A handle to the messages of the current language.
    fn phrasebook(&self) -> Phrasebook;
}

/// Turns a [`Message`] into text.
#[cfg(feature = "translation")]
#[forward(Message<'_>)]
pub trait Formatting {
    /// The text. As markup, it has marks round its values that only the markup's reader understands.
    fn format(&self, is_markup: bool) -> std::rc::Rc<str>;
}
