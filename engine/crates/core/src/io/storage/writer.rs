//! Turns a value into a tree.

use super::path::{Located, Step};
use crate::base::tree::{Node, Open, OpenMap, RAW_NUMBER, Tree};
use rustc_hash::FxBuildHasher;
use serde::{Serialize, ser};
use std::{cell::Cell, fmt::Display, hash::BuildHasher};

/// The parser takes 127 levels, and the file itself is one.
pub(super) const MAX_DEPTH: usize = 126;

type Result<T = ()> = std::result::Result<T, Located>;

pub(super) struct Written {
    pub tree: Tree,
    /// How many of its values JSON has no word for.
    pub spellings: usize,
}

thread_local! {
    static IS_WRITING: Cell<bool> = const { Cell::new(false) };
}

/// Whether it is the engine that serde is writing for, and not a format of the game's own.
pub(super) fn is_writing() -> bool {
    IS_WRITING.get()
}

/// Fails at a NaN, which is a bug in the game that would come back with every load.
pub(super) fn write(value: &impl Serialize) -> Result<Written> {
    Writer::new(false).finish(value)
}

/// For a snapshot, which keeps a NaN like any other state.
pub(super) fn write_exactly(value: &impl Serialize) -> Result<Tree> {
    Writer::new(true).finish(value).map(|written| written.tree)
}

/// For a default, which may be anything.
pub(super) fn write_default(value: &impl Serialize) -> Option<Tree> {
    write_exactly(value).ok()
}

fn too_deep() -> Located {
    Located::new(format_args!("it is nested more than {MAX_DEPTH} levels deep; keep such a chain in a list"))
}

/// Fails if the value has more levels than `room`.
pub(super) fn check_depth(value: Node<'_>, room: usize) -> Result {
    if !value.has_parts() {
        return Ok(());
    }
    let room = room.checked_sub(1).ok_or_else(too_deep)?;
    for (index, item) in value.items().enumerate() {
        check_depth(item, room).map_err(|error| error.inside(Step::Index(index)))?;
    }
    for (key, item) in value.entries() {
        check_depth(item, room).map_err(|error| error.inside(Step::Key(key.into())))?;
    }
    Ok(())
}

fn refuse_repeated_keys(map: Node<'_>) -> Result {
    let mut hashes = Vec::with_capacity(map.entries().count());
    hashes.extend(map.entries().map(|(key, _)| FxBuildHasher.hash_one(key)));
    hashes.sort_unstable();
    for pair in hashes.windows(2).filter(|pair| pair[0] == pair[1]) {
        let keys = map.entries().map(|(key, _)| key);
        let alike = Vec::from_iter(keys.filter(|key| FxBuildHasher.hash_one(key) == pair[0]));
        if let Some(key) = alike.iter().find(|&key| alike.iter().filter(|&other| other == key).count() > 1) {
            return Err(Located::new(format_args!("two entries are written as {key:?}; give one another name")));
        }
    }
    Ok(())
}

impl ser::Error for Located {
    fn custom<T: Display>(cause: T) -> Self {
        Self::new(cause)
    }
}

struct Writer {
    tree: Tree,
    depth: usize,
    spellings: usize,
    allows_nan: bool,
    was_writing: bool,
}

impl Drop for Writer {
    fn drop(&mut self) {
        IS_WRITING.set(self.was_writing);
    }
}

impl Writer {
    fn new(allows_nan: bool) -> Self {
        Self { tree: Tree::default(), depth: 0, spellings: 0, allows_nan, was_writing: IS_WRITING.replace(true) }
    }

    fn finish(mut self, value: &impl Serialize) -> Result<Written> {
        value.serialize(&mut self)?;
        Ok(Written { tree: std::mem::take(&mut self.tree), spellings: self.spellings })
    }

    fn not_finite(&mut self, number: f64) -> Result {
        if number.is_nan() && !self.allows_nan {
            return Err(Located::new("the number is NaN; find the calculation that makes it, such as 0.0 / 0.0"));
        }
        self.spellings += 1;
        self.tree.push_not_finite(number);
        Ok(())
    }

