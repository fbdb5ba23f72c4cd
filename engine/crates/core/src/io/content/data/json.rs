//! Finds the line of a value in a JSON data file.

use crate::{
    base::{json, spelling::is_same_word, tree::Tree},
    io::storage::path::{Place, Step},
};
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use std::fmt;

pub(super) fn line_of(text: &str, place: &Place) -> usize {
    Seeker(&place.0).deserialize(&mut json::parser(text)).map_or_else(|stop| stop.line(), |()| 1)
}

/// Reads as far as the value at a path and then fails, since only an error tells a line.
struct Seeker<'a>(&'a [Step]);

impl<'de> DeserializeSeed<'de> for Seeker<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<(), D::Error> {
        source.deserialize_any(self)
    }
}

/// Any other kind of value has no parts, so it is the one, and serde fails at it.
impl<'de> Visitor<'de> for Seeker<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("more of the path")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        if let [Step::Index(index), rest @ ..] = self.0 {
            (0..*index).try_for_each(|_| items.next_element::<Tree>().map(drop))?;
            items.next_element_seed(Seeker(rest))?;
        }
        Err(de::Error::custom("here"))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        while let [Step::Key(key), rest @ ..] = self.0
            && let Some(name) = fields.next_key::<String>()?
        {
            if is_same_word(&name, key) {
                fields.next_value_seed(Seeker(rest))?
            } else {
                fields.next_value::<Tree>().map(drop)?
            }
        }
        Err(de::Error::custom("here"))
    }
}
