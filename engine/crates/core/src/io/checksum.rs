//! The checksum of the world, in which an asset counts by its path.

use crate::{
    Context, Result,
    base::reach::FIELD_VALUES,
    world::{Checksum, WorldValues},
};

impl Context {
    pub(crate) fn with_asset_names<R>(&self, work: impl FnOnce() -> R) -> R {
        #[cfg(feature = "storage")]
        let _scope = {
            use super::storage::assets::{Writing, enter};
            enter(self.built_service::<super::content::Content>().map(|it| it.for_stored_paths()), Writing::Held)
        };
        work()
    }

    pub(crate) fn checksum(&self) -> Result<Checksum> {
        FIELD_VALUES.set();
        self.checksum_for_replay()
    }

    /// For code that is behind the flag of time travel.
    pub(crate) fn checksum_for_replay(&self) -> Result<Checksum> {
        self.with_asset_names(|| {
            #[cfg(feature = "storage")]
            super::storage::assets::note_live_world();
            self.sum_up_world()
        })
    }

    pub(crate) fn world_values(&mut self) -> Result<WorldValues> {
        let saved = self.snapshot()?;
        Ok(self.with_asset_names(|| self.list_values(&saved, true)))
    }
}
