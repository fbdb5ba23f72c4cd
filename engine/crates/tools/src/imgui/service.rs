use super::{
    backend::{self, ContextLock, Painter},
    input,
};
use bytemuck::TransparentWrapper;
use engine::{
    Clipboard, Context, Error, GameTime, InputArrived, Ref, Result, Window,
    graphics::{Graphics, Texture},
    hooks,
    hooks::{Needs, Param},
    input::{InputEvent, Key, Keyboard},
    order,
    plugin::{ViewerInput, input::TakingKeys, platform::WindowState},
    service,
};
use glam::Vec2;
use self_cell::{MutBorrow, self_cell};
use std::cell::{OnceCell, RefCell};

/// Input that waits for a frame. While none is drawn, older events are dropped.
const MAX_WAITING_INPUT: usize = 1024;

type UiOfFrame<'a> = &'a dear_imgui_rs::Ui;

self_cell! {
    /// The context, lent to the `Ui` of the frame that is being built.
    struct OpenFrame {
        owner: MutBorrow<dear_imgui_rs::Context>,
        #[covariant]
        dependent: UiOfFrame,
    }
}

/// The service behind `&Ui`. It exists only in a game that asks for one of them.
///
/// The game's keyboard and mouse go on reporting everything, so ask here whether the input was meant for a window.
#[service(order = order::IMGUI, transient, plugin = "engine")]
pub struct ImGui {
    /// The context is in one of these two.
    idle: RefCell<Option<dear_imgui_rs::Context>>,
    open: OnceCell<OpenFrame>,
    painter: RefCell<Option<Painter>>,
    input: Vec<InputEvent>,
    held: Vec<Key>,
    /// In a replay: whether it gets the input of the person who watches, in place of the recorded one.
    pub(crate) follows_viewer: bool,
    focused: bool,
    wants_mouse: bool,
    wants_keyboard: bool,
    _turn: ContextLock,
}

impl ImGui {
    /// Whether the pointer was over a window in the last frame, or dragging something in one.
    pub fn wants_mouse(&self) -> bool {
        self.wants_mouse
    }

    /// Whether a widget was taking the keys in the last frame.
    pub fn wants_keyboard(&self) -> bool {
        self.wants_keyboard
    }

    /// Shows a texture or render target in the window that is being built.
    ///
    /// # Errors
    ///
    /// If a pass is running, or the texture cannot be put on the GPU.
    pub fn image(&self, texture: &Texture, size: Vec2) -> Result {
        let Some(id) = self.painter.borrow_mut().as_mut().map(|painter| painter.image(texture)).transpose()? else {
            return Ok(());
        };
        self.ui().image_config(id, size.to_array()).uv0([0.0, 1.0]).uv1([1.0, 0.0]).build();
        Ok(())
    }

    /// The context, to change the style or the fonts. `None` from the first use of `&Ui` in a frame to its end.
    pub fn context_mut(&mut self) -> Option<&mut dear_imgui_rs::Context> {
        self.idle.get_mut().as_mut()
    }

    fn ui(&self) -> &Ui {
        let open = || {
            let context = self.idle.take().expect("the context is idle unless a frame is open");
            OpenFrame::new(MutBorrow::new(context), |context| context.borrow_mut().frame())
        };
        Ui::wrap_ref(self.open.get_or_init(open).borrow_dependent())
    }

    fn close_frame(&mut self) -> Option<&mut dear_imgui_rs::Context> {
        let context = self.open.take()?.into_owner().into_inner();
        Some(self.idle.get_mut().insert(context))
    }

    fn queue(&mut self, event: &InputEvent, window: &Window) {
        if self.input.len() == MAX_WAITING_INPUT {
            self.input.drain(..MAX_WAITING_INPUT / 2);
        }
        // Its windows lie over the whole window, whatever the game's virtual resolution.
        self.input.push(match *event {
            InputEvent::MouseMoved(to) => {
                InputEvent::MouseMoved(window.view().units_to_pixels().transform_point2(to) / window.scale_factor())
            }
            ref other => other.clone(),
        });
    }

