//! Works out which frame of which layer each frame of Aseprite's JSON export is.
//!
//! Tags and slices count the sprite's frames. The export can leave some out, or repeat them for each layer or tag, and
//! then only the names say so. They follow a format such as `{title} ({layer}) #{tag} {frame}.{extension}`.

use engine::plugin::graphics::Tag;
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::Range;

/// A tag or a layer is looked for between this many edges of words in a name.
const MOST_EDGES: usize = 32;

/// What a frame's name says.
#[derive(Clone, Copy, Default)]
pub(super) struct FrameName<'a> {
    /// Each is empty if the names do not tell.
    pub sprite: &'a str,
    pub layer: &'a str,
    pub tag: Option<&'a str>,
    /// The frame's number in its sprite, once [`read`] has given it.
    pub number: usize,
}

/// The frames of the first tag of each name.
type Tags<'a> = FxHashMap<&'a str, &'a std::ops::RangeInclusive<usize>>;

/// `None` if the names follow no format with a frame's number in it.
pub(super) fn read<'a>(names: &[&'a str], tags: &'a [Tag], layers: &[&'a str]) -> Option<Vec<FrameName<'a>>> {
    let tags = Tags::from_iter(tags.iter().rev().map(|tag| (&*tag.name, &tag.frames)));
    let layers = FxHashSet::from_iter(layers.iter().copied());
    let counts_from_zero = names.iter().any(|name| has_the_usual_ending(name));
    let renumbered = |parsed: Vec<FrameName<'a>>| {
        let by_tag = with_numbers_in_the_sprite(&parsed, &tags, Count::InTheTag, counts_from_zero);
        by_tag.or_else(|| with_numbers_in_the_sprite(&parsed, &tags, Count::InTheSprite, counts_from_zero))
    };
    let in_format = |has_layers: bool, has_tags: bool| {
        let is_layer = |word: &str| has_layers && layers.contains(word);
        let is_tag = |word: &str| has_tags && tags.contains_key(word);
        in_any_format(names, is_layer, is_tag).and_then(renumbered)
    };
    // A title can have the name of a layer or a tag in it by chance.
    in_format(true, true)
        .or_else(|| in_format(true, false))
        .or_else(|| in_format(false, true))
        .or_else(|| in_format(false, false))
        .or_else(|| in_the_usual_format(names, &tags).and_then(renumbered))
}

fn without_extension(name: &str) -> Option<&str> {
    name.strip_suffix(".aseprite").or_else(|| name.strip_suffix(".ase"))
}

/// Splits "hero 2" into "hero" and 2.
fn split_number(name: &str) -> Option<(&str, usize)> {
    let (start, digits) = name.rsplit_once(' ')?;
    let is_padded = digits.len() > 1 && digits.starts_with('0');
    if is_padded { None } else { Some((start, digits.parse().ok()?)) }
}

fn has_the_usual_ending(name: &str) -> bool {
    without_extension(name).and_then(split_number).is_some()
}

/// Aseprite's own, which leaves the number out where there is one frame. Only this one can have several sprites.
fn in_the_usual_format<'a>(names: &[&'a str], tags: &Tags) -> Option<Vec<FrameName<'a>>> {
    let parse = |name: &'a str| {
        let name = without_extension(name)?;
        let ends_in_a_tag =
            name.split_once(" #").is_some_and(|(_, tag)| tags.get(tag).is_some_and(|it| it.start() == it.end()));
        let (name, number) = split_number(name).filter(|_| !ends_in_a_tag).unwrap_or((name, 0));
        let (name, tag) = match name.split_once(" #") {
            Some((start, tag)) => (start, Some(tag)),
            None => (name, None),
        };
        let (sprite, layer) = name.strip_suffix(')').and_then(|name| name.split_once(" (")).unwrap_or((name, ""));
        Some(FrameName { sprite, layer, tag, number })
    };
    let is_usual = names.iter().any(|name| has_the_usual_ending(name) || name.contains(" #"));
    if is_usual { names.iter().copied().map(parse).collect() } else { None }
}

