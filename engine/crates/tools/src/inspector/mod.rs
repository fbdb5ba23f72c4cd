//! The inspector: windows over any game, which show and change it through [`Context::reflect`] and the timeline.
//!
//! F12 opens it. A plugin can add [`PANELS`] and [`FIELD_EDITORS`].

mod components;
mod fields;
#[cfg(feature = "storage")]
mod nested;
mod passes;
#[cfg(feature = "scripts")]
mod scripts;
mod services;
mod timeline;
mod timing;

use crate::imgui::{Condition, ImGui, Ui};
use engine::{
    Context, CursorGrab, GameInfo, GameTime, InputArrived, Options, Result, Window,
    graphics::Graphics,
    hooks,
    input::{InputEvent, Key},
    order,
    plugin::{
        ViewerInput,
        host::{HostOptions, RunInfo, TimelineTools, ToolRequest},
    },
    replay::Recording,
    snapshots::Timeline,
    startup,
};

pub use fields::FIELD_EDITORS;

/// Tabs of the inspector, each under its entry's name.
///
/// ```
/// use engine::{imgui::Ui, inspector::PANELS, prelude::*};
///
/// engine::register!(PANELS, name = "Census", value = show_census);
///
/// fn show_census(ui: &Ui, cx: &Context) -> engine::Result {
///     ui.text(format!("{} components", cx.all_handles().len()));
///     Ok(())
/// }
/// ```
#[engine::registry(crate = engine_core, unique, plugin = "engine")]
pub static PANELS: [fn(&Ui, &Context) -> Result];

const WIDTH: f32 = 380.0;
const MARGIN: f32 = 8.0;

/// Its `end_frame` comes just before Dear ImGui's. It asks for that service only once it is opened.
#[startup(order = order::IMGUI - 1, transient, plugin = "engine")]
#[derive(Default)]
struct Inspector {
    /// While it is open: how the game had the pointer.
    open: Option<(CursorGrab, bool)>,
    /// While it holds time still: the scale to go on with.
    paused_at: Option<f32>,
    /// Whether it was opened by the person who watches a replay, and not by the replay.
    is_for_viewer: bool,
    components: components::Browser,
    timeline: timeline::TimelineWindow,
    timing: timing::History,
}

#[hooks]
impl Inspector {
    /// Copying a game that has not asked for that could change it, as by keeping a channel open. So it waits to be opened.
    fn attach(&mut self, cx: &Context, timeline: &Timeline, info: &GameInfo) -> Result {
        if info.is_offscreen() {
            return Ok(());
        }
        if info.is_replay() || info.rewinds() {
            timeline.ask(ToolRequest::KeepHistory);
        }
        match Options::switch_from_environment("ENGINE_INSPECTOR")? {
            Some(true) if info.is_replay() => self.toggle_for_viewer(cx, timeline),
            Some(true) => self.toggle(cx),
            _ => Ok(()),
        }
    }

    #[event]
    fn take_viewer_input(&mut self, input: &ViewerInput, cx: &Context, timeline: &Timeline) -> Result {
        if input.0 == InputEvent::KeyPressed(Key::F12) { self.toggle_for_viewer(cx, timeline) } else { Ok(()) }
    }

    #[event]
    fn take_input(&mut self, arrived: &InputArrived, cx: &Context) -> Result {
        let is_meant_for_it = match arrived.event() {
            event if self.is_for_viewer => {
                matches!(event, InputEvent::KeyPressed(Key::F12) | InputEvent::KeyRepeated(Key::F12))
            }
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
        if self.is_for_viewer && !cx.get_service::<Recording>()?.is_replaying() {
            // The viewer has taken over, and is the player now.
            (self.is_for_viewer, cx.get_service_mut::<ImGui>()?.follows_viewer) = (false, false);
        }
        self.timing.add(time.real_elapsed(), cx.reflect().frame_report().hooks);
        cx.call(|ui: &Ui, imgui: &ImGui, timeline: &Timeline, info: &GameInfo| {
            let is_replay = timeline.status().replay_is_held.is_some() && self.is_for_viewer;
            if self.timeline.show(ui, WIDTH + 2.0 * MARGIN, timeline, info) && !is_replay {
                self.paused_at.get_or_insert(cx.time_scale());
            }
            let size = [WIDTH, (ui.io().display_size()[1] - 2.0 * MARGIN).clamp(100.0, 640.0)];
            let window = ui.window("Inspector (F12)").position([MARGIN; 2], Condition::FirstUseEver);
            let contents = || {
                if !is_replay {
                    self.show_time_controls(ui, cx);
                }
                self.show_tabs(ui, imgui, cx)
            };
            let outcome = window.size(size, Condition::FirstUseEver).build(contents).unwrap_or(Ok(()));
            if ui.io().want_capture_mouse() || ui.io().want_capture_keyboard() {
                timeline.note_edit();
            }
            outcome
        })?
    }
}

impl Inspector {
    fn toggle_for_viewer(&mut self, cx: &Context, timeline: &Timeline) -> Result {
        self.is_for_viewer = !self.is_for_viewer;
        cx.get_service_mut::<ImGui>()?.follows_viewer = self.is_for_viewer;
        timeline.ask(ToolRequest::Watch(self.is_for_viewer));
        if self.open.is_some() == self.is_for_viewer { Ok(()) } else { self.toggle(cx) }
    }

    fn toggle(&mut self, cx: &Context) -> Result {
        if !cx.get_service::<Graphics>()?.is_available() {
            return Ok(());
        }
        // Building it needs the window, so this comes first.
        cx.get_service::<ImGui>()?;
        cx.get_service::<Timeline>()?.ask(ToolRequest::KeepHistory);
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

    fn show_tabs(&mut self, ui: &Ui, imgui: &ImGui, cx: &Context) -> Result {
        let Some(_bar) = ui.tab_bar("tabs") else { return Ok(()) };
        let tab = |name: &str, show: &mut dyn FnMut() -> Result| {
            let shown = ui.tab_item(name).and_then(|_tab| ui.child_window(name).build(ui, show));
            shown.unwrap_or(Ok(()))
        };
        tab("Components", &mut || self.components.show(ui, imgui, cx))?;
        tab("Services", &mut || services::show(ui, imgui, cx))?;
        tab("Time", &mut || cx.call(|graphics: &Graphics| self.timing.show(ui, graphics.stats())))?;
        tab("Passes", &mut || passes::show(ui, imgui, &cx.reflect().frame_report().passes))?;
        #[cfg(feature = "scripts")]
        tab("Scripts", &mut || {
            scripts::show(ui, cx);
            Ok(())
        })?;
        for panel in cx.registrations(&PANELS) {
            tab(panel.name(), &mut || panel(ui, cx).map_err(|error| error.context(panel)))?;
        }
        Ok(())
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
