//! Widgets that hold others, and the simplest leaves.

use crate::ui::{
    Alignment, Caption, Element, Role, Ui,
    arrangement::{Flow, Place, sane},
    caption::Nameless,
    kind,
    theme::Part,
    tree::{Cells, Id, Level},
};
use engine::{
    graphics::{Rect, Texture},
    plugin::graphics::Icon,
};
use std::fmt::Display;

/// A long list declares no more cells than this in a step, however small they are.
const MAX_CELLS_IN_VIEW: usize = 4096;

impl Ui {
    /// A box with the theme's background, whose children lie in a column. Clicks on it do not reach the game.
    #[track_caller]
    pub fn panel(&self, key: impl Display) -> Element<'_, kind::Container> {
        self.add(Role::Panel, Part::Panel, &(key, ""))
    }

    /// A panel in the middle of the screen that dims all else, and keeps the pointer and the focus to itself.
    #[track_caller]
    pub fn modal(&self, key: impl Display) -> Element<'_, kind::Container> {
        self.add(Role::Modal, Part::Modal, &(key, "")).centered().with(|node| node.level = Some(Level::Modal))
    }

    /// Its children lie one under another.
    #[track_caller]
    pub fn column(&self) -> Element<'_, kind::Container> {
        self.add(Role::Group, Part::Group, &Nameless)
    }

    /// Its children lie side by side.
    #[track_caller]
    pub fn row(&self) -> Element<'_, kind::Container> {
        self.column().horizontal()
    }

    /// Its children fill equal columns, row by row.
    #[track_caller]
    pub fn grid(&self, columns: u16) -> Element<'_, kind::Container> {
        self.column().columns(columns)
    }

    /// Takes the room that its row or column has to spare.
    #[track_caller]
    pub fn spacer(&self) -> Element<'_> {
        self.add(Role::Group, Part::Group, &Nameless).grow(1.0)
    }

    /// A column, a row or a grid that scrolls when it is given less room than it needs.
    #[track_caller]
    pub fn list(&self, key: impl Display) -> Element<'_, kind::List> {
        self.add(Role::List, Part::List, &(key, ""))
    }

    /// Of a list that shows so many buttons, and the edge of the next.
    pub(crate) fn height_of_rows(&self, rows: usize) -> f32 {
        let theme = self.theme().data();
        (theme.min_size(Part::Button).y + theme.gap) * (rows as f32 + 0.4)
    }

    /// Something to press.
    #[track_caller]
    pub fn button(&self, caption: impl Caption) -> Element<'_, kind::Container> {
        self.add(Role::Button, Part::Button, &caption).horizontal().justify(Alignment::Center)
    }

    /// A button that looks like a row of a list.
    #[track_caller]
    pub fn item(&self, caption: impl Caption) -> Element<'_, kind::Container> {
        self.add(Role::Item, Part::Item, &caption).horizontal()
    }

    /// A picture, a unit to each texel unless it is given a size. It keeps its proportions.
    #[track_caller]
    pub fn image(&self, texture: &Texture) -> Element<'_, kind::Image> {
        self.add(Role::Image, Part::Group, &Nameless).with(|node| node.image = Some(Icon::new(texture, None)))
    }

    /// A button that is only a picture. The caption is not shown: a screen reader says it, and a test finds it by that.
    #[track_caller]
    pub fn image_button(&self, caption: impl Caption, texture: &Texture) -> Element<'_, kind::Image> {
        let button = self.add(Role::Button, Part::ImageButton, &caption);
        let parent = button.node().parent;
        // Stretched across a column, it could be pressed far from its picture.
        let is_aligned =
            parent.is_some_and(|parent| self.draft.borrow().tree.nodes[parent].arrangement.align.is_some());
        button.with(|node| {
            node.image = Some(Icon::new(texture, None));
            node.arrangement.align_self = (!is_aligned).then_some(Alignment::Center);
        })
    }
}

