use super::{
    Translator,
    gl_window::{GlWindow, pixel_size},
    monitors,
    pointer::{self, Pointer},
    system,
};
use crate::{
    Result,
    graphics::gl::GlContext,
    input::InputEvent,
    platform::{CursorGrab, Monitor, Platform, PlatformEvent, Vsync, WindowRequest, WindowSettings},
};
use glam::{IVec2, UVec2, vec2};
use std::{
    rc::Rc,
    sync::Arc,
    time::{Duration, Instant},
};
use winit::{
    dpi::{LogicalSize, PhysicalPosition, PhysicalSize},
    event::{DeviceEvent, WindowEvent},
    event_loop::ActiveEventLoop,
    window::{self, Window, WindowId},
};

/// A Wayland window whose compositor has not asked for a frame for this long is hidden. Nothing else says so there.
const HIDDEN_AFTER: Duration = Duration::from_secs(1);

/// The platform of a game in a window, whoever runs the event loop.
pub struct Windowed {
    gl: Rc<GlWindow>,
    translator: Translator,
    pointer: Pointer,
    events: Vec<PlatformEvent>,
    applied: Option<WindowSettings>,
    /// A host's window keeps its own title, size and so on, until the game changes them.
    hosted: bool,
    occluded: bool,
    focused: bool,
    pixels: UVec2,
    monitors: Vec<Monitor>,
    monitors_may_differ: bool,
    refresh_period: Duration,
    /// The size that a window which cannot be resized had before it went to full screen.
    fixed_size: Option<PhysicalSize<u32>>,
    /// Since when the compositor has been due to ask for a frame.
    awaiting_callback: Option<Instant>,
    has_frame_signal: bool,
    #[cfg(feature = "accessibility")]
    screen_reader: Option<super::screen_reader::ScreenReader>,
    /// When the platform's clock was at zero.
    pub started: Instant,
}

impl Windowed {
    pub(super) fn open(event_loop: &ActiveEventLoop, request: &WindowRequest) -> Result<Self> {
        let WindowRequest { settings, size, depth, id, position } = request;
        let mut attributes = Window::default_attributes()
            .with_title(title(settings))
            .with_inner_size(logical(*size))
            .with_resizable(settings.resizable)
            // AccessKit has to be there before the window is seen. Applying the settings shows it.
            .with_visible(settings.visible && !cfg!(feature = "accessibility"));
        if let Some(position) = position {
            // It takes the place of another, whose author is typing elsewhere.
            attributes = attributes.with_position(PhysicalPosition::new(position.x, position.y)).with_active(false);
        }
        log::debug!("opening the window of {id}");
        let gl = GlWindow::open(event_loop, system::name_window(attributes, id), *depth)?;
        // On X11 winit keeps a fixed first size as the largest, even once the window is resizable or in full screen.
        gl.window.set_max_inner_size(None::<PhysicalSize<u32>>);
        Ok(Self {
            #[cfg(feature = "accessibility")]
            screen_reader: Some(super::screen_reader::ScreenReader::new(event_loop, &gl.window)),
            ..Self::new(gl, false)
        })
    }

    /// Draws in a window that the caller has opened.
    ///
    /// # Errors
    ///
    /// If no OpenGL context can be made for it.
    pub fn adopt(window: Arc<Window>, depth: bool) -> Result<Self> {
        GlWindow::adopt(window, depth).map(|gl| Self::new(gl, true))
    }

    fn new(gl: GlWindow, hosted: bool) -> Self {
        Self {
            events: Vec::new(),
            applied: None,
            hosted,
            occluded: false,
            monitors: Vec::new(),
            monitors_may_differ: false,
            focused: gl.window.has_focus(),
            pixels: pixel_size(&gl.window),
            refresh_period: monitors::refresh_period(&gl.window),
            started: Instant::now(),
            translator: Translator::default(),
            pointer: Pointer::default(),
            fixed_size: None,
            awaiting_callback: None,
            has_frame_signal: false,
            #[cfg(feature = "accessibility")]
            screen_reader: None,
            gl: Rc::new(gl),
        }
    }

    pub(super) fn window(&self) -> &Window {
        &self.gl.window
    }

    pub(super) fn request_close(&mut self) {
        self.events.push(PlatformEvent::CloseRequested);
    }

    /// Lets go of everything that is held, as a loss of focus does.
    pub fn release_keys(&mut self) {
        self.events.extend([PlatformEvent::Focused(false), PlatformEvent::Focused(self.focused)]);
    }

