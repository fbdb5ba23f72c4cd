//! The tree while it is being declared, and how each widget gets its identity.

use super::{
    Element, Role, Ui,
    caption::Sealed,
    service::Phases,
    theme::Part,
    tree::{Id, Level, Node, Painter, Tree, hash},
};
use engine::{
    Context,
    graphics::RichText,
    input::{Key, Keyboard},
    plugin::{Stepping, input::TakingKeys},
};
#[cfg(feature = "translation")]
use engine_kit::plugin::Phrases;
use std::{any::Any, cell::Cell, panic::Location, rc::Rc};

pub(super) static PHASES: Phases =
    Phases { read_input: super::input::read, finish: super::finish::finish, paint: super::paint::paint };

#[derive(Default)]
pub(super) struct Draft {
    pub tree: Tree,
    pub cursor: Cursor,
    pub wanted_focus: String,
    pub scratch: String,
    /// Keys, with the letters that the player's layout has on them.
    pub moved_letters: Vec<(Key, Key)>,
    #[cfg(feature = "translation")]
    pub phrasebook: Option<engine_kit::plugin::Phrasebook>,
    running: Rc<Cell<Option<u32>>>,
    rich_texts_used: usize,
    painters_used: usize,
}

/// Where the next widget goes.
#[derive(Clone, Copy, Default)]
pub(super) struct Cursor {
    pub parent: Option<usize>,
    /// The nearest container that has a key.
    pub scope: Id,
    /// How many widgets with no key it has had. Those that take input are counted apart, so that a label which comes
    /// and goes does not move the focus.
    pub unnamed: [u32; 2],
    pub owner: Option<u32>,
}

impl Draft {
    /// Tells where a widget was declared outside a step, if one was.
    pub fn begin(&mut self, cx: &Context) -> Option<&'static Location<'static>> {
        let stray = self.tree.nodes.first().and_then(|node| node.location);
        self.clear();
        self.moved_letters.clear();
        self.moved_letters.extend(cx.built_in::<Keyboard>().moved_letters());
        self.running = cx.running_component().clone();
        #[cfg(feature = "translation")]
        {
            self.phrasebook =
                cx.built_service::<engine_kit::translation::Translations>().map(|texts| texts.phrasebook());
        }
        stray
    }

    pub fn clear(&mut self) {
        let tree = &mut self.tree;
        tree.nodes.clear();
        tree.roots.clear();
        tree.by_id.clear();
        tree.strings.clear();
        tree.span_areas.clear();
        tree.waiting_row = None;
        tree.has_password_field = false;
        self.cursor = Cursor::default();
        self.rich_texts_used = 0;
        self.painters_used = 0;
    }

    pub fn add_rich_text(&mut self) -> (usize, &mut RichText) {
        let index = self.rich_texts_used;
        self.rich_texts_used += 1;
        self.tree.rich_texts.resize_with(self.tree.rich_texts.len().max(index + 1), RichText::new);
        (index, &mut self.tree.rich_texts[index])
    }

    pub fn add_painter<F: Painter>(&mut self, painter: F) -> usize {
        let old = self.tree.painters.get_mut(self.painters_used).and_then(Rc::get_mut);
        match old.and_then(|old| (old as &mut dyn Any).downcast_mut::<F>()) {
            Some(old) => *old = painter,
            None => return self.share_painter(Rc::new(painter)),
        }
        self.painters_used += 1;
        self.painters_used - 1
    }

    pub fn share_painter(&mut self, painter: Rc<dyn Painter>) -> usize {
        self.tree.painters.truncate(self.painters_used);
        self.tree.painters.push(painter);
        self.painters_used += 1;
        self.painters_used - 1
    }

    /// Lets go of what the painters of earlier steps hold.
    pub fn drop_old_painters(&mut self) {
        self.tree.painters.truncate(self.painters_used);
    }
}

impl Ui {
    #[track_caller]
    pub(super) fn add<K>(&self, role: Role, part: Part, caption: &dyn Sealed) -> Element<'_, K> {
        Element::new(self, self.add_node(role, part, caption, Location::caller()))
    }

    fn add_node(&self, role: Role, part: Part, caption: &dyn Sealed, location: &'static Location<'static>) -> usize {
        let draft = &mut *self.draft.borrow_mut();
        let (tree, cursor) = (&mut draft.tree, &mut draft.cursor);
        tree.phases = Some(&PHASES);
        if cursor.parent.is_none() && cursor.owner != draft.running.get() {
            // Each component has a scope of its own, so that a hundred enemies can each declare a "health" bar.
            let owner = draft.running.get();
            *cursor =
                Cursor { scope: owner.map_or(0, |entry| hash(1, &entry.to_le_bytes())), owner, ..Cursor::default() };
        }
        let (key, text) = (tree.add_text(|out| caption.write_key(out)), tree.add_text(|out| caption.write_text(out)));
        let is_keyed = !key.is_empty() && !matches!(role, Role::Label | Role::Image);
        let id = if is_keyed {
            hash(cursor.scope, tree.text(key).as_bytes())
        } else {
            let count = &mut cursor.unnamed[usize::from(role.takes_input())];
            *count += 1;
            hash(!cursor.scope ^ u64::from(role.takes_input()), &count.to_le_bytes())
        };
        let (parent, owner, location, is_focusable) = (cursor.parent, cursor.owner, Some(location), role.takes_input());
        let level = parent.is_none().then_some(Level::Normal);
        tree.nodes.push(Node {
            role,
            part,
            parent,
            level,
            owner,
            location,
            key,
            text,
            is_focusable,
            ..Node::default()
        });
        let index = tree.nodes.len() - 1;
        self.identify(tree, index, id, is_keyed);
        index
    }

    /// The second of two widgets with one id gets another, so that both still work.
    pub(super) fn identify(&self, tree: &mut Tree, index: usize, wanted: Id, is_keyed: bool) {
        let mut id = wanted;
        let first = *tree.by_id.entry(id).or_insert(index);
        if first != index {
            id = hash(id, &(index as u32 - first as u32).to_le_bytes());
            tree.by_id.insert(id, index);
            let [one, other] = [first, index].map(|index| tree.nodes[index].location.unwrap_or(Location::caller()));
            let key = tree.text(tree.nodes[index].key);
            if is_keyed {
                self.report(hash(other.line().into(), other.file().as_bytes()), || {
                    format!(
                        "two widgets side by side have the key \"{key}\", at {one} and at {other}; give each its own, \
                         as in `(\"key\", \"{key}\")`, or put each in a row with a `.key(..)`"
                    )
                });
            }
        }
        let (node, shown) = (&mut tree.nodes[index], &self.shown.tree);
        let is_in_place = shown.nodes.get(index).is_some_and(|old| old.id == id);
        (node.id, node.previous) = (id, if is_in_place { Some(index) } else { shown.find(id) });
    }

    /// Runs `declare` with the widget at `index` as the parent.
    pub(super) fn inside(&self, index: usize, declare: impl FnOnce()) {
        let (outer, is_transparent) = {
            let Draft { tree, cursor, .. } = &mut *self.draft.borrow_mut();
            let (outer, node) = (*cursor, &tree.nodes[index]);
            let is_transparent = node.role == Role::Group && node.key.is_empty();
            cursor.parent = Some(index);
            if !is_transparent {
                (cursor.scope, cursor.unnamed) = (node.id, [0; 2]);
            }
            (outer, is_transparent)
        };
        declare();
        let cursor = &mut self.draft.borrow_mut().cursor;
        *cursor = if is_transparent { Cursor { unnamed: cursor.unnamed, ..outer } } else { outer };
    }
}