    fn describe_frame(&mut self, window: &Window, seconds: f32) {
        let Some(context) = self.idle.get_mut() else { return };
        let io = context.io_mut();
        io.set_display_size((window.pixel_size().as_vec2() / window.scale_factor()).to_array());
        io.set_display_framebuffer_scale([window.scale_factor(); 2]);
        io.set_delta_time(seconds.max(1e-5));
        self.input.drain(..).for_each(|event| input::feed(io, &event, &mut self.held));
        if std::mem::replace(&mut self.focused, window.is_focused() || self.follows_viewer) != self.focused {
            // Losing it lets go of every key.
            io.add_focus_event(self.focused);
            self.held.clear();
        }
    }
}

#[hooks]
impl ImGui {
    fn new(graphics: &Graphics, clipboard: &Clipboard, window: &Window) -> Result<Self> {
        let turn = ContextLock::wait()?;
        let mut context = backend::create_context(clipboard)?;
        let mut imgui = Self {
            painter: RefCell::new(Painter::new(graphics, &mut context)?),
            idle: RefCell::new(Some(context)),
            open: OnceCell::new(),
            input: Vec::new(),
            held: Vec::new(),
            follows_viewer: false,
            focused: true,
            wants_mouse: false,
            wants_keyboard: false,
            _turn: turn,
        };
        imgui.describe_frame(window, 0.0);
        Ok(imgui)
    }

    #[event]
    fn take_input(&mut self, arrived: &InputArrived, window: &Window) {
        if !self.follows_viewer {
            self.queue(arrived.event(), window);
        }
    }

    #[event]
    fn take_viewer_input(&mut self, input: &ViewerInput, window: &Window) {
        if self.follows_viewer {
            self.queue(&input.0, window);
        }
    }

    fn begin_frame(&mut self, window: &Window, time: &GameTime) {
        self.describe_frame(window, time.real_elapsed().as_secs_f32());
    }

    fn end_frame(&mut self, keyboard: &Keyboard) -> Result {
        let io = self.ui().io();
        if io.want_text_input() {
            keyboard.notes().note_text_read();
        }
        (self.wants_mouse, self.wants_keyboard) = (io.want_capture_mouse(), io.want_capture_keyboard());
        self.close_frame();
        match (self.painter.get_mut(), self.idle.get_mut()) {
            (Some(painter), Some(context)) => painter.paint(context),
            _ => Ok(()),
        }
    }
}

impl Drop for ImGui {
    fn drop(&mut self) {
        self.close_frame().map(dear_imgui_rs::Context::end_frame);
        if let (Some(painter), Some(context)) = (self.painter.take(), self.idle.get_mut()) {
            painter.shut_down(context);
        }
    }
}

/// The frame that Dear ImGui is building. It dereferences to the binding's own `Ui`, which has the widgets.
#[derive(TransparentWrapper)]
#[repr(transparent)]
pub struct Ui(dear_imgui_rs::Ui);

impl std::ops::Deref for Ui {
    type Target = dear_imgui_rs::Ui;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl Param for &'static Ui {
    type Guard<'c> = Ref<'c, ImGui>;
    type Item<'a> = &'a Ui;

    fn fetch(cx: &Context) -> Result<Ref<'_, ImGui>> {
        let imgui = cx.get_service::<ImGui>()?;
        if imgui.painter.borrow().is_none() {
            return Err(Error::msg("`&Ui` is for `end_frame`, which a game that does not draw never reaches"));
        }
        Ok(imgui)
    }

    fn item<'a>(imgui: &'a mut Ref<'_, ImGui>) -> &'a Ui {
        imgui.ui()
    }

    fn needs(needs: &mut Needs) {
        <&ImGui>::needs(needs);
    }
}

engine::plugin::opaque_debug!(ImGui, Ui);
