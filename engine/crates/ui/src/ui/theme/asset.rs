//! A theme as an asset, and in a snapshot.

use super::{Origin, Theme, file};
use engine::{
    Context, Result,
    content::{Asset, AssetFile, Content},
    plugin::{
        graphics::FontRevision,
        storage::{AssetFiles, ContentPaths, SharedAsset},
    },
};
use serde::{Deserialize, Serialize};
use std::fmt;

impl Asset for Theme {
    #[doc(hidden)]
    type Data = (String, String);

    fn decode(file: &mut AssetFile) -> Result<Self::Data> {
        Ok((file.path().to_string_lossy().replace('\\', "/"), file.text_with_line_feeds()?))
    }

    fn build((path, text): Self::Data, content: &Content) -> Result<Self> {
        Ok(Self::of(file::read(Origin::Path(path), &text, Some(content))))
    }

    fn is_shared(&self) -> bool {
        self.data.has_clones()
    }

    fn reload(&self, fresh: Self) {
        self.data.replace_with(&fresh.data);
    }
}

impl Origin {
    fn theme(&self, content: &Content) -> Result<Theme> {
        Ok(match self {
            Self::Standard => Theme::standard(),
            Self::Pixel => Theme::pixel(),
            Self::Path(path) => content.load(path)?,
            Self::Text(text) => Theme::from_toml(text, content),
        })
    }
}

#[cfg(feature = "storage")]
const _: () = {
    use engine::plugin::assets::{Form, Scope, StoredAsset, cannot_make, stored_as_asset};

    #[derive(Serialize, Deserialize)]
    pub struct ThemeParts {
        origin: Origin,
        font: Option<engine::graphics::Font>,
    }

    impl StoredAsset for Theme {
        type Parts = ThemeParts;

        fn address(&self) -> usize {
            self.data.address() ^ self.font.as_ref().map_or(0, |font| font.address().rotate_left(7))
        }

        fn form(&self, _: &Scope) -> Result<Form<ThemeParts>> {
            Ok(Form::Parts(ThemeParts { origin: self.data().origin.clone(), font: self.font.clone() }))
        }

        fn make(form: Form<ThemeParts>, scope: &Scope) -> Result<Self> {
            let Form::Parts(ThemeParts { origin, font }) = form else { return Err(cannot_make::<Self>()) };
            Ok(Self { font, ..origin.theme(scope.content()?)? })
        }
    }

    stored_as_asset!(Theme);
};

/// The theme in use. Live reloading hands on only where it came from, so that reading that links no reader of themes.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(in crate::ui) struct ThemeChoice {
    origin: Option<Origin>,
    #[serde(skip)]
    theme: Option<Theme>,
}

impl ThemeChoice {
    pub fn of(theme: &Theme) -> Self {
        Self { origin: Some(theme.data().origin.clone()), theme: Some(theme.clone()) }
    }

    pub fn is(&self, theme: &Theme) -> bool {
        let revision = |theme: &Theme| theme.font.as_ref().map(engine::graphics::Font::revision);
        self.theme
            .as_ref()
            .is_some_and(|own| std::rc::Rc::ptr_eq(&own.data(), &theme.data()) && revision(own) == revision(theme))
    }

    /// `last` is the theme that the running game had, which serves until a stored one has been found again.
    pub fn get(&self, last: &mut Option<Theme>) -> Theme {
        let is_wanted =
            |last: &Theme| self.origin.is_some() || last.data().origin == Origin::Standard && last.font.is_none();
        let theme = self.theme.clone().or_else(|| last.take().filter(is_wanted)).unwrap_or_default();
        last.insert(theme).clone()
    }

    /// After a live reload. The running game's theme is kept if it is the same, since it may have a font.
    pub fn find_again(&mut self, last: Option<&Theme>, cx: &Context) {
        let Some(origin) = self.origin.as_ref().filter(|_| self.theme.is_none()) else { return };
        let found = match last.filter(|last| last.data().origin == *origin) {
            Some(last) => Ok(last.clone()),
            None => cx.get_service::<Content>().and_then(|content| origin.theme(&content.for_stored_paths())),
        };
        self.theme = Some(found.inspect_err(|error| log::error!("{error}")).unwrap_or_default());
    }
}

impl PartialEq for ThemeChoice {
    fn eq(&self, other: &Self) -> bool {
        self.origin == other.origin
    }
}

impl fmt::Debug for ThemeChoice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.origin.fmt(f)
    }
}
