//! One message, with its arguments.

use super::{
    arguments::{Argument, Arguments},
    catalog::{Catalog, Choice},
};
use engine::plugin::graphics::Markup;
use std::{fmt, rc::Rc};

/// A formatter with this fill character asks for markup. With no width it means nothing to any other type.
const MARKUP_FILL: char = '\u{fdd0}';

/// A message from [`Translations::get`](super::Translations::get). Display it, or make it a widget's caption. One that
/// no language has shows its id.
#[derive(Clone)]
#[must_use]
pub struct Message<'a> {
    pub(super) catalog: &'a Catalog,
    pub(super) language: Choice,
    pub(super) id: &'a str,
    pub(super) arguments: Arguments<'a>,
}

impl<'a> Message<'a> {
    /// Gives `$name` a value. It is never read as markup, and its direction does not spread to the text around it.
    pub fn arg(mut self, name: &'a str, value: impl Into<Argument<'a>>) -> Self {
        match self.arguments.first.iter_mut().find(|place| place.is_none()) {
            Some(place) => *place = Some((name, value.into().0)),
            None => self.arguments.more.push((name, value.into().0)),
        }
        self
    }

    /// The message's id.
    pub fn id(&self) -> &'a str {
        self.id
    }

    /// Reads the message as markup. Its arguments stay plain text. A tag that one of them makes wrong has no effect, and
    /// is among the [`problems`](super::Translations::problems).
    ///
    /// # Errors
    ///
    /// If the message is not valid [markup](engine::graphics::RichText::from_markup).
    pub fn to_rich_text(&self, styles: &engine::graphics::TextStyles) -> engine::Result<engine::graphics::RichText> {
        let subject = || format!("the message `{}`", self.id);
        let mut text = engine::graphics::RichText::new();
        let skipped = text.read_markup(&self.format(true), styles).map_err(|error| error.context(subject()))?;
        if let Some(error) = skipped {
            self.catalog.report(error.context(subject()).to_string());
        }
        Ok(text)
    }

    pub(crate) fn format(&self, is_markup: bool) -> Rc<str> {
        self.catalog.format(self.language, self.id, &self.arguments, is_markup).unwrap_or_else(|| {
            if !self.catalog.unknown.borrow().contains(self.id) {
                log::error!("no language has the message `{0}`; add `{0} = …` to the first language's file", self.id);
                self.catalog.unknown.borrow_mut().insert(self.id.to_owned());
            }
            self.id.into()
        })
    }
}

impl From<Message<'_>> for Argument<'_> {
    fn from(message: Message) -> Self {
        message.to_string().into()
    }
}

impl fmt::Display for Message<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.format(f.fill() == MARKUP_FILL))
    }
}

/// Appends anything that can be displayed. If that is a message, its values are kept from being read as markup.
pub fn write_as_markup(out: &mut String, text: &impl fmt::Display) {
    // Only the text's own `Display` can fail, and then what it wrote is kept.
    let _ = fmt::write(out, format_args!("{text:\u{fdd0}<}"));
}

engine::plugin::opaque_debug!(Message<'a>);
