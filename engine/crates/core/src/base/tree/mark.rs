//! A value with its type's version: `{"$type": "Purse", "$version": 2, "$value": ...}`.

use super::{Node, Tree};

#[derive(Clone, Copy)]
pub struct Mark<'a> {
    pub type_name: Option<&'a str>,
    pub version: u32,
    pub value: Node<'a>,
}

impl<'a> Mark<'a> {
    pub const TYPE: &'static str = "$type";
    pub const VERSION: &'static str = "$version";
    pub const VALUE: &'static str = "$value";

    /// Under `flatten` and `tag`, the map has other keys too.
    pub fn of(node: Node<'a>) -> Option<Self> {
        let version = node.get(Self::VERSION)?.as_number()?;
        Some(Self { type_name: node.get(Self::TYPE).and_then(Node::as_text), version, value: node.get(Self::VALUE)? })
    }

    pub fn wrap(version: u32, value: Node<'_>) -> Tree {
        let mut number = Tree::default();
        number.push_number(version);
        Tree::map_of([(Self::VERSION, number.root()), (Self::VALUE, value)])
    }
}
