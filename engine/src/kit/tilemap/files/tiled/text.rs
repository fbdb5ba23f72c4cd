//! How a text object is written.

use super::Element;
use crate::{
    Result,
    graphics::{Align, Color},
    tilemap::label::Label,
};

/// The engine does not stretch lines, so justified text starts on the left.
const ALIGNMENTS: [(&str, Align); 4] =
    [("left", Align::Left), ("center", Align::Center), ("right", Align::Right), ("justify", Align::Left)];

pub(super) fn label_of(form: &Element, text: &str) -> Result<Label> {
    Ok(Label {
        text: text.into(),
        size: form.number("pixelsize", 16.0)?,
        color: form.color("color")?.unwrap_or(Color::BLACK),
        wraps: form.flag("wrap", false)?,
        align: form.choice("halign", &ALIGNMENTS)?,
        drop: form.choice("valign", &[("top", 0.0), ("center", 0.5), ("bottom", 1.0)])?,
        is_bold: form.flag("bold", false)?,
        is_italic: form.flag("italic", false)?,
        is_underlined: form.flag("underline", false)?,
        is_struck_out: form.flag("strikeout", false)?,
    })
}
