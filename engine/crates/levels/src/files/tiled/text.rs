//! How a text object is written.

use super::Element;
use crate::label::Label;
use engine::{
    Result,
    graphics::{Align, Color},
};

/// Justified text has none.
const ALIGNMENTS: [(&str, Option<Align>); 4] =
    [("left", Some(Align::Left)), ("center", Some(Align::Center)), ("right", Some(Align::Right)), ("justify", None)];

pub(super) fn label_of(form: &Element, text: &str) -> Result<Label> {
    let align = form.choice("halign", &ALIGNMENTS)?;
    Ok(Label {
        text: text.into(),
        size: form.number("pixelsize", 16.0)?,
        color: form.color("color")?.unwrap_or(Color::BLACK),
        wraps: form.flag("wrap", false)?,
        align: align.unwrap_or(Align::Left),
        is_justified: align.is_none(),
        drop: form.choice("valign", &[("top", 0.0), ("center", 0.5), ("bottom", 1.0)])?,
        is_bold: form.flag("bold", false)?,
        is_italic: form.flag("italic", false)?,
        is_underlined: form.flag("underline", false)?,
        is_struck_out: form.flag("strikeout", false)?,
    })
}
