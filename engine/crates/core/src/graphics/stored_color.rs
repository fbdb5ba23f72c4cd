//! A colour in a file: as text, or as its parts with or without alpha.
//!
//! Parts go from 0 to 1, and a little above for a colour that is brighter than white. Those that people write from 0 to
//! 255 are refused, since they would show as another colour. What the engine wrote itself is taken as it is.

use super::Color;
use serde::{
    Deserialize, Deserializer,
    de::{self, value},
};
use std::{cell::Cell, fmt};

/// Above this, a part with a fraction is still taken to count to 255.
const BRIGHTEST: f32 = 16.0;

thread_local! {
    static IS_AUTHORED: Cell<bool> = const { Cell::new(false) };
}

/// While it lives, the colours that are read are a person's, however they are spelt.
#[cfg(feature = "storage")]
pub(crate) struct AuthoredColors {
    was_authored: bool,
}

#[cfg(feature = "storage")]
impl AuthoredColors {
    pub fn enter() -> Self {
        Self { was_authored: IS_AUTHORED.replace(true) }
    }
}

#[cfg(feature = "storage")]
impl Drop for AuthoredColors {
    fn drop(&mut self) {
        IS_AUTHORED.set(self.was_authored);
    }
}

impl<'de> Deserialize<'de> for Color {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(remote = "Color", rename = "Color")]
        struct Binary {
            r: f32,
            g: f32,
            b: f32,
            a: f32,
        }

        if deserializer.is_human_readable() {
            deserializer.deserialize_any(AnyForm)
        } else {
            Binary::deserialize(deserializer)
        }
    }
}

struct AnyForm;

impl<'de> de::Visitor<'de> for AnyForm {
    type Value = Color;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a colour, as \"#rrggbb\" or as r, g, b and a from 0 to 1")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Color, E> {
        text.parse().map_err(E::custom)
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, parts: A) -> Result<Color, A::Error> {
        Parts::deserialize(value::SeqAccessDeserializer::new(parts))?.checked()
    }

    fn visit_map<A: de::MapAccess<'de>>(self, parts: A) -> Result<Color, A::Error> {
        let parts = Parts::deserialize(value::MapAccessDeserializer::new(parts))?;
        let is_the_engines =
            [parts.r, parts.g, parts.b, parts.a].iter().all(|part| part.has_point) && !IS_AUTHORED.get();
        if is_the_engines { Ok(parts.to_color()) } else { parts.checked() }
    }
}

#[derive(Deserialize)]
#[serde(rename = "Color")]
struct Parts {
    #[serde(alias = "R")]
    r: Part,
    #[serde(alias = "G")]
    g: Part,
    #[serde(alias = "B")]
    b: Part,
    #[serde(alias = "A", default = "opaque")]
    a: Part,
}

fn opaque() -> Part {
    Part { value: 1.0, has_point: false }
}

impl Parts {
    fn to_color(&self) -> Color {
        Color::rgba(self.r.value, self.g.value, self.b.value, self.a.value)
    }

    fn checked<E: de::Error>(&self) -> Result<Color, E> {
        let color @ Color { r, g, b, a } = self.to_color();
        let brightest = r.max(g).max(b);
        let is_whole = [r, g, b].iter().all(|part| part.fract() == 0.0);
        let limit = if is_whole { 1.0 } else { BRIGHTEST };
        if brightest <= limit && a <= 1.0 {
            return Ok(color);
        }
        let alpha = if a > 1.0 { a } else { a * 255.0 };
        let [red, green, blue, alpha] = [r, g, b, alpha].map(|part| part.round() as u8);
        let alpha = if alpha == 255 { String::new() } else { format!("{alpha:02x}") };
        Err(E::custom(format_args!(
            "a colour's parts go from 0 to 1, and these seem to go to 255; divide them by 255, or write \
             \"#{red:02x}{green:02x}{blue:02x}{alpha}\""
        )))
    }
}

#[derive(Clone, Copy)]
struct Part {
    value: f32,
    /// The engine writes each part with one.
    has_point: bool,
}

impl<'de> Deserialize<'de> for Part {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyNumber)
    }
}

struct AnyNumber;

impl<'de> de::Visitor<'de> for AnyNumber {
    type Value = Part;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a number from 0 to 1")
    }

    fn visit_i64<E>(self, number: i64) -> Result<Part, E> {
        Ok(Part { value: number as f32, has_point: false })
    }

    fn visit_u64<E>(self, number: u64) -> Result<Part, E> {
        Ok(Part { value: number as f32, has_point: false })
    }

    fn visit_f64<E>(self, number: f64) -> Result<Part, E> {
        Ok(Part { value: number as f32, has_point: true })
    }

    /// A save has an infinity as text.
    fn visit_str<E: de::Error>(self, text: &str) -> Result<Part, E> {
        match text.parse::<f64>() {
            Ok(number) if !number.is_finite() => self.visit_f64(number),
            _ => Err(E::invalid_type(de::Unexpected::Str(text), &self)),
        }
    }

    /// A JSON reader that keeps every digit shows a fraction as a map with its text.
    fn visit_map<A: de::MapAccess<'de>>(self, mut number: A) -> Result<Part, A::Error> {
        match number.next_entry::<de::IgnoredAny, String>()?.and_then(|(_, digits)| digits.parse().ok()) {
            Some(number) => self.visit_f64(number),
            None => Err(de::Error::invalid_type(de::Unexpected::Map, &self)),
        }
    }
}
