use super::{
    Clipboard, CursorGrab, CursorIcon, Fullscreen, Monitor, Platform, PlatformEvent, VideoMode, WindowSettings,
    gl_context,
    gl_window::{GlWindow, pixel_size},
    translate,
};
use crate::{Result, graphics::gl::Device, input::InputEvent};
use glam::{UVec2, vec2};
use std::{
    sync::Arc,
    time::{Duration, Instant},
};
use winit::{
    dpi::LogicalSize,
    event::{DeviceEvent, WindowEvent},
    event_loop::ActiveEventLoop,
    monitor::{MonitorHandle, VideoModeHandle},
    window::{self, CursorGrabMode, Window, WindowId},
};

/// The platform of a game in a window, whoever runs the event loop.
pub(crate) struct Windowed {
    gl: GlWindow,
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
    pub started: Instant,
}

impl Windowed {
    pub(super) fn open(
        event_loop: &ActiveEventLoop,
        settings: &WindowSettings,
        size: UVec2,
        depth: bool,
        id: &str,
    ) -> Result<Self> {
        let attributes = Window::default_attributes()
            .with_title(title(settings))
            .with_inner_size(logical(size))
            .with_resizable(settings.resizable)
            .with_visible(settings.visible);
        // Desktops match a window to its desktop entry by this name. Wayland reads the same field.
        #[cfg(all(unix, not(target_vendor = "apple")))]
        let attributes = winit::platform::x11::WindowAttributesExtX11::with_name(attributes, id, id);
        log::debug!("opening the window of {id}");
        GlWindow::open(event_loop, attributes, depth).map(|gl| Self::new(gl, false))
    }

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
            refresh_period: refresh_period(&gl.window),
            started: Instant::now(),
            gl,
        }
    }

    pub fn display(&self) -> glutin::display::Display {
        self.gl.display()
    }

    pub fn release_keys(&mut self) {
        self.events.extend([PlatformEvent::Focused(false), PlatformEvent::Focused(self.focused)]);
    }

    /// `with_input` is false while a hosted game is detached: it still has to follow the window's size.
    pub fn window_event(&mut self, id: WindowId, event: &WindowEvent, with_input: bool) {
        // An earlier game's window can still have events in the queue.
        if id != self.gl.window.id() {
            return;
        }
        match *event {
            WindowEvent::Resized(size) => self.resized(<[u32; 2]>::from(size).into()),
            WindowEvent::ScaleFactorChanged { .. } => self.resized(self.pixels),
            WindowEvent::Moved(_) => self.refresh_period = refresh_period(&self.gl.window),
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
                    self.grab(if focused { grab } else { CursorGrab::Free });
                }
            }
            _ if with_input => translate(event, |event| self.events.push(event)),
            _ => {}
        }
    }

    pub fn device_event(&mut self, event: &DeviceEvent) {
        if let (DeviceEvent::MouseMotion { delta: (x, y) }, true) = (event, self.focused) {
            self.events.push(PlatformEvent::Input(InputEvent::MouseMotion(vec2(*x as f32, *y as f32))));
        }
    }

    fn resized(&mut self, pixels: UVec2) {
        (self.pixels, self.monitors_may_differ) = (pixels, true);
        self.report_hidden();
        if pixels.min_element() > 0 && self.gl.activate().is_ok() {
            self.gl.resize(pixels);
            self.refresh_period = refresh_period(&self.gl.window);
            self.events.push(PlatformEvent::Resized(pixels, self.gl.window.scale_factor() as f32));
        }
    }

    fn report_hidden(&mut self) {
        // Windows reports a minimised window only by a size of zero.
        self.events.push(PlatformEvent::Hidden(self.occluded || self.pixels.min_element() == 0));
    }

    fn grab(&self, grab: CursorGrab) {
        // X11 cannot lock, and macOS cannot confine.
        let [wanted, next_best] = match grab {
            CursorGrab::Free => [CursorGrabMode::None; 2],
            CursorGrab::Confined => [CursorGrabMode::Confined, CursorGrabMode::Locked],
            CursorGrab::Locked => [CursorGrabMode::Locked, CursorGrabMode::Confined],
        };
        let window = &self.gl.window;
        if let Err(cause) = window.set_cursor_grab(wanted).or_else(|_| window.set_cursor_grab(next_best)) {
            log::debug!("the pointer cannot be held now: {cause}");
        }
    }

    fn fullscreen(&self, settings: &WindowSettings) -> Option<window::Fullscreen> {
        let window = &self.gl.window;
        let monitor = settings.monitor.and_then(|index| window.available_monitors().nth(index));
        let monitor = monitor.or_else(|| window.current_monitor());
        let wanted = match settings.fullscreen {
            Fullscreen::Off => return None,
            Fullscreen::Exclusive(mode) if !self.gl.is_wayland() => Some(mode),
            _ => None,
        };
        let closest = wanted.zip(monitor.as_ref()).and_then(|(wanted, monitor)| {
            video_modes(monitor).into_iter().min_by_key(|handle| {
                let mode = video_mode(handle);
                (mode.size.manhattan_distance(wanted.size), mode.refresh_millihertz.abs_diff(wanted.refresh_millihertz))
            })
        });
        Some(closest.map_or(window::Fullscreen::Borderless(monitor), window::Fullscreen::Exclusive))
    }
}