impl Element<'_, kind::Image> {
    /// Shows only this part of the texture.
    pub fn source(self, source: Rect) -> Self {
        self.with(|node| node.image = node.image.take().map(|image| Icon::new(&image.texture, Some(source))))
    }

    /// What a screen reader says for it, and a test finds it by.
    pub fn description(self, text: impl Display) -> Self {
        self.with_text(text, |node| &mut node.text)
    }
}

impl Element<'_, kind::List> {
    /// For a long list or grid: `declare` is called only for the items in view, so their number costs nothing. Each is
    /// `length` high, or wide in a horizontal list, and what it declares shares that room.
    #[track_caller]
    pub fn show_items(self, count: usize, length: f32, mut declare: impl FnMut(&Ui, usize)) -> Self {
        let (ui, id, length) = (self.ui, self.id(), sane(length).max(1.0));
        let (axis, columns) = {
            let mut node = self.node();
            node.cells = Some(Cells { count, length });
            (node.axis(), if let Flow::Grid(columns) = node.arrangement.flow { usize::from(columns) } else { 1 })
        };
        let own_size = self.node().arrangement.size[axis].of(0.0).filter(|&size| size > 0.0);
        let (view, gap) = match self.previous() {
            Some(list) => (list.settled.rect.size()[axis].max(own_size.unwrap_or(0.0)), list.settled.gap),
            None => (own_size.unwrap_or(1080.0), self.node().gap.unwrap_or(0.0)),
        };
        let offset = ui.memory.borrow().scroll_offset(id);
        // A line more on each side gives the focus somewhere to go.
        let (pitch, lines) = (f64::from(length + gap), count.div_ceil(columns));
        let lines_in_view = ((f64::from(view) / pitch) as usize + 4).min(MAX_CELLS_IN_VIEW / columns);
        let first = ((offset / pitch) as usize).saturating_sub(1).min(lines.saturating_sub(lines_in_view));
        let in_view = first..first + lines_in_view;
        // The lines round the focus, and those of what is being dragged, are declared wherever they are.
        let next_line = |from: usize| {
            let live = &ui.memory.borrow().live;
            let own_line = |cell: Option<(Id, usize)>| cell.filter(|cell| cell.0 == id).map(|cell| cell.1 / columns);
            let near_focus = own_line(live.focused_cell).map(|line| line.saturating_sub(1)..line + 2);
            let dragged = live.drags().filter_map(|drag| own_line(drag.cell)).map(|line| line..line + 1);
            let wanted = [in_view.clone()].into_iter().chain(near_focus).chain(dragged);
            wanted.filter(|lines| lines.end > from).map(|lines| lines.start.max(from)).min()
        };
        let declared_lines = std::iter::successors(next_line(0), |line| next_line(line + 1));
        let items = declared_lines.flat_map(|line| line * columns..(line + 1) * columns);
        self.show(|ui| {
            for item in items.filter(|&item| item < count) {
                let cell = ui
                    .add::<kind::Container>(Role::Group, Part::Group, &(item, ""))
                    .horizontal()
                    .align(Alignment::Fill);
                cell.with(|node| node.place = Place::Cell(item)).show(|ui| declare(ui, item));
            }
        })
    }

    /// Scrolls so that this many units of its content lie before the view. `f32::INFINITY` is the end.
    pub fn scroll_to(self, offset: f32) -> Self {
        let offset = if offset > 0.0 { f64::from(offset).min(1e15) } else { 0.0 };
        let id = self.id();
        let memory = &mut *self.ui.memory.borrow_mut();
        memory.scroll_mut(id).jump_to(offset);
        (memory.live.is_focus_left_behind, memory.live.should_reveal_focus) = (true, false);
        self
    }

    /// How many units of its content lay before the view in the last step.
    pub fn scroll_offset(&self) -> f32 {
        self.previous().map_or(0.0, |list| list.settled.scroll as f32)
    }
}
