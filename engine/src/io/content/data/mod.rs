//! A value of the game's own type, from a JSON, TOML or RON file.

mod json;

use super::{Asset, AssetFile, Content, Shared};
use crate::{
    Error, Result,
    io::storage::assets::{self, Writing, stored_by_path},
};
use serde::{Deserializer, de::DeserializeOwned};
use serde_path_to_error::Path;
use std::{fmt, path::PathBuf, rc::Rc};

const MAX_BYTES: usize = 16 << 20;
const MAX_UNKNOWN_FIELDS: usize = 20;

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
        let text = file.text()?;
        if text.len() > MAX_BYTES {
            return Err(Error::invalid("the file is larger than the limit of 16 MiB; split it"));
        }
        Ok((file.path().into(), file.ending(), crate::base::text_file::with_line_feeds(&text)))
    }

    fn build((path, ending, text): Self::Data, content: &Content) -> Result<Self> {
        let (_nesting, entered) = (Nesting::enter()?, assets::enter(Some(content), Writing::InPlace));
        let mut unknown = Vec::new();
        let value = match &*ending {
            "json" | "jsonc" => json::from_json(&text, &mut unknown),
            #[cfg(feature = "toml")]
            "toml" => from_toml(&text, &mut unknown),
            #[cfg(feature = "ron")]
            "ron" => from_ron(&text, &mut unknown),
            other if ["toml", "ron"].contains(&other) => {
                Err(Error::lacking_feature(format_args!("a {} file", other.to_uppercase()), other))
            }
            _ => Err(Error::invalid("its format is not known; end its name in .json, .toml or .ron")),
        }?;
        entered.scope.apply_changes();
        if !unknown.is_empty() {
            log::warn!("{} has fields that the game does not use: {}", path.display(), unknown.join(", "));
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

fn read<'de, T: DeserializeOwned, D: Deserializer<'de>>(
    source: D,
    unknown: &mut Vec<String>,
) -> Result<T, serde_path_to_error::Error<D::Error>> {
    let mut note = |path: serde_ignored::Path| {
        unknown.extend((unknown.len() < MAX_UNKNOWN_FIELDS).then(|| format!("`{path}`").replace(".?", "")));
    };
    serde_path_to_error::deserialize(serde_ignored::Deserializer::new(source, &mut note))
}

fn fault(line: usize, path: Option<&Path>, cause: impl fmt::Display) -> Error {
    let field = path.filter(|path| path.iter().next().is_some()).map(|path| format!(", in `{path}`"));
    Error::invalid(format!("line {line}{}: {cause}", field.unwrap_or_default()))
}

#[cfg(feature = "toml")]
fn from_toml<T: DeserializeOwned>(text: &str, unknown: &mut Vec<String>) -> Result<T> {
    let line_of =
        |cause: &toml::de::Error| crate::base::text_file::line_at(text, cause.span().map_or(0, |span| span.start));
    let source = toml::Deserializer::parse(text)
        .map_err(|cause| fault(line_of(&cause), None, format_args!("this is not valid TOML: {}", cause.message())))?;
    read(source, unknown).map_err(|error| fault(line_of(error.inner()), Some(error.path()), error.inner().message()))
}

#[cfg(feature = "ron")]
fn from_ron<T: DeserializeOwned>(text: &str, unknown: &mut Vec<String>) -> Result<T> {
    let describe = |cause: ron::error::SpannedError, path: Option<&Path>| fault(cause.span.end.line, path, cause.code);
    let options = ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
    let mut source = ron::Deserializer::from_str_with_options(text, &options).map_err(|cause| describe(cause, None))?;
    let value = read(&mut source, unknown)
        .map_err(|error| describe(source.span_error(error.inner().clone()), Some(error.path())))?;
    source.end().map(|()| value).map_err(|cause| describe(source.span_error(cause), None))
}
