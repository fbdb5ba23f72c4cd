//! Finds the level, layer or tileset that a stored name meant, after the map's file has changed.

use super::data::{Level, MapData};
use std::collections::BTreeMap;

/// What is stored beside some names. Older saves have none of it.
#[derive(Default, PartialEq)]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub(super) struct Identities {
    /// How many of the game's renames had been made, and so do not apply.
    renames: usize,
    levels: BTreeMap<String, String>,
    tilesets: BTreeMap<String, String>,
}

/// The editor's number for a layer of tiles, and which it is among those that LDtk's stacked tiles make of that.
pub(super) type LayerId = (i64, usize);

impl MapData {
    /// What the game's option `moved_assets` makes of a name, from the rename with the number `first` on.
    fn renamed<'a>(&'a self, kind: &str, name: &'a str, first: usize) -> &'a str {
        let name_in = |entry: &'a str| entry.strip_prefix(kind)?.strip_prefix('=');
        let mut name = name;
        for &(old, new) in self.renames.iter().skip(first) {
            if name_in(old) == Some(name) {
                name = name_in(new).unwrap_or(name);
            }
        }
        name
    }

    /// For a name that was stored with nothing beside it.
    pub(super) fn find_tileset(&self, name: &str) -> Option<usize> {
        let names = &self.palette.names;
        names.number_of(name).or_else(|| names.number_of(self.renamed("tileset", name, 0)))
    }

    /// For a name that was stored with nothing beside it.
    pub(super) fn present_layer_name<'a>(&'a self, name: &'a str) -> &'a str {
        let renamed = self.renamed("layer", name, 0);
        let is_there = || self.levels.iter().flat_map(|level| &level.layers).any(|layer| layer.is_in(name));
        if renamed == name || is_there() { name } else { renamed }
    }
}

impl Level {
    fn tile_layers_with_id(&self, id: i64) -> impl Iterator<Item = usize> {
        (0..self.layers.len())
            .filter(move |&at| self.layers[at].look.id == Some(id) && self.layers[at].tiles().is_some())
    }

    pub(super) fn id_of_layer(&self, place: usize) -> Option<LayerId> {
        let id = self.layers[place].look.id?;
        Some((id, self.tile_layers_with_id(id).position(|other| other == place)?))
    }

    /// Which it is among the layers of tiles with its name.
    pub(super) fn number_in_stack(&self, place: usize) -> usize {
        self.stack(self.layers[place].look.name()).take_while(|&other| other < place).count()
    }
}

/// The name of the only one that has this identity.
fn name_by_identity<'a>(
    identity: Option<&String>,
    all: impl Iterator<Item = (&'a str, &'a String)>,
) -> Option<&'a str> {
    let identity = identity?;
    let mut alike = all.filter(|(_, own)| *own == identity);
    let (name, _) = alike.next()?;
    alike.next().is_none().then_some(name)
}

/// What the game has renamed counts first, then the editor's id, and then the name.
impl Identities {
    pub fn new(data: &MapData) -> Self {
        Self { renames: data.renames.len(), ..Self::default() }
    }

    #[cfg(feature = "storage")]
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn note_level(&mut self, data: &MapData, name: &str) {
        if let Some(part) = data.parts.get(name)
            && let [level] = &data.levels[part.all.clone()]
            && level.name == name
            && !level.identity.is_empty()
        {
            self.levels.insert(name.into(), level.identity.clone());
        }
    }

    pub fn note_tileset(&mut self, data: &MapData, name: &str) {
        if let Some(number) = data.palette.names.number_of(name)
            && !data.palette.tilesets[number].identity.is_empty()
        {
            self.tilesets.insert(name.into(), data.palette.tilesets[number].identity.clone());
        }
    }

    pub fn level(&self, data: &MapData, name: &str) -> String {
        let renamed = data.renamed("level", name, self.renames);
        if renamed != name {
            return renamed.into();
        }
        let all = data.levels.iter().map(|level| (&*level.name, &level.identity));
        name_by_identity(self.levels.get(name), all).unwrap_or(name).into()
    }

    pub fn tileset(&self, data: &MapData, name: &str) -> String {
        let renamed = data.renamed("tileset", name, self.renames);
        if renamed != name {
            return renamed.into();
        }
        let all = data.palette.tilesets.iter().map(|set| (&*set.name, &set.identity));
        name_by_identity(self.tilesets.get(name), all).unwrap_or(name).into()
    }

    pub fn layer_name(&self, data: &MapData, name: &str) -> String {
        data.renamed("layer", name, self.renames).into()
    }

    /// The name of a layer of tiles, and which it is among those with that name.
    pub fn layer(
        &self,
        data: &MapData,
        level: &Level,
        name: &str,
        number: usize,
        id: Option<LayerId>,
    ) -> (String, usize) {
        let renamed = self.layer_name(data, name);
        if renamed != name && level.stack(&renamed).next().is_some() {
            return (renamed, number);
        }
        match id.and_then(|(id, number)| level.tile_layers_with_id(id).nth(number)) {
            Some(place) => (level.layers[place].look.name().into(), level.number_in_stack(place)),
            None => (name.into(), number),
        }
    }
}
