//! Named layers, and which component is in which.

use super::{AnyHandle, Context};
use crate::{Error, Result, hooks, service};
use glam::Vec2;
use std::collections::BTreeMap;

/// A named drawing layer. The [`Layers`] service lists them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Layer {
    name: String,
    /// How much of the camera's movement it shows on each axis: 1 for the ground, less for far hills, 0 for the sky.
    pub parallax: Vec2,
    /// Whether components that are lower on the screen are drawn in front.
    pub y_sort: bool,
    /// Whether it uses the window's coordinates and ignores the camera.
    pub on_screen: bool,
    /// Whether the [lights](crate::graphics::Canvas::light) fall on it.
    pub lit: bool,
    /// Whether it is drawn at all.
    pub visible: bool,
}

impl Layer {
    /// A layer of the world, which the camera sees and lights fall on.
    pub fn world(name: impl Into<String>) -> Self {
        Self { name: name.into(), parallax: Vec2::ONE, y_sort: false, on_screen: false, lit: true, visible: true }
    }

    /// A layer of the screen, for scores and menus. It has no camera and is not lit.
    pub fn screen(name: impl Into<String>) -> Self {
        Self { on_screen: true, lit: false, ..Self::world(name) }
    }

    /// The same with another [`parallax`](Self::parallax).
    #[must_use]
    pub fn with_parallax(self, parallax: Vec2) -> Self {
        Self { parallax, ..self }
    }

    /// The same, sorted by y.
    #[must_use]
    pub fn y_sorted(self) -> Self {
        Self { y_sort: true, ..self }
    }

    /// The same, with no light or shadow falling on it, wherever it lies among the layers.
    #[must_use]
    pub fn unlit(self) -> Self {
        Self { lit: false, ..self }
    }

    /// What `#[component(layer = "name")]` calls it.
    pub fn name(&self) -> &str {
        &self.name
    }
}

/// The service that lists the layers that components are drawn in.
///
/// A game starts with "background", "world" and "foreground" in the world, and "screen" on the screen. A component is in
/// the layer that its attribute names, or else in its parent's, or else in "world".
///
/// ```
/// use engine::{prelude::*, scene::*};
///
/// #[component(layer = "hills")]
/// struct Hill;
///
/// fn set_up(layers: &mut Layers) -> engine::Result {
///     layers.set([Layer::world("hills").with_parallax(vec2(0.3, 1.0)), Layer::world("world").y_sorted(), Layer::screen("hud")])
/// }
/// ```
#[service(plugin = "engine")]
#[derive(Debug)]
pub struct Layers {
    all: LayerList,
    assigned: BTreeMap<AnyHandle, String>,
    /// Those that the game had as it started. A file has this from the version of the game that wrote it.
    names_at_start: Vec<String>,
    /// Those that the running game had as it started.
    #[transient]
    declared: Vec<Layer>,
    #[transient]
    has_stepped: bool,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
struct LayerList {
    layers: Vec<Layer>,
    /// False when it comes from a file.
    #[cfg_attr(feature = "serde", serde(skip))]
    is_complete: bool,
}

impl Default for Layers {
    fn default() -> Self {
        let in_world = ["background", Self::DEFAULT, "foreground"].map(Layer::world);
        let declared = Vec::from_iter(in_world.into_iter().chain([Layer::screen("screen")]));
        Self {
            all: LayerList { layers: declared.clone(), is_complete: true },
            assigned: BTreeMap::new(),
            names_at_start: vec![Self::DEFAULT.into()],
            declared,
            has_stepped: false,
        }
    }
}

impl Layers {
    pub(crate) const DEFAULT: &str = "world";
    const MOST: usize = 1024;

    /// Replaces all the layers. The first is drawn first, and so lies at the back.
    ///
    /// # Errors
    ///
    /// If none is named "world", if two have one name, or if there are more than 1,024. Nothing changes then.
    pub fn set(&mut self, layers: impl IntoIterator<Item = Layer>) -> Result {
        let all = Vec::from_iter(layers.into_iter().take(Self::MOST + 1));
        if all.len() > Self::MOST {
            return Err(Error::invalid(format!("there can be {} layers at most; use draw orders in them", Self::MOST)));
        }
        if let Some(twice) = (1..all.len()).find(|&at| all[..at].iter().any(|it| it.name == all[at].name)) {
            return Err(Error::invalid(format!("two layers are named {:?}; rename one", all[twice].name)));
        }
        if all.iter().all(|layer| layer.name != Self::DEFAULT) {
            return Err(Error::invalid("no layer is named \"world\"; add one, for the components that name none"));
        }
        if !self.has_stepped {
            self.declared.clone_from(&all);
        }
        self.all.layers = all;
        Ok(())
    }

    /// All layers, from the back to the front.
    pub fn all(&self) -> &[Layer] {
        &self.all.layers
    }

    /// The layer of this name.
    pub fn get(&self, name: &str) -> Option<&Layer> {
        self.all.layers.iter().find(|layer| layer.name == name)
    }

    /// As [`get`](Self::get), to change it.
    pub fn get_mut(&mut self, name: &str) -> Option<&mut Layer> {
        self.all.layers.iter_mut().find(|layer| layer.name == name)
    }

    /// Puts one component or group in a layer, whatever its attribute says. Children that name no layer come along.
    ///
    /// # Errors
    ///
    /// If no layer has that name.
    pub fn assign(&mut self, handle: impl Into<AnyHandle>, layer: &str) -> Result {
        self.index_of(layer)?;
        self.assigned.insert(handle.into(), layer.into());
        Ok(())
    }

    pub(super) fn assigned(&self) -> impl Iterator<Item = (AnyHandle, &str)> {
        self.assigned.iter().map(|(handle, layer)| (*handle, layer.as_str()))
    }

    pub(super) fn index_of(&self, name: &str) -> Result<u16> {
        let found = self.all.layers.iter().take(Self::MOST).position(|layer| layer.name == name);
        found.map(|index| index as u16).ok_or_else(|| {
            let names = Vec::from_iter(self.all.layers.iter().map(Layer::name));
            Error::invalid(format!("no layer is named {name:?}; use one of {names:?}, or add it with `Layers::set`"))
        })
    }
}

#[hooks]
impl Layers {
    /// A file from an older version of the game gets the layers that the game has gained since.
    fn restored(&mut self) {
        if std::mem::replace(&mut self.all.is_complete, true) {
            return;
        }
        let (layers, mut next) = (&mut self.all.layers, 0);
        for layer in &self.declared {
            if let Some(place) = layers.iter().position(|it| it.name == layer.name) {
                next = place + 1;
            } else if !self.names_at_start.contains(&layer.name) {
                layers.insert(next, layer.clone());
                next += 1;
            }
        }
        self.assigned.retain(|_, name| layers.iter().any(|layer| layer.name == *name));
    }

    fn late_update(&mut self, cx: &Context) {
        self.has_stepped = true;
        for layer in &self.declared {
            if !self.names_at_start.contains(&layer.name) {
                self.names_at_start.push(layer.name.clone());
            }
        }
        self.assigned.retain(|&handle, _| cx.exists(handle));
    }
}
