//! The graphics types in a save or a snapshot.

use super::{Decode, Shared};
use crate::{
    Result,
    base::tree::{Node, Tree},
    graphics::{
        Image, Mesh, RenderTarget, Shader, Texture,
        stored::{TargetOptions, TextureOptions},
    },
    io::storage::assets::{Form, Scope, StoredAsset, cannot_make, stored_as_asset, stored_by_path},
};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

stored_by_path!(Shared<T> where T: Decode, Shared::address);
stored_as_asset!(Mesh, Shader, Texture);

#[derive(Serialize, Deserialize)]
pub struct TextureParts {
    source: TextureSource,
    #[serde(default)]
    options: TextureOptions,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    normal_map: Option<TextureSource>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum TextureSource {
    Path(String),
    Pixels(Image),
    Target(TargetOptions),
}

impl TextureSource {
    fn of(texture: &Texture, scope: &Scope) -> Option<Self> {
        let path = scope.path_of(Texture::address, texture.address()).filter(|_| !texture.is_edited());
        path.map(Self::Path)
            .or_else(|| texture.target_options().map(Self::Target))
            .or_else(|| texture.to_image().map(Self::Pixels))
    }

    fn make(self, scope: &Scope) -> Result<Texture> {
        Ok(match self {
            Self::Path(path) => scope.content()?.load(path)?,
            Self::Pixels(image) => Texture::new(image),
            Self::Target(target) => target.make(),
        })
    }
}

impl StoredAsset for Texture {
    type Parts = TextureParts;

    fn address(&self) -> usize {
        self.address()
    }

    fn form(&self, scope: &Scope) -> Result<Form<TextureParts>> {
        let options = self.options();
        let normal_map = self.normal_map().and_then(|normal_map| TextureSource::of(&normal_map, scope));
        Ok(match TextureSource::of(self, scope) {
            Some(TextureSource::Path(path)) if options == TextureOptions::default() && normal_map.is_none() => {
                Form::Path(path)
            }
            Some(source) => Form::Parts(TextureParts { source, options, normal_map }),
            None => Form::Unique,
        })
    }

    fn make(form: Form<TextureParts>, scope: &Scope) -> Result<Self> {
        let TextureParts { source, options, normal_map } = match form {
            Form::Path(path) => return scope.content()?.load(path),
            Form::Parts(parts) => parts,
            Form::Unique => return Err(cannot_make::<Self>()),
        };
        let texture = source.make(scope)?;
        let normal_map = normal_map.map(|source| source.make(scope)).transpose()?;
        let changed = texture.clone();
        scope.later(move || {
            changed.set_options(options);
            // The running game's may be a render target that has been painted.
            if changed.normal_map().is_none() {
                changed.set_normal_map(normal_map.as_ref());
            }
        });
        Ok(texture)
    }

    fn is_replaceable(parts: &TextureParts) -> bool {
        matches!(parts.source, TextureSource::Target(_))
    }

    /// A file does not have a target's picture, and the running game's may.
    fn can_replace(&self, parts: &TextureParts, _: &Scope) -> bool {
        matches!(parts.source, TextureSource::Target(stored) if self.target_options().is_some_and(|own| own.is_like(stored)))
    }
}

impl Serialize for RenderTarget {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Texture::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for RenderTarget {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Texture::deserialize(deserializer)?.into_target().ok_or_else(|| D::Error::custom("this is no render target"))
    }
}

#[derive(Serialize, Deserialize)]
pub struct ShaderParts {
    name: String,
    source: String,
}

impl StoredAsset for Shader {
    type Parts = ShaderParts;

    fn address(&self) -> usize {
        self.address()
    }

    fn form(&self, scope: &Scope) -> Result<Form<ShaderParts>> {
        let (name, source) = self.name_and_source();
        let path = scope.path_of(Self::address, self.address());
        Ok(path.map_or(Form::Parts(ShaderParts { name, source }), Form::Path))
    }

    fn make(form: Form<ShaderParts>, scope: &Scope) -> Result<Self> {
        match form {
            Form::Path(path) => scope.content()?.load(path),
            Form::Parts(ShaderParts { name, source }) => Ok(Self::named(name, source)),
            Form::Unique => Err(cannot_make::<Self>()),
        }
    }

    fn is_replaceable(_: &ShaderParts) -> bool {
        true
    }

    /// A shader is code, so the game's newer one counts. The line that it was made at may have changed.
    fn can_replace(&self, parts: &ShaderParts, scope: &Scope) -> bool {
        let (name, source) = self.name_and_source();
        let without_line = |name: &str| name.trim_end_matches(|it: char| it.is_ascii_digit()).to_owned();
        let has_this_source = |entry: &Tree| entry.root().get("source").and_then(Node::as_text) == Some(&source);
        let is_another = || scope.table.borrow().iter().any(has_this_source);
        source == parts.source || (without_line(&name) == without_line(&parts.name) && !is_another())
    }
}

impl StoredAsset for Mesh {
    type Parts = [(); 0];

    fn address(&self) -> usize {
        self.address()
    }

    fn form(&self, _: &Scope) -> Result<Form<Self::Parts>> {
        Ok(Form::Unique)
    }

    fn make(_: Form<Self::Parts>, _: &Scope) -> Result<Self> {
        Err(cannot_make::<Self>())
    }
}

#[cfg(feature = "text")]
mod font {
    use super::*;
    use crate::graphics::Font;

    stored_as_asset!(Font);

    impl StoredAsset for Font {
        /// The paths of the font and its fallbacks. The built-in font has none. If there are bold faces, an empty
        /// path follows, and then one for each of those fonts and the built-in one, which is empty where it has none.
        type Parts = Vec<String>;

        fn address(&self) -> usize {
            self.address()
        }

        fn form(&self, scope: &Scope) -> Result<Form<Self::Parts>> {
            let path_of = |face| scope.path_of(|loaded: &Self| loaded.face_addresses().next().unwrap_or(0), face);
            let mut paths = Vec::from_iter(self.face_addresses().map(path_of));
            if self.bold_addresses().any(|bold| bold.is_some()) {
                paths.push(Some(String::new()));
                paths.extend(self.bold_addresses().map(|bold| bold.map_or(Some(String::new()), path_of)));
            }
            Ok(match paths.into_iter().collect::<Option<Vec<_>>>() {
                Some(mut paths) if paths.len() == 1 => Form::Path(paths.remove(0)),
                Some(paths) => Form::Parts(paths),
                None => Form::Unique,
            })
        }

        fn make(form: Form<Self::Parts>, scope: &Scope) -> Result<Self> {
            let paths = match form {
                Form::Path(path) => vec![path],
                Form::Parts(paths) => paths,
                Form::Unique => return Err(cannot_make::<Self>()),
            };
            let load = |path: &String| scope.content()?.load::<Self>(path);
            let mut fonts = paths.iter().take_while(|path| !path.is_empty()).map(load).collect::<Result<Vec<_>>>()?;
            if let Some(bold_paths) = paths.get(fonts.len() + 1..) {
                fonts.push(Self::default());
                for (font, path) in fonts.iter_mut().zip(bold_paths).filter(|(_, path)| !path.is_empty()) {
                    *font = font.with_bold(&load(path)?);
                }
            }
            Ok(fonts.into_iter().reduce(|font, fallback| font.with_fallback(&fallback)).unwrap_or_default())
        }
    }
}
