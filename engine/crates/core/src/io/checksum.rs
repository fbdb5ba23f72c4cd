//! The checksum of the world, in which an asset counts by its path.

use crate::{
    Context, Result,
    world::{Checksum, WorldValues},
};

impl Context {
    /// While `work` runs, a digest takes each asset by its path, which is the same in every run.
    pub fn with_asset_names<R>(&self, work: impl FnOnce() -> R) -> R {
        #[cfg(feature = "storage")]
        let _scope = {
            use super::storage::assets::{Writing, enter};
            enter(self.built_service::<super::content::Content>().map(|it| it.for_stored_paths()), Writing::Held)
        };
        work()
    }

    /// It must not be called under a hook.
    pub fn checksum(&self) -> Result<Checksum> {
        self.with_asset_names(|| {
            #[cfg(feature = "storage")]
            super::storage::assets::note_live_world();
            self.sum_up_world()
        })
    }

    /// All that the checksum is of, written out, to compare with another run's.
    pub fn world_values(&mut self) -> Result<WorldValues> {
        let saved = self.snapshot()?;
        Ok(self.with_asset_names(|| self.list_values(&saved, true)))
    }
}
