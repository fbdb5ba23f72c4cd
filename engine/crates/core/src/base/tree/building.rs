//! Makes a tree from front to back, and gives what JSON has no word for a spelling of its own:
//!
//! | Value | Written as |
//! |---|---|
//! | an infinity, NaN | `"Infinity"`, `"-Infinity"` or `"NaN"` |
//! | a map whose keys are not text or numbers | a list of `[key, value]` pairs |
//! | a `Some` whose content would look like `None` | `{"$some": content}` |

use super::{
    Buffer, FALSE, LIST, LONG_HEADER, MAP, NULL, NUMBER, Node, SHORT_LIST, SHORT_MAP, SHORT_NUMBER, SHORT_TEXT, SOME,
    TEXT, TRUE, Tree,
};
use serde::Serialize;
use serde_json_lenient as json;

/// A list or a map that has not been closed yet.
#[derive(Clone, Copy)]
pub struct Open(usize);

/// A map whose keys may be any values.
pub(crate) struct OpenMap {
    whole: Open,
    /// Where the latest entry starts.
    entry: usize,
    is_pairs: bool,
}

impl Tree {
    /// A length has four bytes, so whoever pushes without bound stops here.
    pub(crate) const MAX_BYTES: usize = 1 << 30;

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    /// The value that was pushed when the tree had this length.
    pub(crate) fn node_at(&self, start: usize) -> Node<'_> {
        Node::first_of(&self.0[start..]).0
    }

    pub(crate) fn push(&mut self, node: Node<'_>) {
        self.0.append(node.0);
    }

    pub(crate) fn push_null(&mut self) {
        self.0.append(&[NULL]);
    }

    pub(crate) fn push_bool(&mut self, value: bool) {
        self.0.append(&[if value { TRUE } else { FALSE }]);
    }

    pub(crate) fn push_text(&mut self, text: &str) {
        self.push_scalar(text, SHORT_TEXT..=u8::MAX, TEXT);
    }

    pub(crate) fn push_digits(&mut self, digits: &str) {
        self.push_scalar(digits, SHORT_NUMBER..=SHORT_TEXT - 1, NUMBER);
    }

    fn push_scalar(&mut self, text: &str, short_tags: std::ops::RangeInclusive<u8>, long_tag: u8) {
        self.0.make_room(LONG_HEADER + text.len());
        if text.len() < short_tags.len() {
            self.0.push(short_tags.start() + text.len() as u8);
        } else {
            self.0.push(long_tag);
            self.0.extend((text.len() as u32).to_le_bytes());
        }
        self.0.append(text.as_bytes());
    }

    /// It must be finite. None has more than 40 characters, so each is short.
    pub(crate) fn push_number(&mut self, number: impl Serialize) {
        let start = self.len();
        self.0.append(&[SHORT_NUMBER]);
        json::to_writer(&mut self.0, &number).expect("a number can be written to memory");
        self.0[start] += (self.len() - start - 1) as u8;
    }

    pub(crate) fn push_not_finite(&mut self, number: f64) {
        self.push_text(match number {
            f64::INFINITY => "Infinity",
            f64::NEG_INFINITY => "-Infinity",
            _ => "NaN",
        });
    }

    fn open_at(&mut self, start: usize, tag: u8) -> Open {
        let header = [tag, 0, 0, 0, 0];
        if start == self.len() {
            self.0.append(&header);
        } else {
            self.0.make_room(LONG_HEADER);
            self.0.splice(start..start, header);
        }
        Open(start)
    }

    pub(crate) fn open_list(&mut self) -> Open {
        self.open_at(self.len(), LIST)
    }

    /// A text and a value are then pushed for each entry.
    pub(crate) fn open_map(&mut self) -> Open {
        self.open_at(self.len(), MAP)
    }

    pub(crate) fn close(&mut self, Open(start): Open) {
        let length = (self.len() - start - LONG_HEADER) as u32;
        if let Ok(short) = u8::try_from(length) {
            self.0[start] = if self.0[start] == LIST { SHORT_LIST } else { SHORT_MAP };
            self.0[start + 1] = short;
            self.0.drain(start + 2..start + LONG_HEADER);
        } else {
            self.0[start + 1..start + LONG_HEADER].copy_from_slice(&length.to_le_bytes());
        }
    }

    /// Makes the latest value, which begins at `start`, the content of a `Some`. True if that took a spelling.
    pub(crate) fn finish_some(&mut self, start: usize) -> bool {
        let content = self.node_at(start);
        let is_ambiguous = content.is_null() || content.wrapped_some().is_some();
        if is_ambiguous {
            let content = self.0.split_off(start);
            let wrapper = self.open_map();
            self.push_text(SOME);
            self.0.append(&content);
            self.close(wrapper);
        }
        is_ambiguous
    }

    pub(crate) fn list_of<'a>(items: impl IntoIterator<Item = Node<'a>>) -> Self {
        let mut tree = Self::default();
        let list = tree.open_list();
        for item in items {
            tree.push(item);
        }
        tree.close(list);
        tree
    }

    pub(crate) fn map_of<'a>(entries: impl IntoIterator<Item = (&'a str, Node<'a>)>) -> Self {
        let mut tree = Self::default();
        tree.push_map(entries);
        tree
    }

    fn push_map<'a>(&mut self, entries: impl IntoIterator<Item = (&'a str, Node<'a>)>) {
        let map = self.open_map();
        for (key, value) in entries {
            self.push_text(key);
            self.push(value);
        }
        self.close(map);
    }

    /// It takes just the room that it needs.
    pub(crate) fn map_from(entries: Vec<(&str, Self)>) -> Self {
        let size: usize = entries.iter().map(|(key, value)| LONG_HEADER + key.len() + value.len()).sum();
        let mut tree = Self(Buffer(Vec::with_capacity(LONG_HEADER + size)));
        tree.push_map(entries.iter().map(|(key, value)| (*key, value.root())));
        tree
    }

    pub(crate) fn text(text: &str) -> Self {
        let mut tree = Self::default();
        tree.push_text(text);
        tree
    }
}

