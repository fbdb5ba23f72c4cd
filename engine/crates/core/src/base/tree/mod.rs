//! A JSON value in one run of bytes, about as long as its text. A tree of boxes would take 20 to 40 times that.
//!
//! | First byte | Followed by |
//! |---|---|
//! | `NULL`, `FALSE`, `TRUE` | nothing |
//! | `SHORT_NUMBER` or `SHORT_TEXT`, plus a length | the digits or the text |
//! | `NUMBER`, `TEXT` | a length of four bytes, and the digits or the text |
//! | `LIST`, `MAP` | a length of four bytes, and the items, or the keys and values in turn |
//! | `SHORT_LIST`, `SHORT_MAP` | the same with a length of one byte |

mod buffer;
mod building;
mod mark;
mod transcoding;

pub(crate) use buffer::Buffer;
pub(crate) use building::{Open, OpenMap};
pub use mark::Mark;
pub(crate) use transcoding::{Exact, RAW_NUMBER, WHOLE_TREE};

use rustc_hash::FxHashMap;

const NULL: u8 = 0;
const FALSE: u8 = 1;
const TRUE: u8 = 2;
const NUMBER: u8 = 3;
const TEXT: u8 = 4;
const LIST: u8 = 5;
const MAP: u8 = 6;
const SHORT_LIST: u8 = 7;
const SHORT_MAP: u8 = 8;
const SHORT_NUMBER: u8 = 16;
const SHORT_TEXT: u8 = 64;
const LONG_HEADER: usize = 5;

/// The key of a `Some` whose content would look like `None`.
const SOME: &str = "$some";

/// It holds one value, once that has been pushed.
#[derive(Clone, Default, PartialEq)]
pub struct Tree(Buffer);

/// A value in a tree.
#[derive(Clone, Copy, PartialEq)]
pub struct Node<'a>(&'a [u8]);

