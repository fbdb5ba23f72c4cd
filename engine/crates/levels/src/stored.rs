//! A map in a save or a snapshot.

use super::{TileMap, edited::Changes, map::Spawned, renames::Identities};
use engine::{
    Result,
    plugin::{
        assets::{Form, Scope, StoredAsset, cannot_make, note_loss, stored_as_asset},
        digest::Digest,
        storage::SharedAsset,
    },
};
use glam::UVec2;
use serde::{Deserialize, Serialize};
use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

stored_as_asset!(TileMap);

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct MapParts {
    path: String,
    /// The size of a map that was made in code, and that of its cells.
    blank: Option<[UVec2; 2]>,
    level: Option<String>,
    changes: Option<Changes>,
    /// The classes whose objects have become components, in a map that has no levels.
    spawned: BTreeSet<String>,
    /// The layers that have.
    sorted: BTreeSet<String>,
    spawned_in_levels: BTreeMap<String, Spawned>,
    /// Those of the levels that are named here.
    #[serde(skip_serializing_if = "Identities::is_empty")]
    identities: Identities,
}

impl StoredAsset for TileMap {
    type Parts = MapParts;

    fn address(&self) -> usize {
        Rc::as_ptr(&self.view).addr()
    }

    /// Its edits are its own, and so they count.
    fn digest(&self, scope: &Scope) -> u64 {
        let path = scope.path_of(|loaded: &Self| loaded.file.address(), self.file.address());
        let changes = self.view.edited.borrow().as_ref().map(|edited| edited.changes());
        Digest::of(&(path, &self.view.part, changes, &*self.spawned.get()))
    }

    fn form(&self, scope: &Scope) -> Result<Form<MapParts>> {
        let (level, mut spawned_in_levels) = (self.view.part.clone(), BTreeMap::clone(&self.spawned.get()));
        let changes = self.view.edited.borrow().as_ref().map(|edited| edited.changes());
        let is_made = self.file.get().data.path.as_os_str().is_empty();
        let path = match scope.path_of(|loaded: &Self| loaded.file.address(), self.file.address()) {
            Some(path) if level.is_none() && changes.is_none() && spawned_in_levels.is_empty() => {
                return Ok(Form::Path(path));
            }
            None if !is_made => return Ok(Form::Unique),
            path => path.unwrap_or_default(),
        };
        let blank = is_made.then(|| [self.size().as_uvec2(), self.cell_size().as_uvec2()]);
        let Spawned { classes: spawned, layers: sorted } = spawned_in_levels.remove("").unwrap_or_default();
        let data = &self.file.get().data;
        let mut identities = Identities::new(data);
        for name in level.iter().chain(spawned_in_levels.keys()) {
            identities.note_level(data, name);
        }
        Ok(Form::Parts(MapParts { path, blank, level, changes, spawned, sorted, spawned_in_levels, identities }))
    }

    fn make(form: Form<MapParts>, scope: &Scope) -> Result<Self> {
        let mut parts = match form {
            Form::Path(path) => return scope.content()?.load(path),
            Form::Parts(parts) => parts,
            Form::Unique => return Err(cannot_make::<Self>()),
        };
        let mut map = match parts.blank {
            Some([size, cell_size]) => Self::new(size, cell_size)?,
            None => scope.content()?.load(parts.path)?,
        };
        let view = Rc::make_mut(&mut map.view);
        let data = &map.file.get().data;
        view.part = parts.level.map(|name| parts.identities.level(data, &name));
        if let Some(changes) = parts.changes {
            let (edited, outcome) = changes.apply_to(&map.file.get());
            *view.edited.get_mut() = Some(edited);
            if let Err(error) = outcome {
                note_loss(format!(
                    "some of what the game changed in a map is left out: {error}; if that was renamed, say so in the game's option `moved_assets`"
                ));
            }
        }
        let (spawned, own) = (map.spawned.clone(), Spawned { classes: parts.spawned, layers: parts.sorted });
        parts.spawned_in_levels.extend((own != Spawned::default()).then(|| (String::new(), own)));
        let mut renamed = BTreeMap::new();
        for (level, Spawned { classes, layers }) in parts.spawned_in_levels {
            let layers = layers.iter().map(|name| data.present_layer_name(name).into()).collect();
            renamed.insert(parts.identities.level(data, &level), Spawned { classes, layers });
        }
        scope.later(move || spawned.start_as(renamed));
        Ok(map)
    }
}
