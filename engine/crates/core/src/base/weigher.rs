//! Estimates the memory of a value, by adding up the sizes of what serde is shown.

use super::weight::Weight;
use serde::{Serialize, ser};
use std::fmt;

/// What a list, a map or a text has beside its contents.
const COLLECTION_BYTES: usize = size_of::<Vec<u8>>();

/// The name under which a block's address and size come.
const SHARED_BLOCK: &str = "shared block";

pub(crate) fn weigh(value: &impl Serialize) -> Weight {
    let mut weigher = Weigher::default();
    weigher.add(value);
    weigher.0
}

/// Whether a value is being weighed, and not written.
#[inline]
pub fn is_weigher<S: ser::Serializer>() -> bool {
    typeid::of::<S>() == typeid::of::<&mut Weigher>()
}

/// Tells the weigher of memory that it would not be shown, or that snapshots share. The address tells blocks apart.
///
/// # Errors
///
/// If the serializer refuses it, which the weigher never does.
pub fn shared_block<S: ser::Serializer>(weigher: S, address: usize, bytes: usize) -> Result<S::Ok, S::Error> {
    let mut block = weigher.serialize_tuple_struct(SHARED_BLOCK, address)?;
    ser::SerializeTupleStruct::serialize_field(&mut block, &(bytes as u128))?;
    ser::SerializeTupleStruct::end(block)
}

/// With the address of the block whose size comes next.
#[derive(Default)]
struct Weigher(Weight, Option<usize>);

impl Weigher {
    /// A part that refuses, as an asset does, is passed over.
    fn add(&mut self, value: &(impl Serialize + ?Sized)) {
        let _ = value.serialize(self);
    }
}

macro_rules! methods {
    ($($method:ident($($name:tt: $type:ty),*) -> $output:ty = $bytes:expr;)*) => {$(
        fn $method(self, $($name: $type),*) -> Result<$output, fmt::Error> {
            self.0.add($bytes);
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
        serialize_u8 u8, serialize_u16 u16, serialize_u32 u32, serialize_u64 u64,
    }

    methods! {
        serialize_str(text: &str) -> () = COLLECTION_BYTES + text.len();
        serialize_bytes(bytes: &[u8]) -> () = COLLECTION_BYTES + bytes.len();
        serialize_none() -> () = size_of::<usize>();
        serialize_unit() -> () = 0;
        serialize_unit_struct(_: Name) -> () = 0;
        serialize_unit_variant(_: Name, _: u32, _: Name) -> () = 1;
        serialize_seq(_: Option<usize>) -> Self = COLLECTION_BYTES;
        serialize_map(_: Option<usize>) -> Self = COLLECTION_BYTES;
        serialize_tuple(_: usize) -> Self = 0;
        serialize_struct(_: Name, _: usize) -> Self = 0;
        serialize_tuple_variant(_: Name, _: u32, _: Name, _: usize) -> Self = 1;
        serialize_struct_variant(_: Name, _: u32, _: Name, _: usize) -> Self = 1;
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> fmt::Result {
        self.0.add(1);
        value.serialize(self)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: Name, value: &T) -> fmt::Result {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(self, _: Name, _: u32, _: Name, value: &T) -> fmt::Result {
        self.serialize_some(value)
    }

    fn serialize_tuple_struct(self, name: Name, length: usize) -> Result<Self, fmt::Error> {
        self.1 = (name == SHARED_BLOCK).then_some(length);
        Ok(self)
    }

    fn serialize_u128(self, number: u128) -> fmt::Result {
        match self.1.take() {
            Some(address) => self.0.add_shared(address, number as usize),
            None => self.0.add(size_of::<u128>()),
        }
        Ok(())
    }
}

macro_rules! compounds {
    ($($trait:ident: $($method:ident($($name:ty)?))*;)*) => {$(
        impl ser::$trait for &mut Weigher {
            type Ok = ();
            type Error = fmt::Error;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $(_: $name,)? value: &T) -> fmt::Result {
                self.add(value);
                Ok(())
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