/// What a node holds.
pub enum View<'a> {
    /// Nothing.
    Null,
    /// True or false.
    Bool(bool),
    /// As JSON spells it, so that no digit is lost before its type is known.
    Number(&'a str),
    /// A string.
    Text(&'a str),
    /// A list of nodes.
    List(Items<'a>),
    /// Nodes by their keys.
    Map(Entries<'a>),
}

impl Tree {
    /// The outermost value.
    pub fn root(&self) -> Node<'_> {
        Node(&self.0)
    }
}

impl<'a> Node<'a> {
    pub(crate) const NULL: Self = Self(&[NULL]);

    /// Splits the first value off.
    fn first_of(bytes: &'a [u8]) -> (Self, &'a [u8]) {
        let length = match bytes[0] {
            NULL | FALSE | TRUE => 1,
            SHORT_LIST | SHORT_MAP => 2 + usize::from(bytes[1]),
            tag @ SHORT_TEXT.. => 1 + usize::from(tag - SHORT_TEXT),
            tag @ SHORT_NUMBER.. => 1 + usize::from(tag - SHORT_NUMBER),
            _ => LONG_HEADER + u32::from_le_bytes([bytes[1], bytes[2], bytes[3], bytes[4]]) as usize,
        };
        let (first, rest) = bytes.split_at(length);
        (Self(first), rest)
    }

    fn content(self) -> &'a [u8] {
        match self.0[0] {
            NUMBER..=MAP => &self.0[LONG_HEADER..],
            SHORT_LIST | SHORT_MAP => &self.0[2..],
            _ => &self.0[1..],
        }
    }

    fn content_as_text(self) -> &'a str {
        str::from_utf8(self.content()).expect("only text is pushed")
    }

    /// JSON has only text for keys, so a number or a `bool` is spelt out.
    fn as_key(self) -> &'a str {
        match self.0[0] {
            FALSE => "false",
            TRUE => "true",
            _ => self.content_as_text(),
        }
    }

    pub(crate) fn view(self) -> View<'a> {
        match self.0[0] {
            NULL => View::Null,
            FALSE => View::Bool(false),
            TRUE => View::Bool(true),
            LIST | SHORT_LIST => View::List(Items(self.content())),
            MAP | SHORT_MAP => View::Map(Entries(Items(self.content()))),
            TEXT | SHORT_TEXT.. => View::Text(self.content_as_text()),
            _ => View::Number(self.content_as_text()),
        }
    }

    /// No other value of any living tree has it.
    pub(crate) fn address(self) -> usize {
        self.0.as_ptr().addr()
    }

    pub(crate) fn to_tree(self) -> Tree {
        Tree(Buffer(self.0.into()))
    }

    pub(crate) fn is_null(self) -> bool {
        self.0[0] == NULL
    }

    pub(crate) fn is_list(self) -> bool {
        matches!(self.0[0], LIST | SHORT_LIST)
    }

    pub(crate) fn is_map(self) -> bool {
        matches!(self.0[0], MAP | SHORT_MAP)
    }

    pub(crate) fn has_parts(self) -> bool {
        self.is_list() || self.is_map()
    }

    /// Whether it is 0, `false`, empty text or made of nothing else, as a vector may be. `None` and an empty list are
    /// not: they say truly that there is nothing.
    pub(crate) fn is_zero(self) -> bool {
        match self.view() {
            View::Null => false,
            View::Bool(value) => !value,
            View::Number(digits) => digits.parse() == Ok(0.0),
            View::Text(text) => text.is_empty(),
            _ if self.parts().next().is_none() => false,
            View::List(mut items) => items.all(Self::is_zero),
            View::Map(mut entries) => entries.all(|(_, part)| part.is_zero()),
        }
    }

    pub(crate) fn as_text(self) -> Option<&'a str> {
        if let View::Text(text) = self.view() { Some(text) } else { None }
    }

    pub(crate) fn as_number<N: std::str::FromStr>(self) -> Option<N> {
        if let View::Number(digits) = self.view() {
            digits.strip_suffix(".0").unwrap_or(digits).parse().ok()
        } else {
            None
        }
    }

    /// None, unless it is a list.
    pub(crate) fn items(self) -> Items<'a> {
        Items(if self.is_list() { self.content() } else { &[] })
    }

    /// None, unless it is a map.
    pub(crate) fn entries(self) -> Entries<'a> {
        Entries(Items(if self.is_map() { self.content() } else { &[] }))
    }

    /// The items of a list, or the keys and values of a map.
    pub(crate) fn parts(self) -> Items<'a> {
        Items(if self.has_parts() { self.content() } else { &[] })
    }

    /// It looks at each entry in turn. For many keys of a large map, use an [`Index`].
    pub(crate) fn get(self, key: &str) -> Option<Self> {
        self.entries().find(|(name, _)| *name == key).map(|(_, value)| value)
    }

    /// The content of `{"$some": content}`.
    pub(crate) fn wrapped_some(self) -> Option<Self> {
        let mut entries = self.entries();
        let (key, content) = entries.next()?;
        (key == SOME && entries.next().is_none()).then_some(content)
    }
}

/// The nodes of a list.
#[derive(Clone)]
pub struct Items<'a>(&'a [u8]);

impl<'a> Iterator for Items<'a> {
    type Item = Node<'a>;

    fn next(&mut self) -> Option<Node<'a>> {
        if self.0.is_empty() {
            return None;
        }
        let (item, rest) = Node::first_of(self.0);
        self.0 = rest;
        Some(item)
    }
}

/// The keys and nodes of a map.
#[derive(Clone)]
pub struct Entries<'a>(Items<'a>);

impl<'a> Iterator for Entries<'a> {
    type Item = (&'a str, Node<'a>);

    fn next(&mut self) -> Option<Self::Item> {
        Some((self.0.next()?.as_key(), self.0.next()?))
    }
}

/// Finds the keys of a map of any size. It takes no memory while they are asked for in their own order.
pub(crate) struct Index<'a> {
    map: Node<'a>,
    expected: Entries<'a>,
    table: Option<FxHashMap<&'a str, Node<'a>>>,
}

impl<'a> Index<'a> {
    pub fn of(map: Node<'a>) -> Self {
        Self { map, expected: map.entries(), table: None }
    }

    pub fn get(&mut self, key: &str) -> Option<Node<'a>> {
        const FEW: usize = 16;
        match self.expected.next() {
            Some((expected, value)) if expected == key => Some(value),
            _ if self.table.is_none() && self.map.entries().nth(FEW).is_none() => self.map.get(key),
            _ => self.table.get_or_insert_with(|| self.map.entries().collect()).get(key).copied(),
        }
    }
}
