//! Labels and text fields.

use crate::ui::{
    Caption, Element, Password, Role, Ui, caption::Nameless, kind, memory::Signal, password::stars, theme::Part,
    tree::hash,
};
use engine::{graphics::RichText, plugin::graphics::Markup};
use std::{fmt::Display, panic::Location};

const DEFAULT_ROWS: u16 = 4;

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
        self.add(Role::Label, Part::Label, &Nameless).with_rich_text(Some(index))
    }

    /// A label from [markup](RichText::from_markup), whose tags can name the theme's spans and icons. Put in what a
    /// player typed with [`fill`](Element::fill), or as the argument of a translated message: neither is read as
    /// markup. Wrong markup is logged and shown as it is. A tag that an argument makes wrong is logged and has no effect.
    #[track_caller]
    pub fn markup(&self, markup: impl Caption) -> Element<'_, kind::Label> {
        let rich_text = self.read_markup(&markup);
        self.label(&markup).with_rich_text(rich_text)
    }

    /// Gives its place among the tree's rich texts, or logs what is wrong with it.
    #[track_caller]
    pub(in crate::ui) fn read_markup(&self, markup: &impl Caption) -> Option<usize> {
        let theme = self.theme().data();
        let location = Location::caller();
        let draft = &mut *self.draft.borrow_mut();
        let mut source = std::mem::take(&mut draft.scratch);
        source.clear();
        markup.write_markup(&mut source);
        let (index, text) = draft.add_rich_text();
        let outcome = text.read_markup(&source, &theme.text_styles);
        if let Err(error) | Ok(Some(error)) = &outcome {
            self.report(hash(2, source.as_bytes()), || format!("{location}: {error}: {}", RichText::readable(&source)));
        }
        draft.scratch = source;
        outcome.is_ok().then_some(index)
    }

    /// A line of text that the player edits.
    #[track_caller]
    pub fn text_field(&self, caption: impl Caption, text: &mut String) -> Element<'_, kind::TextField> {
        self.add_field(Role::TextField, &caption, text)
    }

    /// Text of several lines that the player edits. It wraps and scrolls. Enter starts a new line, and Ctrl+Enter
    /// submits it. It shows four lines unless it is given [`rows`](Element::rows) or a height.
    #[track_caller]
    pub fn text_area(&self, caption: impl Caption, text: &mut String) -> Element<'_, kind::TextField> {
        self.add_field(Role::TextArea, &caption, text).rows(DEFAULT_ROWS)
    }

    /// A text field that shows a star for each character. Its text cannot be copied, and reaches no replay, snapshot
    /// file, input method or screen reader.
    #[track_caller]
    pub fn password_field(&self, caption: impl Caption, password: &mut Password) -> Element<'_, kind::TextField> {
        self.draft.borrow_mut().tree.has_password_field = true;
        self.add_field(Role::PasswordField, &caption, &mut password.0).with_text(&password.0, |node| &mut node.secret)
    }

    #[track_caller]
    fn add_field(&self, role: Role, caption: &impl Caption, text: &mut String) -> Element<'_, kind::TextField> {
        let field = self.add(role, Part::Control, caption);
        let id = field.id();
        let live = &mut self.memory.borrow_mut().live;
        let mut is_changed = false;
        for (_, edited) in live.finished_edits.extract_if(.., |edit| edit.0 == id) {
            if field.is_enabled() {
                *text = edited;
                is_changed = true;
            }
        }
        let field = match live.editor.as_mut().filter(|editor| editor.field == id) {
            Some(editor) => {
                editor.is_dirty &= field.is_enabled();
                is_changed |= editor.exchange(text);
                field.with_text(&*editor, |node| &mut node.value)
            }
            None if role == Role::PasswordField => field.with_text(stars(text), |node| &mut node.value),
            None => field.with_text(text, |node| &mut node.value),
        };
        field.with(|node| node.is_changed = is_changed)
    }
}

impl Element<'_, kind::Label> {
    /// Shows only the first so many characters, each where it will be when all are shown.
    pub fn reveal(self, characters: f32) -> Self {
        self.with(|node| node.revealed = Some(characters))
    }

    /// How many characters it has, as [`reveal`](Self::reveal) counts them.
    pub fn character_count(&self) -> usize {
        let tree = &self.ui.draft.borrow().tree;
        engine::plugin::graphics::visible_characters(tree.caption(&tree.nodes[self.index]).0).count()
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

    /// How many lines a text area shows at once.
    pub fn rows(self, count: u16) -> Self {
        self.with(|node| node.rows = count.max(1))
    }

    /// Whether the player pressed Enter in it in this step, or Done on the on-screen keyboard. A text area takes
    /// Ctrl+Enter.
    pub fn submitted(&self) -> bool {
        self.has_signal(Signal::Submitted)
    }
}
