//! Turns a value into JSON, and gives what JSON has no word for a spelling of its own:
//!
//! | Value | Written as |
//! |---|---|
//! | an infinity | `"Infinity"` or `"-Infinity"` |
//! | a map whose keys are not text or numbers | a list of `[key, value]` pairs |
//! | a `Some` whose content would look like `None` | `{"$some": content}` |

use super::path::{Located, Path};
use serde::{Serialize, ser};
use serde_json_lenient::{Map, Number, Value};
use std::{cell::Cell, fmt::Display};

pub(super) const SOME: &str = "$some";
/// The parser takes 127 levels, and the file itself is one.
const MAX_DEPTH: usize = 126;

type Result<T = Value> = std::result::Result<T, Located>;

pub(super) struct Written {
    pub value: Value,
    /// How many of the spellings above it has. Format 1 lacks them.
    pub extensions: usize,
}

/// Fails at a NaN, which is a bug in the game that would come back with every load.
pub(super) fn write(value: &impl Serialize) -> Result<Written> {
    let extensions = Cell::new(0);
    let value = Writer { path: &Path::Root, extensions: &extensions, allows_nan: false }.write(value)?;
    check_depth(&value, &Path::Root)?;
    Ok(Written { value, extensions: extensions.get() })
}

/// For a snapshot, which keeps a NaN like any other state.
pub(super) fn write_exactly(value: &impl Serialize) -> Result {
    Writer { path: &Path::Root, extensions: &Cell::new(0), allows_nan: true }.write(value)
}

/// For a default, which may be anything.
pub(super) fn write_default(value: &impl Serialize) -> Option<Value> {
    write_exactly(value).ok()
}

fn too_deep() -> Located {
    Located::new(format_args!("it is nested more than {MAX_DEPTH} levels deep; keep such a chain in a list"))
}

fn check_depth(value: &Value, path: &Path<'_>) -> Result<()> {
    match value {
        Value::Array(_) | Value::Object(_) if path.depth() >= MAX_DEPTH => Err(too_deep().at(path)),
        Value::Array(items) => {
            items.iter().enumerate().try_for_each(|(index, item)| check_depth(item, &Path::Index(path, index)))
        }
        Value::Object(map) => map.iter().try_for_each(|(key, item)| check_depth(item, &Path::Key(path, key))),
        _ => Ok(()),
    }
}

/// The content of `{"$some": content}`.
pub(super) fn wrapped_some(value: &Value) -> Option<&Value> {
    value.as_object().filter(|map| map.len() == 1)?.get(SOME)
}

fn tagged(tag: Option<&str>, content: Value) -> Value {
    match tag {
        Some(tag) => Value::Object(Map::from_iter([(tag.into(), content)])),
        None => content,
    }
}

impl ser::Error for Located {
    fn custom<T: Display>(cause: T) -> Self {
        Self::new(cause)
    }
}

#[derive(Clone, Copy)]
struct Writer<'a> {
    path: &'a Path<'a>,
    extensions: &'a Cell<usize>,
    allows_nan: bool,
}

impl<'a> Writer<'a> {
    fn write(self, value: &(impl Serialize + ?Sized)) -> Result {
        value.serialize(self).map_err(|error| error.at(self.path))
    }

    fn write_at(self, path: Path<'_>, value: &(impl Serialize + ?Sized)) -> Result {
        Writer { path: &path, extensions: self.extensions, allows_nan: self.allows_nan }.write(value)
    }

    fn extended(self, value: Value) -> Result {
        self.extensions.update(|count| count + 1);
        Ok(value)
    }

    fn not_finite(self, number: f64) -> Result {
        match number {
            f64::INFINITY => self.extended("Infinity".into()),
            f64::NEG_INFINITY => self.extended("-Infinity".into()),
            _ if self.allows_nan => Ok("NaN".into()),
            _ => Err(Located::new("the number is NaN; find the calculation that makes it, such as 0.0 / 0.0")),
        }
    }

    /// A number past 64 bits was not read back whole by format 1.
    fn wide(self, number: impl Display, fits_64_bits: bool) -> Result {
        let value = Value::Number(number.to_string().parse::<Number>().map_err(Located::new)?);
        if fits_64_bits { Ok(value) } else { self.extended(value) }
    }

    fn compound(self, variant: Option<&'static str>) -> Result<Compound<'a>> {
        // Checked on the way down too, so that an endless chain cannot overflow the stack.
        if self.path.depth() >= MAX_DEPTH {
            return Err(too_deep());
        }
        Ok(Compound { writer: self, variant, items: Vec::new(), fields: Map::new() })
    }
}

macro_rules! plain {
    ($($method:ident($type:ty))*) => {$(
        fn $method(self, value: $type) -> Result {
            Ok(value.into())
        }
    )*};
}

impl<'a> ser::Serializer for Writer<'a> {
    type Ok = Value;
    type Error = Located;
    type SerializeSeq = Compound<'a>;
    type SerializeTuple = Compound<'a>;
    type SerializeTupleStruct = Compound<'a>;
    type SerializeTupleVariant = Compound<'a>;
    type SerializeMap = Compound<'a>;
    type SerializeStruct = Compound<'a>;
    type SerializeStructVariant = Compound<'a>;

