//! The tags that style a [`RichText`].

use super::rich::{Icon, RichText, SpanStyle, TextEffect};
use crate::{
    Error, Result,
    graphics::{Color, Rect, Texture},
};
use std::collections::BTreeMap;

/// Tags inside one another.
const MAX_DEPTH: usize = 16;

/// The styles and icons that markup can name.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
pub struct TextStyles {
    pub(crate) styles: BTreeMap<String, SpanStyle>,
    pub(crate) icons: BTreeMap<String, Icon>,
}

impl TextStyles {
    /// Styles with only the built-in tags.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes `[name]` a tag.
    pub fn style(mut self, name: &str, style: SpanStyle) -> Self {
        self.styles.insert(name.to_owned(), style);
        self
    }

    /// Makes `[icon=name]` show a texture.
    pub fn icon(mut self, name: &str, texture: &Texture) -> Self {
        self.icons.insert(name.to_owned(), Icon::new(texture, None));
        self
    }

    /// Makes `[icon=name]` show a part of a texture.
    pub fn icon_from(mut self, name: &str, texture: &Texture, source: Rect) -> Self {
        self.icons.insert(name.to_owned(), Icon::new(texture, Some(source)));
        self
    }

    fn style_of(&self, name: &str, value: Option<&str>) -> std::result::Result<SpanStyle, String> {
        let effect = TextEffect::NAMED.iter().find(|effect| effect.0 == name);
        match (name, value, self.styles.get(name), effect) {
            (_, None, Some(style), _) => Ok(style.clone()),
            (_, None, _, Some(&(_, effect))) => Ok(SpanStyle::new().effect(effect)),
            ("color", ..) => value
                .and_then(Color::from_hex_text)
                .map(|color| SpanStyle::new().color(color))
                .ok_or_else(|| "has no colour; write one like `[color=#ffcc00]`".to_owned()),
            ("scale", ..) => value
                .and_then(|value| value.parse().ok())
                .map(|factor| SpanStyle::new().scale(factor))
                .ok_or_else(|| "has no number; write one like `[scale=1.5]`".to_owned()),
            _ => {
                let built_in =
                    ["color=", "scale=", "icon="].into_iter().chain(TextEffect::NAMED.map(|effect| effect.0));
                let known = Vec::from_iter(self.styles.keys().map(String::as_str).chain(built_in)).join(", ");
                Err(format!("is not a tag; use one of {known}, or write `[[` for a bracket"))
            }
        }
    }
}

impl RichText {
    /// Reads text with tags. `[/]` or `[/name]` ends the last tag that is open, and the end of the text ends them all.
    ///
    /// | Markup | Meaning |
    /// |---|---|
    /// | `[color=#ffcc00]`, `[scale=1.5]` | A colour, or a size as a factor |
    /// | `[wave]`, `[shake]`, `[pulse]`, `[rainbow]` | A [`TextEffect`] |
    /// | `[name]`, `[icon=name]` | A style or an icon from `styles` |
    /// | `{name}` | A blank for [`fill`](Self::fill) |
    /// | `[[`, `{{`, `}}` | A bracket or a brace |
    ///
    /// ```
    /// # use engine::{graphics::*, prelude::*};
    /// let styles = TextStyles::new().style("hero", SpanStyle::new().color(Color::CYAN));
    /// let text = RichText::from_markup("Run, [hero]{name}[/]!", &styles)?.fill("name", "[shake]");
    /// assert_eq!(text.as_str(), "Run, [shake]!");
    /// # Ok::<(), engine::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a tag or icon is unknown, a tag lacks its `]` or a valid value, an end tag does not match the open one, or
    /// tags are nested too deeply. The message gives the position.
    pub fn from_markup(markup: &str, styles: &TextStyles) -> Result<Self> {
        let mut text = Self::new();
        text.read_markup(markup, styles).map(|()| text)
    }

    /// Escapes brackets and braces, so that [`from_markup`](Self::from_markup) shows the text as it is.
    pub fn escape(text: &str) -> String {
        text.replace('[', "[[").replace('{', "{{").replace('}', "}}")
    }

    pub(crate) fn read_markup(&mut self, markup: &str, styles: &TextStyles) -> Result {
        self.clear();
        let mut open: [(&str, SpanStyle); MAX_DEPTH + 1] = Default::default();
        let (mut depth, mut rest) = (0, markup);
        while let Some(at) = rest.find(['[', '{', '}']) {
            let style = &open[depth].1;
            self.push(&rest[..at], style, None);
            let (mark, after) = rest[at..].split_at(1);
            let name_length =
                after.find(|c: char| !(c.is_alphanumeric() || c == '_' || c == '-')).unwrap_or(after.len());
            if mark == "{" && name_length > 0 && after[name_length..].starts_with('}') {
                self.push(&rest[at..at + name_length + 2], style, None);
                self.spans.last_mut().into_iter().for_each(|span| span.is_blank = true);
                rest = &after[name_length + 1..];
                continue;
            } else if mark != "[" || after.starts_with('[') {
                self.push(mark, style, None);
                rest = after.strip_prefix(mark).unwrap_or(after);
                continue;
            }
            let wrong = |tag: &str, problem: &str| {
                let place = markup[..markup.len() - after.len()].chars().count();
                Error::invalid(format!("`[{tag}` at character {place} of the markup {problem}"))
            };
            let tag;
            (tag, rest) = after.split_once(']').ok_or_else(|| wrong("", "has no `]`; write `[[` for a bracket"))?;
            let wrong = |problem: &str| wrong(&after[..=tag.len()], problem);
            let (name, value) = tag.split_once('=').map_or((tag, None), |(name, value)| (name, Some(value.trim())));
            match (name.trim(), value) {
                ("icon", Some(icon)) => {
                    let known = || Vec::from_iter(styles.icons.keys().map(String::as_str)).join(", ");
                    let icon = styles
                        .icons
                        .get(icon)
                        .ok_or_else(|| wrong(&format!("names no icon; add it to these: {}", known())))?;
                    self.push_icon(icon.clone(), style);
                }
                (name, None) if name.starts_with('/') && depth == 0 => return Err(wrong("ends nothing; take it out")),
                (name, None) if name.starts_with('/') => {
                    if !["", open[depth].0].contains(&&name[1..]) {
                        return Err(wrong(&format!("comes while `[{}]` is open; end that first", open[depth].0)));
                    }
                    depth -= 1;
                }
                _ if depth == MAX_DEPTH => {
                    return Err(wrong(&format!("is inside {MAX_DEPTH} others; end some with `[/]`")));
                }
                (name, value) => {
                    let inner = styles.style_of(name, value).map_err(|problem| wrong(&problem))?.inside(style);
                    depth += 1;
                    open[depth] = (name, inner);
                }
            }
        }
        self.push(rest, &open[depth].1, None);
        Ok(())
    }
}
