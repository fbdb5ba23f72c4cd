//! What a widget says, and what it is known by.

#[cfg(feature = "translation")]
use engine_kit::plugin::Formatting;
use std::fmt::{Arguments, Display, Write};

/// A widget's text, together with the key that identifies the widget from one step to the next.
///
/// | Caption | Key |
/// |---|---|
/// | `"Play"` | The text itself |
/// | `("lives", anything)` | The first of the two |
/// | A translated message | Its id |
/// | A `String`, or `format_args!` | Its place among its siblings, since such text changes |
///
/// Two widgets in one panel or list need different keys. Labels need none.
pub trait Caption: Sealed {}

impl<T: Sealed> Caption for T {}

pub trait Sealed {
    fn write_key(&self, _: &mut String) {}

    fn write_text(&self, out: &mut String);

    fn write_markup(&self, out: &mut String) {
        self.write_text(out);
    }
}

/// Only the value's own `Display` can fail, and then what it wrote is kept.
pub(super) fn append(out: &mut String, text: impl Display) {
    let _ = write!(out, "{text}");
}

impl Sealed for str {
    fn write_key(&self, out: &mut String) {
        out.push_str(self);
    }

    fn write_text(&self, out: &mut String) {
        out.push_str(self);
    }
}

impl Sealed for String {
    fn write_text(&self, out: &mut String) {
        out.push_str(self);
    }
}

impl Sealed for Arguments<'_> {
    fn write_text(&self, out: &mut String) {
        append(out, self);
    }
}

impl<K: Display, T: Display> Sealed for (K, T) {
    fn write_key(&self, out: &mut String) {
        append(out, &self.0);
    }

    fn write_text(&self, out: &mut String) {
        append(out, &self.1);
    }

    #[cfg(feature = "translation")]
    fn write_markup(&self, out: &mut String) {
        engine_kit::plugin::write_as_markup(out, &self.1);
    }
}

impl<T: Sealed + ?Sized> Sealed for &T {
    fn write_key(&self, out: &mut String) {
        T::write_key(self, out);
    }

    fn write_text(&self, out: &mut String) {
        T::write_text(self, out);
    }

    fn write_markup(&self, out: &mut String) {
        T::write_markup(self, out);
    }
}

#[cfg(feature = "translation")]
impl Sealed for engine_kit::translation::Message<'_> {
    fn write_key(&self, out: &mut String) {
        out.push_str(self.id());
    }

    fn write_text(&self, out: &mut String) {
        append(out, self);
    }

    fn write_markup(&self, out: &mut String) {
        out.push_str(&self.format(true));
    }
}

/// No text and no key.
pub(super) struct Nameless;

impl Sealed for Nameless {
    fn write_text(&self, _: &mut String) {}
}
