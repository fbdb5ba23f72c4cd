//! A menu as widgets of the UI.

use super::{Menu, MenuEvent, Widget};
use crate::ui::{Anchor, Ui};

impl<Id: Copy + PartialEq> Menu<Id> {
    /// Shows it as widgets in the UI's theme, in place of both [`update`](Self::update) and [`draw`](Self::draw). It
    /// then scrolls when the screen is too low for it, takes its input from the game, and tests and screen readers
    /// can find its rows.
    #[track_caller]
    pub fn show(&mut self, ui: &Ui) -> Option<MenuEvent<Id>> {
        let (mut event, focus) = (None, self.focus);
        let panel = ui.panel("menu").at(self.center).anchor(Anchor::Center).show(|ui| {
            let list = ui.list("rows").class("bare");
            if let Some(rows) = self.most_rows {
                list.max_height(ui.height_of_rows(rows));
            }
            list.show(|ui| {
                for (row, (id, text, widget)) in self.items.iter_mut().enumerate() {
                    let (caption, old) = ((format_args!("row {row}"), &*text), widget.clone());
                    let (is_pressed, is_focused) = match widget {
                        Widget::Label => (
                            false,
                            ui.label(&*text).class("title").text_align(engine::graphics::Align::Center).focused(),
                        ),
                        Widget::Button => answers(ui.button(caption), focus == Some(row)),
                        Widget::Slider(value) => answers(
                            ui.slider(caption, value, 0.0..=1.0).step(super::list::SLIDER_STEP),
                            focus == Some(row),
                        ),
                        Widget::Toggle(on) => answers(ui.toggle(caption, on), focus == Some(row)),
                    };
                    if is_focused && !self.is_focus_new {
                        self.focus = Some(row);
                    }
                    event = event.take().or(id.and_then(|id| match *widget {
                        Widget::Button if is_pressed => Some(MenuEvent::Pressed(id)),
                        Widget::Slider(value) if *widget != old => Some(MenuEvent::Changed(id, value)),
                        Widget::Toggle(on) if *widget != old => Some(MenuEvent::Toggled(id, on)),
                        _ => None,
                    }));
                }
            });
        });
        if let Some(row) = focus.filter(|_| std::mem::take(&mut self.is_focus_new)) {
            ui.set_focus(format_args!("menu/row {row}"));
        }
        panel.dismissed().then_some(MenuEvent::Back).or(event)
    }
}

/// Whether it is pressed, and whether it has the focus.
fn answers<K>(row: crate::ui::Element<K>, is_first: bool) -> (bool, bool) {
    let row = if is_first { row.autofocus() } else { row };
    (row.pressed(), row.focused())
}
