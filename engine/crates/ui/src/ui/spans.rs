//! The links and tooltips in a label's text. Each is a widget of its own inside the label, so that the pointer, the
//! focus and screen readers find it as they find any other.

use super::{
    Element, Role,
    arrangement::Place,
    caption::Nameless,
    kind,
    memory::Signal,
    text_cache::TextCache,
    theme::Part,
    tree::{Node, Text, Tree},
};
use engine::{
    graphics::Rect,
    plugin::graphics::{Markup, Span, SpanFields},
};
use std::ops::Range;

/// The next run of spans, from `from` on, that is one link or has one tooltip.
fn next_run(spans: &[Span], from: usize) -> Option<(Role, Range<usize>)> {
    fn note_of(span: &Span) -> Option<(Role, &str)> {
        match span.style.link_target() {
            Some(target) => Some((Role::Link, target)),
            None => span.style.tooltip_text().map(|text| (Role::Label, text)),
        }
    }
    let (first, note) = (from..spans.len()).find_map(|index| Some((index, note_of(&spans[index])?)))?;
    let count = spans[first..].iter().take_while(|span| note_of(span) == Some(note)).count();
    Some((note.0, first..first + count))
}

impl Element<'_, kind::Label> {
    #[track_caller]
    pub(super) fn with_rich_text(self, rich_text: Option<usize>) -> Self {
        let Some(rich_text) = rich_text else { return self };
        self.node().rich_text = Some(rich_text);
        let run_from = |from| next_run(self.ui.draft.borrow().tree.rich_texts[rich_text].spans(), from);
        let mut from = 0;
        while let Some((role, run)) = run_from(from) {
            let part = if role == Role::Link { Part::Link } else { Part::Group };
            self.ui.add::<kind::Plain>(role, part, &Nameless).with(|node| {
                node.parent = Some(self.index);
                node.level = None;
                node.place = Place::Spans(run.start as u32, run.end as u32);
            });
            from = run.end;
        }
        self
    }

    /// The target of the link in it that the player clicked, tapped or accepted in this step. Ask after any
    /// [`fill`](Self::fill).
    ///
    /// ```
    /// # use engine::ui::Ui;
    /// fn wants_the_map(ui: &Ui) -> bool {
    ///     ui.markup("Look at [link=map]the map[/] first.").link_pressed().as_deref() == Some("map")
    /// }
    /// ```
    pub fn link_pressed(&self) -> Option<String> {
        let tree = &self.ui.draft.borrow().tree;
        let memory = self.ui.memory.borrow();
        let mut inside = tree.nodes[self.index + 1..].iter().take_while(|node| node.parent == Some(self.index));
        let link = inside.find(|node| memory.has_signal(node.id, Signal::Pressed))?;
        let (spans, _) = tree.spans_of(link).filter(|_| tree.is_enabled(self.index))?;
        let target = spans[0].style.link_target()?;
        // The player pressed what the last step showed.
        let shown = &self.ui.shown.tree;
        (shown.text(shown.nodes[link.previous?].value) == target).then(|| target.to_owned())
    }
}

impl Tree {
    /// The spans that a widget lies over, and their bytes in its parent's text.
    fn spans_of(&self, node: &Node) -> Option<(&[Span], Range<usize>)> {
        let Place::Spans(first, end) = node.place else { return None };
        let (before, own) = self.caption(&self.nodes[node.parent?]).1[..end as usize].split_at(first as usize);
        Some((own, before.last().map_or(0, |span| span.end)..own.last()?.end))
    }

    /// Gives the widget its text, target and tooltip, now that the game has filled the blanks in.
    pub(super) fn describe_spans(&mut self, index: usize) {
        let mut strings = std::mem::take(&mut self.strings);
        let node = &self.nodes[index];
        let texts = self.spans_of(node).zip(node.parent).map(|((spans, bytes), label)| {
            let text = &self.caption(&self.nodes[label]).0[bytes];
            let target = spans[0].style.link_target().unwrap_or_default();
            let tooltip = spans.iter().find_map(|span| span.style.tooltip_text()).unwrap_or_default();
            [text, target, tooltip].map(|text| Text::append_to(&mut strings, |out| out.push_str(text)))
        });
        self.strings = strings;
        if let Some(texts) = texts {
            let node = &mut self.nodes[index];
            [node.text, node.value, node.tooltip] = texts;
        }
    }

    /// Notes the widget's box on each line, and gives the first. Its label has its place already.
    pub(super) fn place_spans(&mut self, index: usize, texts: &mut TextCache) -> Rect {
        let mut areas = std::mem::take(&mut self.span_areas);
        let first = areas.len();
        let node = &self.nodes[index];
        if let Some(((_, bytes), label)) = self.spans_of(node).zip(node.parent) {
            let (set, corner) = texts.placed_caption(self, &self.nodes[label]);
            set.layout.for_each_area(bytes, |area| areas.push((index, area.translated(corner))));
        }
        self.span_areas = areas;
        self.span_areas.get(first).map_or(Rect::default(), |area| area.1)
    }

    pub(super) fn areas_of_spans(&self, index: usize) -> impl Iterator<Item = Rect> {
        self.span_areas.iter().filter(move |area| area.0 == index).map(|area| area.1)
    }
}
