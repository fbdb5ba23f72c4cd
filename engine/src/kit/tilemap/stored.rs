//! A map in a save or a snapshot.

use super::{Tile, TileMap, data::TileKind, map::Spawned};
use crate::{
    Result,
    io::storage::assets::{Form, Scope, StoredAsset, cannot_make, stored_as_asset},
};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::collections::BTreeSet;

stored_as_asset!(TileMap);

#[derive(Serialize, Deserialize)]
pub(crate) struct MapParts {
    path: String,
    /// The classes whose objects have become components.
    spawned: BTreeSet<String>,
    /// The layers that have.
    #[serde(default)]
    sorted: BTreeSet<String>,
}

impl StoredAsset for TileMap {
    type Parts = MapParts;

    fn address(&self) -> usize {
        self.loaded.address()
    }

    fn form(&self, scope: &Scope) -> Result<Form<MapParts>> {
        let spawned = self.spawned.borrow().clone();
        Ok(match scope.path_of(|loaded: &Self| loaded.address() == self.address()) {
            Some(path) if spawned == Spawned::default() => Form::Path(path),
            Some(path) => Form::Parts(MapParts { path, spawned: spawned.classes, sorted: spawned.layers }),
            None => Form::Unique,
        })
    }

    fn make(form: Form<MapParts>, scope: &Scope) -> Result<Self> {
        match form {
            Form::Path(path) => scope.content()?.load(path),
            Form::Parts(MapParts { path, spawned: classes, sorted: layers }) => {
                let map: Self = scope.content()?.load(path)?;
                let spawned = map.spawned.clone();
                scope.later(move || _ = spawned.replace(Spawned { classes, layers }));
                Ok(map)
            }
            Form::Unique => Err(cannot_make::<Self>()),
        }
    }
}

impl Serialize for Tile {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        TileKind::serialize(&self.0, serializer)
    }
}

impl<'de> Deserialize<'de> for Tile {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        TileKind::deserialize(deserializer).map(|kind| Self(kind.into()))
    }
}
