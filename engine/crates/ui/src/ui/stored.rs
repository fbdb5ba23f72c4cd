//! The last step's widgets in a snapshot file.
//!
//! Input is tested against them, and those of a covered scene or a paused game are not declared again. They are still only
//! derived from the world, so a file whose widgets cannot be read loads without them.

use super::{
    Role, Ui,
    arrangement::Place,
    draft::PHASES,
    memory::Live,
    tree::{Node, Root, Text, Tree},
    widgets::KeyCap,
};
use engine::{
    Context,
    graphics::{Font, Rect, RichText},
    plugin::{
        Stepping,
        graphics::Markup,
        input::TakingKeys,
        platform::WindowState,
        snapshot_format::{ApplySection, SNAPSHOT_SECTIONS, Section, SectionKind},
    },
};
use glam::Vec2;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json_lenient::{self as json, Value, value::RawValue};
use std::rc::Rc;

/// It goes up when a field changes its meaning.
const VERSION: u32 = 1;

engine::register!(SNAPSHOT_SECTIONS, name = "widgets", value = SectionKind::of::<StoredWidgets>(), plugin = "engine");

/// Painting recurses, so a file must not nest widgets without limit.
const DEEPEST: usize = 200;

/// `Widget` is a [`Node`], or one without the fields that have their defaults.
#[derive(Serialize, Deserialize)]
struct StoredWidgets<Widget = Node> {
    version: u32,
    nodes: Vec<Widget>,
    children: Vec<usize>,
    roots: Vec<Root>,
    first_active: usize,
    strings: String,
    rich_texts: Vec<RichText>,
    span_areas: Vec<(usize, Rect)>,
    scale: f32,
    screen: Vec2,
    is_right_to_left: bool,
    live: Live,
}

/// A font that was made in code may not be there to be had. The theme's then serves.
pub(super) fn font_if_any<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Font>, D::Error> {
    let written = Box::<RawValue>::deserialize(deserializer)?;
    Ok(json::from_str(written.get()).ok())
}

fn without_defaults(value: &mut Value, defaults: &Value) {
    let (Some(fields), Some(defaults)) = (value.as_object_mut(), defaults.as_object()) else { return };
    fields.retain(|name, field| defaults.get(name) != Some(field));
    for name in ["arrangement", "settled"] {
        if let Some((part, defaults)) = fields.get_mut(name).zip(defaults.get(name)) {
            without_defaults(part, defaults);
        }
    }
}

impl Section for StoredWidgets {
    /// `None` if there has never been a widget. Assets go to the table of the file that is being written.
    fn write(cx: &Context) -> Option<Box<RawValue>> {
        let ui = cx.built_service::<Ui>()?;
        let tree = &*ui.shown.tree;
        // With no widgets just now, the UI still follows the pointer and the devices.
        tree.phases?;
        let mut live = ui.memory.borrow().live.clone();
        let is_typing_password = live.editor.take_if(|editor| editor.is_secret()).is_some();
        let defaults = json::to_value(Node::default()).ok()?;
        let mut strings = String::new();
        let mut rich_texts = Vec::new();
        let mut nodes = Vec::new();
        for node in &tree.nodes {
            let mut node = node.clone();
            // Not even its length.
            if node.role == Role::PasswordField || is_typing_password && node.key_cap == Some(KeyCap::Mirror) {
                node.value = Text::default();
            }
            node.secret = Text::default();
            for text in node.texts_mut().filter(|text| !text.is_empty()) {
                *text = Text::append_to(&mut strings, |out| out.push_str(tree.text(*text)));
            }
            for text in node.texts_mut().filter(|text| text.is_empty()) {
                *text = Text::default();
            }
            node.move_rich_texts(|index| {
                rich_texts.push(tree.rich_texts[index].clone());
                rich_texts.len() - 1
            });
            let mut written = json::to_value(node).ok()?;
            without_defaults(&mut written, &defaults);
            nodes.push(written);
        }
        let stored = StoredWidgets {
            version: VERSION,
            nodes,
            children: tree.children.clone(),
            roots: tree.roots.clone(),
            first_active: tree.first_active,
            strings,
            rich_texts,
            span_areas: tree.span_areas.clone(),
            scale: tree.scale,
            screen: tree.screen,
            is_right_to_left: tree.is_right_to_left,
            live,
        };
        json::value::to_raw_value(&stored).ok()
    }

