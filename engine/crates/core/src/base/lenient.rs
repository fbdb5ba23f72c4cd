//! Wraps a format's own reader, so that it takes the spellings that a save does: the name of a field or variant in
//! other letters, and `3.0` for a whole number.

use super::spelling::{is_same_word, whole_number};
use serde::de::{self, DeserializeSeed, Deserializer, EnumAccess, MapAccess, SeqAccess, VariantAccess, Visitor};
use std::fmt;

type Names = &'static [&'static str];

#[derive(Clone, Copy)]
pub(crate) enum Syntax {
    Json,
    /// Its reader refuses a point wherever it is asked for an integer.
    #[cfg(feature = "ron")]
    Ron,
}

/// What the game's type has asked for.
#[derive(Clone, Copy)]
enum Wanted {
    Anything,
    Integer,
    /// A struct or an enum, with these fields or variants.
    PartsNamed(Names),
    NameAmong(Names),
}

/// It wraps each of serde's roles in turn, to reach every depth.
pub(crate) struct Lenient<T> {
    inner: T,
    syntax: Syntax,
    wanted: Wanted,
}

impl Syntax {
    pub fn lenient<T>(self, inner: T) -> Lenient<T> {
        self.wanting(Wanted::Anything, inner)
    }

    fn wanting<T>(self, wanted: Wanted, inner: T) -> Lenient<T> {
        Lenient { inner, syntax: self, wanted }
    }
}

impl Wanted {
    /// Of the keys of a struct, or the variant of an enum.
    fn of_names(self) -> Self {
        match self {
            Self::PartsNamed(names) => Self::NameAmong(names),
            _ => Self::Anything,
        }
    }

    /// The name in the code, if the file spells it otherwise.
    fn respelt(self, name: &str) -> Option<&'static str> {
        let Self::NameAmong(names) = self else { return None };
        if names.contains(&name) {
            return None;
        }
        // LDtk has both `type` and `__type`.
        names.iter().copied().find(|own| own.starts_with('_') == name.starts_with('_') && is_same_word(own, name))
    }
}

macro_rules! plain_requests {
    ($($method:ident($($argument:ident: $type:ty),*))*) => {$(
        fn $method<V: Visitor<'de>>(self, $($argument: $type,)* visitor: V) -> Result<V::Value, D::Error> {
            self.inner.$method($($argument,)* self.syntax.wanting(self.wanted, visitor))
        }
    )*};
}

macro_rules! integer_requests {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
            let visitor = self.syntax.wanting(Wanted::Integer, visitor);
            match self.syntax {
                Syntax::Json => self.inner.$method(visitor),
                #[cfg(feature = "ron")]
                Syntax::Ron => self.inner.deserialize_any(visitor),
            }
        }
    )*};
}

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Lenient<D> {
    type Error = D::Error;

    plain_requests! {
        deserialize_any() deserialize_bool() deserialize_i128() deserialize_u128() deserialize_f32() deserialize_f64()
        deserialize_char() deserialize_str() deserialize_string() deserialize_bytes() deserialize_byte_buf()
        deserialize_option() deserialize_unit() deserialize_seq() deserialize_map() deserialize_identifier()
        deserialize_unit_struct(name: &'static str) deserialize_newtype_struct(name: &'static str)
        deserialize_tuple(length: usize) deserialize_tuple_struct(name: &'static str, length: usize)
    }

    integer_requests! {
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: Names,
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        self.inner.deserialize_struct(name, fields, self.syntax.wanting(Wanted::PartsNamed(fields), visitor))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: Names,
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        self.inner.deserialize_enum(name, variants, self.syntax.wanting(Wanted::PartsNamed(variants), visitor))
    }

    /// JSON's reader refuses a trailing comma in a value that it only skips.
    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.deserialize_any(visitor)
    }
}

macro_rules! plain_visits {
    ($($method:ident($($value:ident: $type:ty)?))*) => {$(
        fn $method<E: de::Error>(self $(, $value: $type)?) -> Result<V::Value, E> {
            self.inner.$method($($value)?)
        }
    )*};
}