    plain! {
        serialize_bool(bool) serialize_str(&str) serialize_bytes(&[u8])
        serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64)
        serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64)
    }

    fn serialize_i128(self, number: i128) -> Result {
        self.wide(number, (i64::MIN.into()..=u64::MAX.into()).contains(&number))
    }

    fn serialize_u128(self, number: u128) -> Result {
        self.wide(number, number <= u64::MAX.into())
    }

    fn serialize_f32(self, number: f32) -> Result {
        if number.is_finite() { Ok(number.into()) } else { self.not_finite(number.into()) }
    }

    fn serialize_f64(self, number: f64) -> Result {
        if number.is_finite() { Ok(number.into()) } else { self.not_finite(number) }
    }

    fn serialize_char(self, character: char) -> Result {
        Ok(character.to_string().into())
    }

    fn serialize_none(self) -> Result {
        Ok(Value::Null)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result {
        let content = value.serialize(self)?;
        let is_ambiguous = content.is_null() || wrapped_some(&content).is_some();
        if is_ambiguous { self.extended(tagged(Some(SOME), content)) } else { Ok(content) }
    }

    fn serialize_unit(self) -> Result {
        Ok(Value::Null)
    }

    fn serialize_unit_struct(self, _: &'static str) -> Result {
        Ok(Value::Null)
    }

    fn serialize_unit_variant(self, _: &'static str, _: u32, variant: &'static str) -> Result {
        Ok(variant.into())
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &'static str, value: &T) -> Result {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        value: &T,
    ) -> Result {
        self.compound(None)?;
        Ok(tagged(Some(variant), self.write_at(Path::Key(self.path, variant), value)?))
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Compound<'a>> {
        self.compound(None)
    }

    fn serialize_tuple(self, _: usize) -> Result<Compound<'a>> {
        self.compound(None)
    }

    fn serialize_tuple_struct(self, _: &'static str, _: usize) -> Result<Compound<'a>> {
        self.compound(None)
    }

    fn serialize_tuple_variant(self, _: &'static str, _: u32, variant: &'static str, _: usize) -> Result<Compound<'a>> {
        self.compound(Some(variant))
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Compound<'a>> {
        self.compound(None)
    }

    fn serialize_struct(self, _: &'static str, _: usize) -> Result<Compound<'a>> {
        self.compound(None)
    }

    fn serialize_struct_variant(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Result<Compound<'a>> {
        self.compound(Some(variant))
    }
}

/// A list, a struct or a map that is being written.
struct Compound<'a> {
    writer: Writer<'a>,
    variant: Option<&'static str>,
    /// Those of a map are its keys and values in turn.
    items: Vec<Value>,
    fields: Map<String, Value>,
}

macro_rules! lists {
    ($($trait:ident $method:ident,)*) => {$(
        impl ser::$trait for Compound<'_> {
            type Ok = Value;
            type Error = Located;

            fn $method<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
                let item = self.writer.write_at(Path::Index(self.writer.path, self.items.len()), value)?;
                self.items.push(item);
                Ok(())
            }

            fn end(self) -> Result {
                Ok(tagged(self.variant, Value::Array(self.items)))
            }
        }
    )*};
}

lists! {
    SerializeSeq serialize_element,
    SerializeTuple serialize_element,
    SerializeTupleStruct serialize_field,
    SerializeTupleVariant serialize_field,
}

macro_rules! structs {
    ($($trait:ident)*) => {$(
        impl ser::$trait for Compound<'_> {
            type Ok = Value;
            type Error = Located;

            fn serialize_field<T: Serialize + ?Sized>(&mut self, name: &'static str, value: &T) -> Result<()> {
                self.fields.insert(name.into(), self.writer.write_at(Path::Key(self.writer.path, name), value)?);
                Ok(())
            }

            fn end(self) -> Result {
                Ok(tagged(self.variant, Value::Object(self.fields)))
            }
        }
    )*};
}

structs!(SerializeStruct SerializeStructVariant);

fn key_text(key: &Value) -> String {
    key.as_str().map_or_else(|| key.to_string(), String::from)
}

impl ser::SerializeMap for Compound<'_> {
    type Ok = Value;
    type Error = Located;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<()> {
        self.items.push(self.writer.write_at(Path::Key(self.writer.path, "(a key)"), key)?);
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        let key = self.items.last().map(key_text).unwrap_or_default();
        self.items.push(self.writer.write_at(Path::Key(self.writer.path, &key), value)?);
        Ok(())
    }

    fn end(mut self) -> Result {
        let is_plain = |key: &Value| key.is_string() || key.is_number() || key.is_boolean();
        let has_plain_keys = self.items.iter().step_by(2).all(is_plain);
        let mut items = self.items.into_iter();
        let entries = std::iter::from_fn(|| Some([items.next()?, items.next()?]));
        if !has_plain_keys {
            return self.writer.extended(entries.map(|pair| Value::Array(pair.into())).collect());
        }
        for [key, value] in entries {
            if self.fields.insert(key_text(&key), value).is_some() {
                return Err(Located::new(format_args!("two entries are written as {key}; give one another name")));
            }
        }
        Ok(Value::Object(self.fields))
    }
}
