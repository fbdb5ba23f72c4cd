//! Data files in JSON.

use super::{fault, read};
use crate::{Result, base::json};
use serde::de::{self, DeserializeOwned, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json_lenient::{Number, Value};
use serde_path_to_error::Segment;
use std::fmt;

pub(super) fn from_json<T: DeserializeOwned>(text: &str, unknown: &mut Vec<String>) -> Result<T> {
    let mut value = json::parse(text)?;
    respell_decimals(&mut value);
    read(value, unknown).map_err(|error| {
        let (path, cause) = (Vec::from_iter(error.path()), error.inner());
        let line = Seeker(&path).deserialize(&mut lenient_reader(text)).map_or_else(|stop| stop.line(), |()| 1);
        // The text has been parsed, so only a number's digits can still be at fault.
        let misfit = "the number does not fit this field; make it whole, smaller or not negative";
        fault(line, Some(error.path()), if cause.is_syntax() { &misfit as &dyn fmt::Display } else { cause })
    })
}

fn lenient_reader(text: &str) -> serde_json_lenient::Deserializer<serde_json_lenient::de::StrRead<'_>> {
    let mut reader = serde_json_lenient::Deserializer::from_str(text);
    reader.set_allow_comments(true);
    reader.set_ignore_trailing_commas(true);
    reader
}

/// Numbers keep their digits, for the sake of saves. Under `tag` or `flatten`, serde then knows 1.5 as a number, but not 1.50.
fn respell_decimals(value: &mut Value) {
    match value {
        Value::Number(number) if number.is_f64() => {
            number.as_f64().and_then(Number::from_f64).into_iter().for_each(|shortest| *number = shortest)
        }
        Value::Array(items) => items.iter_mut().for_each(respell_decimals),
        Value::Object(fields) => fields.values_mut().for_each(respell_decimals),
        _ => {}
    }
}

/// Reads as far as the value at a path and then fails, since only an error tells a line.
struct Seeker<'a>(&'a [&'a Segment]);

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
        if let [Segment::Seq { index }, rest @ ..] = self.0 {
            (0..*index).try_for_each(|_| items.next_element::<Value>().map(drop))?;
            items.next_element_seed(Seeker(rest))?;
        }
        Err(de::Error::custom("here"))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        while let [Segment::Map { key } | Segment::Enum { variant: key }, rest @ ..] = self.0
            && let Some(name) = fields.next_key::<String>()?
        {
            if name == *key { fields.next_value_seed(Seeker(rest))? } else { fields.next_value::<Value>().map(drop)? }
        }
        Err(de::Error::custom("here"))
    }
}
