//! Sounds and voices in a save or a snapshot.

use super::{Music, Sound, Voice};
use crate::{
    Result,
    io::storage::assets::{Form, Scope, StoredAsset, stored_as_asset, stored_by_path},
};
use serde::{Deserialize, Serialize};

stored_by_path!(Sound, |sound: &Sound| sound.0.address());
stored_by_path!(Music, |music: &Music| music.0.address());
stored_as_asset!(Voice);

#[derive(Serialize, Deserialize)]
pub(crate) struct VoiceParts {
    playing: bool,
}

/// What is heard is no part of the world. A voice comes back as the one that the game has in its place, or silent.
impl StoredAsset for Voice {
    type Parts = VoiceParts;

    fn address(&self) -> usize {
        self.0.as_ref().map_or(0, |state| state.address())
    }

    fn form(&self, _: &Scope) -> Result<Form<VoiceParts>> {
        Ok(Form::Parts(VoiceParts { playing: self.is_playing() }))
    }

    fn make(_: Form<VoiceParts>, _: &Scope) -> Result<Self> {
        Ok(Self::default())
    }

    fn is_replaceable(parts: &VoiceParts) -> bool {
        parts.playing
    }

    fn can_replace(&self, _: &VoiceParts, _: &Scope) -> bool {
        self.is_playing()
    }
}
