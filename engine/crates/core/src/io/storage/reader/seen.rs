//! What a value turns out to be. Finding that out takes no type, so it is not compiled for each visitor.

use super::{
    Reader, Result,
    preview::{Flattened, Meaning},
};
use crate::{
    base::{
        spelling::whole_number,
        tree::{Mark, View},
    },
    io::storage::findings,
};
use serde::de;

pub(super) enum Seen<'a, 'p> {
    Unit,
    Bool(bool),
    Text(&'a str),
    Unsigned(u64),
    Signed(i64),
    Float(f64),
    None,
    Some(Reader<'a, 'p>),
    List(Reader<'a, 'p>),
    Map(Reader<'a, 'p>),
}

/// An integer of more than 64 bits.
pub(super) enum Wide {
    Unsigned(u128),
    Signed(i128),
}

/// `name` is that of the visitor's type, by which the shape of a `#[stored]` type is found.
impl<'a, 'p> Reader<'a, 'p> {
    pub(super) fn see_any(self, name: &'static str) -> Result<Seen<'a, 'p>> {
        Ok(match (self.meaning(), self.value.view()) {
            (Some(Meaning::Value(copy)), _) => {
                return Reader { value: self.session.filling.copies[copy].root(), ..self }.see_any(name);
            }
            (Some(Meaning::Integer(number)), _) => Seen::Signed(number),
            (Some(Meaning::Float(number)), _) => Seen::Float(number),
            (Some(Meaning::Pairs), _) => Seen::Map(self),
            (Some(Meaning::Some), _) => self.optional().map_or(Seen::None, Seen::Some),
            (None, View::Null) => Seen::Unit,
            (None, View::Bool(value)) => Seen::Bool(value),
            (None, View::Text(text)) => Seen::Text(text),
            (None, View::Number(digits)) if let Ok(number) = digits.parse() => Seen::Unsigned(number),
            (None, View::Number(digits)) if let Ok(number) = digits.parse() => Seen::Signed(number),
            (None, View::Number(_)) => Seen::Float(self.float()?.ok_or_else(too_large)?),
            (None, View::List(_)) => Seen::List(self),
            (None, View::Map(_)) => Seen::Map(self.filled(self.shape_of(name, true))),
        })
    }

    /// For a value that may not be of the kind that its type asked for. serde words the error, unless the type has since
    /// been given a version.
    pub(super) fn see_unversioned(self, name: &'static str) -> Result<Seen<'a, 'p>> {
        if Mark::of(self.value).is_some() {
            return Err(de::Error::custom(findings::newer()));
        }
        self.see_any(name)
    }

    pub(super) fn see_integer(self, name: &'static str) -> Result<Seen<'a, 'p>> {
        let View::Number(digits) = self.value.view() else { return self.see_unversioned(name) };
        if let Ok(number) = digits.parse() {
            Ok(Seen::Unsigned(number))
        } else if let Ok(number) = digits.parse() {
            Ok(Seen::Signed(number))
        } else if let Some(whole) = digits.parse().ok().and_then(whole_number) {
            self.note(Meaning::Integer(whole));
            Ok(Seen::Signed(whole))
        } else {
            self.see_any(name)
        }
    }

    pub(super) fn wide_integer(self) -> Option<Wide> {
        const MOST_DIGITS_OF_ANY_I64: usize = 18;
        let View::Number(digits) = self.value.view() else { return None };
        if digits.len() <= MOST_DIGITS_OF_ANY_I64 || digits.parse::<u64>().is_ok() || digits.parse::<i64>().is_ok() {
            return None;
        }
        digits.parse().map(Wide::Unsigned).or_else(|_| digits.parse().map(Wide::Signed)).ok()
    }

    /// An item of a list is not the one that the default has at its place, as that of a tuple is.
    pub(super) fn see_list(self, name: &'static str) -> Result<Seen<'a, 'p>> {
        Reader { default: None, ..self }.see_unversioned(name)
    }

    pub(super) fn see_tuple_struct(self, name: &'static str) -> Result<Seen<'a, 'p>> {
        let shape = self.shape_of(name, false);
        self.for_tuple(shape.and_then(|shape| shape.variants.first()), self.default_of(shape)).see_unversioned(name)
    }

    pub(super) fn see_map(self, name: &'static str) -> Result<Seen<'a, 'p>> {
        match self.value.view() {
            View::List(pairs) if pairs.clone().all(|pair| pair.items().count() == 2) => {
                self.note(Meaning::Pairs);
                Ok(Seen::Map(self))
            }
            View::Map(_) => Ok(Seen::Map(self.filled(self.shape_of(name, false)))),
            _ => self.see_any(name),
        }
    }

    pub(super) fn see_struct(self, name: &'static str, fields: &'static [&'static str]) -> Result<Seen<'a, 'p>> {
        if !self.value.is_map() {
            return self.see_any(name);
        }
        let shape = self.shape_of(name, false);
        if shape.is_none() {
            self.respell_keys(fields);
        }
        Ok(Seen::Map(self.filled(shape)))
    }

    /// The reader of what a `Some` holds.
    pub(super) fn optional(self) -> Option<Self> {
        if self.value.is_null() {
            return None;
        }
        if self.value.wrapped_some().is_some() {
            self.note(Meaning::Some);
        }
        let value = self.value.wrapped_some().unwrap_or(self.value);
        let default = self.default.map(|default| default.wrapped_some().unwrap_or(default));
        let flattened = self.flattened.map(|it| Flattened { is_optional: true, ..it });
        Some(Reader { value, default, flattened, is_migrated: false, ..self })
    }

    pub(super) fn float32(self) -> Result<Option<f32>> {
        self.float()
    }

    pub(super) fn float64(self) -> Result<Option<f64>> {
        self.float()
    }

    fn float<F: std::str::FromStr + Copy + Into<f64>>(self) -> Result<Option<F>> {
        match self.value.view() {
            View::Number(digits) => {
                digits.parse().ok().filter(|&it: &F| it.into().is_finite()).map(Some).ok_or_else(too_large)
            }
            View::Text(word @ ("Infinity" | "-Infinity" | "NaN")) => {
                let number: Option<F> = word.parse().ok();
                if let Some(number) = number {
                    self.note(Meaning::Float(number.into()));
                }
                Ok(number)
            }
            _ => Ok(None),
        }
    }
}

fn too_large() -> super::ReadError {
    de::Error::custom("the number is too large")
}
