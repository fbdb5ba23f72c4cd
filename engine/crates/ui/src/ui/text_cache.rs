//! Laid-out text, kept for as long as some widget shows it.

use super::{
    Role,
    theme::Part,
    tree::{Node, Tree},
};
use engine::{
    graphics::{Align, Font, PlacedCharacter, Rect},
    plugin::graphics::{FontRevision, Layout, Span, SpanFields, Style},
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
pub(super) struct FieldText<'a> {
    pub set: &'a SetText,
    /// The last is empty, and stands for the end.
    pub characters: &'a [PlacedCharacter],
}

pub(super) fn signature(text: &str, spans: &[Span], font: &Font, style: &Style) -> u64 {
    let mut hasher = FxHasher::default();
    (text, font.revision(), style.size.to_bits(), style.wrap.map(f32::to_bits), style.align, style.is_detailed)
        .hash(&mut hasher);
    if style.is_bold || style.fit.is_some() {
        (style.is_bold, style.fit.map(|room| room.to_array().map(f32::to_bits))).hash(&mut hasher);
    }
    for Span { end, style, icon, .. } in spans {
        let icon = icon.as_ref().map(|icon| icon.source.size().to_array().map(f32::to_bits));
        (end, style.own_font().map(Font::revision), style.own_scale().map(f32::to_bits), style.is_bold(), icon)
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

    /// The caption of a widget that has its place, with its top left corner.
    #[inline]
    pub fn placed_caption(&mut self, tree: &Tree, node: &Node) -> (&SetText, Vec2) {
        let inside = node.inside();
        let wraps = matches!(node.role, Role::Label | Role::Tooltip);
        let is_centered = matches!(node.role, Role::Button | Role::Tab);
        let set = if node.arrangement.shrinks_text {
            self.shrunk_caption(tree, node, is_centered)
        } else {
            self.caption(tree, node, if wraps { inside.w } else { f32::INFINITY })
        };
        let share = match node.text_align.unwrap_or(if is_centered { Align::Center } else { Align::Start }) {
            Align::Center => 0.5,
            Align::Right => 1.0,
            Align::Start if node.settled.is_mirrored => 1.0,
            Align::Start if set.layout.is_right_to_left() && node.control_part().is_none() => 1.0,
            _ => 0.0,
        };
        let spare = inside.size() - set.size;
        let is_paragraph = node.part == Part::Label && spare.y > node.settled.text_size * 2.0;
        let above = match node.role {
            Role::TextArea => tree.room_above_lines(node),
            _ if is_paragraph => 0.0,
            _ => spare.y / 2.0,
        };
        (set, inside.top_left() + vec2(spare.x * share, above).round())
    }

    fn shrunk_caption(&mut self, tree: &Tree, node: &Node, is_centered: bool) -> &SetText {
        let mut room = node.inside().size();
        if node.control_part().is_some() {
            room.x = node.mirror(node.settled.control).x - node.inside().x - node.settled.gap;
        }
        // Boxes are rounded to whole units.
        if node.settled.text_extent.cmple(room + 1.0).all() {
            return self.caption(tree, node, f32::INFINITY);
        }
        let room = room.max(Vec2::ONE);
        let (text, spans) = tree.caption(node);
        let mut style = Style { fit: Some(room), wrap: Some(room.x), ..node.text_style() };
        if is_centered && node.text_align.is_none() {
            style.align = Align::Center;
        }
        self.get(text, spans, tree.font_of(node), &style)
    }

    /// The value or an arrow of a control. `share` of the spare room lies left of it.
    pub fn plain(&mut self, tree: &Tree, node: &Node, text: &str, room: Vec2, share: f32) -> &SetText {
        let font = tree.font_of(node);
        let mut style = Style::new(node.settled.text_size);
        if node.arrangement.shrinks_text && self.get(text, &[], font, &style).size.x > room.x {
            // A slider's value may be higher than its track.
            let room = room.max(vec2(1.0, tree.line_height(node)));
            style.fit = Some(room);
            style.wrap = Some(room.x);
            style.align = match share {
                0.0 => Align::Left,
                1.0 => Align::Right,
                _ => Align::Center,
            };
        }
        self.get(text, &[], font, &style)
    }

    pub fn field(&mut self, tree: &Tree, node: &Node, text: &str) -> FieldText<'_> {
        let style = Style { is_detailed: true, ..tree.field_style(node) };
        let place = self.place_of(text, &[], tree.font_of(node), &style);
        let set = &self.entries[place];
        set.layout.characters(text, &mut self.characters);
        FieldText { set, characters: &self.characters }
    }

    /// The same without its characters, for a field that is not being edited.
    pub fn idle_field(&mut self, tree: &Tree, node: &Node, text: &str) -> &SetText {
        self.get(text, &[], tree.font_of(node), &tree.field_style(node))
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
        let align = match self.text_align.unwrap_or_default() {
            Align::Start if self.settled.is_mirrored => Align::Right,
            align => align,
        };
        Style { align, is_bold: self.is_bold, ..Style::new(self.settled.text_size) }
    }
}

