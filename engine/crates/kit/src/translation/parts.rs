//! Joins the parts of a message in such a way that no value changes the text around it.

use engine::{
    graphics::RichText,
    plugin::graphics::{Markup, Surroundings},
};
use std::borrow::Cow;

pub(super) enum Part<'a> {
    Text(Cow<'a, str>),
    /// `plain` is what a tag takes: 1234.5 where "1.234,5" is shown.
    Value {
        shown: Cow<'a, str>,
        plain: Cow<'a, str>,
    },
}

impl Part<'_> {
    pub fn plain(&self) -> &str {
        let (Self::Text(text) | Self::Value { plain: text, .. }) = self;
        text
    }

    fn own_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }
}

pub(super) fn join(parts: &[Part], is_right_to_left: bool, is_markup: bool) -> String {
    let around = if is_right_to_left {
        Surroundings::RIGHT_TO_LEFT
    } else {
        Surroundings::of(parts.iter().filter_map(Part::own_text))
    };
    let is_seen = |text: &&str| !text.is_empty();
    let mut joined = String::new();
    for (index, part) in parts.iter().enumerate() {
        match part {
            Part::Text(text) => joined.push_str(text),
            Part::Value { shown, plain } => {
                let before = parts[..index].iter().map(Part::plain).rfind(is_seen).unwrap_or_default();
                let after = parts[index + 1..].iter().map(Part::plain).find(is_seen).unwrap_or_default();
                let shown = around.isolate(before, shown, after);
                if is_markup {
                    RichText::write_value(&mut joined, &shown, plain);
                } else {
                    joined.push_str(&shown);
                }
            }
        }
    }
    joined
}
