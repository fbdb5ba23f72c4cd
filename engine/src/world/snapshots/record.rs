//! The world as a file has it. The names here are those of the format.

use super::fields::Codec;
use crate::world::AnyHandle;
use serde::{Deserialize, Serialize};
use serde_json_lenient::{Map, Value};
use std::{any::TypeId, time::Duration};

#[derive(Serialize, Deserialize)]
pub(crate) struct WorldRecord {
    pub clock: ClockRecord,
    pub paused: bool,
    pub time_scale: f32,
    /// The game comes first.
    pub services: Vec<ServiceRecord>,
    /// In the order that the types were first added.
    pub components: Vec<TypeRecord>,
    /// The `auto` components that the game had, even if none was left.
    pub auto: Vec<String>,
    pub handles: HandlesRecord,
    pub events: Vec<EventRecord>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct ClockRecord {
    pub steps: u64,
    pub rate: u32,
    pub update_time: Duration,
    pub draw_time: Duration,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct ServiceRecord {
    #[serde(rename = "type")]
    pub name: String,
    pub state: StateRecord,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct StateRecord {
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub variant: String,
    pub fields: Map<String, Value>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct TypeRecord {
    #[serde(rename = "type")]
    pub name: String,
    /// Whether the engine cannot find the type by itself, so that missing it does not mean that the game has dropped it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unregistered: bool,
    pub all: Vec<ComponentRecord>,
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
    pub value: Value,
}

/// A `#[stored]` type, whose values can wait as events in a file.
pub(crate) struct EventType {
    pub id: TypeId,
    pub name: &'static str,
    pub old_names: &'static [&'static str],
    pub codec: Codec,
}
