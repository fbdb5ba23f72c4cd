//! Turns objects into components.

use super::{
    MapObject, TileMap,
    fields::{Places, fill_fields, find_name},
    map::Loaded,
};
use engine::{
    AnyHandle, Component, Context, Error, Result, This,
    content::AssetReloaded,
    hooks::ComponentHooks,
    plugin::{Stepping, state_by_serde_or_clone, storage::Failures},
    snapshots::{COMPONENT_KINDS, ComponentKind},
};
use rustc_hash::FxHashMap;

/// The parent of what [`TileMap::spawn_reloading`] adds. It is no `#[component]`, which a map could add by its name.
#[derive(Clone)]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize))]
struct MapObjects {
    map: TileMap,
    spawned: Vec<AnyHandle>,
}

impl Component for MapObjects {
    fn hooks(hooks: &mut ComponentHooks<Self>) {
        hooks.plugin("engine");
        hooks.on_event(Self::spawn_again);
        state_by_serde_or_clone!(hooks);
    }
}

engine::register!(COMPONENT_KINDS, name = "MapObjects", value = ComponentKind::of::<MapObjects>, plugin = "engine");

impl MapObjects {
    fn spawn_again(&mut self, event: &AssetReloaded, cx: &Context, this: &This) -> Result {
        if *self.map.file.get().data.path != event.path {
            return Ok(());
        }
        match self.map.spawn(cx) {
            Ok(fresh) => {
                std::mem::replace(&mut self.spawned, fresh).into_iter().for_each(|old| _ = cx.remove_component(old))
            }
            Err(error) => log::error!("{error}\nThe old objects stay until the file is saved again."),
        }
        self.spawned
            .iter()
            .filter(|&&child| cx.has_component(child))
            .try_for_each(|&child| cx.set_parent(child, this.handle()))
    }
}

impl TileMap {
    /// Adds a component for each object whose class is the name of a `#[component]`, and stops drawing those objects.
    ///
    /// The component is built by its `new` hook or `Default`. Its `#[transform]` field gets the object's middle and
    /// rotation. Then these fields are filled, if it has them: `position` (the object's middle) and `size` as `Vec2`,
    /// `bounds` as `Rect`, `rotation` as `f32`, `name` as `String`, `points` as `Vec<Vec2>`, `tile` as `Option<Tile>`, and
    /// each that has the name of a property. An object property fills a `Vec2` with that object's middle. Letter case,
    /// spaces and underscores in names do not count.
    ///
    /// # Errors
    ///
    /// If a class or property is nearly right, or a property is of the wrong type. The error names the map and the
    /// object, and nothing stays added.
    pub fn spawn(&self, cx: &Context) -> Result<Vec<AnyHandle>> {
        let (shown, names, mut handles) = (self.shown(), cx.component_names(), Vec::new());
        let (places, mut components) = (Places::of(shown.data()), FxHashMap::default());
        let all = || shown.levels().flat_map(|level| &*level.objects).filter(|object| !object.class.is_empty());
        for object in all() {
            let place = describe(&shown.loaded, object);
            let spawned = match *components.entry(&object.class).or_insert_with(|| find_name(&object.class, &names)) {
                Ok(name) => cx.spawn(name, |fields| fill_fields(fields, object, &places, &place)),
                Err(Some(name)) => {
                    Err(Error::invalid(format!("no component is named `{}`; did you mean `{name}`?", object.class)))
                }
                Err(None) => continue,
            };
            match spawned {
                Ok(handle) => handles.push(handle),
                Err(error) => {
                    handles.into_iter().for_each(|handle| _ = cx.remove_component(handle));
                    return Err(error.context(place));
                }
            }
        }
        self.spawned.change(cx.tracked_values(), |spawned| {
            for object in all().filter(|object| components[&object.class].is_ok()) {
                spawned.entry(object.level.clone()).or_default().classes.insert(object.class.clone());
            }
        });
        Ok(handles)
    }

    /// As [`spawn`](Self::spawn), and whenever the map's file is reloaded, it removes those components and spawns them
    /// again. It gives their parent. Remove that to remove them all.
    ///
    /// # Errors
    ///
    /// As for `spawn`. After a reload the error is logged, and the old components stay.
    pub fn spawn_reloading(&self, cx: &Context) -> Result<AnyHandle> {
        let spawned = self.spawn(cx)?;
        let parent = cx.add_component(MapObjects { map: self.clone(), spawned: spawned.clone() });
        spawned.into_iter().try_for_each(|child| cx.set_parent(child, parent)).map(|()| parent.into())
    }
}

fn describe(map: &Loaded, object: &MapObject) -> impl std::fmt::Display {
    std::fmt::from_fn(move |f| {
        write!(f, "in {}, object {} {:?} on the layer {:?}", map.data.name(), object.id, object.name, object.layer)?;
        if object.level.is_empty() { Ok(()) } else { write!(f, " of {:?}", object.level) }
    })
}
