//! Estimates the memory of a value, by adding up the sizes of what serde is shown.

use serde::{Serialize, ser};
use std::fmt;

/// What a list, a map or a text has beside its contents.
const COLLECTION_BYTES: usize = size_of::<Vec<u8>>();

pub(super) fn weigh(value: &impl Serialize) -> usize {
    let mut weigher = Weigher(0);
    let _ = weigher.add(value);
    weigher.0
}

const OPAQUE_HEAP: &str = "opaque heap";

/// For a type that holds more than it stores. Only the weigher is not human-readable.
#[cfg(feature = "physics")]
pub(crate) fn opaque_heap<S: ser::Serializer>(weigher: S, bytes: usize) -> Result<S::Ok, S::Error> {
    ser::SerializeTupleStruct::end(weigher.serialize_tuple_struct(OPAQUE_HEAP, bytes)?)
}

struct Weigher(usize);

impl Weigher {
    /// A part that refuses, as an asset does, is passed over.
    fn add(&mut self, value: &(impl Serialize + ?Sized)) -> fmt::Result {
        value.serialize(self).or(Ok(()))
    }
}

macro_rules! methods {
    ($($method:ident$(<$value:ident>)?($($name:tt: $type:ty),*) -> $output:ty = $bytes:expr;)*) => {$(
        fn $method$(<$value: Serialize + ?Sized>)?(self, $($name: $type),*) -> Result<$output, fmt::Error> {
            self.0 += $bytes;
            Ok(From::from(self))
        }
    )*};
}

impl From<&mut Weigher> for () {
    fn from(_: &mut Weigher) {}
}

macro_rules! numbers {
    ($($method:ident $type:ty,)*) => { methods! { $($method(_: $type) -> () = size_of::<$type>();)* } };
}

type Name = &'static str;

impl ser::Serializer for &mut Weigher {
    type Ok = ();
    type Error = fmt::Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    fn is_human_readable(&self) -> bool {
        false
    }

    numbers! {
        serialize_bool bool, serialize_char char, serialize_f32 f32, serialize_f64 f64,
        serialize_i8 i8, serialize_i16 i16, serialize_i32 i32, serialize_i64 i64, serialize_i128 i128,
        serialize_u8 u8, serialize_u16 u16, serialize_u32 u32, serialize_u64 u64, serialize_u128 u128,
    }

    methods! {
        serialize_str(text: &str) -> () = COLLECTION_BYTES + text.len();
        serialize_bytes(bytes: &[u8]) -> () = COLLECTION_BYTES + bytes.len();
        serialize_none() -> () = size_of::<usize>();
        serialize_unit() -> () = 0;
        serialize_unit_struct(_: Name) -> () = 0;
        serialize_unit_variant(_: Name, _: u32, _: Name) -> () = 1;
        serialize_some<T>(value: &T) -> () = 1 + weigh(&value);
        serialize_newtype_struct<T>(_: Name, value: &T) -> () = weigh(&value);
        serialize_newtype_variant<T>(_: Name, _: u32, _: Name, value: &T) -> () = 1 + weigh(&value);
        serialize_seq(_: Option<usize>) -> Self = COLLECTION_BYTES;
        serialize_map(_: Option<usize>) -> Self = COLLECTION_BYTES;
        serialize_tuple(_: usize) -> Self = 0;
        serialize_tuple_struct(name: Name, length: usize) -> Self = if name == OPAQUE_HEAP { length } else { 0 };
        serialize_struct(_: Name, _: usize) -> Self = 0;
        serialize_tuple_variant(_: Name, _: u32, _: Name, _: usize) -> Self = 1;
        serialize_struct_variant(_: Name, _: u32, _: Name, _: usize) -> Self = 1;
    }
}

macro_rules! compounds {
    ($($trait:ident: $($method:ident($($name:ty)?))*;)*) => {$(
        impl ser::$trait for &mut Weigher {
            type Ok = ();
            type Error = fmt::Error;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $(_: $name,)? value: &T) -> fmt::Result {
                self.add(value)
            })*

            fn end(self) -> fmt::Result {
                Ok(())
            }
        }
    )*};
}

compounds! {
    SerializeSeq: serialize_element();
    SerializeTuple: serialize_element();
    SerializeTupleStruct: serialize_field();
    SerializeTupleVariant: serialize_field();
    SerializeMap: serialize_key() serialize_value();
    SerializeStruct: serialize_field(Name);
    SerializeStructVariant: serialize_field(Name);
}
