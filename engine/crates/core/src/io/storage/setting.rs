//! One of many settings in a file, which can be wrong without costing the player the others.

use super::findings::{self, Origin};
use serde::{Deserialize, Deserializer, Serialize};

/// `None` if the file has no value that fits. The file is then backed up before it is replaced.
#[derive(Clone, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Setting<T>(pub Option<T>);

impl<T> Setting<T> {
    /// Whether it has no value.
    pub fn is_unset(&self) -> bool {
        self.0.is_none()
    }
}

impl<T> Default for Setting<T> {
    fn default() -> Self {
        Self(None)
    }
}

/// Whether it is a file of the player's that is being read, where a mistake should cost as little as it can.
pub(crate) fn is_forgiving() -> bool {
    findings::origin().is_some_and(|origin| origin != Origin::Authored)
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Setting<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Option::deserialize(deserializer) {
            // The engine's reader can go on after an error, since it has the whole file.
            Err(cause) if is_forgiving() => {
                findings::remark(format!("a setting is left out: {cause}"));
                Ok(Self(None))
            }
            outcome => outcome.map(Self),
        }
    }
}