impl Tree {
    fn field_style(&self, field: &Node) -> Style {
        let style = Style::new(field.settled.text_size);
        if field.role != Role::TextArea {
            return style;
        }
        let align = if field.settled.is_mirrored { Align::Right } else { Align::Start };
        Style { wrap: Some(self.inside_control(field).w.max(1.0)), align, ..style }
    }
}

impl SetText {
    /// Where the text starts in a field's box, if so many units of it lie left of that. A right-to-left line that fits
    /// lies at the right, and so does any line in a mirrored field.
    pub fn origin(&self, field: &Node, inside: Rect, scroll: f32) -> Vec2 {
        if field.role == Role::TextArea {
            return inside.top_left() - Vec2::Y * field.settled.scroll.round() as f32;
        }
        let spare = inside.size() - self.size;
        let is_at_right = self.layout.is_right_to_left() || field.settled.is_mirrored;
        let indent = if is_at_right { spare.x.max(0.0) } else { 0.0 };
        inside.top_left() + vec2(indent - scroll, (spare.y / 2.0).round())
    }
}

fn leading_edge(character: &PlacedCharacter) -> f32 {
    if character.right_to_left { character.bounds.right() } else { character.bounds.left() }
}

impl FieldText<'_> {
    /// It has no width, and is as high as its line.
    pub fn caret(&self, place: usize) -> Rect {
        let next = self.characters.iter().find(|character| character.bytes.start >= place);
        next.map_or(Rect::default(), |next| Rect { x: leading_edge(next), w: 0.0, ..next.bounds })
    }

    /// The nearest place for a caret, on the line that is nearest.
    pub fn place_at(&self, point: Vec2) -> usize {
        let line = self.characters.iter().find(|character| character.bounds.bottom() > point.y);
        let line = line.or(self.characters.last()).map(|character| character.line);
        let distance = |character: &&PlacedCharacter| (leading_edge(character) - point.x).abs();
        let on_line = self.characters.iter().filter(|character| Some(character.line) == line);
        on_line.min_by(|a, b| distance(a).total_cmp(&distance(b))).map_or(0, |character| character.bytes.start)
    }

    /// The next place for a caret along its line on the screen, which in mixed directions is not the next in the text.
    pub fn beside(&self, place: usize, is_rightward: bool) -> Option<usize> {
        let order = |a: &(f32, usize), b: &(f32, usize)| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1));
        let caret = self.caret(place);
        let here = (caret.x, place);
        let on_line = self.characters.iter().filter(|character| character.bounds.y == caret.y);
        let all = on_line.map(|character| (leading_edge(character), character.bytes.start));
        let next = match is_rightward {
            true => all.filter(|other| order(other, &here).is_gt()).min_by(order),
            false => all.filter(|other| order(other, &here).is_lt()).max_by(order),
        };
        next.map(|next| next.1)
    }
}
