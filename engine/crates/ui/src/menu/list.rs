use super::{MenuInput, MenuRow, MenuStyle, Widget};
use engine::graphics::{Canvas, Rect};
use glam::{Vec2, vec2};

pub(super) const SLIDER_STEP: f32 = 0.1;

/// What the player did.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum MenuEvent<Id> {
    /// They pressed a button.
    Pressed(Id),
    /// They moved a slider to this value.
    Changed(Id, f32),
    /// They switched a toggle to this.
    Toggled(Id, bool),
    /// They want to leave.
    Back,
}

/// A column of rows around a point of the screen. `Id` is your own type for telling them apart.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize))]
pub struct Menu<Id> {
    pub(super) center: Vec2,
    style: MenuStyle,
    pub(super) items: Vec<(Option<Id>, String, Widget)>,
    pub(super) focus: Option<usize>,
    dragging: bool,
    #[cfg_attr(feature = "storage", serde(default))]
    pub(super) most_rows: Option<usize>,
    #[cfg_attr(feature = "storage", serde(default))]
    first_row: usize,
    /// The game has set the focus, and the UI has not heard of it yet.
    #[cfg_attr(feature = "storage", serde(default))]
    pub(super) is_focus_new: bool,
}

impl<Id: Copy + PartialEq> Default for Menu<Id> {
    fn default() -> Self {
        Self::new(Vec2::ZERO)
    }
}

impl<Id: Copy + PartialEq> Menu<Id> {
    /// With no rows.
    pub fn new(center: Vec2) -> Self {
        Self {
            center,
            style: MenuStyle::default(),
            items: Vec::new(),
            focus: None,
            dragging: false,
            most_rows: None,
            first_row: 0,
            is_focus_new: false,
        }
    }

    /// With the game's own look.
    #[must_use]
    pub fn style(self, style: MenuStyle) -> Self {
        Self { style, ..self }
    }

    /// Shows no more rows than this at once. It then scrolls with the focus and the wheel.
    #[must_use]
    pub fn visible_rows(self, count: usize) -> Self {
        Self { most_rows: Some(count.max(1)), ..self }
    }

    fn row(mut self, id: Option<Id>, text: impl Into<String>, widget: Widget) -> Self {
        self.focus = self.focus.or(id.map(|_| self.items.len()));
        self.items.push((id, text.into(), widget));
        self
    }

    /// With a label.
    #[must_use]
    pub fn label(self, text: impl Into<String>) -> Self {
        self.row(None, text, Widget::Label)
    }

    /// With a button.
    #[must_use]
    pub fn button(self, id: Id, text: impl Into<String>) -> Self {
        self.row(Some(id), text, Widget::Button)
    }

    /// With a slider, whose value is from 0 to 1.
    #[must_use]
    pub fn slider(self, id: Id, text: impl Into<String>, value: f32) -> Self {
        self.row(Some(id), text, Widget::Slider(value.clamp(0.0, 1.0)))
    }

    /// With a toggle.
    #[must_use]
    pub fn toggle(self, id: Id, text: impl Into<String>, on: bool) -> Self {
        self.row(Some(id), text, Widget::Toggle(on))
    }

    /// Moves it.
    pub fn set_center(&mut self, center: Vec2) {
        self.center = center;
    }

    /// Changes what a row says.
    pub fn set_text(&mut self, id: Id, text: impl Into<String>) {
        if let Some(item) = self.items.iter_mut().find(|item| item.0 == Some(id)) {
            item.1 = text.into();
        }
    }

    /// Changes a row's kind or value.
    pub fn set_widget(&mut self, id: Id, widget: Widget) {
        self.items.iter_mut().filter(|item| item.0 == Some(id)).for_each(|item| item.2 = widget.clone());
    }

    /// The row that Enter would act on.
    pub fn focused(&self) -> Option<Id> {
        self.items.get(self.focus?)?.0
    }

    /// Puts the focus on a row, and scrolls to it.
    pub fn set_focus(&mut self, id: Id) {
        let row = self.items.iter().position(|item| item.0 == Some(id) && item.2 != Widget::Label);
        (self.focus, self.is_focus_new) = (row.or(self.focus), row.is_some());
        self.reveal_focus();
    }

    fn in_view(&self) -> std::ops::Range<usize> {
        let count = self.most_rows.unwrap_or(usize::MAX).min(self.items.len());
        let first = self.first_row.min(self.items.len() - count);
        first..first + count
    }

