//! Bindings as stored: a version, and each action's name with a list of texts.

use super::{Actions, Binding, Bindings, control::folded};
use crate::input::GamepadId;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use std::{
    cell::RefCell,
    collections::{BTreeMap, BTreeSet},
    fmt,
};

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Stored {
    #[serde(default = "first_format", deserialize_with = "known_format")]
    format: u32,
    #[serde(default)]
    actions: BTreeMap<String, Vec<Text>>,
    /// Only in a snapshot, since a gamepad has its number for one run.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    gamepad: Option<GamepadId>,
}

thread_local! {
    /// `Some` while bindings that name no control are left out. serde has no other way to pass that down.
    static LEFT_OUT: RefCell<Option<BTreeSet<String>>> = const { RefCell::new(None) };
}

/// Also gives the causes. Outside this, such a binding is an error, which a game's own format gives a line number.
#[cfg(feature = "storage")]
pub(crate) fn leaving_out_misspelt<R>(read: impl FnOnce() -> R) -> (R, BTreeSet<String>) {
    let outer = LEFT_OUT.replace(Some(BTreeSet::new()));
    (read(), LEFT_OUT.replace(outer).unwrap_or_default())
}

#[derive(Serialize)]
#[serde(transparent)]
struct Text(String);

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        if let Err(cause) = text.parse::<Binding>() {
            let noted = LEFT_OUT.with_borrow_mut(|causes| Some(causes.as_mut()?.insert(cause.to_string())));
            noted.ok_or_else(|| D::Error::custom(cause))?;
        }
        Ok(Self(text))
    }
}

fn first_format() -> u32 {
    1
}

/// `Storage` knows this cause by its type, and leaves such a file alone.
pub(crate) struct NewerFormat(u32);

impl fmt::Display for NewerFormat {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "these bindings have the newer format {}; update the game", self.0)
    }
}

/// It fails before the actions are read, which a newer format may write in another way.
fn known_format<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    let format = u32::deserialize(deserializer)?;
    if format > FORMAT { Err(D::Error::custom(NewerFormat(format))) } else { Ok(format) }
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
        let known = A::ALL.iter().map(|&action| {
            let state = &self.actions[action.index()];
            let texts = state.bindings.iter().map(ToString::to_string).chain(state.unreadable.iter().cloned());
            (action.name().to_owned(), texts.collect())
        });
        let all = known.chain(self.unknown.iter().cloned());
        let actions = all.map(|(name, texts): (_, Vec<_>)| (name, texts.into_iter().map(Text).collect())).collect();
        let is_state = cfg_select! {
        feature = "storage" => crate::io::storage::assets::is_for_a_snapshot(),
        _ => false,
        };
        Stored { format: FORMAT, actions, gamepad: self.only_gamepad.filter(|_| is_state) }.serialize(serializer)
    }
}

impl<'de, A: Actions> Deserialize<'de> for Bindings<A> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = Stored::deserialize(deserializer)?;
        let mut bindings = Self::default();
        bindings.set_gamepad(stored.gamepad);
        for (name, list) in stored.actions {
            let list = list.into_iter().map(|text| text.0).collect();
            let exact = A::ALL.iter().find(|action| action.name() == name);
            match exact.or_else(|| A::ALL.iter().find(|action| folded(action.name()) == folded(&name))) {
                Some(&action) => bindings.set_from_texts(action, list),
                None => bindings.unknown.push((name, list)),
            }
        }
        Ok(bindings)
    }
}

impl<A: Actions> Bindings<A> {
    /// A text that names no control costs that one binding, and is written back for the player to mend.
    fn set_from_texts(&mut self, action: A, texts: Vec<String>) {
        let (mut parsed, mut unreadable) = (Vec::<Binding>::new(), Vec::new());
        for text in texts {
            match text.parse() {
                Ok(binding) => parsed.push(binding),
                Err(_) => unreadable.push(text),
            }
        }
        // With nothing left, the player could not do it at all.
        if !parsed.is_empty() || unreadable.is_empty() {
            self.set(action, parsed);
        }
        self.actions[action.index()].unreadable = unreadable;
    }
}
