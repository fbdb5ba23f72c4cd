//! Bindings as stored: a version, each action's name with a list of texts, and the defaults that the player has kept.

use super::{Actions, Binding, Bindings, control::folded};
use crate::base::sorting::sort_compactly;
use crate::input::GamepadId;
#[cfg(feature = "storage")]
use crate::io::storage::{findings, setting};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use std::collections::BTreeMap;

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Stored {
    #[serde(default = "first_format", deserialize_with = "known_format")]
    format: u32,
    #[serde(default)]
    actions: BTreeMap<String, Texts>,
    /// An action that has the same texts here as in `actions` follows the game's defaults. They are listed, and not just
    /// named, so that an edit by hand in `actions` counts.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    defaults: BTreeMap<String, Texts>,
    /// Only in a snapshot, since a gamepad has its number for one run.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    gamepad: Option<GamepadId>,
}

/// `None` if a player's file has no list of texts there.
#[derive(Clone, PartialEq, Serialize)]
#[serde(transparent)]
struct Texts(Option<Vec<String>>);

impl<'de> Deserialize<'de> for Texts {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let texts: Option<Vec<Text>> = cfg_select! {
            feature = "storage" => setting::Setting::deserialize(deserializer)?.0,
            _ => Option::deserialize(deserializer)?,
        };
        Ok(Self(texts.map(|texts| texts.into_iter().map(|text| text.0).collect())))
    }
}

/// One that names no control is an error, unless it is in a player's file.
struct Text(String);

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        match text.parse::<Binding>() {
            Ok(_) => {}
            #[cfg(feature = "storage")]
            Err(cause) if setting::is_forgiving() => findings::remark(format!("a binding is left out: {cause}")),
            Err(cause) => return Err(D::Error::custom(cause)),
        }
        Ok(Self(text))
    }
}

fn first_format() -> u32 {
    1
}

/// It fails before the actions are read, which a newer format may write in another way.
fn known_format<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    let format = u32::deserialize(deserializer)?;
    if format > FORMAT {
        return Err(D::Error::custom(format_args!("these bindings have the newer format {format}; update the game")));
    }
    Ok(format)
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
        let is_state = cfg_select! {
            feature = "storage" => crate::io::storage::assets::is_for_a_snapshot(),
            _ => false,
        };
        let mut stored = Stored {
            format: FORMAT,
            actions: self.unknown.iter().map(|(name, texts)| (name.clone(), Texts(Some(texts.clone())))).collect(),
            defaults: BTreeMap::new(),
            gamepad: self.only_gamepad.filter(|_| is_state),
        };
        for &action in A::ALL {
            let state = &self.actions[action.index()];
            let texts = state.bindings.iter().map(ToString::to_string).chain(state.unreadable.iter().cloned());
            let texts = Texts(Some(texts.collect()));
            if !state.is_chosen && state.unreadable.is_empty() && state.bindings == action.default_bindings() {
                stored.defaults.insert(action.name().into(), texts.clone());
            }
            stored.actions.insert(action.name().into(), texts);
        }
        stored.serialize(serializer)
    }
}

/// The action that a stored name means, and how sure that is: the lower, the surer.
fn action_named<A: Actions>(name: &str) -> Option<(u8, A)> {
    let likeness = |action: A| {
        let mut names = [action.name()].into_iter().chain(action.old_names().iter().copied());
        match names.clone().position(|own| own == name) {
            Some(place) => Some(place.min(1) as u8),
            None => names.any(|own| folded(own) == folded(name)).then_some(2),
        }
    };
    A::ALL.iter().filter_map(|&action| Some((likeness(action)?, action))).min_by_key(|(likeness, _)| *likeness)
}

impl<'de, A: Actions> Deserialize<'de> for Bindings<A> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored { mut actions, defaults, gamepad, .. } = Stored::deserialize(deserializer)?;
        actions.retain(|name, texts| defaults.get(name) != Some(texts));
        let mut bindings = Self::default();
        bindings.set_gamepad(gamepad);
        let mut known = Vec::new();
        for (name, texts) in actions {
            let Some(texts) = texts.0 else { continue };
            match action_named::<A>(&name) {
                Some((likeness, action)) => known.push((likeness, action, texts)),
                None => bindings.unknown.push((name, texts)),
            }
        }
        // Where two names mean one action, the surer is set last.
        sort_compactly(&mut known, |(likeness, ..)| std::cmp::Reverse(*likeness));
        for (_, action, texts) in known {
            bindings.set_from_texts(action, texts);
            // A file with no `defaults` may be from before they were listed, and have every action.
            let is_chosen = !defaults.is_empty() || bindings.get(action) != action.default_bindings();
            bindings.actions[action.index()].is_chosen = is_chosen;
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