impl Platform for Windowed {
    fn now(&self) -> Duration {
        self.started.elapsed()
    }

    fn take_events(&mut self, events: &mut Vec<PlatformEvent>) {
        if std::mem::take(&mut self.monitors_may_differ) {
            let monitors = self.monitors();
            if monitors != self.monitors {
                self.monitors.clone_from(&monitors);
                events.push(PlatformEvent::Monitors(monitors));
            }
        }
        events.append(&mut self.events);
    }

    fn activate(&self) -> Result {
        self.gl.activate()
    }

    fn create_device(&self) -> Result<Option<Device>> {
        gl_context::create_device(&self.display()).map(Some)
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
            resizable => window.set_resizable(settings.resizable),
            fullscreen | monitor => window.set_fullscreen(self.fullscreen(settings)),
            visible => window.set_visible(settings.visible),
            cursor_visible => window.set_cursor_visible(settings.cursor_visible),
            cursor_grab => self.grab(settings.cursor_grab),
            cursor_icon => window.set_cursor(cursor_icon(settings.cursor_icon)),
        }
        // Where the size changes at once, no event follows.
        if let Some(granted) = size.and_then(|size| window.request_inner_size(logical(size))) {
            self.resized(<[u32; 2]>::from(granted).into());
        }
    }

    fn present(&mut self) -> Result {
        self.gl.present()
    }

    fn refresh_period(&self) -> Option<Duration> {
        Some(self.refresh_period)
    }

    fn monitors(&self) -> Vec<Monitor> {
        let describe = |monitor: MonitorHandle| Monitor {
            name: monitor.name().unwrap_or_default(),
            position: <[i32; 2]>::from(monitor.position()).into(),
            size: <[u32; 2]>::from(monitor.size()).into(),
            scale_factor: monitor.scale_factor() as f32,
            modes: video_modes(&monitor).iter().map(video_mode).collect(),
        };
        self.gl.window.available_monitors().map(describe).collect()
    }

    fn clipboard(&self) -> Clipboard {
        Clipboard::beside(self.gl.window.clone())
    }
}

/// That of the window's monitor, or of 60 Hz where it reports none.
pub(crate) fn refresh_period(window: &Window) -> Duration {
    let millihertz = window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
    Duration::from_secs(1000) / millihertz.filter(|&rate| rate >= 20_000).unwrap_or(60_000)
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

/// On Windows, winit panics at a mode with no refresh rate, which a virtual display may have.
fn video_modes(monitor: &MonitorHandle) -> Vec<VideoModeHandle> {
    crate::Error::catching(|| Ok(monitor.video_modes().collect())).unwrap_or_default()
}

fn video_mode(mode: &VideoModeHandle) -> VideoMode {
    VideoMode { size: <[u32; 2]>::from(mode.size()).into(), refresh_millihertz: mode.refresh_rate_millihertz() }
}

fn cursor_icon(icon: CursorIcon) -> window::CursorIcon {
    use window::CursorIcon as Winit;
    match icon {
        CursorIcon::Arrow => Winit::Default,
        CursorIcon::Hand => Winit::Pointer,
        CursorIcon::Text => Winit::Text,
        CursorIcon::Crosshair => Winit::Crosshair,
        CursorIcon::Move => Winit::Move,
        CursorIcon::Grab => Winit::Grab,
        CursorIcon::Grabbing => Winit::Grabbing,
        CursorIcon::Wait => Winit::Wait,
        CursorIcon::NotAllowed => Winit::NotAllowed,
        CursorIcon::ResizeHorizontal => Winit::EwResize,
        CursorIcon::ResizeVertical => Winit::NsResize,
    }
}
