//! Laid-out text, kept for as long as some widget shows it.

use super::tree::{Node, Tree};
use crate::graphics::{
    Font, PlacedCharacter, Rect,
    text::{Layout, Span, Style},
};
use glam::{Vec2, vec2};
use rustc_hash::{FxHashMap, FxHasher};
use std::hash::{Hash, Hasher};

#[derive(Default)]
pub(super) struct TextCache {
    /// By [`signature`].
    places: FxHashMap<u64, usize>,
    entries: Vec<SetText>,
    /// Entries whose buffers can be used again.
    free: Vec<usize>,
    sweep_at: usize,
    characters: Vec<PlacedCharacter>,
}

#[derive(Default)]
pub(super) struct SetText {
    pub layout: Layout,
    pub size: Vec2,
    is_used: bool,
}

/// A field's text, with the place of each character from its top left corner.
pub(super) struct Line<'a> {
    pub set: &'a SetText,
    /// The last is empty, and stands for the end.
    pub characters: &'a [PlacedCharacter],
}

pub(super) fn signature(text: &str, spans: &[Span], font: &Font, style: &Style) -> u64 {
    let mut hasher = FxHasher::default();
    (text, font.revision(), style.size.to_bits(), style.wrap.map(f32::to_bits), style.align, style.is_detailed)
        .hash(&mut hasher);
    for Span { end, style, icon, .. } in spans {
        let icon = icon.as_ref().map(|icon| icon.source.size().to_array().map(f32::to_bits));
        (end, style.font.as_ref().map(Font::revision), style.scale.map(f32::to_bits), style.is_bold, icon)
            .hash(&mut hasher);
    }
    hasher.finish()
}

impl TextCache {
    pub fn get(&mut self, text: &str, spans: &[Span], font: &Font, style: &Style) -> &SetText {
        let place = self.place_of(text, spans, font, style);
        &self.entries[place]
    }

    fn place_of(&mut self, text: &str, spans: &[Span], font: &Font, style: &Style) -> usize {
        let place = *self.places.entry(signature(text, spans, font, style)).or_insert_with(|| {
            let place = self.free.pop().unwrap_or_else(|| {
                self.entries.push(SetText::default());
                self.entries.len() - 1
            });
            self.entries[place].size = self.entries[place].layout.set(text, spans, font, style);
            place
        });
        self.entries[place].is_used = true;
        place
    }

    /// A widget's caption, wrapped if it is wider than `width`.
    pub fn caption(&mut self, tree: &Tree, node: &Node, width: f32) -> &SetText {
        let (text, spans) = tree.caption(node);
        let wrap = (node.settled.text_extent.x > width + 0.5).then_some(width.max(1.0));
        self.get(text, spans, tree.font_of(node), &Style { wrap, ..node.text_style() })
    }

    pub fn plain(&mut self, tree: &Tree, node: &Node, text: &str) -> &SetText {
        self.get(text, &[], tree.font_of(node), &Style::new(node.settled.text_size))
    }

    pub fn line(&mut self, tree: &Tree, node: &Node, text: &str) -> Line<'_> {
        let place = self.place_of(
            text,
            &[],
            tree.font_of(node),
            &Style { is_detailed: true, ..Style::new(node.settled.text_size) },
        );
        let set = &self.entries[place];
        set.layout.characters(text, &mut self.characters);
        Line { set, characters: &self.characters }
    }

    /// Frees what has not been used since the last sweep, once enough has gathered.
    pub fn sweep(&mut self) {
        if self.places.len() > self.sweep_at {
            let unused = self.places.extract_if(|_, place| !std::mem::take(&mut self.entries[*place].is_used));
            self.free.extend(unused.map(|(_, place)| place));
            // Half of what is left may be stale already, so this does not grow with text that changes in every step.
            self.sweep_at = self.places.len() + 128;
        }
    }
}

impl Node {
    pub(super) fn text_style(&self) -> Style {
        Style { align: self.text_align.unwrap_or_default(), ..Style::new(self.settled.text_size) }
    }
}

fn leading_edge(character: &PlacedCharacter) -> f32 {
    if character.right_to_left { character.bounds.right() } else { character.bounds.left() }
}

impl Line<'_> {
    pub fn caret_x(&self, place: usize) -> f32 {
        self.characters.iter().find(|character| character.bytes.start >= place).map_or(0.0, leading_edge)
    }

    pub fn place_at(&self, x: f32) -> usize {
        let nearest =
            self.characters.iter().min_by(|a, b| (leading_edge(a) - x).abs().total_cmp(&(leading_edge(b) - x).abs()));
        nearest.map_or(0, |character| character.bytes.start)
    }

    /// The next place for a caret on the screen, which in mixed directions is not the next in the text.
    pub fn beside(&self, place: usize, is_rightward: bool) -> usize {
        let order = |a: &(f32, usize), b: &(f32, usize)| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1));
        let (here, all) =
            ((self.caret_x(place), place), self.characters.iter().map(|it| (leading_edge(it), it.bytes.start)));
        let next = match is_rightward {
            true => all.filter(|other| order(other, &here).is_gt()).min_by(order),
            false => all.filter(|other| order(other, &here).is_lt()).max_by(order),
        };
        next.map_or(place, |next| next.1)
    }

    /// Where the text starts in a field's box. Right-to-left text that fits lies at the right.
    pub fn origin(&self, inside: Rect, scroll: f32) -> Vec2 {
        let spare = (inside.size() - self.set.size).max(vec2(0.0, f32::MIN));
        inside.top_left()
            + vec2(if self.set.layout.is_right_to_left() { spare.x } else { 0.0 } - scroll, (spare.y / 2.0).round())
    }
}
