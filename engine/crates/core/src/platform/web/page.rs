use super::{
    Listeners, document, focus::Focus, inbox::Inbox, keys, loader, pointer, screen::Screen, text_box::TextBox, window,
};
use crate::{
    Error, ErrorKind, Result,
    graphics::gl::GlContext,
    platform::{Platform, PlatformEvent, Vsync, WindowSettings},
};
use glam::{UVec2, vec2};
use std::{cell::Cell, rc::Rc, time::Duration};
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlCanvasElement, WebGl2RenderingContext, WebGlContextAttributes};

/// More pixels on a side than this are stretched. Phones can draw no more.
const MAX_SIDE: f32 = 4096.0;

struct WebGl(WebGl2RenderingContext);

// SAFETY: each WebGL call names its context.
unsafe impl GlContext for WebGl {
    fn make_current(&self) -> Result {
        Ok(())
    }

    fn webgl(&self) -> WebGl2RenderingContext {
        self.0.clone()
    }
}

/// The platform of a game in a page.
pub(super) struct Page {
    canvas: HtmlCanvasElement,
    context: Rc<WebGl>,
    was_restored: Rc<Cell<bool>>,
    screen: Rc<Screen>,
    surface: (UVec2, f32),
    text_box: Option<TextBox>,
    pub focus: Focus,
    pub inbox: Inbox,
    /// When the frame under way began. That is steadier than the time at which the game is called.
    pub now: Duration,
    _listeners: Listeners,
}

impl Page {
    pub fn open(depth: bool, now: Duration) -> Result<Self> {
        let (canvas, attributes) = (loader::canvas(), WebGlContextAttributes::new());
        attributes.set_alpha(false);
        attributes.set_antialias(false);
        attributes.set_depth(depth);
        let context =
            canvas.get_context_with_context_options("webgl2", &attributes).ok().flatten().ok_or_else(|| {
                let message =
                    "this browser has no WebGL 2; update it, or turn on hardware acceleration in its settings";
                Error::new(ErrorKind::Graphics, message)
            })?;
        let (mut listeners, inbox, was_restored) = (Listeners::default(), Inbox::default(), Rc::new(Cell::new(false)));
        pointer::listen(&mut listeners, &canvas, &inbox);
        keys::listen(&mut listeners, &inbox);
        let focus = Focus::watch(&mut listeners, &canvas, &inbox);
        listeners.add(&canvas, "webglcontextlost", |event: Event| {
            // This asks for it back.
            event.prevent_default();
            loader::show_waiting("The graphics card has been reset. Waiting for it...");
        });
        let restored = was_restored.clone();
        listeners.add(&canvas, "webglcontextrestored", move |_: Event| {
            restored.set(true);
            loader::show_game();
        });
        let (screen, context) =
            (Screen::new(&canvas, &mut listeners, &inbox), Rc::new(WebGl(context.unchecked_into())));
        let mut page = Self {
            canvas,
            context,
            was_restored,
            screen,
            surface: Default::default(),
            text_box: None,
            focus,
            inbox,
            now,
            _listeners: listeners,
        };
        page.fit_canvas();
        Ok(page)
    }

    pub fn has_lost_context(&self) -> bool {
        self.context.0.is_context_lost()
    }

    /// Gives the canvas one pixel for each of the screen's that it covers.
    pub fn fit_canvas(&mut self) {
        let area = self.canvas.get_bounding_client_rect();
        let size = vec2(area.width() as f32, area.height() as f32);
        // A hidden canvas has no size.
        if size.min_element() < 1.0 && self.surface.0 != UVec2::ZERO {
            return;
        }
        let scale = (window().device_pixel_ratio() as f32).min(MAX_SIDE / size.max_element());
        let surface @ (pixels, scale) = ((size * scale).round().as_uvec2().max(UVec2::ONE), scale);
        if std::mem::replace(&mut self.surface, surface) != surface {
            self.canvas.set_width(pixels.x);
            self.canvas.set_height(pixels.y);
            self.inbox.push(PlatformEvent::Resized(pixels, scale));
        }
    }
}

impl Platform for Page {
    fn now(&self) -> Duration {
        self.now
    }

    fn take_events(&mut self, events: &mut Vec<PlatformEvent>) {
        self.focus.look_if_lost();
        if let Some(text_box) = &self.text_box {
            text_box.hold_focus();
        }
        events.append(&mut self.inbox.0.borrow_mut());
    }

    fn gl_context(&self) -> Option<Rc<dyn GlContext>> {
        Some(self.context.clone())
    }

    fn surface(&self) -> (UVec2, f32) {
        self.surface
    }

    /// The page decides the size.
    fn configure(&mut self, settings: &WindowSettings, _: Option<UVec2>) {
        document().set_title(&settings.title);
        self.screen.configure(settings);
        self.text_box = TextBox::follow(self.text_box.take(), settings, &self.canvas, &self.inbox);
    }

    fn present(&mut self) -> Result {
        Ok(())
    }

    fn vsync(&self) -> Vsync {
        Vsync::Signal
    }

    /// The game is only ever called for a frame.
    fn take_frame_signal(&mut self) -> bool {
        true
    }

    fn take_restored_context(&mut self) -> Option<Rc<dyn GlContext>> {
        self.gl_context().filter(|_| self.was_restored.take())
    }

    #[cfg(feature = "clipboard")]
    fn clipboard(&self) -> crate::Clipboard {
        crate::Clipboard::new(super::clipboard::PageClipboard::new())
    }
}
