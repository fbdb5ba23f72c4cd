//! A value of the game's own type, from a JSON, TOML or RON file.

mod json;
#[cfg(feature = "ron")]
mod ron;
#[cfg(feature = "toml")]
mod toml;

use super::{Asset, AssetFile, Content, Shared};
use crate::{
    Error, Result,
    base::tree::Tree,
    graphics::stored_color::AuthoredColors,
    io::storage::{
        assets::{self, Writing, stored_by_path},
        findings::{self, Origin},
        path::{Located, Place},
        reader,
    },
};
use serde::de::DeserializeOwned;
use std::{fmt, path::PathBuf, rc::Rc};

const MAX_BYTES: usize = 16 << 20;

/// A handle to a [`#[stored]`](macro@crate::storage::stored) value that is read from a `.json` file, or from a `.toml` or
/// `.ron` file with the feature of that name. It changes when its file does. Clones are cheap.
///
/// A field of an asset's type, such as a `Texture`, is written as its path. A field that the file lacks is an error, unless
/// it is an `Option` or has `#[serde(default)]`. One that the type lacks is a warning.
///
/// ```
/// use engine::{content::Data, prelude::*};
///
/// #[stored]
/// struct Weapon {
///     damage: u32,
///     icon: Texture,
/// }
///
/// fn damage(content: &Content) -> engine::Result<u32> {
///     let sword: Data<Weapon> = content.load("sword.json")?;
///     Ok(sword.get().damage)
/// }
/// ```
pub struct Data<T>(Shared<T>);

impl<T> Data<T> {
    /// The value as it is now.
    pub fn get(&self) -> Rc<T> {
        self.0.get()
    }
}

impl<T> Clone for Data<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: fmt::Debug> fmt::Debug for Data<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The macro takes one bound.
#[doc(hidden)]
pub trait Owned: DeserializeOwned + 'static {}

impl<T: DeserializeOwned + 'static> Owned for T {}

stored_by_path!(Data<T> where T: Owned, |data: &Data<T>| data.0.address());

impl<T: DeserializeOwned + 'static> Asset for Data<T> {
    /// The path, its ending and the text. The value is read on the game's thread, since it may hold other assets.
    #[doc(hidden)]
    type Data = (PathBuf, String, String);

    fn decode(file: &mut AssetFile) -> Result<Self::Data> {
        let text = file.text_with_line_feeds()?;
        if text.len() > MAX_BYTES {
            return Err(Error::invalid("the file is larger than the limit of 16 MiB; split it"));
        }
        Ok((file.path().into(), file.ending(), text))
    }

    fn build((path, ending, text): Self::Data, content: &Content) -> Result<Self> {
        let _nesting = Nesting::enter()?;
        let _colors = AuthoredColors::enter();
        let entered = assets::enter(Some(content.share()), Writing::InPlace);
        let (value, findings) = findings::collect(Origin::Authored, || match &*ending {
            "json" | "jsonc" => read(&crate::base::json::parse(&text)?, &text, json::line_of),
            #[cfg(feature = "toml")]
            "toml" => read(&toml::parse(&text)?, &text, toml::line_of),
            #[cfg(feature = "ron")]
            "ron" => ron::read(&text),
            other if ["toml", "ron"].contains(&other) => {
                Err(Error::lacking_feature(format_args!("a {} file", other.to_uppercase()), other))
            }
            _ => Err(Error::invalid("its format is not known; end its name in .json, .toml or .ron")),
        });
        let value = value?;
        entered.scope.apply_changes();
        if !findings.unknown_keys.is_empty() {
            log::warn!(
                "{} has fields that the game does not use: `{}`",
                path.display(),
                findings.unknown_keys.join("`, `")
            );
        }
        Ok(Self(Shared::new(value)))
    }

    fn is_shared(&self) -> bool {
        self.0.has_clones()
    }

    fn reload(&self, fresh: Self) {
        self.0.replace_with(&fresh.0);
    }
}

/// Counts the files that are being read because one names the next.
struct Nesting;

thread_local! {
    static DEPTH: std::cell::Cell<u8> = const { std::cell::Cell::new(0) };
}

impl Nesting {
    fn enter() -> Result<Self> {
        const MAX_DEPTH: u8 = 16;
        if DEPTH.get() == MAX_DEPTH {
            return Err(Error::invalid(format!(
                "files name one another in a circle, or more than {MAX_DEPTH} deep; make one such field a `String`"
            )));
        }
        DEPTH.set(DEPTH.get() + 1);
        Ok(Self)
    }
}

impl Drop for Nesting {
    fn drop(&mut self) {
        DEPTH.set(DEPTH.get() - 1);
    }
}

/// With the reader of saves, so that both take the same spellings.
fn read<T: DeserializeOwned>(tree: &Tree, text: &str, line_of: fn(&str, &Place) -> usize) -> Result<T> {
    reader::read(tree.root()).map_err(|Located(problem)| {
        let place = problem.place.unwrap_or_default();
        fault(line_of(text, &place), &place.to_string(), problem.cause)
    })
}

fn fault(line: usize, place: &str, cause: impl fmt::Display) -> Error {
    match place {
        "" => Error::invalid(format!("line {line}: {cause}")),
        _ => Error::invalid(format!("line {line}, in `{place}`: {cause}")),
    }
}
