//! The options that chain on a widget.

use super::{
    Alignment, Anchor, Caption, Length, Style, Ui,
    arrangement::{Flow, Place, sane},
    caption::append,
    draft::Draft,
    kind,
    paint::Grouped,
    tree::{Level, Node, Pose, Text, hash},
};
use engine::{
    bindings::Direction,
    graphics::{Align, Color, Font},
    plugin::graphics::Markup,
    scene::GroupStyle,
};
use glam::Vec2;
use std::{
    cell::RefMut,
    fmt::{self, Display},
    marker::PhantomData,
};

/// A widget that has just been declared. Chain options on it, and then ask what the player did, as with
/// [`pressed`](Self::pressed).
///
/// Sizes are in the UI's units, which are the canvas's unless the UI or its theme is scaled.
pub struct Element<'ui, K = kind::Plain> {
    pub(super) ui: &'ui Ui,
    pub(super) index: usize,
    kind: PhantomData<K>,
}

impl<'ui, K> Element<'ui, K> {
    pub(super) fn new(ui: &'ui Ui, index: usize) -> Self {
        Self { ui, index, kind: PhantomData }
    }

    pub(super) fn node(&self) -> RefMut<'ui, Node> {
        RefMut::map(self.ui.draft.borrow_mut(), |draft| &mut draft.tree.nodes[self.index])
    }

    /// The same widget in the last step.
    pub(super) fn previous(&self) -> Option<&'ui Node> {
        self.node().previous.map(|index| &self.ui.shown.tree.nodes[index])
    }

    pub(super) fn with(self, change: impl FnOnce(&mut Node)) -> Self {
        change(&mut self.node());
        self
    }

    pub(super) fn with_text(self, text: impl Display, field: impl FnOnce(&mut Node) -> &mut Text) -> Self {
        let text = self.ui.draft.borrow_mut().tree.add_text(|out| append(out, text));
        self.with(|node| *field(node) = text)
    }

    fn posed(self, change: impl FnOnce(&mut Pose)) -> Self {
        self.with(|node| change(node.pose.get_or_insert_default()))
    }

    /// Its width: a number, or a [`Length`].
    pub fn width(self, width: impl Into<Length>) -> Self {
        self.with(|node| node.arrangement.size[0] = width.into().sane())
    }

    /// Its height.
    pub fn height(self, height: impl Into<Length>) -> Self {
        self.with(|node| node.arrangement.size[1] = height.into().sane())
    }

    /// Its width and height.
    pub fn size(self, size: Vec2) -> Self {
        self.width(size.x).height(size.y)
    }

    /// Its minimum width.
    pub fn min_width(self, width: impl Into<Length>) -> Self {
        self.with(|node| node.arrangement.min_size[0] = width.into().sane())
    }

    /// Its minimum height.
    pub fn min_height(self, height: impl Into<Length>) -> Self {
        self.with(|node| node.arrangement.min_size[1] = height.into().sane())
    }

    /// Its maximum width. Text inside it wraps.
    pub fn max_width(self, width: impl Into<Length>) -> Self {
        self.with(|node| node.arrangement.max_size[0] = width.into().sane())
    }

    /// Its maximum height. A list inside it scrolls.
    pub fn max_height(self, height: impl Into<Length>) -> Self {
        self.with(|node| node.arrangement.max_size[1] = height.into().sane())
    }

    /// It takes a part of the room that its row or column has to spare, in proportion to `weight`.
    pub fn grow(self, weight: f32) -> Self {
        self.with(|node| node.arrangement.grow = Some(sane(weight)))
    }

    /// The room outside its edge, also towards what it is anchored to.
    pub fn margin(self, margin: f32) -> Self {
        self.with(|node| node.arrangement.margin = sane(margin))
    }

    /// The room inside its edge.
    pub fn padding(self, padding: f32) -> Self {
        self.padding_xy(Vec2::splat(padding))
    }

    /// As [`padding`](Self::padding): `x` at the left and right, and `y` at the top and bottom.
    pub fn padding_xy(self, padding: Vec2) -> Self {
        self.with(|node| node.padding = Some(padding.map(sane)))
    }

    /// Where it lies across its row or column, whatever its siblings do.
    pub fn align_self(self, alignment: Alignment) -> Self {
        self.with(|node| node.arrangement.align_self = Some(alignment))
    }

    /// How many columns of a grid it spans.
    pub fn column_span(self, columns: u16) -> Self {
        self.with(|node| node.arrangement.column_span = columns.min(MAX_COLUMNS))
    }

    /// Puts it against a side or corner of the screen, or of its parent, where it takes no room from its siblings. With
    /// [`at`](Self::at) or [`at_world`](Self::at_world), this is the point of it that lies there.
    pub fn anchor(self, anchor: Anchor) -> Self {
        self.with(|node| {
            node.anchor = Some(anchor);
            if node.place == Place::InFlow {
                node.place = Place::Anchored;
            }
        })
    }

    /// Puts it in the middle of the screen, or of its parent.
    pub fn centered(self) -> Self {
        self.anchor(Anchor::Center)
    }

    /// Puts its top left corner at a point in the canvas's coordinates.
    pub fn at(self, point: Vec2) -> Self {
        self.with(|node| (node.place, node.level) = (Place::At(point), node.level.or(Some(Level::Normal))))
    }

    /// Stands it on a point in the world, as the first [`CameraRig`](engine_kit::CameraRig) sees that. It keeps its
    /// size at any zoom, lies under the other widgets and takes only the pointer. With a camera of your own, give
    /// [`at`](Self::at) the result of `world_to_screen`.
    pub fn at_world(self, point: Vec2) -> Self {
        self.with(|node| {
            (node.place, node.level, node.is_pointer_only) = (Place::InWorld(point), Some(Level::World), true)
        })
    }

    /// With [`at`](Self::at) or [`at_world`](Self::at_world), it stops at the screen's edges, less its margin.
    pub fn keep_on_screen(self) -> Self {
        self.with(|node| node.keeps_on_screen = true)
    }

    /// Moves it and what is inside it, with no effect on the layout.
    pub fn offset(self, offset: Vec2) -> Self {
        self.posed(|pose| pose.offset = offset)
    }

    /// Enlarges it about its middle, with no effect on the layout.
    pub fn scale(self, factor: f32) -> Self {
        self.posed(|pose| pose.scale = factor)
    }

    /// Turns it clockwise about its middle, in radians.
    pub fn rotation(self, angle: f32) -> Self {
        self.posed(|pose| pose.rotation = angle)
    }

    /// Draws it and what is inside it as one picture, which can have a shadow, a glow or a shader, and which fades as a
    /// whole. If the style masks children, those are kept inside its rounded corners.
    pub fn drawn_as(self, style: &GroupStyle) -> Self {
        self.with(|node| node.group = Some(Box::new(Grouped::new(style.clone()))))
    }

    /// Fades it and what is inside it.
    pub fn opacity(self, opacity: f32) -> Self {
        self.posed(|pose| pose.opacity = opacity)
    }

    /// Applies one of the theme's style classes.
    pub fn class(self, name: &str) -> Self {
        self.with_text(name, |node| &mut node.class)
    }

    /// Applies a style on top of the theme's.
    pub fn style(self, style: &Style) -> Self {
        self.with(|node| node.style = Some(style.clone()))
    }

    /// The font of its text, and of the text inside it.
    pub fn font(self, font: &Font) -> Self {
        self.with(|node| node.font = Some(font.clone()))
    }

    /// The size of its text, and of the text inside it.
    pub fn text_size(self, size: f32) -> Self {
        self.with(|node| node.text_size = Some(sane(size)))
    }

    /// Its caption gets smaller where there is too little room for it, and so do its value, its options and the titles
    /// of tabs. They also wrap, as far as the height allows.
    pub fn shrink_to_fit(self) -> Self {
        self.with(|node| node.arrangement.shrinks_text = true)
    }

    /// Its caption is bold.
    pub fn bold(self) -> Self {
        self.with(|node| node.is_bold = true)
    }

    /// Where its text lies.
    pub fn text_align(self, align: Align) -> Self {
        self.with(|node| node.text_align = Some(align))
    }

    /// The colour of its text and of the text inside it, or the tint of an image.
    pub fn color(self, color: Color) -> Self {
        self.with(|node| node.color = Some(color))
    }

    /// The colour behind it.
    pub fn background(self, color: Color) -> Self {
        self.with(|node| node.background = Some(color))
    }

    /// Whether it has the theme's look for what is chosen.
    pub fn selected(self, is_selected: bool) -> Self {
        self.with(|node| node.is_selected = is_selected)
    }

    /// Whether it and what is inside it take input. Disabling it ends any press, drag or typing on it.
    pub fn enabled(self, is_enabled: bool) -> Self {
        self.with(|node| node.is_disabled = !is_enabled)
    }

    /// A hint that appears when the pointer, the focus or a finger has rested on it for half a second.
    pub fn tooltip(self, text: impl Display) -> Self {
        self.with_text(text, |node| &mut node.tooltip).with(|node| node.rich_tooltip = None)
    }

    /// As [`tooltip`](Self::tooltip), from markup as [`Ui::markup`] reads it.
    #[track_caller]
    pub fn markup_tooltip(self, markup: impl Caption) -> Self {
        let text = self.ui.draft.borrow_mut().tree.add_text(|out| markup.write_text(out));
        let rich_text = self.ui.read_markup(&markup);
        self.with(|node| {
            node.tooltip = text;
            node.rich_tooltip = rich_text.map(|index| index as u32);
        })
    }

    /// Replaces each `{name}` of its markup, and of its tooltip's. The value is never read as markup.
    pub fn fill(self, name: &str, value: impl Display) -> Self {
        let Draft { tree, scratch, .. } = &mut *self.ui.draft.borrow_mut();
        scratch.clear();
        append(scratch, value);
        let node = &tree.nodes[self.index];
        for index in [node.rich_text, node.rich_tooltip.map(|index| index as usize)].into_iter().flatten() {
            tree.rich_texts[index].fill_in_place(name, scratch);
        }
        self
    }

    /// Whether it and what is inside it are laid out from right to left, whatever the rest of the UI does. Give
    /// `false` to what must not be mirrored, such as a row of arrows or a number pad.
    pub fn right_to_left(self, is_right_to_left: bool) -> Self {
        self.with(|node| node.is_right_to_left = Some(is_right_to_left))
    }

    /// It and what is inside it take the mouse and fingers, and leave the keys and the gamepad to the game.
    pub fn pointer_only(self) -> Self {
        self.with(|node| node.is_pointer_only = true)
    }

    /// It gets the focus when its panel appears, in place of the first widget.
    pub fn autofocus(self) -> Self {
        self.with(|node| node.is_autofocus = true)
    }

    /// Where the focus goes from here in one direction: to the widget with this key or caption.
    pub fn neighbor(self, direction: Direction, name: impl Display) -> Self {
        self.with_text(name, |node| &mut node.neighbors[direction as usize])
    }

    /// The player can pick it up and carry `payload` to a widget that asks [`dropped`](Self::dropped).
    pub fn draggable(self, payload: usize) -> Self {
        self.with(|node| (node.payload, node.is_focusable) = (Some(payload), true))
    }
}

