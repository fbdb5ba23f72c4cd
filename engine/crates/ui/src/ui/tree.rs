//! The widgets of one step. Painting, input, tests and screen readers all read this.

use super::{
    Role,
    arrangement::{Anchor, Arrangement, Flow, Place},
    service::Phases,
    style::{Amounts, Style, StyleData, WidgetState},
    theme::{Part, ThemeData},
    widgets::KeyCap,
};
use engine::{
    AnyHandle, Context,
    graphics::{Align, Canvas, Color, Font, Rect, RichText},
    plugin::{
        fnv,
        graphics::{Icon, Markup, RectBounds, Span},
    },
};
use glam::{Affine2, Vec2};
use rustc_hash::FxHashMap;
use std::{any::Any, ops::Range, panic::Location, rc::Rc};

/// What a widget is known by from one step to the next: a hash of its key and those of its parents.
pub(super) type Id = u64;

/// It is the same on every system, so that ids can be stored.
pub(super) fn hash(seed: Id, bytes: &[u8]) -> Id {
    let start = (seed ^ fnv::START).rotate_left(23).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    fnv::extend(start, bytes)
}

/// Bytes of [`Tree::strings`].
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Text(pub u32, pub u32);

impl Text {
    pub fn append_to(strings: &mut String, write: impl FnOnce(&mut String)) -> Self {
        let start = strings.len();
        write(strings);
        Self(start as u32, strings.len() as u32)
    }

    pub fn is_empty(self) -> bool {
        self.0 == self.1
    }
}

/// Higher ones are painted over lower ones, and get input first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Level {
    World,
    #[default]
    Normal,
    Modal,
    Popup,
    Keyboard,
    Tooltip,
}

impl Level {
    /// Whether what lies under it gets no input.
    pub fn traps(self) -> bool {
        matches!(self, Self::Modal | Self::Popup | Self::Keyboard)
    }
}

/// The sizes of a long list, which has widgets only for the cells in view.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Cells {
    pub count: usize,
    pub length: f32,
}

/// What the game said about a widget. Its parent comes before it in the tree.
#[derive(Clone, Default)]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub(super) struct Node {
    pub id: Id,
    pub role: Role,
    pub part: Part,
    pub parent: Option<usize>,
    /// It lies on the screen by itself, and not inside its parent.
    pub level: Option<Level>,
    /// The entry of the component that declared it.
    #[cfg_attr(feature = "storage", serde(skip))]
    pub owner: Option<u32>,
    #[cfg_attr(feature = "storage", serde(skip))]
    pub location: Option<&'static Location<'static>>,
    /// Where it was in the last step's tree.
    pub previous: Option<usize>,

    pub key: Text,
    pub text: Text,
    /// The option that is chosen, or what is typed.
    pub value: Text,
    /// The text of a password field, whose value is stars.
    #[cfg_attr(feature = "storage", serde(skip))]
    pub secret: Text,
    pub hint: Text,
    pub tooltip: Text,
    pub class: Text,
    /// By `Direction`.
    pub neighbors: [Text; 4],
    pub rich_text: Option<usize>,
    pub rich_tooltip: Option<u32>,
    #[cfg_attr(feature = "storage", serde(skip))]
    pub painter: Option<usize>,
    pub image: Option<Icon>,
    pub fraction: f32,
    pub step: Option<f64>,
    pub max_length: Option<usize>,
    /// How many lines a text area shows.
    pub rows: u16,
    pub revealed: Option<f32>,
    pub cells: Option<Cells>,
    pub payload: Option<usize>,
    pub key_cap: Option<KeyCap>,

    pub is_selected: bool,
    pub is_disabled: bool,
    pub is_focusable: bool,
    pub is_pointer_only: bool,
    pub keeps_on_screen: bool,
    pub is_autofocus: bool,
    pub is_changed: bool,
    pub is_bold: bool,
    pub is_right_to_left: Option<bool>,
    /// Which answers the game asked for, and so which input the widget takes.
    pub hears_press: bool,
    pub hears_back: bool,
    pub hears_drop: bool,

    pub arrangement: Arrangement,
    pub place: Place,
    pub anchor: Option<Anchor>,
    pub style: Option<Style>,
    #[cfg_attr(feature = "storage", serde(deserialize_with = "super::stored::font_if_any"))]
    pub font: Option<Font>,
    pub text_size: Option<f32>,
    pub text_align: Option<Align>,
    pub padding: Option<Vec2>,
    pub gap: Option<f32>,
    pub color: Option<Color>,
    pub background: Option<Color>,
    pub accent: Option<Color>,
    pub pose: Option<Pose>,
    #[cfg_attr(feature = "storage", serde(skip))]
    pub group: Option<Box<super::paint::Grouped>>,

    pub settled: Settled,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Pose {
    pub offset: Vec2,
    pub scale: f32,
    pub rotation: f32,
    pub opacity: f32,
}

