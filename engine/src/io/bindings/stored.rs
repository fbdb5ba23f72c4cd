//! Bindings as stored: a version, and each action's name with a list of texts.

use super::{Actions, Binding, Bindings, control::folded};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use std::collections::BTreeMap;

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Stored {
    #[serde(default = "first_format")]
    format: u32,
    #[serde(default)]
    actions: BTreeMap<String, Vec<Binding>>,
}

fn first_format() -> u32 {
    1
}

impl Serialize for Binding {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Binding {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
    }
}

impl<A: Actions> Serialize for Bindings<A> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let known = A::ALL.iter().map(|&action| (action.name().to_owned(), self.get(action).to_vec()));
        Stored { format: FORMAT, actions: known.chain(self.unknown.iter().cloned()).collect() }.serialize(serializer)
    }
}

impl<'de, A: Actions> Deserialize<'de> for Bindings<A> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = Stored::deserialize(deserializer)?;
        if stored.format > FORMAT {
            return Err(D::Error::custom(format!(
                "these bindings have the newer format {}; update the game",
                stored.format
            )));
        }
        let mut bindings = Self::default();
        for (name, list) in stored.actions {
            let exact = A::ALL.iter().find(|action| action.name() == name);
            match exact.or_else(|| A::ALL.iter().find(|action| folded(action.name()) == folded(&name))) {
                Some(&action) => bindings.set(action, list),
                None => bindings.unknown.push((name, list)),
            }
        }
        Ok(bindings)
    }
}
