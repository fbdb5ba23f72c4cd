use super::{CursorGrab, CursorIcon, Fullscreen, Monitor, Orientation, WindowSettings, settings::TouchedField};
use crate::graphics::{Color, Image, Rect, Scaling, View};
use glam::{UVec2, Vec2};

/// The service that describes and changes the window. Changes reach the system before the next frame is drawn.
///
/// Sizes are in units, which are pixels on an ordinary screen and larger on a HiDPI one. Offscreen, everything works
/// as if there were a window with one pixel to a unit.
///
/// ```
/// # use engine::prelude::*;
/// fn shortcuts(keys: &Keyboard, window: &mut Window) {
///     if keys.was_pressed(Key::F11) {
///         window.toggle_fullscreen();
///     }
/// }
/// ```
#[derive(Debug)]
pub struct Window {
    pub(crate) settings: WindowSettings,
    pub(crate) changed: bool,
    pub(crate) wanted_size: Option<UVec2>,
    /// The same, until the system has answered.
    pub(crate) awaited_size: Option<UVec2>,
    pub(crate) pixels: UVec2,
    pub(crate) scale_factor: f32,
    pub(crate) focused: bool,
    pub(crate) covered: bool,
    pub(crate) monitors: Vec<Monitor>,
    pub(crate) offscreen: bool,
    /// Whether the game has said that the player is typing.
    pub(crate) wants_text: bool,
    pub(crate) has_touch_keyboard: bool,
    /// The canvas has at least this many units, and is scaled down if need be. A desktop sees to that itself.
    pub(crate) least_size: Option<UVec2>,
    pub(crate) margins: Margins,
    /// The same, from the next input on.
    pub(crate) wanted_margins: Margins,
}

/// The strips along a window's edges that its picture keeps out of, in the window's units.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Margins {
    /// The left one's width, and the top one's height.
    pub top_left: Vec2,
    /// The right one's width, and the bottom one's height.
    pub bottom_right: Vec2,
}

/// What a step is likely to depend on.
#[derive(Clone, Copy)]
pub(crate) struct WindowShape(UVec2, f32, bool, Option<UVec2>, Scaling, Margins);

impl Window {
    /// The most units that a window or a virtual resolution can have on a side.
    pub const MAX_SIDE: u32 = 16_384;

    pub(crate) fn view(&self) -> View {
        let WindowSettings { resolution, scaling, .. } = self.settings;
        if self.margins == Margins::default() && self.least_size.is_none() {
            return View::of_window(self.pixels, self.scale_factor, resolution, scaling);
        }
        let whole = self.pixels.max(UVec2::ONE);
        let in_pixels = |units: Vec2| (units * self.scale_factor).ceil().as_uvec2();
        let corner = in_pixels(self.margins.top_left).min(whole - 1);
        let room = (whole - corner).saturating_sub(in_pixels(self.margins.bottom_right)).max(UVec2::ONE);
        let fit = self.least_size.map_or(f32::INFINITY, |least| (room.as_vec2() / least.as_vec2()).min_element());
        View::of_window(room, self.scale_factor.min(fit), resolution, scaling).placed_on(whole, corner)
    }

    /// The window's units in one of the canvas's.
    pub(crate) fn zoom(&self) -> f32 {
        self.view().scale().x / self.scale_factor
    }

    /// It is no `Clone`, since a game's copy would do nothing.
    pub(crate) fn clone_state(&self) -> Self {
        Self { settings: self.settings.clone(), monitors: self.monitors.clone(), ..*self }
    }

    pub(crate) fn shape(&self) -> WindowShape {
        let WindowSettings { resolution, scaling, .. } = self.settings;
        WindowShape(self.pixels, self.scale_factor, self.focused, resolution, scaling, self.margins)
    }

    pub(crate) fn set_shape(&mut self, shape: WindowShape) {
        let WindowSettings { resolution, scaling, .. } = &mut self.settings;
        WindowShape(self.pixels, self.scale_factor, self.focused, *resolution, *scaling, self.margins) = shape;
    }

