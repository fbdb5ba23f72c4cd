//! A value with its type's version: `{"$type": "Purse", "$version": 2, "$value": ...}`.

use super::{Node, Tree};

/// A stored value with the version of its type.
#[derive(Clone, Copy)]
pub struct Mark<'a> {
    pub(crate) type_name: Option<&'a str>,
    pub(crate) version: u32,
    pub(crate) value: Node<'a>,
}

impl<'a> Mark<'a> {
    pub(crate) const TYPE: &'static str = "$type";
    /// The key of the version.
    pub const VERSION: &'static str = "$version";
    /// The key of the value.
    pub const VALUE: &'static str = "$value";

    /// Under `flatten` and `tag`, the map has other keys too.
    pub(crate) fn of(node: Node<'a>) -> Option<Self> {
        let version = node.get(Self::VERSION)?.as_number()?;
        Some(Self { type_name: node.get(Self::TYPE).and_then(Node::as_text), version, value: node.get(Self::VALUE)? })
    }

    pub(crate) fn wrap(version: u32, value: Node<'_>) -> Tree {
        let mut number = Tree::default();
        number.push_number(version);
        Tree::map_of([(Self::VERSION, number.root()), (Self::VALUE, value)])
    }
}
