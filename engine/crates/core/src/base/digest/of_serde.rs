//! The digest of what a value shows to serde.

use super::Digest;
use glam::Vec4;
use serde::{Serialize, ser};
use std::{any::type_name, fmt};

type Name = &'static str;

const END: u64 = 0x5d;

impl Digest {
    /// The digest of all that serde is shown of a value.
    #[inline]
    pub fn of(value: &(impl Serialize + ?Sized)) -> u64 {
        Self(Self::word_of(value)).finish()
    }

    /// Quicker, for what is only compared or added to another digest.
    #[inline]
    pub(crate) fn word_of(value: &(impl Serialize + ?Sized)) -> u64 {
        let mut digest = Self::default();
        digest.add_value(value);
        digest.word()
    }

    /// Of a value that refuses to be written, what came before the refusal counts.
    #[inline]
    fn add_value(&mut self, value: &(impl Serialize + ?Sized)) {
        let _ = value.serialize(self);
    }

    fn add_unordered(&mut self, items: impl IntoIterator<Item: Serialize>) {
        self.add(items.into_iter().fold(0, |sum, item| sum.wrapping_add(Self::of(&item))));
    }

    #[inline]
    fn add_ordered(&mut self, items: impl IntoIterator<Item: Serialize>) {
        let mut count = 0;
        for item in items {
            self.add_value(&item);
            count += 1;
        }
        self.add(count);
    }
}

/// Systems differ in the bits of a NaN, and in the sign of the lesser of two zeros. This takes no branch.
#[inline]
pub fn portable_words(numbers: Vec4) -> [u64; 2] {
    let numbers = Vec4::select(numbers.is_nan_mask(), Vec4::splat(f32::from_bits(u32::MAX)), numbers + 0.0);
    let [a, b, c, d] = numbers.to_array().map(|number| u64::from(number.to_bits()));
    [a | b << 32, c | d << 32]
}

/// Whether a value is being summed up, and not written.
#[inline]
pub fn is_digest<S: ser::Serializer>() -> bool {
    typeid::of::<S>() == typeid::of::<&mut Digest>()
}

/// serde shows a hash set as it shows a list, so only its type can tell. It may be an iterator over one.
#[inline]
fn is_in_hash_order<Items>() -> bool {
    let name = type_name::<Items>();
    let name = name.strip_prefix('&').unwrap_or(name);
    name.starts_with("std::collections::hash") || name.starts_with("hashbrown::")
}

macro_rules! words {
    ($($method:ident($($name:tt: $type:ty),*) = $word:expr;)*) => {$(
        #[inline]
        fn $method(self, $($name: $type),*) -> fmt::Result {
            self.add($word);
            Ok(())
        }
    )*};
}

macro_rules! integers {
    ($($method:ident $type:ty,)*) => { words! { $($method(number: $type) = number as u64;)* } };
}

macro_rules! openings {
    ($($method:ident($($type:ty),*);)*) => {$(
        #[inline]
        fn $method(self, $(_: $type),*) -> Result<Self, fmt::Error> {
            Ok(self)
        }
    )*};
}