/// Without their layer and tag, the names must differ only in one number.
fn in_any_format<'a>(
    names: &[&'a str],
    is_layer: impl Fn(&str) -> bool,
    is_tag: impl Fn(&str) -> bool,
) -> Option<Vec<FrameName<'a>>> {
    let mut parsed = Vec::new();
    let mut remainders = Vec::new();
    for name in names {
        let layer = find_word(name, &is_layer, 0..0).unwrap_or_default();
        let tag = find_word(name, &is_tag, layer.clone());
        let is_kept = |place: &usize| !layer.contains(place) && !tag.as_ref().is_some_and(|tag| tag.contains(place));
        remainders.push(Vec::from_iter((0..name.len()).filter(is_kept).map(|place| name.as_bytes()[place])));
        parsed.push(FrameName { layer: &name[layer], tag: tag.map(|tag| &name[tag]), ..FrameName::default() });
    }
    if parsed.windows(2).any(|pair| pair[0].layer.is_empty() != pair[1].layer.is_empty()) {
        return None;
    }
    for (frame, digits) in parsed.iter_mut().zip(varying_parts(&remainders)) {
        frame.number = if digits.is_empty() { 0 } else { str::from_utf8(digits).ok()?.parse().ok()? };
    }
    Some(parsed)
}

/// Of each name, with all the digits around it. If they are all alike, it is their last number.
fn varying_parts(names: &[Vec<u8>]) -> Vec<&[u8]> {
    if names.windows(2).all(|pair| pair[0] == pair[1]) {
        let last_numbers =
            names.iter().map(|name| name.rsplit(|byte| !byte.is_ascii_digit()).find(|digits| !digits.is_empty()));
        return last_numbers.map(Option::unwrap_or_default).collect();
    }
    let before = shared_length(names.iter().map(|name| name.iter().copied()));
    let after = shared_length(names.iter().map(|name| name[before..].iter().rev().copied()));
    names.iter().map(|name| &name[before..name.len() - after]).collect()
}

/// How many bytes all start with, short of any digits at the end of those.
fn shared_length(mut names: impl Iterator<Item = impl Iterator<Item = u8>>) -> usize {
    let mut shared = Vec::from_iter(names.next().into_iter().flatten());
    for name in names {
        shared.truncate(name.zip(&shared).take_while(|(own, other)| own == *other).count());
    }
    shared.iter().rposition(|byte| !byte.is_ascii_digit()).map_or(0, |last| last + 1)
}

/// The place of the known word that ends last, and is the longest of those.
fn find_word(name: &str, is_known: impl Fn(&str) -> bool, taken: Range<usize>) -> Option<Range<usize>> {
    let is_inside_a_word =
        |place: usize| name[..place].ends_with(char::is_alphabetic) && name[place..].starts_with(char::is_alphabetic);
    let edges = (0..=name.len()).rev().filter(|&place| name.is_char_boundary(place) && !is_inside_a_word(place));
    let edges = Vec::from_iter(edges.take(MOST_EDGES));
    for (index, &end) in edges.iter().enumerate() {
        for &start in edges[index + 1..].iter().rev() {
            let is_free = end <= taken.start || start >= taken.end;
            if is_free && is_known(&name[start..end]) {
                return Some(start..end);
            }
        }
    }
    None
}

/// Where the number in a name with a tag counts from.
#[derive(Clone, Copy, PartialEq)]
enum Count {
    InTheTag,
    InTheSprite,
}

/// `None` if that would put a frame outside its tag, or make two frames the same one.
fn with_numbers_in_the_sprite<'a>(
    names: &[FrameName<'a>],
    tags: &Tags,
    count: Count,
    counts_from_zero: bool,
) -> Option<Vec<FrameName<'a>>> {
    let all_tagged = 0..=tags.values().map(|frames| *frames.end()).max().unwrap_or(0);
    let mut renumbered = names.to_vec();
    // A format can count from any number. The least that explains the names is taken.
    let mut first_number = 0;
    for name in &mut renumbered {
        let frames = name.tag.map_or(Some(&all_tagged), |tag| tags.get(tag).copied())?;
        if count == Count::InTheTag {
            name.number = name.number.checked_add(*frames.start())?;
        }
        first_number = first_number.max(name.number.saturating_sub(*frames.end()));
    }
    let first_number = if counts_from_zero { 0 } else { first_number.min(names.iter().map(|name| name.number).min()?) };
    let mut seen = FxHashSet::default();
    for name in &mut renumbered {
        name.number -= first_number;
        let is_new = seen.insert((name.sprite, name.layer, name.tag, name.number));
        if !is_new || name.tag.is_some_and(|tag| !tags[tag].contains(&name.number)) {
            return None;
        }
    }
    Some(renumbered)
}
