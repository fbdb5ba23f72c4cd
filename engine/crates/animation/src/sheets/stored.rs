//! A sheet in a save or a snapshot.

use super::{SpriteSheet, pages::Pages, sheet::SheetData};
use engine::{
    Result,
    content::Shared,
    graphics::Texture,
    plugin::{
        assets::{Form, Scope, StoredAsset, cannot_make, stored_as_asset},
        graphics::{StoredTexture, TextureOptions},
        storage::SharedAsset,
    },
};
use serde::{Deserialize, Serialize};

stored_as_asset!(SpriteSheet);

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SheetParts {
    /// A loaded sheet, whose texture has options or which has been given animations.
    Changed {
        path: String,
        options: TextureOptions,
        data: Option<SheetData>,
    },
    Cut {
        texture: Texture,
        data: SheetData,
    },
}

impl StoredAsset for SpriteSheet {
    type Parts = SheetParts;

    fn address(&self) -> usize {
        self.data.address()
    }

    fn form(&self, scope: &Scope) -> Result<Form<SheetParts>> {
        let (options, data) = (self.texture().options(), || SheetData::clone(&self.data.get()));
        let is_as_loaded = scope.path_of(<Self as StoredAsset>::address, self.address()).is_some();
        let path = scope.path_of(|loaded: &Self| loaded.texture().address(), self.texture().address());
        Ok(match path.filter(|_| !self.pages.iter().any(Texture::is_edited)) {
            Some(path) if is_as_loaded && options == TextureOptions::default() => Form::Path(path),
            Some(path) => Form::Parts(SheetParts::Changed { path, options, data: (!is_as_loaded).then(data) }),
            None if self.pages.iter().count() > 1 => Form::Unique,
            None => Form::Parts(SheetParts::Cut { texture: self.texture().clone(), data: data() }),
        })
    }

    fn make(form: Form<SheetParts>, scope: &Scope) -> Result<Self> {
        match form {
            Form::Path(path) => scope.content()?.load(path),
            Form::Parts(SheetParts::Changed { path, options, data }) => {
                let loaded: Self = scope.content()?.load(path)?;
                let pages = loaded.pages.clone();
                scope.later(move || pages.iter().for_each(|page| page.set_options(options)));
                Ok(Self { data: data.map_or(loaded.data, Shared::new), pages: loaded.pages })
            }
            Form::Parts(SheetParts::Cut { texture, data }) => {
                Ok(Self { pages: Pages::new(texture, []), data: Shared::new(data) })
            }
            Form::Unique => Err(cannot_make::<Self>()),
        }
    }
}
