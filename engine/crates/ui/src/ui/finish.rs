//! The end of a step: the declared tree is completed, laid out, and becomes the one that is shown.

use super::{
    Element, Role, Ui,
    arrangement::Place,
    caption::Sealed,
    draft::{Cursor, Draft, PHASES},
    feedback, focus, kind, letting_go, placing,
    service::Caches,
    text_cache::TextCache,
    theme::Part,
    tree::{Level, Node, Root, Settled, Text, Tree, hash},
};
use engine::{
    Context, Window,
    input::Keyboard,
    plugin::{Stepping, input::TakingKeys, platform::WindowState},
};
use glam::Vec2;
use std::rc::Rc;

const TOOLTIP_SECONDS: f32 = 0.5;
/// In ems.
const TOOLTIP_WIDTH: f32 = 20.0;

pub(super) fn finish(ui: &mut Ui, cx: &Context, is_paused: bool) {
    if ui.draft.get_mut().tree.nodes.is_empty() && ui.shown.tree.nodes.is_empty() {
        return;
    }
    let theme = ui.find_theme(cx);
    let canvas_size = cx.built_in::<Window>().size();
    let scale = theme.data().scale_for(canvas_size, ui.scale());
    let draft = ui.draft.get_mut();
    let tree = &mut draft.tree;
    (tree.theme, tree.font, tree.scale, tree.screen) =
        (Some(theme.data()), theme.own_font(), scale, canvas_size / scale);

    // A tree of nothing but frozen widgets has had none declared.
    tree.phases = Some(&PHASES);
    tree.is_in_old_replay = cx.built_in::<Keyboard>().notes().is_before_format_3;
    tree.has_touch_keyboard = cx.built_in::<Window>().has_touch_keyboard();
    add_roots(tree, cx, is_paused);
    freeze_what_did_not_run(draft, &ui.shown.tree, cx, is_paused);
    let memory = ui.memory.get_mut();
    draft.tree.is_right_to_left = ui.is_right_to_left.get().unwrap_or_else(|| is_language_right_to_left(cx));
    letting_go::close_overlays(&mut draft.tree, memory);
    declare_overlays(ui);
    let draft = ui.draft.get_mut();
    add_roots(&mut draft.tree, cx, is_paused);
    draft.drop_old_painters();
    link(&mut draft.tree);
    resolve(ui);

    let (Draft { tree, wanted_focus, .. }, memory) = (ui.draft.get_mut(), ui.memory.get_mut());
    let Caches { layout, texts, .. } = ui.caches.get_mut();
    layout.prepare(tree);
    placing::place_roots(tree, &ui.shown.tree, memory, layout, texts, cx);
    letting_go::release_holds(tree, &ui.shown.tree, memory, cx);
    let is_found = focus::settle(tree, &ui.shown.tree, memory, wanted_focus, cx);
    feedback::give(tree, &ui.shown.tree, memory, texts, cx);
    texts.sweep();
    let name = std::mem::take(wanted_focus);
    if !is_found {
        ui.report(hash(3, name.as_bytes()), || {
            format!("`ui.focus` was given \"{name}\", but no widget that can have the focus has that key or caption")
        });
    }

    let draft = ui.draft.get_mut();
    draft.wanted_focus = name;
    draft.wanted_focus.clear();
    match Rc::get_mut(&mut ui.shown.tree) {
        Some(old) => std::mem::swap(old, &mut draft.tree),
        None => ui.shown.tree = Rc::new(std::mem::take(&mut draft.tree)),
    }
    draft.clear();
}

#[cfg(feature = "translation")]
fn is_language_right_to_left(cx: &Context) -> bool {
    cx.built_service::<engine_kit::translation::Translations>().is_some_and(|texts| texts.is_right_to_left())
        && !cx.built_in::<Keyboard>().notes().is_before_format_3
}

#[cfg(not(feature = "translation"))]
fn is_language_right_to_left(_: &Context) -> bool {
    false
}