    /// Assets come from the table of the file that is being read.
    fn read(written: &RawValue) -> Option<ApplySection> {
        let stored = json::from_str(written.get()).ok().filter(StoredWidgets::is_sound)?;
        Some(Box::new(move |cx| stored.show(cx)))
    }
}

impl StoredWidgets {
    /// Whether every number that stands for a place does lead to one.
    fn is_sound(&self) -> bool {
        let count = self.nodes.len();
        let is_root = |root: &Root| self.nodes.get(root.node).is_some_and(|node| node.level.is_some());
        self.version == VERSION
            && self.scale > 0.0
            && self.first_active <= self.roots.len()
            && self.roots.iter().all(is_root)
            && self.span_areas.iter().all(|area| area.0 < count)
            && (0..count).all(|index| self.has_sound_links(index) && self.has_sound_texts(&self.nodes[index]))
            && self.live.editor.as_ref().is_none_or(|editor| editor.is_sound() && !editor.is_secret())
    }

    fn has_sound_links(&self, index: usize) -> bool {
        let node = &self.nodes[index];
        let is_earlier = |other: Option<usize>| other.is_none_or(|other| other < index);
        let is_own = |&child: &usize| self.nodes.get(child).is_some_and(|child| child.parent == Some(index));
        let children = self.children.get(node.settled.children.clone());
        // Those before it have been checked.
        let mut ancestors = std::iter::successors(node.parent, |&parent| self.nodes[parent].parent);
        [node.parent, node.host(), node.settled.list].into_iter().all(is_earlier)
            && ancestors.nth(DEEPEST).is_none()
            && node.settled.root < self.roots.len()
            && children.is_some_and(|children| children.iter().all(is_own) && children.is_sorted_by(|a, b| a < b))
    }

    fn has_sound_texts(&self, node: &Node) -> bool {
        let rich_text = |index: Option<usize>| self.rich_texts.get(index?);
        let lies_over_spans = |first: u32, end: u32| {
            let label = rich_text(node.parent.and_then(|parent| self.nodes[parent].rich_text));
            label.is_some_and(|label| first < end && end as usize <= label.spans().len())
        };
        let mut rich_texts = [node.rich_text, node.rich_tooltip.map(|index| index as usize)].into_iter().flatten();
        node.clone().texts_mut().all(|text| self.strings.get(text.0 as usize..text.1 as usize).is_some())
            && rich_texts.all(|index| index < self.rich_texts.len())
            && if let Place::Spans(first, end) = node.place { lies_over_spans(first, end) } else { true }
    }

    fn show(self, cx: &Context) {
        let Ok(mut ui) = cx.get_service_mut::<Ui>() else { return };
        let theme = ui.find_theme(cx);
        let mut tree = Tree {
            by_id: self.nodes.iter().enumerate().map(|(index, node)| (node.id, index)).collect(),
            has_password_field: self.nodes.iter().any(|node| node.role == Role::PasswordField),
            nodes: self.nodes,
            children: self.children,
            roots: self.roots,
            first_active: self.first_active,
            strings: self.strings,
            rich_texts: self.rich_texts,
            span_areas: self.span_areas,
            theme: Some(theme.data()),
            font: theme.own_font(),
            scale: self.scale,
            screen: self.screen,
            is_right_to_left: self.is_right_to_left,
            is_in_old_replay: cx.built_in::<engine::input::Keyboard>().notes().is_before_format_3,
            has_touch_keyboard: cx.built_in::<engine::Window>().has_touch_keyboard(),
            phases: Some(&PHASES),
            ..Tree::default()
        };
        for index in 0..tree.nodes.len() {
            tree.nodes[index].settled.class = tree.theme().classes.get(tree.text(tree.nodes[index].class)).cloned();
        }
        ui.shown.tree = Rc::new(tree);
        ui.memory.get_mut().live = self.live;
    }
}