macro_rules! text_visits {
    ($($method:ident($type:ty))*) => {$(
        fn $method<E: de::Error>(self, text: $type) -> Result<V::Value, E> {
            match self.wanted.respelt(&text) {
                Some(name) => self.inner.visit_borrowed_str(name),
                None => self.inner.$method(text),
            }
        }
    )*};
}

macro_rules! float_visits {
    ($($method:ident($type:ty))*) => {$(
        fn $method<E: de::Error>(self, number: $type) -> Result<V::Value, E> {
            match self.wanted {
                Wanted::Integer if let Some(whole) = whole_number(number.into()) => self.inner.visit_i64(whole),
                _ => self.inner.$method(number),
            }
        }
    )*};
}

impl<'de, V: Visitor<'de>> Visitor<'de> for Lenient<V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.inner.expecting(f)
    }

    plain_visits! {
        visit_bool(value: bool) visit_char(value: char) visit_none() visit_unit()
        visit_i64(value: i64) visit_i128(value: i128) visit_u64(value: u64) visit_u128(value: u128)
        visit_bytes(value: &[u8]) visit_borrowed_bytes(value: &'de [u8]) visit_byte_buf(value: Vec<u8>)
    }

    text_visits!(visit_str(&str) visit_borrowed_str(&'de str) visit_string(String));

    float_visits!(visit_f32(f32) visit_f64(f64));

    fn visit_some<D: Deserializer<'de>>(self, content: D) -> Result<V::Value, D::Error> {
        self.inner.visit_some(self.syntax.lenient(content))
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, content: D) -> Result<V::Value, D::Error> {
        self.inner.visit_newtype_struct(self.syntax.lenient(content))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<V::Value, A::Error> {
        self.inner.visit_seq(self.syntax.lenient(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<V::Value, A::Error> {
        self.inner.visit_map(self.syntax.wanting(self.wanted, entries))
    }

    fn visit_enum<A: EnumAccess<'de>>(self, variant: A) -> Result<V::Value, A::Error> {
        self.inner.visit_enum(self.syntax.wanting(self.wanted, variant))
    }
}

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for Lenient<S> {
    type Value = S::Value;

    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<S::Value, D::Error> {
        self.inner.deserialize(self.syntax.wanting(self.wanted, source))
    }
}

impl<'de, A: SeqAccess<'de>> SeqAccess<'de> for Lenient<A> {
    type Error = A::Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, A::Error> {
        self.inner.next_element_seed(self.syntax.lenient(seed))
    }
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Lenient<A> {
    type Error = A::Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, A::Error> {
        self.inner.next_key_seed(self.syntax.wanting(self.wanted.of_names(), seed))
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, A::Error> {
        self.inner.next_value_seed(self.syntax.lenient(seed))
    }
}

impl<'de, A: EnumAccess<'de>> EnumAccess<'de> for Lenient<A> {
    type Error = A::Error;
    type Variant = Lenient<A::Variant>;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self::Variant), A::Error> {
        let (name, content) = self.inner.variant_seed(self.syntax.wanting(self.wanted.of_names(), seed))?;
        Ok((name, self.syntax.lenient(content)))
    }
}

impl<'de, A: VariantAccess<'de>> VariantAccess<'de> for Lenient<A> {
    type Error = A::Error;

    fn unit_variant(self) -> Result<(), A::Error> {
        self.inner.unit_variant()
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, A::Error> {
        self.inner.newtype_variant_seed(self.syntax.lenient(seed))
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, A::Error> {
        self.inner.tuple_variant(length, self.syntax.lenient(visitor))
    }

    fn struct_variant<V: Visitor<'de>>(self, fields: Names, visitor: V) -> Result<V::Value, A::Error> {
        self.inner.struct_variant(fields, self.syntax.wanting(Wanted::PartsNamed(fields), visitor))
    }
}