/// For the widgets that were declared since the last call.
fn add_roots(tree: &mut Tree, cx: &Context, was_paused: bool) {
    let first = tree.roots.last().map_or(0, |root| root.node + 1);
    for (node, Node { level, owner, .. }) in tree.nodes.iter().enumerate().skip(first) {
        if let Some(level) = *level {
            let owner = owner.map(|entry| cx.handle_of_entry(entry));
            tree.roots.push(Root { node, level, owner, is_frozen: false, was_paused, motion: Vec2::ZERO });
        }
    }
}

/// A paused game and a covered scene stand still and stay in view, and so do their widgets.
fn freeze_what_did_not_run(draft: &mut Draft, old: &Tree, cx: &Context, is_paused: bool) {
    for root in &old.roots {
        let node = &old.nodes[root.node];
        let stands_still = is_paused && !root.was_paused || root.owner.is_some_and(|owner| !cx.is_enabled(owner));
        let is_seen = root.owner.is_none_or(|owner| cx.has_component(owner) && cx.is_visible(owner));
        if stands_still
            && is_seen
            && root.level <= Level::Modal
            && node.parent.is_none()
            && draft.tree.find(node.id).is_none()
        {
            draft.tree.roots.push(Root { node: draft.tree.nodes.len(), is_frozen: true, ..root.clone() });
            copy(draft, old, root.node, None);
        }
    }
}

fn copy(draft: &mut Draft, old: &Tree, index: usize, parent: Option<usize>) {
    let mut node = Node { parent, previous: Some(index), ..old.nodes[index].clone() };
    for text in node.texts_mut() {
        *text = draft.tree.add_text(|out| out.push_str(old.text(*text)));
    }
    node.neighbors = [Text::default(); 4];
    node.secret = Text::default();
    node.painter = node.painter.map(|painter| draft.share_painter(old.painters[painter].clone()));
    node.move_rich_texts(|text| {
        let (place, copy) = draft.add_rich_text();
        copy.clone_from(&old.rich_texts[text]);
        place
    });
    let own = draft.tree.nodes.len();
    draft.tree.by_id.insert(node.id, own);
    draft.tree.nodes.push(node);
    let children = old.children_of(index).iter().filter(|&&child| old.nodes[child].level.is_none());
    children.for_each(|&child| copy(draft, old, child, Some(own)));
}

fn declare_overlays(ui: &Ui) {
    ui.draft.borrow_mut().cursor = Cursor { scope: hash(0, b"overlays"), ..Cursor::default() };
    ui.declare_keyboard();
    let due = ui.memory.borrow().live.dwelling.filter(|dwelling| dwelling.1 >= TOOLTIP_SECONDS);
    let Some(target) = due.and_then(|(id, _)| ui.draft.borrow().tree.find(id)) else { return };
    ui.draft.borrow_mut().tree.describe_spans(target);
    let Node { tooltip: text, rich_tooltip, .. } = ui.draft.borrow().tree.nodes[target];
    if !text.is_empty() {
        ui.note_beside(target, &("tooltip", "")).with(|node| {
            node.text = text;
            node.rich_text = rich_tooltip.map(|index| index as usize);
        });
    }
}

impl Ui {
    /// Text in a tooltip's box, under or over another widget.
    pub(super) fn note_beside(&self, other: usize, caption: &dyn Sealed) -> Element<'_> {
        let width = TOOLTIP_WIDTH * self.theme().data().text_size;
        self.add::<kind::Plain>(Role::Tooltip, Part::Tooltip, caption).max_width(width).with(|node| {
            node.level = Some(Level::Tooltip);
            node.place = Place::Beside(other);
        })
    }
}

