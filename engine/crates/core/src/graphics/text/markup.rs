//! The tags that style a [`RichText`].

use super::{
    RichText, SpanStyle, isolation::is_direction_mark, rich::Icon, span_style::NAMED_EFFECTS, span_style::Note,
};
use crate::{
    Error, Result,
    graphics::{Color, Rect, Texture},
};
use std::{borrow::Cow, collections::BTreeMap, rc::Rc};

/// Tags inside one another.
const MAX_DEPTH: usize = 16;
/// A translated message has each value as: start, what is shown, middle, what a tag takes, end. Nothing in between is
/// markup. These are code points that Unicode keeps for a program's own use.
const VALUE_START: char = '\u{fdd0}';
const VALUE_MIDDLE: char = '\u{fdd1}';
const VALUE_END: char = '\u{fdd2}';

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
        let effect = NAMED_EFFECTS.iter().find(|effect| effect.0 == name);
        match (name, value, self.styles.get(name), effect) {
            (_, None, Some(style), _) => Ok(style.clone()),
            (_, None, _, Some(&(_, effect))) => Ok(SpanStyle::new().effect(effect)),
            ("b", None, ..) => Ok(SpanStyle::new().bold()),
            ("u", None, ..) => Ok(SpanStyle::new().underline()),
            ("link", Some(_), style, _) => Ok(style.cloned().unwrap_or_default().underline()),
            ("tooltip", Some(_), style, _) => Ok(style.cloned().unwrap_or_default()),
            ("link" | "tooltip", ..) => Err(format!("has no text; write one like `[{name}=the shop]`")),
            ("color", ..) => value
                .and_then(Color::from_hex_text)
                .map(|color| SpanStyle::new().color(color))
                .ok_or_else(|| "has no colour; write one like `[color=#ffcc00]`".to_owned()),
            ("scale", ..) => value
                .and_then(|value| value.parse().ok())
                .map(|factor| SpanStyle::new().scale(factor))
                .ok_or_else(|| "has no number; write one like `[scale=1.5]`".to_owned()),
            _ => {
                let built_in = ["b", "u", "color=", "scale=", "icon=", "link=", "tooltip="]
                    .into_iter()
                    .chain(NAMED_EFFECTS.map(|effect| effect.0));
                let known = Vec::from_iter(self.styles.keys().map(String::as_str).chain(built_in)).join(", ");
                Err(format!("is not a tag; use one of {known}, or write `[[` for a bracket"))
            }
        }
    }

    pub(crate) fn style_mut(&mut self, name: &str) -> &mut SpanStyle {
        self.styles.entry(name.to_owned()).or_default()
    }

    pub(crate) fn set_icon(&mut self, name: &str, icon: Icon) {
        self.icons.insert(name.to_owned(), icon);
    }
}

