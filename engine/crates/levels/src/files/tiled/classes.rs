//! The custom classes of a Tiled project.

use super::Element;
use engine::plugin::spelling::plain_letters;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// What has a class. Two classes can share a name if they are for different things.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Usage {
    Property,
    Map,
    Layer,
    Object,
    Tile,
    Tileset,
}

impl Usage {
    pub fn named(name: &str) -> Option<Self> {
        Some(match &*String::from_iter(plain_letters(name)) {
            "property" => Self::Property,
            "map" => Self::Map,
            "layer" => Self::Layer,
            "object" => Self::Object,
            "tile" => Self::Tile,
            "tileset" => Self::Tileset,
            _ => return None,
        })
    }
}

/// By name: the `<property>` that has each one's type and default.
pub(super) type Members = BTreeMap<String, Element>;

#[derive(Default)]
pub(super) struct Classes {
    all: Vec<Members>,
    places: FxHashMap<Usage, FxHashMap<String, usize>>,
}

impl Classes {
    pub fn add(&mut self, name: &str, usages: &[Usage], members: Vec<Element>) {
        for &usage in usages {
            self.places.entry(usage).or_default().insert(name.into(), self.all.len());
        }
        let named = members.into_iter().map(|member| (member.get("name").unwrap_or_default().into(), member));
        self.all.push(named.collect());
    }

    pub fn find(&self, name: &str, usage: Usage) -> Option<&Members> {
        let &place = self.places.get(&usage)?.get(name)?;
        Some(&self.all[place])
    }
}