impl Default for Pose {
    fn default() -> Self {
        Self { offset: Vec2::ZERO, scale: 1.0, rotation: 0.0, opacity: 1.0 }
    }
}

impl Pose {
    pub fn about(self, center: Vec2) -> Affine2 {
        Affine2::from_scale_angle_translation(Vec2::splat(self.scale), self.rotation, center + self.offset)
            * Affine2::from_translation(-center)
    }
}

/// What the end of the step works out. It is measured in the UI's units.
#[derive(Clone, Default)]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub(super) struct Settled {
    pub root: usize,
    /// In [`Tree::children`].
    pub children: Range<usize>,
    #[cfg_attr(feature = "storage", serde(skip))]
    pub class: Option<Style>,
    pub text_size: f32,
    pub padding: Vec2,
    pub gap: f32,
    pub text_extent: Vec2,
    /// Whether it is laid out from right to left.
    pub is_mirrored: bool,
    /// Before `transform`.
    pub rect: Rect,
    /// The track, switch or box beside its caption.
    pub control: Rect,
    pub transform: Option<Affine2>,
    /// What the lists round it let through. For one that is turned, it is the upright box round that.
    pub clip: Option<Rect>,
    /// The innermost list round it.
    pub list: Option<usize>,
    /// For a list or a text area: how far it is scrolled, and how far it can be.
    pub scroll: f64,
    pub max_scroll: f64,
    pub states: [bool; 6],
    pub amounts: Amounts,
}

impl Node {
    /// All but the secret.
    pub fn texts_mut(&mut self) -> impl Iterator<Item = &mut Text> {
        let own = [&mut self.key, &mut self.text, &mut self.value, &mut self.hint, &mut self.tooltip, &mut self.class];
        own.into_iter().chain(&mut self.neighbors)
    }

    /// `copy` is given the place of each in its tree, and answers with the place in another.
    pub fn move_rich_texts(&mut self, mut copy: impl FnMut(usize) -> usize) {
        self.rich_text = self.rich_text.map(&mut copy);
        self.rich_tooltip = self.rich_tooltip.map(|text| copy(text as usize) as u32);
    }

    pub fn is_in_flow(&self) -> bool {
        self.level.is_none() && self.place == Place::InFlow
    }

    /// The theme's part for the track, switch or box beside its caption.
    pub fn control_part(&self) -> Option<Part> {
        Some(match self.role {
            Role::Toggle => Part::Switch,
            Role::Slider => Part::Track,
            Role::ProgressBar => Part::Bar,
            Role::Choice | Role::DropDown => Part::Choice,
            Role::TextField | Role::TextArea | Role::PasswordField => Part::Field,
            _ => return None,
        })
    }

    pub fn inside(&self) -> Rect {
        let Settled { rect, padding, .. } = self.settled;
        Rect::from_top_left(rect.top_left() + padding, (rect.size() - padding * 2.0).max(Vec2::ZERO))
    }

    pub fn bounds(&self) -> Rect {
        self.settled.transform.map_or(self.settled.rect, |transform| self.settled.rect.bounds_under(transform))
    }

    pub fn visible_bounds(&self) -> Option<Rect> {
        self.settled.clip.map_or(Some(self.bounds()), |clip| clip.intersection(self.bounds()))
    }

    /// A point of the screen, as the widget's own rectangles measure it.
    pub fn local(&self, point: Vec2) -> Vec2 {
        self.settled.transform.map_or(point, |transform| transform.inverse().transform_point2(point))
    }

    /// Turns an area of it from how it lies from left to right into how it is shown, or back.
    pub fn mirror(&self, area: Rect) -> Rect {
        let Settled { rect, is_mirrored, .. } = self.settled;
        if is_mirrored { Rect { x: rect.left() + rect.right() - area.right(), ..area } } else { area }
    }

    /// As [`local`](Self::local), but as if the widget lay from left to right.
    pub fn unmirrored(&self, point: Vec2) -> Vec2 {
        self.mirror(Rect::from_top_left(self.local(point), Vec2::ZERO)).top_left()
    }

    /// For each axis, the sign of the way in which its content runs.
    pub fn forward(&self) -> Vec2 {
        Vec2::new(if self.settled.is_mirrored { -1.0 } else { 1.0 }, 1.0)
    }

    /// The widget that it belongs to: for a tooltip its target, and otherwise its parent.
    pub fn host(&self) -> Option<usize> {
        if let Place::Beside(other) = self.place { Some(other) } else { self.parent }
    }