impl RichText {
    /// Reads text with tags. `[/]` or `[/name]` ends the last tag that is open, and the end of the text ends them all.
    ///
    /// | Markup | Meaning |
    /// |---|---|
    /// | `[color=#ffcc00]`, `[scale=1.5]` | A colour, or a size as a factor |
    /// | `[b]`, `[u]` | Bold, or underlined |
    /// | `[link=target]`, `[tooltip=text]` | A [link](SpanStyle::link) or a tooltip, in the style of that name if there is one |
    /// | `[wave]`, `[shake]`, `[pulse]`, `[rainbow]` | A [`TextEffect`](super::TextEffect) |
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
        text.read_markup(markup, styles).map(|_| text)
    }

    /// Escapes brackets and braces, so that [`from_markup`](Self::from_markup) shows the text as it is. For what a
    /// player typed, [`fill`](Self::fill) is better: it also works inside a tag, and keeps the text's direction apart.
    pub fn escape(text: &str) -> String {
        without_value_marks(text).replace('[', "[[").replace('{', "{{").replace('}', "}}")
    }

    pub(crate) fn write_value(markup: &mut String, shown: &str, in_tag: &str) {
        markup.push(VALUE_START);
        markup.push_str(&without_value_marks(shown));
        markup.push(VALUE_MIDDLE);
        markup.push_str(&without_value_marks(in_tag));
        markup.push(VALUE_END);
    }

    pub(crate) fn readable(markup: &str) -> Cow<'_, str> {
        bare(markup)
    }

    pub(crate) fn read_markup(&mut self, markup: &str, styles: &TextStyles) -> Result<Option<Error>> {
        self.clear();
        let mut skipped = None;
        let mut open: [(&str, SpanStyle); MAX_DEPTH + 1] = Default::default();
        let mut depth = 0;
        let mut notes = 0;
        let mut rest = markup;
        while let Some(after) = self.read_text(rest, &open[depth].1, true) {
            let wrong = |tag: &str, problem: &str| {
                let place = bare(&markup[..markup.len() - after.len()]).chars().count();
                Error::invalid(format!("`[{}` at character {place} of the markup {problem}", bare(tag)))
            };
            let tag;
            (tag, rest) =
                split_outside_values(after, ']').ok_or_else(|| wrong("", "has no `]`; write `[[` for a bracket"))?;
            let wrong = |problem: &str| wrong(&after[..=tag.len()], problem);
            let mut skip = |problem: &str| {
                if !tag.contains(VALUE_START) {
                    return Err(wrong(problem));
                }
                skipped.get_or_insert_with(|| wrong(problem));
                Ok(())
            };
            let (name, value) = match split_outside_values(tag, '=') {
                Some((name, value)) => (name.trim(), Some(value.trim())),
                None => (tag.trim(), None),
            };
            if let (Some(ended), None) = (name.strip_prefix('/'), value) {
                if depth == 0 {
                    return Err(wrong("ends nothing; take it out"));
                }
                if !ended.is_empty() && bare(ended) != bare(open[depth].0) {
                    skip(&format!("comes while `[{}]` is open; end that first", bare(open[depth].0)))?;
                }
                depth -= 1;
            } else if let ("icon", Some(icon)) = (name, value) {
                let known = || Vec::from_iter(styles.icons.keys().map(String::as_str)).join(", ");
                match styles.icons.get(&*bare(icon)) {
                    Some(icon) => self.push_icon(icon.clone(), &open[depth].1),
                    None => skip(&format!("names no icon; add it to these: {}", known()))?,
                }
            } else if depth == MAX_DEPTH {
                return Err(wrong(&format!("is inside {MAX_DEPTH} others; end some with `[/]`")));
            } else {
                let style = styles.style_of(&bare(name), value.map(bare).as_deref());
                let mut style = style.or_else(|problem| skip(&problem).map(|()| SpanStyle::new()))?;
                match (name, value) {
                    ("link", Some(target)) => style.link = Some(self.read_note(target, false, &mut notes)),
                    ("tooltip", Some(text)) => style.tooltip = Some(self.read_note(text, true, &mut notes)),
                    _ => {}
                }
                open[depth + 1] = (name, style.inside(&open[depth].1));
                depth += 1;
            }
        }
        Ok(skipped)
    }

    /// Adds text, values and blanks up to the next tag, and gives what follows its `[`.
    fn read_text<'a>(&mut self, mut rest: &'a str, style: &SpanStyle, is_shown: bool) -> Option<&'a str> {
        while let Some((at, mark)) = rest.match_indices(['[', '{', '}', VALUE_START]).next() {
            self.push(&rest[..at], style, None);
            let after = &rest[at + mark.len()..];
            let is_in_name = |character: char| character.is_alphanumeric() || character == '_' || character == '-';
            let name_length = after.len() - after.trim_start_matches(is_in_name).len();
            if mark.starts_with(VALUE_START) {
                let [shown, in_tag, after] = split_value(after);
                self.push(if is_shown { shown } else { in_tag }, style, None);
                rest = after;
            } else if mark == "{" && name_length > 0 && after[name_length..].starts_with('}') {
                self.push(&rest[at..at + name_length + 2], style, None);
                if let Some(span) = self.spans.last_mut() {
                    span.is_blank = true;
                }
                rest = &after[name_length + 1..];
            } else if mark == "[" && !after.starts_with('[') {
                return Some(after);
            } else {
                self.push(mark, style, None);
                rest = after.strip_prefix(mark).unwrap_or(after);
            }
        }
        self.push(rest, style, None);
        None
    }

    /// `count` is how many the markup has had so far.
    fn read_note(&mut self, mut rest: &str, is_shown: bool, count: &mut usize) -> Note {
        if *count == self.spare_notes.len() {
            self.spare_notes.push(Note::default());
        }
        let note = &mut self.spare_notes[*count];
        *count += 1;
        let text = Rc::make_mut(&mut note.0);
        text.clear();
        while let Some(after) = text.read_text(rest, &SpanStyle::new(), is_shown) {
            text.push('[', &SpanStyle::new(), None);
            rest = after;
        }
        note.clone()
    }
}

fn split_outside_values(text: &str, separator: char) -> Option<(&str, &str)> {
    let mut is_in_value = false;
    text.split_once(|character| {
        is_in_value = character == VALUE_START || (is_in_value && character != VALUE_END);
        character == separator && !is_in_value
    })
}

/// What follows the start of a value: what is shown, what a tag takes, and the rest of the markup.
fn split_value(text: &str) -> [&str; 3] {
    let (value, rest) = text.split_once(VALUE_END).unwrap_or((text, ""));
    let (shown, in_tag) = value.split_once(VALUE_MIDDLE).unwrap_or((value, value));
    [shown, in_tag, rest]
}

fn without_value_marks(text: &str) -> Cow<'_, str> {
    let marks = [VALUE_START, VALUE_MIDDLE, VALUE_END];
    if text.contains(marks) { text.replace(marks, "\u{fffd}").into() } else { text.into() }
}

/// A name or a value in a tag, without the unseen marks that a translation puts round it.
fn bare(text: &str) -> Cow<'_, str> {
    let mut bare = Cow::Borrowed("");
    let mut rest = text;
    while let Some((before, after)) = rest.split_once(VALUE_START) {
        let [_, in_tag, after] = split_value(after);
        bare += before;
        bare += in_tag;
        rest = after;
    }
    bare += rest;
    if bare.contains(is_direction_mark) { bare.replace(is_direction_mark, "").into() } else { bare }
}
