//! The `Ui` service, and its place in the step and the frame.

use super::{
    InputDevice, Theme, caption::append, devices::UiDevices, draft::Draft, layout::LayoutCache, memory::Memory,
    text_cache::TextCache, theme::ThemeChoice, tree::Tree,
};
use engine::{
    Context, FrameGraph,
    graphics::Canvas,
    hooks, order,
    plugin::{
        InputOffered, StepEnding, Views,
        input::{PasswordEntry, PasswordQuestion},
    },
    service,
};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize, Serializer, ser::SerializeStruct};
use std::{
    cell::{Cell, RefCell},
    fmt::{self, Display},
    ops::Range,
    rc::Rc,
};

/// The service on which widgets are declared. See [the module](super).
///
/// While a panel has something to press, the UI takes the arrows, WASD, Tab, Enter, Space, the directional pad, the
/// left stick and the south button, and the game does not see them. Mark what is shown during play as
/// [`pointer_only`](super::Element::pointer_only).
#[service(view, order = order::SCENES - 1, plugin = "engine")]
#[derive(Default)]
pub struct Ui {
    pub(super) memory: RefCell<Memory>,
    pub(super) shown: Shown,
    #[player]
    theme: RefCell<ThemeChoice>,
    #[player]
    scale: Cell<Option<f32>>,
    /// `None` follows the language.
    #[player]
    pub(super) is_right_to_left: Cell<Option<bool>>,
    #[transient]
    pub(super) draft: RefCell<Draft>,
    #[transient]
    pub(super) caches: RefCell<Caches>,
    /// In a network match, what the shared side has declared. It is painted under the local widgets.
    #[transient]
    shared: Option<Box<(Memory, Shown)>>,
}

/// The last step's tree. A snapshot in memory shares it, and a file has it apart from the world.
#[derive(Clone, Default, Deserialize)]
pub(super) struct Shown {
    #[serde(skip)]
    pub tree: Rc<Tree>,
}

/// Nothing here changes a result.
#[derive(Default)]
pub(super) struct Caches {
    pub layout: LayoutCache,
    pub texts: TextCache,
    /// The hashes of the mistakes that have been logged.
    pub reported: FxHashSet<u64>,
    /// The scenes below this rank have had their widgets painted in this frame.
    pub painted_rank: u32,
    pub last_theme: Option<Theme>,
}

/// Only declaring a widget names these, so that a game with none is linked without them.
pub(super) struct Phases {
    pub read_input: fn(&Ui, &Context),
    pub finish: fn(&mut Ui, &Context, bool),
    pub paint: fn(&Ui, &mut Canvas, &Context, Range<u32>),
}

impl Ui {
    /// Changes the theme. Until then it is [`Theme::standard`]. Like the scale, it is the player's: a load or a rewind leaves it.
    pub fn set_theme(&self, theme: &Theme) {
        if !self.theme.borrow().is(theme) {
            self.theme.replace(ThemeChoice::of(theme));
        }
    }

    /// The theme in use.
    pub fn theme(&self) -> Theme {
        self.theme.borrow().get(&mut self.caches.borrow_mut().last_theme)
    }

    /// The theme in use, which is loaded first if only its origin has come from an earlier build.
    pub(super) fn find_theme(&mut self, cx: &Context) -> Theme {
        self.theme.get_mut().find_again(self.caches.get_mut().last_theme.as_ref(), cx);
        self.theme()
    }

    /// Enlarges the whole UI, by 0.05 to 20.
    pub fn set_scale(&self, factor: f32) {
        self.scale.set(Some(factor.clamp(0.05, 20.0)).filter(|factor| !factor.is_nan()));
    }

    /// What [`set_scale`](Self::set_scale) was given, or 1.
    pub fn scale(&self) -> f32 {
        self.scale.get().unwrap_or(1.0)
    }

    /// Mirrors the layout, or with `Some(false)` keeps it from left to right. With `None`, as at the start, it follows
    /// the language of the game's `Translations`.
    pub fn set_right_to_left(&self, is_right_to_left: Option<bool>) {
        self.is_right_to_left.set(is_right_to_left);
    }

    /// What the player used last.
    pub fn device(&self) -> InputDevice {
        self.memory.borrow().device
    }

    /// Gives the focus to the widget with this key or caption, at the end of the step. "options/Volume" names one
    /// inside another.
    pub fn set_focus(&self, name: impl Display) {
        let wanted = &mut self.draft.borrow_mut().wanted_focus;
        wanted.clear();
        append(wanted, name);
    }

    /// Whether the player is typing in a text field.
    pub fn is_typing(&self) -> bool {
        self.memory.borrow().live.editor.is_some()
    }

    /// Whether a click would go to the UI and not to the game.
    pub fn is_pointer_over(&self) -> bool {
        let (tree, pointer) = (&self.shown.tree, self.memory.borrow().live.pointer);
        tree.trap().is_some() || pointer.is_some_and(|pointer| tree.hit(pointer).is_some())
    }

