//! Tells whether a value that was read still has all that its file had, by writing it again and comparing the two.
//!
//! That needs no list of the ways in which reading can lose something: an unknown key under `flatten`, a field that is
//! skipped, a number that was rounded, two keys that became one, a migration.

use super::{assets, findings, path::Path};
use crate::base::tree::{Index, Mark, Node, View};
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;

#[derive(Clone, Copy, PartialEq, PartialOrd, Ord, Eq)]
pub(super) enum Coverage {
    Whole,
    Partial,
    /// A part has a version that its type has not reached, and was read as something else.
    Newer,
}

/// A whole number that has changed is also remarked on.
pub(super) fn compare(file: Node<'_>, rewritten: Node<'_>) -> Coverage {
    if file == rewritten { Coverage::Whole } else { compare_at(file, rewritten, &Path::Root, true) }
}

/// `is_same_value` is false inside a list, which may be a set that has come out in another order.
fn compare_at(file: Node<'_>, rewritten: Node<'_>, path: &Path<'_>, is_same_value: bool) -> Coverage {
    let whole_if = |holds| if holds { Coverage::Whole } else { Coverage::Partial };
    let version_of = |node| Mark::of(node).map_or(1, |mark| mark.version);
    match (file.view(), rewritten.view()) {
        _ if assets::is_held(rewritten) => Coverage::Whole,
        (View::Map(_), _) if is_same_value && version_of(file) > version_of(rewritten) => Coverage::Newer,
        (View::Map(_), View::Map(_)) if version_of(file) != version_of(rewritten) => Coverage::Partial,
        (View::Map(entries), View::Map(_)) => {
            let mut index = Index::of(rewritten);
            let each = entries.map(|(key, value)| match index.get(key) {
                Some(new) => compare_at(value, new, &Path::Key(path, key), is_same_value),
                None => Coverage::Partial,
            });
            each.max().unwrap_or(Coverage::Whole)
        }
        (View::List(items), View::List(mut new_items)) => {
            let mut in_turn = items.enumerate().map(|(index, item)| match new_items.next() {
                Some(new) => compare_at(item, new, &Path::Index(path, index), false),
                None => Coverage::Partial,
            });
            whole_if(in_turn.all(|it| it == Coverage::Whole) || unordered_hash(file) == unordered_hash(rewritten))
        }
        (View::Number(old), View::Number(new)) => {
            let is_same = is_same_number(old, new);
            if !is_same && is_same_value && old.parse::<i128>().is_ok() {
                findings::remark(format!("`{path}` is {old} in the file, but its type makes that {new}"));
            }
            whole_if(is_same)
        }
        _ => whole_if(file == rewritten),
    }
}

/// `3` is `3.0`.
fn is_same_number(one: &str, other: &str) -> bool {
    let exactly = |digits: &str| digits.parse::<f64>().ok().filter(|number| number.abs() < (1_u64 << 53) as f64);
    one == other || exactly(one).is_some_and(|number| Some(number) == exactly(other))
}

/// The same for the same items in any order, at any depth.
fn unordered_hash(node: Node<'_>) -> u64 {
    // A sum of plain hashes would let two items trade their parts.
    let mix = |value: u64| FxBuildHasher.hash_one(value ^ (value >> 29)).rotate_left(31).wrapping_mul(value | 1);
    let sum = |hashes: &mut dyn Iterator<Item = u64>| hashes.map(mix).fold(1, u64::wrapping_add);
    match node.view() {
        View::Null => 0,
        View::Bool(value) => FxBuildHasher.hash_one((1, value)),
        View::Number(digits) => FxBuildHasher.hash_one((2, digits)),
        View::Text(text) => FxBuildHasher.hash_one((3, text)),
        View::List(items) => FxBuildHasher.hash_one((4, sum(&mut items.map(unordered_hash)))),
        View::Map(entries) => {
            sum(&mut entries.map(|(key, value)| FxBuildHasher.hash_one((key, unordered_hash(value)))))
        }
    }
}
