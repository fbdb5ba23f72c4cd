//! The inspector. It is a plugin like any other: all that it knows comes from [`Context::reflect`].

mod components;
mod fields;
mod passes;
mod services;
mod timing;

use crate::{
    Context, CursorGrab, GameTime, InputArrived, Result, Window,
    graphics::Graphics,
    hooks,
    imgui::{Condition, ImGui, Ui},
    input::{InputEvent, Key},
    order, startup,
};

/// Its `end_frame` comes just before Dear ImGui's. It asks for that service only once it is opened.
#[startup(order = order::IMGUI - 1, transient)]
#[derive(Default)]
struct Inspector {
    /// While it is open: how the game had the pointer.
    open: Option<(CursorGrab, bool)>,
    /// While it holds time still: the scale to go on with.
    paused_at: Option<f32>,
    components: components::Browser,
    timing: timing::History,
}

#[hooks]
impl Inspector {
    #[event]
    fn take_input(&mut self, arrived: &InputArrived, cx: &Context) -> Result {
        let is_meant_for_it = match arrived.event() {
            InputEvent::KeyPressed(Key::F12) => self.toggle(cx).map(|()| true)?,
            InputEvent::KeyRepeated(Key::F12) => true,
            _ if self.open.is_none() => false,
            InputEvent::KeyPressed(_) | InputEvent::KeyRepeated(_) | InputEvent::Text(_) => {
                cx.get_service::<ImGui>()?.wants_keyboard()
            }
            InputEvent::MousePressed(_) | InputEvent::Wheel(_) | InputEvent::MouseMotion(_) => {
                cx.get_service::<ImGui>()?.wants_mouse()
            }
            _ => false,
        };
        if is_meant_for_it {
            arrived.consume();
        }
        Ok(())
    }

    fn end_frame(&mut self, cx: &Context, time: &GameTime) -> Result {
        if self.open.is_none() {
            return Ok(());
        }
        self.timing.add(time.real_elapsed(), cx.reflect().frame_report().hooks);
        cx.call(|ui: &Ui, imgui: &ImGui| {
            let size = [380.0, (ui.io().display_size()[1] - 16.0).clamp(100.0, 640.0)];
            let window = ui.window("Inspector (F12)").position([8.0, 8.0], Condition::FirstUseEver);
            window.size(size, Condition::FirstUseEver).build(|| self.show(ui, imgui, cx)).unwrap_or(Ok(()))
        })?
    }
}

impl Inspector {
    fn toggle(&mut self, cx: &Context) -> Result {
        if !cx.get_service::<Graphics>()?.is_available() {
            return Ok(());
        }
        // Building it needs the window, so this comes first.
        cx.get_service::<ImGui>()?;
        let mut window = cx.get_service_mut::<Window>()?;
        let (grab, visible) = self.open.take().unwrap_or_else(|| {
            self.open = Some((window.cursor_grab(), window.is_cursor_visible()));
            (CursorGrab::Free, true)
        });
        window.set_cursor_grab(grab);
        window.set_cursor_visible(visible);
        cx.reflect().set_reporting(self.open.is_some());
        // With nothing on the screen to say why, a game that stands still would seem to hang.
        self.paused_at.take().into_iter().for_each(|scale| cx.set_time_scale(scale));
        Ok(())
    }

    fn show(&mut self, ui: &Ui, imgui: &ImGui, cx: &Context) -> Result {
        self.show_time_controls(ui, cx);
        let Some(_bar) = ui.tab_bar("tabs") else { return Ok(()) };
        let tab = |name: &str, show: &mut dyn FnMut() -> Result| {
            let shown = ui.tab_item(name).and_then(|_tab| ui.child_window(name).build(ui, show));
            shown.unwrap_or(Ok(()))
        };
        tab("Components", &mut || self.components.show(ui, imgui, cx))?;
        tab("Services", &mut || services::show(ui, imgui, cx))?;
        tab("Time", &mut || cx.call(|graphics: &Graphics| self.timing.show(ui, graphics.stats())))?;
        tab("Passes", &mut || passes::show(ui, imgui, &cx.reflect().frame_report().passes))
    }

    fn show_time_controls(&mut self, ui: &Ui, cx: &Context) {
        let mut speed = self.paused_at.unwrap_or(cx.time_scale());
        let mut paused = self.paused_at.is_some();
        paused ^= ui.button_with_size(if paused { "Resume###pause" } else { "Pause###pause" }, [64.0, 0.0]);
        ui.same_line();
        if ui.button_with_size("Step", [64.0, 0.0]) {
            paused = true;
            cx.force_step();
        }
        ui.same_line();
        ui.set_next_item_width(-48.0);
        ui.slider("Speed", 0.05, 2.0, &mut speed);
        self.paused_at = paused.then_some(speed);
        cx.set_time_scale(if paused { 0.0 } else { speed });
    }
}