impl OpenMap {
    pub fn new(tree: &mut Tree) -> Self {
        let whole = tree.open_map();
        Self { whole, entry: tree.len(), is_pairs: false }
    }

    /// Call it once an entry's key has been pushed.
    pub fn finish_key(&mut self, tree: &mut Tree) {
        if !self.is_pairs {
            let key = tree.node_at(self.entry);
            if !key.is_null() && !key.has_parts() {
                return;
            }
            self.turn_into_pairs(tree);
        }
        tree.open_at(self.entry, LIST);
    }

    fn turn_into_pairs(&mut self, tree: &mut Tree) {
        let key = tree.0.split_off(self.entry);
        tree.close(self.whole);
        let earlier = Tree(Buffer(tree.0.split_off(self.whole.0)));
        tree.open_list();
        let mut parts = earlier.root().parts();
        while let (Some(key), Some(value)) = (parts.next(), parts.next()) {
            tree.push(Tree::list_of([key, value]).root());
        }
        self.entry = tree.len();
        self.is_pairs = true;
        tree.0.append(&key);
    }

    /// The latest key, unless the map has become a list of pairs.
    pub fn key<'a>(&self, tree: &'a Tree) -> Option<&'a str> {
        (!self.is_pairs).then(|| tree.node_at(self.entry).as_key())
    }

    /// Call it once an entry's value has been pushed.
    pub fn finish_value(&mut self, tree: &mut Tree) {
        if self.is_pairs {
            tree.close(Open(self.entry));
        }
        self.entry = tree.len();
    }

    pub fn close(self, tree: &mut Tree) -> Node<'_> {
        tree.close(self.whole);
        tree.node_at(self.whole.0)
    }
}
