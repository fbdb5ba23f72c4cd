//! Finds and works the widgets of the last step. None of it needs OpenGL.

use super::TestGame;
use engine::{
    Game,
    input::{InputEvent, WidgetAction},
};
use engine_ui::ui::{Role, Ui, WidgetInfo};
use glam::Vec2;

/// A widget is named by its key or its caption. "options/Volume" names one inside another.
impl<G: Game> TestGame<G> {
    /// Every widget, each after its parent.
    #[track_caller]
    pub fn widgets(&self) -> Vec<WidgetInfo> {
        self.service::<Ui>().widgets()
    }

    /// The widget with this name, if there is one. Of several, one that takes input counts before one that does not.
    ///
    /// # Panics
    ///
    /// If that still leaves several.
    #[track_caller]
    pub fn find_widget(&self, name: &str) -> Option<WidgetInfo> {
        let mut found = self.service::<Ui>().widgets_named(name);
        let best = found.iter().map(|widget| (widget.active, widget.focusable)).max();
        found.retain(|widget| Some((widget.active, widget.focusable)) == best);
        assert!(
            found.len() < 2,
            "{} widgets are called \"{name}\"; put the key of a parent first, as in \"parent/{name}\"",
            found.len()
        );
        found.pop()
    }

    /// As [`find_widget`](Self::find_widget), but the test fails if there is none.
    #[track_caller]
    pub fn widget(&self, name: &str) -> WidgetInfo {
        let Some(widget) = self.find_widget(name) else {
            let named = self.widgets().into_iter().filter(|widget| widget.role != Role::Group);
            let names = named.map(|widget| if widget.text.is_empty() { widget.key } else { widget.text });
            panic!(
                "no widget is called \"{name}\"; the last step had {:?}",
                Vec::from_iter(names.filter(|name| !name.is_empty()).take(60))
            );
        };
        widget
    }

    /// The widget that has the focus.
    #[track_caller]
    pub fn focused_widget(&self) -> Option<WidgetInfo> {
        self.widgets().into_iter().find(|widget| widget.focused)
    }

    /// Clicks a widget with the mouse. The test fails if a player could not.
    #[track_caller]
    pub fn click_widget(&mut self, name: &str) -> &mut Self {
        self.click(self.click_point(name))
    }

    /// Drags one widget onto another with the mouse, which takes three steps.
    #[track_caller]
    pub fn drag_widget(&mut self, from: &str, to: &str) -> &mut Self {
        self.drag(self.click_point(from), self.click_point(to))
    }

    /// Gives a widget the focus, and starts to scroll it into view.
    #[track_caller]
    pub fn focus_widget(&mut self, name: &str) -> &mut Self {
        self.input(InputEvent::Widget(self.widget(name).id, WidgetAction::Focus))
    }

    #[track_caller]
    fn click_point(&self, name: &str) -> Vec2 {
        let widget = self.widget(name);
        assert!(
            widget.active,
            "the widget \"{name}\" takes no input: a modal lies over it, or its owner is paused or covered"
        );
        let Some(point) = widget.click_point else {
            panic!(
                "the widget \"{name}\" is covered or out of view; in a list, call `focus_widget` and let some steps pass first"
            );
        };
        point
    }
}