/// Lists each widget's children, and sorts the roots from the bottom up.
fn link(tree: &mut Tree) {
    let Tree { nodes, children, roots, .. } = tree;
    nodes.iter_mut().for_each(|node| node.settled.children = 0..0);
    for index in 0..nodes.len() {
        nodes[index].parent.into_iter().for_each(|parent| nodes[parent].settled.children.end += 1);
    }
    let mut total = 0;
    for node in nodes.iter_mut() {
        total += std::mem::replace(&mut node.settled.children, total..total).end;
    }
    children.resize(total, 0);
    for index in 0..nodes.len() {
        if let Some(parent) = nodes[index].parent {
            children[nodes[parent].settled.children.end] = index;
            nodes[parent].settled.children.end += 1;
        }
    }
    roots.sort_unstable_by_key(|root| (!root.is_frozen, root.level, root.node));
    roots.iter().enumerate().for_each(|(index, root)| nodes[root.node].settled.root = index);
    tree.first_active = roots.iter().rposition(|root| root.level.traps() && !root.is_frozen).unwrap_or(0);
}

/// Works out what each widget inherits and what its styles say, and measures its caption.
fn resolve(ui: &Ui) {
    let tree = &mut ui.draft.borrow_mut().tree;
    let mut texts: TextCache = std::mem::take(&mut ui.caches.borrow_mut().texts);
    let theme = tree.theme.clone().expect("it was set at the start of the step's end");
    for index in 0..tree.nodes.len() {
        let class = Some(tree.text(tree.nodes[index].class)).filter(|name| !name.is_empty()).and_then(|name| {
            if !theme.classes.contains_key(name) {
                let location = tree.nodes[index].location.map(ToString::to_string).unwrap_or_default();
                ui.report(hash(4, name.as_bytes()), || {
                    format!("{location}: the theme has no class \"{name}\"; add `[class.{name}]` to it")
                });
            }
            theme.classes.get(name).cloned()
        });
        let (earlier, rest) = tree.nodes.split_at_mut(index);
        let node = &mut rest[0];
        let parent = node.parent.map(|parent| &earlier[parent]);
        let host = node.host().map(|host| &earlier[host]);
        let is_mirrored =
            node.is_right_to_left.unwrap_or(host.map_or(tree.is_right_to_left, |host| host.settled.is_mirrored));
        node.settled.class = class;
        let [own, class, part] = node.styles(&theme);
        let first = |get: fn(&super::style::StyleData) -> Option<f32>| own.and_then(get).or(class.and_then(get));
        let font =
            || own.and_then(|it| it.font.as_ref()).or(class.and_then(|it| it.font.as_ref())).or(host?.font.as_ref());
        let font = if node.font.is_none() { font().cloned() } else { None };
        let text_size = node.text_size.or(first(|it| it.text_size)).or(parent.and_then(|parent| parent.text_size));
        let padding =
            node.padding.or([own, class, part].iter().find_map(|style| (*style)?.padding)).unwrap_or_default();
        let gap = node.gap.or(first(|it| it.gap)).or(part.and_then(|it| it.gap)).unwrap_or(theme.gap);
        let size = text_size.or(part.and_then(|it| it.text_size)).unwrap_or(theme.text_size).max(0.1);
        let Settled { root, children, class, .. } = std::mem::take(&mut node.settled);
        node.settled =
            Settled { root, children, class, text_size: size, padding, gap, is_mirrored, ..Settled::default() };
        (node.font, node.text_size) = (node.font.take().or(font), text_size);
        if let Some(parent) = parent {
            node.is_disabled |= parent.is_disabled;
            // The game cannot reach these children to give them the option itself.
            if parent.arrangement.shrinks_text
                && (parent.role == Role::Tabs || parent.role == Role::DropDown || parent.part == Part::Popup)
            {
                node.arrangement.shrinks_text = true;
            }
            if node.level.is_none() {
                node.is_pointer_only |= parent.is_pointer_only;
                node.settled.root = parent.settled.root;
            }
        }
        if tree.shows_caption(index) {
            let node = &tree.nodes[index];
            tree.nodes[index].settled.text_extent = texts.caption(tree, node, f32::INFINITY).size;
        } else if let Place::Spans(..) = tree.nodes[index].place {
            tree.describe_spans(index);
        }
    }
    ui.caches.borrow_mut().texts = texts;
}