    /// `with_input` is false while a hosted game is detached: it still has to follow the window's size.
    pub fn window_event(&mut self, id: WindowId, event: &WindowEvent, with_input: bool) {
        // An earlier game's window can still have events in the queue.
        if id != self.gl.window.id() {
            return;
        }
        self.pointer.window_event(&self.gl.window, event);
        #[cfg(feature = "accessibility")]
        self.screen_reader.iter_mut().for_each(|reader| reader.window_event(&self.gl.window, event));
        match *event {
            WindowEvent::RedrawRequested if self.awaiting_callback.take().is_some() => {
                self.has_frame_signal = true;
                if std::mem::take(&mut self.occluded) {
                    self.report_hidden();
                }
            }
            WindowEvent::Resized(size) => self.resized(<[u32; 2]>::from(size).into()),
            WindowEvent::ScaleFactorChanged { .. } => self.resized(self.pixels),
            WindowEvent::Moved(_) => self.refresh_period = monitors::refresh_period(&self.gl.window),
            WindowEvent::Occluded(occluded) => {
                self.occluded = occluded;
                self.report_hidden();
            }
            WindowEvent::Destroyed => self.events.push(PlatformEvent::CloseRequested),
            WindowEvent::Focused(focused) => {
                self.focused = focused;
                self.monitors_may_differ |= focused;
                self.events.push(PlatformEvent::Focused(focused));
                // A grab is refused until the window is shown, and would trap the pointer while another has the focus.
                let grab = self.applied.as_ref().map_or(CursorGrab::Free, |settings| settings.cursor_grab);
                if grab != CursorGrab::Free {
                    self.pointer.grab(&self.gl.window, if focused { grab } else { CursorGrab::Free });
                }
            }
            _ if with_input => self.translator.translate(event, |event| self.events.push(event)),
            _ => {}
        }
    }

    /// Takes in an event of a device, such as the mouse's raw motion.
    pub fn device_event(&mut self, event: &DeviceEvent) {
        if let (DeviceEvent::MouseMotion { delta: (x, y) }, true) = (event, self.focused) {
            self.events.push(PlatformEvent::Input(InputEvent::MouseMotion(vec2(*x as f32, *y as f32))));
        }
    }

    fn resized(&mut self, pixels: UVec2) {
        (self.pixels, self.monitors_may_differ) = (pixels, true);
        self.report_hidden();
        if pixels.min_element() > 0 && self.gl.resize(pixels).is_ok() {
            self.refresh_period = monitors::refresh_period(&self.gl.window);
            self.events.push(PlatformEvent::Resized(pixels, self.gl.window.scale_factor() as f32));
        }
    }

    fn report_hidden(&mut self) {
        // Windows reports a minimised window only by a size of zero.
        self.events.push(PlatformEvent::Hidden(self.occluded || self.pixels.min_element() == 0));
    }

    /// Sets the two together, because on X11 a fixed size would keep the window small in full screen.
    fn apply_fullscreen(&mut self, settings: &WindowSettings) {
        let window = &self.gl.window;
        let fullscreen = monitors::fullscreen(window, settings, !self.gl.is_wayland());
        let is_lifted = system::FIXED_SIZE_BLOCKS_FULLSCREEN && !settings.resizable && fullscreen.is_some();
        if is_lifted {
            self.fixed_size.get_or_insert(window.inner_size());
            window.set_resizable(true);
        }
        window.set_fullscreen(fullscreen);
        if let Some(size) = self.fixed_size.take_if(|_| !is_lifted) {
            // That fixes the size at what it is now, which is still the screen's.
            window.set_resizable(settings.resizable);
            let _ = window.request_inner_size(size);
        }
    }

    /// Wayland tells a window when to draw. A host's window is left alone, since the host may use that itself.
    fn uses_frame_callbacks(&self) -> bool {
        !self.hosted && self.gl.is_wayland()
    }
}

impl Platform for Windowed {
    fn now(&self) -> Duration {
        self.started.elapsed()
    }

    fn take_events(&mut self, events: &mut Vec<PlatformEvent>) {
        if !self.occluded && self.awaiting_callback.is_some_and(|since| since.elapsed() > HIDDEN_AFTER) {
            self.occluded = true;
            self.report_hidden();
        }
        if std::mem::take(&mut self.monitors_may_differ) {
            let monitors = self.monitors();
            if monitors != self.monitors {
                self.monitors.clone_from(&monitors);
                events.push(PlatformEvent::Monitors(monitors));
            }
        }
        events.append(&mut self.events);
        #[cfg(feature = "accessibility")]
        events.extend(self.screen_reader.iter().flat_map(|reader| reader.actions()).map(PlatformEvent::Input));
    }