    fn wide(&mut self, number: impl Serialize, fits_64_bits: bool) -> Result {
        self.spellings += usize::from(!fits_64_bits);
        self.tree.push_number(number);
        Ok(())
    }

    fn check_size(&self, more: usize) -> Result {
        if self.tree.len().saturating_add(more) > Tree::MAX_BYTES {
            return Err(Located::new("it is far larger than the limit of 256 MiB; split it into slots"));
        }
        Ok(())
    }

    /// `open` begins the list or map itself, inside the variant's map if there is one.
    fn compound<O>(&mut self, variant: Option<&'static str>, open: fn(&mut Tree) -> O) -> Result<Compound<'_, O>> {
        // An endless chain must not overflow the stack. The exact depth is checked once the file's layout is known.
        if self.depth > MAX_DEPTH {
            return Err(too_deep());
        }
        self.depth += 1;
        let variant = variant.map(|name| {
            let map = self.tree.open_map();
            self.tree.push_text(name);
            (name, map)
        });
        Ok(Compound { open: open(&mut self.tree), writer: self, variant, count: 0 })
    }
}

macro_rules! integers {
    ($($method:ident($type:ty))*) => {$(
        fn $method(self, number: $type) -> Result {
            self.tree.push_number(number);
            Ok(())
        }
    )*};
}

macro_rules! floats {
    ($($method:ident($type:ty))*) => {$(
        fn $method(self, number: $type) -> Result {
            if !number.is_finite() {
                return self.not_finite(number.into());
            }
            self.tree.push_number(number);
            Ok(())
        }
    )*};
}

type Name = &'static str;

impl<'a> ser::Serializer for &'a mut Writer {
    type Ok = ();
    type Error = Located;
    type SerializeSeq = Compound<'a, Open>;
    type SerializeTuple = Compound<'a, Open>;
    type SerializeTupleStruct = Compound<'a, Open>;
    type SerializeTupleVariant = Compound<'a, Open>;
    type SerializeMap = Compound<'a, OpenMap>;
    type SerializeStruct = Compound<'a, Open>;
    type SerializeStructVariant = Compound<'a, Open>;

