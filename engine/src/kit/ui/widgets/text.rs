//! Labels and text fields.

use crate::{
    graphics::RichText,
    ui::{
        Caption, Element, Role, Ui,
        caption::{Nameless, append},
        draft::Draft,
        kind,
        memory::Signal,
        theme::Part,
        tree::hash,
    },
};
use std::{fmt::Display, panic::Location};

impl Ui {
    /// Text, which wraps where there is too little room. Nothing in it is read as markup.
    #[track_caller]
    pub fn label(&self, caption: impl Caption) -> Element<'_, kind::Label> {
        self.add(Role::Label, Part::Label, &caption)
    }

    /// A label in the theme's style for titles.
    #[track_caller]
    pub fn heading(&self, caption: impl Caption) -> Element<'_, kind::Label> {
        self.add(Role::Label, Part::Heading, &caption)
    }

    /// A label with styles and icons in it.
    #[track_caller]
    pub fn rich_label(&self, text: &RichText) -> Element<'_, kind::Label> {
        let index = {
            let mut draft = self.draft.borrow_mut();
            let (index, copy) = draft.add_rich_text();
            copy.clone_from(text);
            index
        };
        self.add(Role::Label, Part::Label, &Nameless).with(|node| node.rich_text = Some(index))
    }

    /// A label from [markup](RichText::from_markup), whose tags can name the theme's spans and icons. Put in what a
    /// player typed with [`fill`](Element::fill), or as the argument of a translated message: neither is read as
    /// markup. Wrong markup is logged and shown as it is.
    #[track_caller]
    pub fn markup(&self, markup: impl Caption) -> Element<'_, kind::Label> {
        let (label, theme, location) = (self.label(&markup), self.theme().data(), Location::caller());
        let draft = &mut *self.draft.borrow_mut();
        let mut source = std::mem::take(&mut draft.scratch);
        source.clear();
        markup.write_markup(&mut source);
        let (index, text) = draft.add_rich_text();
        match text.read_markup(&source, &theme.text_styles) {
            Ok(()) => draft.tree.nodes[label.index].rich_text = Some(index),
            Err(error) => self.report(hash(2, source.as_bytes()), || format!("{location}: {error}: {source}")),
        }
        draft.scratch = source;
        label
    }

    /// A line of text that the player edits.
    #[track_caller]
    pub fn text_field(&self, caption: impl Caption, text: &mut String) -> Element<'_, kind::TextField> {
        let field = self.add(Role::TextField, Part::Control, &caption);
        let (id, memory) = (field.id(), &mut *self.memory.borrow_mut());
        let is_changed = memory.live.finished_edit.take_if(|edit| edit.0 == id).map(|edit| *text = edit.1).is_some();
        match memory.live.editor.as_mut().filter(|editor| editor.field == id) {
            Some(editor) => {
                let is_changed = editor.exchange(text) || is_changed;
                field.with_text(&*editor, |node| &mut node.value).with(|node| node.is_changed = is_changed)
            }
            None => field.with_text(text, |node| &mut node.value).with(|node| node.is_changed = is_changed),
        }
    }
}

impl Element<'_, kind::Label> {
    /// Replaces each `{name}` of the markup. The value is never read as markup.
    pub fn fill(self, name: &str, value: impl Display) -> Self {
        let Draft { tree, scratch, .. } = &mut *self.ui.draft.borrow_mut();
        if let Some(index) = tree.nodes[self.index].rich_text {
            scratch.clear();
            append(scratch, value);
            tree.rich_texts[index].fill_in_place(name, scratch);
        }
        self
    }

    /// Shows only the first so many characters, each where it will be when all are shown.
    pub fn reveal(self, characters: f32) -> Self {
        self.with(|node| node.revealed = Some(characters))
    }

    /// How many characters it has, as [`reveal`](Self::reveal) counts them.
    pub fn character_count(&self) -> usize {
        let tree = &self.ui.draft.borrow().tree;
        unicode_segmentation::UnicodeSegmentation::graphemes(tree.caption(&tree.nodes[self.index]).0, true).count()
    }
}

impl Element<'_, kind::TextField> {
    /// What it shows while it is empty.
    pub fn hint(self, text: impl Display) -> Self {
        self.with_text(text, |node| &mut node.hint)
    }

    /// The most characters that the player can put in it, as a reader counts them. It is 4,096 unless set.
    pub fn max_length(self, characters: usize) -> Self {
        self.with(|node| node.max_length = Some(characters))
    }

    /// Whether the player pressed Enter in it in this step, or Done on the on-screen keyboard.
    pub fn submitted(&self) -> bool {
        self.has_signal(Signal::Submitted)
    }
}