/// Of a grid.
pub(super) const MAX_COLUMNS: u16 = 1000;

impl<K: kind::Parent> Element<'_, K> {
    /// Declares what is inside it. A button then shows that in place of its caption.
    pub fn show(self, declare: impl FnOnce(&Ui)) -> Self {
        self.ui.inside(self.index, || declare(self.ui));
        self
    }

    /// As [`show`](Self::show), for a closure that uses `?`.
    ///
    /// # Errors
    ///
    /// Whatever the closure returns.
    pub fn try_show(self, declare: impl FnOnce(&Ui) -> engine::Result) -> engine::Result<Self> {
        let mut outcome = Ok(());
        let this = self.show(|ui| outcome = declare(ui));
        outcome.map(|()| this)
    }

    /// Gives it a key, which tells the widgets inside it from identical ones elsewhere. Rows that are declared in a
    /// loop need one.
    pub fn key(self, key: impl Display) -> Self {
        let this = self.with_text(key, |node| &mut node.key);
        {
            let draft = &mut *this.ui.draft.borrow_mut();
            let id = hash(draft.cursor.scope, draft.tree.text(draft.tree.nodes[this.index].key).as_bytes());
            let old = draft.tree.nodes[this.index].id;
            draft.tree.by_id.remove(&old);
            this.ui.identify(&mut draft.tree, this.index, id, true);
        }
        this
    }

    /// The room between its children.
    pub fn gap(self, gap: f32) -> Self {
        self.with(|node| node.gap = Some(sane(gap)))
    }

    /// Its children lie side by side.
    pub fn horizontal(self) -> Self {
        self.with(|node| node.arrangement.flow = Flow::Row)
    }

    /// Its children lie in a grid, with so many equal columns.
    pub fn columns(self, count: u16) -> Self {
        self.with(|node| node.arrangement.flow = Flow::Grid(count.clamp(1, MAX_COLUMNS)))
    }

    /// Children that do not fit start a new line.
    pub fn wrap(self) -> Self {
        self.with(|node| node.arrangement.wraps = true)
    }

    /// Aligns its children on the cross axis. By default those of a column fill it, and those of a row are centred.
    pub fn align(self, alignment: Alignment) -> Self {
        self.with(|node| node.arrangement.align = Some(alignment))
    }

    /// Aligns its children on the main axis.
    pub fn justify(self, alignment: Alignment) -> Self {
        self.with(|node| node.arrangement.justify = Some(alignment))
    }
}

impl<K> Clone for Element<'_, K> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<K> Copy for Element<'_, K> {}

impl<K> fmt::Debug for Element<'_, K> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Element").finish_non_exhaustive()
    }
}
