//! What people and tools vary in a name or a number without meaning anything by it.

#![allow(dead_code, reason = "which formats are read depends on the features")]

/// A name without its case, spaces, `_` and `-`.
pub fn plain_letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|&c| !c.is_whitespace() && c != '_' && c != '-').flat_map(char::to_lowercase)
}

/// Whether two names have the same [`plain_letters`].
pub fn is_same_word(a: &str, b: &str) -> bool {
    a == b || plain_letters(a).eq(plain_letters(b))
}

/// Some tools write every number with a point, so `3.0` is 3 where a whole number is wanted.
pub(crate) fn whole_number(number: f64) -> Option<i64> {
    (number.fract() == 0.0 && number.abs() < (1_u64 << 53) as f64).then_some(number as i64)
}