    /// Whether its edges are not those of its [`bounds`](Self::bounds).
    pub fn is_turned(&self) -> bool {
        self.settled.transform.is_some_and(|transform| transform.matrix2.x_axis.y != 0.0)
    }

    /// For a list: 0 if it scrolls sideways, and 1 if not.
    pub fn axis(&self) -> usize {
        match (self.arrangement.flow, self.arrangement.wraps) {
            (Flow::Row, false) | (Flow::Column, true) => 0,
            _ => 1,
        }
    }

    pub fn amount(&self, state: WidgetState) -> f32 {
        self.settled.amounts[state as usize]
    }

    /// The first that sets a thing decides it.
    pub fn styles<'a>(&'a self, theme: &'a ThemeData) -> [Option<&'a StyleData>; 3] {
        [self.style.as_ref(), self.settled.class.as_ref(), Some(theme.part(self.part))].map(|style| Some(&*style?.0))
    }
}

/// A widget that lies on the screen by itself, with all that is inside it.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Root {
    pub node: usize,
    pub level: Level,
    pub owner: Option<AnyHandle>,
    /// Its owner is paused or covered, so it stays as it was and takes no input.
    pub is_frozen: bool,
    pub was_paused: bool,
    /// How far it moved in the last step, if it follows a point in the world.
    pub motion: Vec2,
}

/// It is also given the component that declared the widget.
pub(super) trait Painter: Any + Fn(&mut Canvas, Rect, &Context, Option<AnyHandle>) {}

impl<F: Any + Fn(&mut Canvas, Rect, &Context, Option<AnyHandle>)> Painter for F {}

#[derive(Default)]
pub(super) struct Tree {
    pub nodes: Vec<Node>,
    pub children: Vec<usize>,
    /// From the bottom up.
    pub roots: Vec<Root>,
    /// The roots before this one get no input.
    pub first_active: usize,
    pub by_id: FxHashMap<Id, usize>,
    pub strings: String,
    /// These two keep what they held in earlier steps, to use its memory again.
    pub rich_texts: Vec<RichText>,
    pub painters: Vec<Rc<dyn Painter>>,
    /// For each link and each span with a tooltip: its widget, and its box on each line that it is on.
    pub span_areas: Vec<(usize, Rect)>,
    pub theme: Option<Rc<ThemeData>>,
    pub font: Option<Font>,
    /// Canvas units in one of the UI's.
    pub scale: f32,
    pub screen: Vec2,
    /// Whether widgets lie from right to left unless they say otherwise.
    pub is_right_to_left: bool,
    /// The row of the controls screen that waits for the player to press something.
    pub waiting_row: Option<Id>,
    pub has_password_field: bool,
    /// Whether input follows the rules of replays before format 3.
    pub is_in_old_replay: bool,
    /// Whether a finger types on the system's keyboard, and not on the UI's own.
    pub has_touch_keyboard: bool,
    pub phases: Option<&'static Phases>,
}

impl Tree {
    /// An estimate of its memory.
    #[cfg(feature = "storage")]
    pub fn bytes(&self) -> usize {
        /// For the closure of a painter.
        const BOXED: usize = 256;
        let rich_texts =
            self.rich_texts.iter().map(|it| size_of::<RichText>() + it.as_str().len() + size_of_val(it.spans()));
        size_of::<Self>()
            + self.nodes.capacity() * size_of::<Node>()
            + self.children.capacity() * size_of::<usize>()
            + self.roots.capacity() * size_of::<Root>()
            + self.by_id.capacity() * 2 * size_of::<(Id, usize)>()
            + self.strings.capacity()
            + self.span_areas.capacity() * size_of::<(usize, Rect)>()
            + self.painters.len() * BOXED
            + rich_texts.sum::<usize>()
    }

    pub fn text(&self, text: Text) -> &str {
        &self.strings[text.0 as usize..text.1 as usize]
    }

    pub fn add_text(&mut self, write: impl FnOnce(&mut String)) -> Text {
        Text::append_to(&mut self.strings, write)
    }

    /// What it says, with the styles of the parts.
    pub fn caption(&self, node: &Node) -> (&str, &[Span]) {
        match node.rich_text.map(|index| &self.rich_texts[index]) {
            Some(rich) => (rich.as_str(), rich.spans()),
            None => (self.text(node.text), &[]),
        }
    }

    pub fn theme(&self) -> &ThemeData {
        self.theme.as_deref().expect("a tree with widgets has a theme")
    }

