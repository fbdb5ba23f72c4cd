//! Text that must not be written anywhere.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// What the player has typed in a [`password_field`](super::Ui::password_field).
///
/// It is stored as empty text, so no save or snapshot file holds it, and `Debug` does not show it. In a replay it is
/// a star for each character.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Password(pub(super) String);

impl Password {
    /// What was typed.
    pub fn text(&self) -> &str {
        &self.0
    }

    /// Empties it.
    pub fn clear(&mut self) {
        self.0.clear();
    }
}

impl Serialize for Password {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str("")
    }
}

impl<'de> Deserialize<'de> for Password {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(Self)
    }
}

engine::plugin::opaque_debug!(Password);

/// A star for each character, as a reader counts them.
pub(super) fn stars(text: &str) -> impl std::fmt::Display {
    let count = unicode_segmentation::UnicodeSegmentation::graphemes(text, true).count();
    std::fmt::from_fn(move |f| (0..count).try_for_each(|_| f.write_str("*")))
}