    /// It keeps a row in view beyond the focus, where there is room, so that the player sees that there is more.
    fn reveal_focus(&mut self) {
        let (view, Some(focus)) = (self.in_view(), self.focus) else { return };
        let margin = usize::from(view.len() > 2);
        self.first_row =
            view.start.max((focus + margin + 1).saturating_sub(view.len())).min(focus.saturating_sub(margin));
    }

    /// The box around the rows that are in view.
    pub fn bounds(&self) -> Rect {
        Rect::from_center(self.center, self.style.row_size * vec2(1.0, self.in_view().len() as f32))
    }

    /// The rows that are in view, from the top.
    pub fn rows(&self) -> impl Iterator<Item = MenuRow<'_, Id>> {
        let (corner, size, view) = (self.bounds().top_left(), self.style.row_size, self.in_view());
        self.items[view.clone()].iter().enumerate().map(move |(index, (id, text, widget))| {
            let bounds = Rect::from_top_left(corner + vec2(0.0, size.y * index as f32), size);
            let track = Rect::new(
                bounds.center().x,
                bounds.center().y - size.y / 16.0,
                size.x / 2.0 - size.y / 2.0,
                size.y / 8.0,
            );
            MenuRow { id: *id, text, widget, bounds, track, focused: self.focus == Some(view.start + index) }
        })
    }

    /// Takes this step's input.
    pub fn update(&mut self, input: &MenuInput) -> Option<MenuEvent<Id>> {
        if input.back {
            return Some(MenuEvent::Back);
        }
        self.dragging &= input.button_held;
        self.scroll(input);
        let hovered = self.rows().position(|row| *row.widget != Widget::Label && row.bounds.contains(input.pointer));
        let hovered = hovered.map(|row| self.in_view().start + row);
        if (input.pointer_moved || input.clicked) && !self.dragging {
            self.focus = hovered.or(self.focus);
        }
        let (count, from) = (self.items.len() as i32, self.focus.filter(|&focus| focus < self.items.len())? as i32);
        let onward = (1..=count).map(|distance| (from + distance * input.step.y).rem_euclid(count) as usize);
        let focus = *self.focus.insert({ onward }.find(|&index| self.items[index].2 != Widget::Label)?);

        if input.step != glam::IVec2::ZERO || input.accept {
            self.reveal_focus();
        }
        let (track, clicked) = (self.rows().next()?.track, input.clicked && hovered == Some(focus));
        let (Some(id), _, widget) = &mut self.items[focus] else { return None };
        match widget {
            Widget::Button if input.accept || clicked => Some(MenuEvent::Pressed(*id)),
            Widget::Toggle(on) if input.accept || clicked || input.step.x != 0 => {
                *on = !*on;
                Some(MenuEvent::Toggled(*id, *on))
            }
            Widget::Slider(value) => {
                self.dragging |= clicked && input.pointer.x >= track.x - self.style.row_size.y / 2.0;
                let wanted = match input.step.x {
                    _ if self.dragging => (input.pointer.x - track.x) / track.w,
                    0 => *value,
                    step => ((*value / SLIDER_STEP).round() + step as f32) * SLIDER_STEP,
                };
                let old = std::mem::replace(value, wanted.clamp(0.0, 1.0));
                (old != *value).then_some(MenuEvent::Changed(*id, *value))
            }
            _ => None,
        }
    }

    /// By the wheel, or by a press on the bar at its right.
    fn scroll(&mut self, input: &MenuInput) {
        let (view, bounds) = (self.in_view(), self.bounds());
        let bar = Rect::new(bounds.right(), bounds.y, self.style.row_size.y, bounds.h);
        self.first_row = if input.button_held && !self.dragging && bar.contains(input.pointer) {
            (((input.pointer.y - bar.y) / bar.h * self.items.len() as f32) as usize).saturating_sub(view.len() / 2)
        } else {
            view.start.saturating_add_signed(-(input.notches as isize))
        };
    }

    /// Draws it in its style, in the screen's coordinates whatever the camera.
    pub fn draw(&self, canvas: &mut Canvas) {
        canvas.scope(|canvas| {
            canvas.reset_camera();
            self.style.draw_panel(canvas, self.bounds());
            self.rows().for_each(|row| self.style.draw_row(canvas, row));
            self.style.draw_scroll_bar(canvas, self.bounds(), self.in_view(), self.items.len());
        });
    }
}
