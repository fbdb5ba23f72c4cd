//! A file of clips, as an asset.

use super::file::Clip;
use engine::{
    Result,
    content::{Asset, AssetFile, Content, Data, Shared},
    plugin::{assets::stored_by_path, opaque_debug, storage::SharedAsset},
};
use std::{cell::Cell, collections::BTreeMap, rc::Rc};

type ByName = BTreeMap<String, Clip>;

/// A file of named clips, which a [`ClipPlayer`](super::ClipPlayer) plays. It changes when its file does. Clones are cheap.
#[derive(Clone)]
pub struct Clips(pub(super) Shared<ClipSet>);

pub(super) struct ClipSet {
    pub file: String,
    pub clips: Rc<ByName>,
    /// A mistake that is made while the game runs does not end it.
    pub is_reloaded: Cell<bool>,
}

impl Clips {
    /// The names of its clips, in alphabetical order.
    pub fn names(&self) -> Vec<String> {
        self.0.get().clips.keys().cloned().collect()
    }
}

impl Asset for Clips {
    #[doc(hidden)]
    type Data = (String, <Data<()> as Asset>::Data);

    fn decode(file: &mut AssetFile) -> Result<Self::Data> {
        Ok((file.path().display().to_string(), Data::<ByName>::decode(file)?))
    }

    fn build((file, text): Self::Data, content: &Content) -> Result<Self> {
        let clips = Data::<ByName>::build(text, content)?.get();
        Ok(Self(Shared::new(ClipSet { file, clips, is_reloaded: Cell::new(false) })))
    }

    fn is_shared(&self) -> bool {
        self.0.has_clones()
    }

    fn reload(&self, fresh: Self) {
        fresh.0.get().is_reloaded.set(true);
        self.0.replace_with(&fresh.0);
    }
}

stored_by_path!(Clips, |clips: &Clips| clips.0.address());
opaque_debug!(Clips);
