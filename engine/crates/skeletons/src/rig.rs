//! A file of skeletons with its pictures, as an asset.

use crate::{
    dragonbones::{self, Export},
    model::Armature,
};
use engine::{
    Error, Result,
    content::{Asset, AssetFile, Content, Shared},
    graphics::Texture,
    plugin::{
        assets::stored_by_path,
        opaque_debug,
        storage::{Failures, SharedAsset},
    },
};
use engine_animation::plugin::no_such_name;
use std::rc::Rc;

/// The bones, pictures and animations that [`Skeleton`](crate::Skeleton)s share. Load it from the `NAME_ske.json` that
/// DragonBones exports. It changes when its files do. Clones are cheap.
#[derive(Clone)]
pub struct Rig(pub(crate) Shared<Loaded>);

pub(crate) struct Loaded {
    pub file: String,
    /// There is at least one. Each has its name, and may say what it has that is not supported.
    pub armatures: Vec<(String, Result<Rc<Armature>, String>)>,
    pub pages: Vec<Texture>,
}

impl Loaded {
    pub fn armature(&self, name: &str) -> Result<&Rc<Armature>> {
        let names = self.armatures.iter().map(|(name, _)| name);
        let (_, found) = self
            .armatures
            .iter()
            .find(|(own, _)| own == name)
            .ok_or_else(|| no_such_name(&self.file, "armature", name, names))?;
        found.as_ref().map_err(|cause| Error::invalid(format!("{}: {cause}", self.file)))
    }
}

impl Rig {
    /// The names of its armatures, which is what DragonBones calls the skeletons of a file.
    pub fn armatures(&self) -> Vec<String> {
        self.0.get().armatures.iter().map(|(name, _)| name.clone()).collect()
    }
}

impl Asset for Rig {
    #[doc(hidden)]
    type Data = Export;

    fn decode(file: &mut AssetFile) -> Result<Export> {
        dragonbones::read(file)
    }

    fn build(Export { file, armatures, pages }: Export, content: &Content) -> Result<Self> {
        let pages = pages.iter().map(|path| content.load(path)).collect::<Result<_>>()?;
        let armatures = armatures.into_iter().map(|(name, armature)| (name, armature.map(Rc::new))).collect();
        Ok(Self(Shared::new(Loaded { file, armatures, pages })))
    }

    fn is_shared(&self) -> bool {
        self.0.has_clones()
    }

    fn reload(&self, fresh: Self) {
        self.0.replace_with(&fresh.0);
    }
}

stored_by_path!(Rig, |rig: &Rig| rig.0.address());
opaque_debug!(Rig);