    fn edit(&mut self) -> &mut WindowSettings {
        self.changed = true;
        &mut self.settings
    }

    /// The size of the canvas: the virtual resolution if one is set, or else the window's inside.
    pub fn size(&self) -> Vec2 {
        self.view().size
    }

    /// The whole canvas, as a rectangle.
    pub fn bounds(&self) -> Rect {
        Rect::from_top_left(Vec2::ZERO, self.size())
    }

    /// The size of the window's inside in pixels.
    pub fn pixel_size(&self) -> UVec2 {
        self.pixels
    }

    /// The monitor's pixels to a unit.
    pub fn scale_factor(&self) -> f32 {
        self.scale_factor
    }

    /// Whether the keyboard types into it.
    pub fn is_focused(&self) -> bool {
        self.focused
    }

    /// False while it is hidden or minimised. Nothing is drawn then, unless the game runs offscreen.
    pub fn is_visible(&self) -> bool {
        self.settings.visible && !self.covered
    }

    /// Whether the game runs without a window. In a replay: whether it did when it was recorded.
    pub fn is_offscreen(&self) -> bool {
        self.offscreen
    }

    /// The monitors, as they were when the window last gained the focus or changed its size.
    pub fn monitors(&self) -> &[Monitor] {
        &self.monitors
    }

    /// The text in its title bar.
    pub fn title(&self) -> &str {
        &self.settings.title
    }

    /// Changes the text in its title bar.
    pub fn set_title(&mut self, title: impl Into<String>) {
        self.edit().title = title.into();
    }

    /// Changes its icon. Wayland and macOS take the icon from the installed application instead.
    pub fn set_icon(&mut self, icon: Image) {
        self.edit().icon = Some(icon);
    }

    /// Asks for a new size, with each side kept from 1 to [`MAX_SIDE`](Self::MAX_SIDE). The system may refuse.
    pub fn set_size(&mut self, size: impl Into<UVec2>) {
        self.wanted_size = Some(possible(size.into()));
        self.awaited_size = self.wanted_size;
        self.changed = true;
    }

    /// How small the player can make it.
    pub fn set_min_size(&mut self, size: impl Into<UVec2>) {
        self.edit().min_size = Some(possible(size.into()));
    }

    /// Whether the player can change its size.
    pub fn set_resizable(&mut self, resizable: bool) {
        self.edit().resizable = resizable;
    }

    /// The kind of full screen that was last asked for.
    pub fn fullscreen(&self) -> Fullscreen {
        self.settings.fullscreen
    }

    /// Enters or leaves full screen. It takes a `bool` too.
    pub fn set_fullscreen(&mut self, fullscreen: impl Into<Fullscreen>) {
        self.edit().fullscreen = fullscreen.into();
    }

    /// Changes between a window and borderless full screen.
    pub fn toggle_fullscreen(&mut self) {
        self.set_fullscreen(self.fullscreen() == Fullscreen::Off);
    }

    /// Which of [`monitors`](Self::monitors) full screen uses. Unless set, it is the one that the window is on.
    pub fn set_monitor(&mut self, index: usize) {
        self.edit().monitor = Some(index);
    }

    /// Which way the game wants a phone to be held.
    pub fn orientation(&self) -> Orientation {
        self.settings.orientation
    }

    /// Asks for a phone to be held one way. A browser that cannot turn the screen asks the player to. A desktop ignores it.
    pub fn set_orientation(&mut self, orientation: Orientation) {
        if self.settings.orientation != orientation {
            self.edit().orientation = orientation;
        }
    }

    /// Whether frames wait for the display.
    pub fn has_vsync(&self) -> bool {
        self.settings.vsync
    }

    /// Makes frames wait for the display, or not.
    pub fn set_vsync(&mut self, vsync: bool) {
        self.edit().vsync = vsync;
    }