    #[cfg(feature = "accessibility")]
    fn tell_screen_reader(&mut self, describe: &dyn Fn() -> crate::platform::ScreenDescription) {
        let title = self.applied.as_ref().map_or("", |settings| &settings.title);
        self.screen_reader.iter_mut().for_each(|reader| reader.update(title, describe));
    }

    fn gl_context(&self) -> Option<Rc<dyn GlContext>> {
        Some(self.gl.clone())
    }

    fn surface(&self) -> (UVec2, f32) {
        (self.pixels, self.gl.window.scale_factor() as f32)
    }

    fn configure(&mut self, settings: &WindowSettings, size: Option<UVec2>) {
        let old = self.applied.replace(settings.clone());
        if old.as_ref().is_none_or(|old| old.vsync != settings.vsync) {
            self.gl.set_vsync(settings.vsync);
        }
        let window = self.gl.window.clone();
        macro_rules! when_changed {
            ($($($field:ident)|+ => $apply:expr,)*) => {$(
                if old.as_ref().map_or(!self.hosted, |old| $(old.$field != settings.$field)||+) {
                    $apply;
                }
            )*};
        }
        when_changed! {
            title => window.set_title(&title(settings)),
            icon => window.set_window_icon(icon(settings)),
            min_size => window.set_min_inner_size(settings.min_size.map(logical)),
            resizable => window.set_resizable(settings.resizable || self.fixed_size.is_some()),
            fullscreen | monitor => self.apply_fullscreen(settings),
            text_input | caret => set_input_method(&window, old.as_ref(), settings),
            visible => window.set_visible(settings.visible),
            cursor_visible => window.set_cursor_visible(settings.cursor_visible),
            cursor_grab => self.pointer.grab(&window, settings.cursor_grab),
            cursor_icon => window.set_cursor(pointer::icon(settings.cursor_icon)),
        }
        // Where the size changes at once, no event follows.
        if let Some(granted) = size.and_then(|size| window.request_inner_size(logical(size))) {
            self.resized(<[u32; 2]>::from(granted).into());
        }
    }

    fn present(&mut self) -> Result {
        if self.uses_frame_callbacks() && self.applied.as_ref().is_some_and(|settings| settings.vsync) {
            // winit holds the redraw back until the compositor asks for the next frame.
            self.gl.window.pre_present_notify();
            self.gl.window.request_redraw();
            self.awaiting_callback.get_or_insert_with(Instant::now);
        }
        self.gl.present()
    }

    fn vsync(&self) -> Vsync {
        if self.uses_frame_callbacks() { Vsync::Signal } else { Vsync::Swap(self.refresh_period) }
    }

    fn take_frame_signal(&mut self) -> bool {
        std::mem::take(&mut self.has_frame_signal)
    }

    fn position(&self) -> Option<IVec2> {
        // Windows moves a minimised window far off the screen.
        let position = self.gl.window.outer_position().ok().filter(|_| self.gl.window.is_minimized() != Some(true));
        position.map(|it| IVec2::new(it.x, it.y))
    }

    fn monitors(&self) -> Vec<Monitor> {
        monitors::describe_all(&self.gl.window)
    }

    #[cfg(feature = "clipboard")]
    fn clipboard(&self) -> crate::Clipboard {
        crate::Clipboard::new(super::clipboard::SystemClipboard::new(self.gl.window.clone()))
    }
}

fn set_input_method(window: &Window, old: Option<&WindowSettings>, settings: &WindowSettings) {
    let is_wanted =
        |settings: &WindowSettings| settings.caret.is_some() || system::COMPOSES_BY_IME && settings.text_input;
    // Allowing it again would drop what is being composed.
    if old.is_some_and(is_wanted) != is_wanted(settings) {
        window.set_ime_allowed(is_wanted(settings));
    }
    if let Some(caret) = settings.caret {
        // X11 knows only a point, under which it shows the choices.
        let top = if cfg!(target_os = "linux") { caret.bottom() } else { caret.top() };
        window
            .set_ime_cursor_area(PhysicalPosition::new(caret.x, top), PhysicalSize::new(caret.w, caret.bottom() - top));
    }
}

/// winit panics at a title with a NUL in it.
fn title(settings: &WindowSettings) -> String {
    settings.title.replace(char::is_control, " ")
}

fn logical(size: UVec2) -> LogicalSize<u32> {
    LogicalSize::new(size.x, size.y)
}

fn icon(settings: &WindowSettings) -> Option<window::Icon> {
    let image = settings.icon.as_ref()?;
    window::Icon::from_rgba(image.rgba().to_vec(), image.width(), image.height()).ok()
}
