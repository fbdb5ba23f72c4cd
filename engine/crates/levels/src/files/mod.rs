//! Maps from files. What a file holds says which kind it is, since `.json` can be any of them.

mod budget;
mod builder;
mod element;
mod json;
#[cfg(feature = "ldtk")]
mod ldtk;
mod tiled;
#[cfg(feature = "worlds")]
mod world;
mod xml;

use super::{TileMap, data::MapData};
use builder::Builder;
use engine::{
    Error, Result,
    content::{Asset, AssetFile, Content},
    graphics::{Image, Texture},
    plugin::{
        spelling::is_same_word,
        storage::{ContentPaths, Failures, SharedAsset},
    },
};
use serde_json_lenient::value::RawValue;
use std::collections::BTreeMap;
use tiled::Tiled;

impl Asset for TileMap {
    /// The map, its pictures, and the numbers of each picture that has a normal map and of that.
    #[doc(hidden)]
    type Data = (MapData, Vec<Image>, Vec<(usize, usize)>);

    fn decode(file: &mut AssetFile) -> Result<Self::Data> {
        let mut builder = Builder::new(file);
        let source = builder.read_main_file()?;
        let keys: BTreeMap<String, &RawValue> =
            if source.is_json() { engine::plugin::json::parse(&source.text)? } else { BTreeMap::new() };
        let has = |wanted| keys.keys().any(|key| is_same_word(key, wanted));
        if has("layerInstances") {
            return Err(Error::invalid("this is one level of an LDtk project; load the .ldtk file, and call `level`"));
        } else if has("defs") {
            cfg_select! {
                feature = "ldtk" => { ldtk::read(&mut builder, &source)? }
                _ => { return Err(Error::lacking_feature("an LDtk project", "ldtk")); }
            }
        } else if has("maps") || has("patterns") {
            cfg_select! {
                feature = "worlds" => { world::read(&mut builder, &source)? }
                _ => { return Err(Error::lacking_feature("a Tiled world", "worlds")); }
            }
        } else {
            Tiled::new(&mut builder).add_map(&source, "", glam::Vec2::ZERO)?;
        }
        builder.finish()
    }

    fn build((mut data, images, normal_maps): Self::Data, content: &Content) -> Result<Self> {
        data.renames = content.renames_in(&data.path).into();
        let textures = Vec::from_iter(images.into_iter().map(Texture::new));
        normal_maps
            .into_iter()
            .for_each(|(texture, normals)| textures[texture].set_normal_map(Some(&textures[normals])));
        Ok(Self::of(data, textures))
    }

    fn hand_out(&self) -> Self {
        if std::rc::Rc::strong_count(&self.spawned) > 1 || !self.spawned.get().is_empty() {
            return Self::as_in_file(self.file.clone());
        }
        // Only the cache is left, so a game that loads the map in every frame allocates nothing.
        self.last_edits.borrow_mut().clear();
        self.clone()
    }

    fn is_shared(&self) -> bool {
        self.file.has_clones()
    }

    fn reload(&self, fresh: Self) {
        self.file.replace_with(&fresh.file);
    }
}