    integers! {
        serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64)
        serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64)
    }

    floats!(serialize_f32(f32) serialize_f64(f64));

    fn serialize_i128(self, number: i128) -> Result {
        self.wide(number, (i64::MIN.into()..=u64::MAX.into()).contains(&number))
    }

    fn serialize_u128(self, number: u128) -> Result {
        self.wide(number, number <= u64::MAX.into())
    }

    fn serialize_bool(self, value: bool) -> Result {
        self.tree.push_bool(value);
        Ok(())
    }

    fn serialize_str(self, text: &str) -> Result {
        self.check_size(text.len())?;
        self.tree.push_text(text);
        Ok(())
    }

    fn serialize_char(self, character: char) -> Result {
        self.serialize_str(character.encode_utf8(&mut [0; 4]))
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Result {
        self.collect_seq(bytes)
    }

    fn serialize_none(self) -> Result {
        self.serialize_unit()
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result {
        let start = self.tree.len();
        value.serialize(&mut *self)?;
        self.spellings += usize::from(self.tree.finish_some(start));
        Ok(())
    }

    fn serialize_unit(self) -> Result {
        self.tree.push_null();
        Ok(())
    }

    fn serialize_unit_struct(self, _: Name) -> Result {
        self.serialize_unit()
    }

    fn serialize_unit_variant(self, _: Name, _: u32, variant: Name) -> Result {
        self.serialize_str(variant)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, name: Name, value: &T) -> Result {
        if name == RAW_NUMBER {
            self.tree.push_digits(&serde_json_lenient::to_string(value).map_err(ser::Error::custom)?);
            return Ok(());
        }
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(self, _: Name, _: u32, variant: Name, value: &T) -> Result {
        let mut map = self.compound(None, Tree::open_map)?;
        map.field(variant, value)?;
        map.close()
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Self::SerializeSeq> {
        self.compound(None, Tree::open_list)
    }

    fn serialize_tuple(self, _: usize) -> Result<Self::SerializeTuple> {
        self.compound(None, Tree::open_list)
    }

    fn serialize_tuple_struct(self, _: Name, _: usize) -> Result<Self::SerializeTupleStruct> {
        self.compound(None, Tree::open_list)
    }

    fn serialize_tuple_variant(self, _: Name, _: u32, variant: Name, _: usize) -> Result<Self::SerializeTupleVariant> {
        self.compound(Some(variant), Tree::open_list)
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Self::SerializeMap> {
        self.compound(None, OpenMap::new)
    }

    fn serialize_struct(self, _: Name, _: usize) -> Result<Self::SerializeStruct> {
        self.compound(None, Tree::open_map)
    }

    fn serialize_struct_variant(
        self,
        _: Name,
        _: u32,
        variant: Name,
        _: usize,
    ) -> Result<Self::SerializeStructVariant> {
        self.compound(Some(variant), Tree::open_map)
    }
}

/// A list, a struct or a map that is being written.
struct Compound<'a, O> {
    writer: &'a mut Writer,
    open: O,
    variant: Option<(Name, Open)>,
    count: usize,
}

impl<O> Compound<'_, O> {
    fn locate(&self, error: Located, step: Step) -> Located {
        match self.variant {
            Some((name, _)) => error.inside(step).inside(Step::Key(name.into())),
            None => error.inside(step),
        }
    }
}

impl Compound<'_, Open> {
    fn item(&mut self, value: &(impl Serialize + ?Sized)) -> Result {
        let outcome = value.serialize(&mut *self.writer);
        self.end_item(outcome)
    }

    #[inline(never)]
    fn end_item(&mut self, outcome: Result) -> Result {
        self.count += 1;
        outcome.map_err(|error| self.locate(error, Step::Index(self.count - 1)))?;
        self.writer.check_size(0)
    }

    fn field(&mut self, name: Name, value: &(impl Serialize + ?Sized)) -> Result {
        self.writer.tree.push_text(name);
        match value.serialize(&mut *self.writer) {
            Ok(()) => Ok(()),
            Err(error) => Err(self.in_field(name, error)),
        }
    }

    #[cold]
    #[inline(never)]
    fn in_field(&self, name: Name, error: Located) -> Located {
        self.locate(error, Step::Key(name.into()))
    }

    fn close(self) -> Result {
        self.writer.tree.close(self.open);
        if let Some((_, map)) = self.variant {
            self.writer.tree.close(map);
        }
        self.writer.depth -= 1;
        Ok(())
    }
}

macro_rules! compounds {
    ($($trait:ident $method:ident($($name:ident)?) => $write:ident,)*) => {$(
        impl ser::$trait for Compound<'_, Open> {
            type Ok = ();
            type Error = Located;

            fn $method<T: Serialize + ?Sized>(&mut self, $($name: Name,)? value: &T) -> Result {
                self.$write($($name,)? value)
            }

            fn end(self) -> Result {
                self.close()
            }
        }
    )*};
}

compounds! {
    SerializeSeq serialize_element() => item,
    SerializeTuple serialize_element() => item,
    SerializeTupleStruct serialize_field() => item,
    SerializeTupleVariant serialize_field() => item,
    SerializeStruct serialize_field(name) => field,
    SerializeStructVariant serialize_field(name) => field,
}

impl ser::SerializeMap for Compound<'_, OpenMap> {
    type Ok = ();
    type Error = Located;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result {
        self.writer.check_size(0)?;
        key.serialize(&mut *self.writer).map_err(|error| error.inside(Step::Key("(a key)".into())))?;
        self.open.finish_key(&mut self.writer.tree);
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result {
        if let Err(error) = value.serialize(&mut *self.writer) {
            let key = self.open.key(&self.writer.tree);
            return Err(error.inside(key.map_or(Step::Index(self.count), |key| Step::Key(key.into()))));
        }
        self.open.finish_value(&mut self.writer.tree);
        self.count += 1;
        Ok(())
    }

    fn end(self) -> Result {
        self.writer.depth -= 1;
        let map = self.open.close(&mut self.writer.tree);
        self.writer.spellings += usize::from(map.is_list());
        refuse_repeated_keys(map)
    }
}
