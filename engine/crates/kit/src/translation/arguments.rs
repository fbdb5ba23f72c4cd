//! The values that are put into a message.

use std::{
    borrow::Cow,
    hash::{Hash, Hasher},
};

/// A message with no more arguments than this allocates nothing once it has been formatted.
const INLINE_ARGUMENTS: usize = 4;

/// What [`Message::arg`](super::Message::arg) takes: text, or a number, which is written as the language does and can choose a plural form.
#[derive(Clone, Debug)]
pub struct Argument<'a>(pub(super) Value<'a>);

#[derive(Clone, Debug)]
pub(super) enum Value<'a> {
    Text(Cow<'a, str>),
    Integer(i128),
    Float(f64),
}

macro_rules! arguments {
    ($variant:ident, |$value:ident| $convert:expr, $($source:ty)*) => {$(
        impl<'a> From<$source> for Argument<'a> {
            fn from($value: $source) -> Self {
                Self(Value::$variant($convert))
            }
        }
    )*};
}

arguments!(Text, |text| text.into(), &'a str &'a String String);
arguments!(Integer, |number| number as i128, i8 i16 i32 i64 isize u8 u16 u32 u64 usize);
arguments!(Float, |number| number, f64);
// Widened by its bits, 0.1 would be written with seventeen digits.
arguments!(Float, |number| number.to_string().parse().unwrap_or(f64::NAN), f32);

#[derive(Clone, Debug, Default)]
pub(super) struct Arguments<'a> {
    pub first: [Option<(&'a str, Value<'a>)>; INLINE_ARGUMENTS],
    pub more: Vec<(&'a str, Value<'a>)>,
}

impl<'a> Arguments<'a> {
    fn iter(&self) -> impl DoubleEndedIterator<Item = &(&'a str, Value<'a>)> {
        self.first.iter().flatten().chain(&self.more)
    }

    /// The last that was given counts.
    pub fn get(&self, name: &str) -> Option<&Value<'a>> {
        self.iter().rfind(|argument| argument.0 == name).map(|argument| &argument.1)
    }
}

impl Hash for Arguments<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.iter().for_each(|(name, value)| match value {
            Value::Text(text) => (name, 0u8, text).hash(state),
            Value::Integer(number) => (name, 1u8, number).hash(state),
            Value::Float(number) => (name, 2u8, number.to_bits()).hash(state),
        });
    }
}