impl<'a> ser::Serializer for &'a mut Digest {
    type Ok = ();
    type Error = fmt::Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Entries<'a>;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    fn is_human_readable(&self) -> bool {
        false
    }

    integers! {
        serialize_bool bool, serialize_char char,
        serialize_i8 i8, serialize_i16 i16, serialize_i32 i32, serialize_i64 i64,
        serialize_u8 u8, serialize_u16 u16, serialize_u32 u32, serialize_u64 u64,
    }

    words! {
        serialize_f32(number: f32) = portable_words(Vec4::new(number, 0.0, 0.0, 0.0))[0];
        serialize_f64(number: f64) = if number.is_nan() { u64::MAX } else { (number + 0.0).to_bits() };
        serialize_none() = 0;
        serialize_unit() = 0;
        serialize_unit_struct(_: Name) = 0;
    }

    openings! {
        serialize_seq(Option<usize>);
        serialize_tuple(usize);
        serialize_tuple_struct(Name, usize);
        serialize_struct(Name, usize);
    }

    fn serialize_i128(self, number: i128) -> fmt::Result {
        self.serialize_bytes(&number.to_le_bytes())
    }

    fn serialize_u128(self, number: u128) -> fmt::Result {
        self.serialize_bytes(&number.to_le_bytes())
    }

    #[inline]
    fn serialize_str(self, text: &str) -> fmt::Result {
        self.serialize_bytes(text.as_bytes())
    }

    #[inline]
    fn serialize_bytes(self, bytes: &[u8]) -> fmt::Result {
        self.add_bytes(bytes);
        Ok(())
    }

    #[inline]
    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> fmt::Result {
        self.add(1);
        value.serialize(self)
    }

    #[inline]
    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: Name, value: &T) -> fmt::Result {
        value.serialize(self)
    }

    /// A variant counts by its name, which outlasts the adding of others.
    #[inline]
    fn serialize_unit_variant(self, _: Name, _: u32, variant: Name) -> fmt::Result {
        self.serialize_str(variant)
    }

    #[inline]
    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: Name,
        _: u32,
        variant: Name,
        value: &T,
    ) -> fmt::Result {
        self.add_bytes(variant.as_bytes());
        value.serialize(self)
    }

    #[inline]
    fn serialize_tuple_variant(self, _: Name, _: u32, variant: Name, _: usize) -> Result<Self, fmt::Error> {
        self.add_bytes(variant.as_bytes());
        Ok(self)
    }

    #[inline]
    fn serialize_struct_variant(self, _: Name, _: u32, variant: Name, _: usize) -> Result<Self, fmt::Error> {
        self.add_bytes(variant.as_bytes());
        Ok(self)
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Entries<'a>, fmt::Error> {
        Ok(Entries { outer: self, entry: Digest::default(), sum: 0 })
    }

    #[inline]
    fn collect_seq<Items: IntoIterator<Item: Serialize>>(self, items: Items) -> fmt::Result {
        if is_in_hash_order::<Items>() {
            self.add_unordered(items)
        } else {
            self.add_ordered(items)
        }
        Ok(())
    }

    fn collect_map<K: Serialize, V: Serialize, Map: IntoIterator<Item = (K, V)>>(self, map: Map) -> fmt::Result {
        self.collect_seq(map)
    }
}

/// A map that comes an entry at a time, as a flattened one does. It may be a hash map, so its order does not count.
pub struct Entries<'a> {
    outer: &'a mut Digest,
    entry: Digest,
    sum: u64,
}

impl ser::SerializeMap for Entries<'_> {
    type Ok = ();
    type Error = fmt::Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> fmt::Result {
        self.entry.add_value(key);
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> fmt::Result {
        self.entry.add_value(value);
        self.sum = self.sum.wrapping_add(std::mem::take(&mut self.entry).finish());
        Ok(())
    }

    fn end(self) -> fmt::Result {
        self.outer.add(self.sum);
        Ok(())
    }
}

macro_rules! compounds {
    ($($trait:ident: $method:ident($($name:ty)?) $(then $end:ident)?;)*) => {$(
        impl ser::$trait for &mut Digest {
            type Ok = ();
            type Error = fmt::Error;

            #[inline]
            fn $method<T: Serialize + ?Sized>(&mut self, $(_: $name,)? value: &T) -> fmt::Result {
                self.add_value(value);
                Ok(())
            }

            #[inline]
            fn end(self) -> fmt::Result {
                $(self.add($end);)?
                Ok(())
            }
        }
    )*};
}

compounds! {
    SerializeSeq: serialize_element() then END;
    SerializeTuple: serialize_element();
    SerializeTupleStruct: serialize_field();
    SerializeTupleVariant: serialize_field();
    SerializeStruct: serialize_field(Name);
    SerializeStructVariant: serialize_field(Name);
}