    /// The most frames to draw in a second. 0 is no limit beside vsync.
    pub fn set_frame_cap(&mut self, frames_per_second: u32) {
        self.edit().frame_cap = Some(frames_per_second).filter(|&cap| cap > 0);
    }

    /// Shows or hides it.
    pub fn set_visible(&mut self, visible: bool) {
        self.edit().visible = visible;
    }

    /// Whether the pointer is shown over the window.
    pub fn is_cursor_visible(&self) -> bool {
        self.settings.cursor_visible
    }

    /// Shows or hides the pointer while it is over the window.
    pub fn set_cursor_visible(&mut self, visible: bool) {
        self.edit().cursor_visible = visible;
    }

    /// How the pointer is held.
    pub fn cursor_grab(&self) -> CursorGrab {
        self.settings.cursor_grab
    }

    /// Holds the pointer, or lets it go.
    pub fn set_cursor_grab(&mut self, grab: CursorGrab) {
        self.edit().cursor_grab = grab;
    }

    /// Changes the pointer's shape.
    pub fn set_cursor_icon(&mut self, icon: CursorIcon) {
        self.edit().cursor_icon = icon;
    }

    /// Says whether the player is typing text. On macOS dead keys compose only then, and a key that is held may offer
    /// accents. It is also on while the game reads `keyboard.text()`, so this is for code that takes text from events.
    pub fn set_text_input(&mut self, typing: bool) {
        self.wants_text = typing;
    }

    /// Turns input methods on, as for Chinese and Japanese, and says where they show their choices: beside this
    /// rectangle of the canvas. `None` turns them off. The UI's text fields do this by themselves.
    pub fn set_text_caret(&mut self, caret: Option<Rect>) {
        let caret = caret.map(|caret| caret.bounds_under(self.view().units_to_pixels()));
        if self.settings.caret != caret {
            self.edit().caret = caret;
        }
    }

    pub(crate) fn has_touch_keyboard(&self) -> bool {
        self.has_touch_keyboard
    }

    pub(crate) fn set_touched_field(&mut self, field: Option<TouchedField>) {
        let field = field.map(|it| TouchedField { area: it.area.bounds_under(self.view().units_to_pixels()), ..it });
        if self.settings.touched_field != field {
            self.edit().touched_field = field;
        }
    }

    pub(crate) fn margins(&self) -> Margins {
        self.margins
    }

    pub(crate) fn put_margins_back(&mut self, margins: Margins) {
        self.margins = margins;
        self.wanted_margins = margins;
    }

    pub(crate) fn keep_clear(&mut self, margins: Margins) {
        self.wanted_margins = margins;
    }

    pub(crate) fn update_text_input(&mut self, is_text_read: bool) {
        let typing = self.wants_text || is_text_read;
        if self.settings.text_input != typing {
            self.edit().text_input = typing;
        }
    }

    /// Gives the canvas a fixed size, whatever the window's.
    pub fn set_resolution(&mut self, resolution: impl Into<UVec2>) {
        self.edit().resolution = Some(possible(resolution.into()));
    }

    /// Makes the canvas follow the window's size again.
    pub fn reset_resolution(&mut self) {
        self.edit().resolution = None;
    }

    /// How a virtual resolution is fitted into the window.
    pub fn set_scaling(&mut self, scaling: Scaling) {
        self.edit().scaling = scaling;
    }

    /// The colour that the default pass starts with.
    pub fn set_clear_color(&mut self, color: Color) {
        self.settings.clear_color = color;
    }

    pub(crate) fn settings(&self) -> &WindowSettings {
        &self.settings
    }

    pub(crate) fn awaited_size(&self) -> Option<UVec2> {
        self.awaited_size
    }
}

fn possible(size: UVec2) -> UVec2 {
    size.clamp(UVec2::ONE, UVec2::splat(Window::MAX_SIDE))
}