    pub fn font_of<'a>(&'a self, node: &'a Node) -> &'a Font {
        let own = node.font.as_ref().or(self.theme().part(node.part).0.font.as_ref());
        own.or(self.font.as_ref()).unwrap_or(&self.theme().font)
    }

    pub fn find(&self, id: Id) -> Option<usize> {
        self.by_id.get(&id).copied()
    }

    pub fn children_of(&self, index: usize) -> &[usize] {
        &self.children[self.nodes[index].settled.children.clone()]
    }

    /// Whether some child takes room in it.
    pub fn has_content(&self, index: usize) -> bool {
        self.children_of(index).iter().any(|&child| self.nodes[child].is_in_flow())
    }

    pub fn shows_caption(&self, index: usize) -> bool {
        let node = &self.nodes[index];
        let has_text = !node.text.is_empty() || node.role == Role::Label;
        let is_painted_otherwise =
            node.image.is_some() || node.role == Role::Custom || matches!(node.place, Place::Spans(..));
        has_text && !is_painted_otherwise && !self.has_content(index)
    }

    /// The widget, and then those round it within its root.
    pub fn lineage(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(index), |&index| {
            self.nodes[index].parent.filter(|_| self.nodes[index].level.is_none())
        })
    }

    pub fn root_of(&self, node: &Node) -> &Root {
        &self.roots[node.settled.root]
    }

    pub fn is_active(&self, node: &Node) -> bool {
        node.settled.root >= self.first_active && !self.root_of(node).is_frozen
    }

    /// Whether a press that is on it may go on. A modal ends that, and a drop-down's list or the on-screen keyboard does not.
    pub fn is_within_reach(&self, node: &Node) -> bool {
        if self.is_in_old_replay {
            return self.is_active(node);
        }
        let is_modal = |root: &Root| root.level == Level::Modal && !root.is_frozen;
        !self.root_of(node).is_frozen && !self.roots[node.settled.root + 1..].iter().any(is_modal)
    }

    /// Whether the widget is there, enabled, and not covered.
    pub fn is_usable(&self, id: Id) -> bool {
        self.find(id).is_some_and(|index| !self.nodes[index].is_disabled && self.is_active(&self.nodes[index]))
    }

    /// Whether neither it nor a widget round it is disabled. It works while the tree is being declared.
    pub fn is_enabled(&self, index: usize) -> bool {
        std::iter::successors(Some(index), |&index| self.nodes[index].parent).all(|it| !self.nodes[it].is_disabled)
    }

    /// The long list and the cell that a widget is in.
    pub fn cell_of(&self, index: usize) -> Option<(Id, usize)> {
        self.lineage(index).find_map(|index| match self.nodes[index] {
            Node { place: Place::Cell(cell), parent: Some(list), .. } => Some((self.nodes[list].id, cell)),
            _ => None,
        })
    }

    /// The modal, popup or keyboard that has the input to itself.
    pub fn trap(&self) -> Option<&Root> {
        self.roots.get(self.first_active).filter(|root| root.level.traps() && !root.is_frozen)
    }

    /// The topmost widget at a point that input stops at. Bare text and the gaps of a bare row let it through.
    pub fn hit(&self, point: Vec2) -> Option<usize> {
        let is_solid = |node: &Node| {
            node.is_focusable
                || node.hears_drop
                || !node.tooltip.is_empty()
                || matches!(node.role, Role::Panel | Role::Modal | Role::List | Role::Tabs)
        };
        let is_under = |index: usize, node: &Node| {
            let local = node.local(point);
            let is_inside = match node.place {
                Place::Spans(..) => self.areas_of_spans(index).any(|area| area.contains(local)),
                _ => node.settled.rect.contains(local),
            };
            is_inside && self.is_unclipped_at(index, point)
        };
        let hits = self.nodes.iter().enumerate().filter(|&(index, node)| {
            let root = self.root_of(node);
            is_solid(node) && !root.is_frozen && root.level != Level::Tooltip && is_under(index, node)
        });
        hits.max_by_key(|(index, node)| (node.settled.root, *index)).map(|(index, _)| index)
    }

    /// Whether a path such as "options/Volume" names it. Each part is a key or a caption, and parents may be left out.
    pub fn is_named(&self, index: usize, path: &str) -> bool {
        let is_called =
            |node: &Node, name: &str| !name.is_empty() && (self.text(node.key) == name || self.caption(node).0 == name);
        let mut parents = std::iter::successors(self.nodes[index].parent, |&index| self.nodes[index].parent);
        let mut names = path.rsplit('/');
        is_called(&self.nodes[index], path)
            || names.next().is_some_and(|name| is_called(&self.nodes[index], name))
                && names.all(|name| parents.any(|parent| is_called(&self.nodes[parent], name)))
    }
}
