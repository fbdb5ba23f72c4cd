//! The world as a file has it. The names here are those of the format.

use super::fields::Codec;
use crate::{
    base::tree::Tree,
    world::{AnyHandle, parts::added::PartKind},
};
use serde::{Deserialize, Serialize};
use std::{any::TypeId, time::Duration};

/// `All` is the components of one type. They are written one at a time, and never all held as records.
#[derive(Serialize, Deserialize)]
pub(crate) struct WorldRecord<All = Vec<ComponentRecord>> {
    pub clock: ClockRecord,
    pub paused: bool,
    pub time_scale: f32,
    /// The game comes first.
    pub services: Vec<ServiceRecord>,
    /// In the order that the types were first added.
    pub components: Vec<TypeRecord<All>>,
    /// The `auto` components that the game had, even if none was left.
    pub auto: Vec<String>,
    /// Each name that a `#[was]` of the game gave. A type that has such a name in this file is a later one.
    #[serde(default)]
    pub former_names: Option<Vec<String>>,
    /// Those that were added at run time.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<PartsRecord>,
    pub handles: HandlesRecord,
    pub events: Vec<EventRecord>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct ClockRecord {
    pub steps: u64,
    pub rate: u32,
    pub update_time: Duration,
    pub draw_time: Duration,
    /// What is left of one.
    #[serde(default, skip_serializing_if = "Duration::is_zero")]
    pub hit_stop: Duration,
}

/// A component that is not in the world has one too.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct ServiceRecord {
    #[serde(rename = "type")]
    pub name: String,
    pub state: StateRecord,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct StateRecord {
    /// That of a type which is `#[stored]` too, if it is past the first.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub version: Option<u32>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub variant: String,
    #[serde(deserialize_with = "only_a_map")]
    pub fields: Tree,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct TypeRecord<All = Vec<ComponentRecord>> {
    #[serde(rename = "type")]
    pub name: String,
    /// Whether the engine cannot find the type by itself, so that missing it does not mean that the game has dropped it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unregistered: bool,
    pub all: All,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct ComponentRecord {
    pub handle: AnyHandle,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub flags: Vec<FlagRecord>,
    /// Unless it is that of the type.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub draw_order: Option<i32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub draw_level: Option<u32>,
    /// Their entries.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub children: Vec<u32>,
    pub state: StateRecord,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct PartsRecord {
    #[serde(rename = "type")]
    pub name: String,
    pub all: Vec<PartRecord>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct PartRecord {
    /// Its entry.
    pub owner: u32,
    pub value: Tree,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum FlagRecord {
    Disabled,
    Hidden,
    ParentDisabled,
    ParentHidden,
}

/// What it takes for later components to get the handles that they would have got.
#[derive(Serialize, Deserialize)]
pub(crate) struct HandlesRecord {
    pub last_serial: u64,
    pub free_entries: Vec<u32>,
    pub default_parent: Option<AnyHandle>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct EventRecord {
    #[serde(rename = "type")]
    pub name: String,
    pub value: Tree,
}

fn only_a_map<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Tree, D::Error> {
    let fields = Tree::deserialize(deserializer)?;
    if fields.root().is_map() { Ok(fields) } else { Err(serde::de::Error::custom("the fields are no map")) }
}

/// A `#[stored]` type. Its values can wait as events in a file, and it may be a service or a component as well.
pub(crate) struct StoredType {
    pub id: TypeId,
    pub name: &'static str,
    pub old_names: &'static [&'static str],
    pub version: u32,
    pub can_migrate: bool,
    pub codec: Codec,
    /// `None` if it is not `Clone`.
    pub as_part: Option<PartKind>,
}

/// How the world finds the `#[stored]` types, which a higher layer keeps.
#[crate::registry(crate = crate, plugin = "engine")]
pub(crate) static STORED_TYPES: [fn() -> Vec<StoredType>];
