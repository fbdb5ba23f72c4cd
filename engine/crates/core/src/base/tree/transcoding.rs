//! Makes a tree from whatever serde reads, and writes one as JSON.

use super::{Buffer, Node, OpenMap, Tree, View};
use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor},
    ser,
};
use serde_json_lenient::{self as json, value::RawValue};
use std::fmt;

/// To keep the digits of a number, the JSON parser shows it as a map with this key.
const NUMBER_KEY: &str = "$serde_json_lenient::private::Number";

/// The reader of trees answers a newtype of this name with a node's bytes.
pub(crate) const WHOLE_TREE: &str = "$tree";

/// A newtype of this name holds a number as raw JSON.
pub(crate) const RAW_NUMBER: &str = "$number";

/// Only for the JSON writer and the writer of trees, which take a number's digits as they are.
impl Serialize for Node<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.view() {
            View::Null => serializer.serialize_unit(),
            View::Bool(value) => serializer.serialize_bool(value),
            View::Number(digits) if let Ok(whole) = digits.parse() => serializer.serialize_u64(whole),
            View::Number(digits) => {
                let raw: &RawValue = json::from_str(digits).map_err(ser::Error::custom)?;
                serializer.serialize_newtype_struct(RAW_NUMBER, raw)
            }
            View::Text(text) => serializer.serialize_str(text),
            View::List(items) => serializer.collect_seq(items),
            View::Map(entries) => serializer.collect_map(entries),
        }
    }
}

impl Serialize for Tree {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.root().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Tree {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut tree = Self::default();
        Pusher(&mut tree).deserialize(deserializer)?;
        Ok(tree)
    }
}

struct Pusher<'a>(&'a mut Tree);

impl<'de> DeserializeSeed<'de> for Pusher<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

macro_rules! pushes {
    ($($method:ident($type:ty) => $push:ident,)*) => {$(
        fn $method<E>(self, value: $type) -> Result<(), E> {
            self.0.$push(value);
            Ok(())
        }
    )*};
}

macro_rules! floats {
    ($($method:ident($type:ty))*) => {$(
        fn $method<E>(self, number: $type) -> Result<(), E> {
            if number.is_finite() { self.0.push_number(number) } else { self.0.push_not_finite(number.into()) }
            Ok(())
        }
    )*};
}

impl<'de> Visitor<'de> for Pusher<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any value")
    }

    pushes! {
        visit_bool(bool) => push_bool,
        visit_i64(i64) => push_number,
        visit_u64(u64) => push_number,
        visit_i128(i128) => push_number,
        visit_u128(u128) => push_number,
        visit_str(&str) => push_text,
    }

    floats!(visit_f32(f32) visit_f64(f64));

    fn visit_unit<E>(self) -> Result<(), E> {
        self.0.push_null();
        Ok(())
    }

    fn visit_none<E: de::Error>(self) -> Result<(), E> {
        self.visit_unit()
    }

    fn visit_some<D: Deserializer<'de>>(self, content: D) -> Result<(), D::Error> {
        let start = self.0.len();
        Pusher(self.0).deserialize(content)?;
        self.0.finish_some(start);
        Ok(())
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, content: D) -> Result<(), D::Error> {
        self.deserialize(content)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let list = self.0.open_list();
        while items.next_element_seed(Pusher(self.0))?.is_some() {}
        self.0.close(list);
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        let start = self.0.len();
        let mut map = OpenMap::new(self.0);
        while entries.next_key_seed(Pusher(self.0))?.is_some() {
            map.finish_key(self.0);
            if map.key(self.0) == Some(NUMBER_KEY) {
                let digits: String = entries.next_value()?;
                // A file could spell the key out, with any text behind it.
                digits.parse::<json::Number>().map_err(de::Error::custom)?;
                self.0.0.truncate(start);
                self.0.push_digits(&digits);
                return Ok(());
            }
            entries.next_value_seed(Pusher(self.0))?;
            map.finish_value(self.0);
        }
        map.close(self.0);
        Ok(())
    }
}

/// A copy of the node that the reader of trees is at, with no digit lost.
pub(crate) struct Exact(pub Tree);

impl<'de> Deserialize<'de> for Exact {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Copier;

        impl Visitor<'_> for Copier {
            type Value = Exact;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a node of a tree")
            }

            fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Exact, E> {
                Ok(Exact(Tree(Buffer(bytes.into()))))
            }
        }

        deserializer.deserialize_newtype_struct(WHOLE_TREE, Copier)
    }
}

impl Node<'_> {
    /// The answer to [`WHOLE_TREE`].
    pub(crate) fn show_whole<'de, V: Visitor<'de>, E: de::Error>(self, visitor: V) -> Result<V::Value, E> {
        visitor.visit_bytes(self.0)
    }
}
