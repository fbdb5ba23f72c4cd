//! Colours as people write them: in code, in markup and in data files.

use super::Color;
use crate::{Error, Result};

impl Color {
    /// From `#rgb`, `#rgba`, `#rrggbb` or `#rrggbbaa`.
    pub(crate) fn from_hex_text(text: &str) -> Option<Self> {
        let digits = text.strip_prefix('#').filter(|digits| digits.bytes().all(|byte| byte.is_ascii_hexdigit()))?;
        let number = u32::from_str_radix(digits, 16).ok()?;
        let doubled = |short: u32| [12, 8, 4, 0].map(|shift| (short >> shift & 15) as u8 * 17);
        let [r, g, b, a] = match digits.len() {
            3 => doubled(number << 4 | 0xf),
            4 => doubled(number),
            6 => (number << 8 | 0xff).to_be_bytes(),
            8 => number.to_be_bytes(),
            _ => return None,
        };
        Some(Self::rgba8(r, g, b, a))
    }
}

impl std::str::FromStr for Color {
    type Err = Error;

    /// Reads `#rgb`, `#rgba`, `#rrggbb` or `#rrggbbaa`.
    fn from_str(text: &str) -> Result<Self> {
        Self::from_hex_text(text.trim())
            .ok_or_else(|| Error::invalid(format!("{text:?} is not a colour; write one like \"#ff8000\"")))
    }
}

/// A file that people edit can also have a colour as text, or leave out its alpha.
#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Color {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        use serde::de::{self, value};

        #[derive(serde::Deserialize)]
        #[serde(remote = "Color", rename = "Color")]
        struct Parts {
            r: f32,
            g: f32,
            b: f32,
            #[serde(default = "opaque")]
            a: f32,
        }

        fn opaque() -> f32 {
            1.0
        }

        struct AnyForm;

        impl<'de> de::Visitor<'de> for AnyForm {
            type Value = Color;

            fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str("a colour, as \"#rrggbb\" or as r, g, b and a from 0 to 1")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Color, E> {
                text.parse().map_err(E::custom)
            }

            fn visit_seq<A: de::SeqAccess<'de>>(self, parts: A) -> Result<Color, A::Error> {
                Parts::deserialize(value::SeqAccessDeserializer::new(parts))
            }

            fn visit_map<A: de::MapAccess<'de>>(self, parts: A) -> Result<Color, A::Error> {
                Parts::deserialize(value::MapAccessDeserializer::new(parts))
            }
        }

        match deserializer.is_human_readable() {
            true => deserializer.deserialize_any(AnyForm),
            false => Parts::deserialize(deserializer),
        }
    }
}