    /// What the player is dragging: the number that was given to [`draggable`](super::Element::draggable). If several
    /// fingers drag, it is the first one's.
    pub fn dragged(&self) -> Option<usize> {
        self.memory.borrow().live.drags().next().map(|drag| drag.payload)
    }

    /// Logs a mistake of the game's, once.
    pub(super) fn report(&self, identity: u64, message: impl FnOnce() -> String) {
        if self.caches.borrow_mut().reported.insert(identity) {
            log::error!("{}", message());
        }
    }

    pub(crate) fn show_as_shared(&mut self, is_in_match: bool) {
        let copy = || Box::new((self.memory.borrow().clone(), self.shown.clone()));
        self.shared = is_in_match.then(copy);
    }

    fn swap_sides(&mut self) {
        if let Some((memory, shown)) = self.shared.as_deref_mut() {
            std::mem::swap(memory, self.memory.get_mut());
            std::mem::swap(shown, &mut self.shown);
        }
    }

    fn paint_ranks(&mut self, canvas: &mut Canvas, cx: &Context, ranks: Range<u32>) {
        self.caches.get_mut().painted_rank = ranks.end;
        for _ in 0..=u8::from(self.shared.is_some()) {
            self.swap_sides();
            self.shown.tree.phases.iter().for_each(|phases| (phases.paint)(self, canvas, cx, ranks.clone()));
        }
    }

    fn paint_covered(cx: &Context, canvas: &mut Canvas, ranks: Range<u32>) {
        cx.get_service_mut::<Self>().iter_mut().for_each(|ui| ui.paint_ranks(canvas, cx, ranks.clone()));
    }

    fn paint_the_rest(&mut self, canvas: &mut Canvas, cx: &Context) {
        let first = self.caches.get_mut().painted_rank;
        self.paint_ranks(canvas, cx, first..u32::MAX);
    }
}

#[hooks]
impl Ui {
    #[event]
    fn begin_step(&mut self, _: &InputOffered, devices: &UiDevices, cx: &Context) {
        devices.copy_to(self.memory.get_mut());
        if let Some(location) = self.draft.get_mut().begin(cx) {
            self.report(0, || {
                format!("the widget at {location} is never shown; declare it in `update` or `paused_update`")
            });
        }
        let live = &mut self.memory.get_mut().live;
        live.signals.clear();
        live.finished_edits.clear();
        self.shown.tree.phases.iter().for_each(|phases| (phases.read_input)(self, cx));
    }

    #[event]
    fn end_step(&mut self, ending: &StepEnding, devices: &mut UiDevices, cx: &Context) {
        if let Some(phases) = self.draft.get_mut().tree.phases.or(self.shown.tree.phases) {
            (phases.finish)(self, cx, ending.is_paused);
        }
        devices.copy_from(self.memory.get_mut());
    }

    fn restored(&mut self, devices: &UiDevices) {
        // An exit may have cut the last step short.
        self.draft.get_mut().clear();
        devices.copy_to(self.memory.get_mut());
    }

    #[cfg(all(feature = "accessibility", not(target_family = "wasm")))]
    #[event]
    fn describe_screen(&self, question: &engine::plugin::DescribeScreen, window: &engine::Window) {
        question.0.replace(super::screen_reader::describe(&self.widgets(), window));
    }

    #[event]
    fn tell_of_passwords(&self, question: &PasswordQuestion) {
        let memory = self.memory.borrow();
        question.0.set(match &memory.live.editor {
            Some(editor) if editor.is_secret() && editor.has_keyboard => PasswordEntry::TypingOnScreen,
            Some(editor) if editor.is_secret() => PasswordEntry::Typing,
            _ if memory.idle_password_field(&self.shown.tree).is_some() => PasswordEntry::Typing,
            _ if self.shown.tree.has_password_field => PasswordEntry::FieldShown,
            _ => PasswordEntry::NoField,
        });
    }

    fn configure_render_graph(&mut self, graph: &mut FrameGraph, cx: &Context) {
        self.caches.get_mut().painted_rank = 0;
        if !self.shown.tree.nodes.is_empty()
            || self.shared.as_ref().is_some_and(|shared| !shared.1.tree.nodes.is_empty())
        {
            cx.draw_between_levels(Self::paint_covered);
            graph.add_pass("ui", Self::paint_the_rest);
        }
    }
}

impl Serialize for Shown {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[cfg(feature = "storage")]
        if engine::plugin::weigher::is_weigher::<S>() {
            return engine::plugin::weigher::shared_block(serializer, Rc::as_ptr(&self.tree).addr(), self.tree.bytes());
        }
        serializer.serialize_struct("Shown", 0)?.end()
    }
}

impl PartialEq for Shown {
    fn eq(&self, other: &Self) -> bool {
        let essence = |node: &super::tree::Node| (node.id, node.settled.rect, node.settled.amounts);
        self.tree.nodes.iter().map(essence).eq(other.tree.nodes.iter().map(essence))
    }
}

impl fmt::Debug for Shown {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_list()
            .entries(self.tree.nodes.iter().map(|node| (self.tree.caption(node).0, node.settled.rect)))
            .finish()
    }
}

engine::plugin::opaque_debug!(Ui);
