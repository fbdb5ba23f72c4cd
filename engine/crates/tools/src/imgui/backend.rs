//! Dear ImGui's context and renderer.

use dear_imgui_glow::{ExternalTextureId, GlowRenderer};
use dear_imgui_rs::{ClipboardBackend, Context, TextureId};
use engine::{
    Clipboard, Error, ErrorKind, Result,
    graphics::{Blend, Graphics, RenderTarget, Shader, Texture},
    plugin::{graphics::Overlays, platform::SystemClipboard},
};
use glam::{UVec2, Vec2};
use std::{
    cell::Cell,
    sync::{Mutex, MutexGuard, PoisonError},
};

/// Dear ImGui has one current context for the whole process, so games on different threads take turns.
static CONTEXT_LOCK: Mutex<()> = Mutex::new(());

/// Dear ImGui blends straight colours, and the engine's textures are premultiplied.
const UNPREMULTIPLY: &str = "vec4 effect(vec2 uv, vec4 tint) {
    vec4 color = source(uv);
    return vec4(color.rgb / max(color.a, 1e-4), color.a);
}";

thread_local! {
    static HOLDS_LOCK: Cell<bool> = const { Cell::new(false) };
}

pub(super) struct ContextLock {
    _guard: MutexGuard<'static, ()>,
}

impl ContextLock {
    pub fn wait() -> Result<Self> {
        if HOLDS_LOCK.replace(true) {
            return Err(Error::msg("another game on this thread is using Dear ImGui; end that one first"));
        }
        Ok(Self { _guard: CONTEXT_LOCK.lock().unwrap_or_else(PoisonError::into_inner) })
    }
}

impl Drop for ContextLock {
    fn drop(&mut self) {
        HOLDS_LOCK.set(false);
    }
}

pub(super) fn failed(cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Graphics, format!("Dear ImGui: {cause}"))
}

pub(super) fn create_context(clipboard: &Clipboard) -> Result<Context> {
    let mut context = Context::try_create().map_err(failed)?;
    // It would write imgui.ini into whatever folder the game was started from.
    context.set_ini_filename(None::<&str>).map_err(failed)?;
    context.set_clipboard_backend(SharedClipboard(clipboard.share()));
    Ok(context)
}

struct SharedClipboard(Clipboard);

impl ClipboardBackend for SharedClipboard {
    fn get(&mut self) -> Option<String> {
        self.0.text()
    }

    fn set(&mut self, text: &str) {
        if let Err(error) = self.0.set_text(text) {
            log::warn!("{error}");
        }
    }
}

pub(super) struct Painter {
    graphics: Graphics,
    renderer: GlowRenderer,
    unpremultiply: Shader,
    /// Copies of the engine's textures in this frame, kept alive until it is drawn.
    images: Vec<(RenderTarget, ExternalTextureId)>,
}

impl Painter {
    /// `None` in a game that does not draw.
    pub fn new(graphics: &Graphics, context: &mut Context) -> Result<Option<Self>> {
        let mut renderer = None;
        graphics.draw_overlay(|canvas| {
            renderer = Some(canvas.with_gl(|gl| GlowRenderer::with_shared_context(gl.clone(), context)))
        })?;
        let renderer = renderer.transpose().map_err(failed)?;
        Ok(renderer.map(|renderer| Self {
            graphics: graphics.share(),
            renderer,
            unpremultiply: Shader::new(UNPREMULTIPLY),
            images: Vec::new(),
        }))
    }

    pub fn image(&mut self, texture: &Texture) -> Result<TextureId> {
        let straight = RenderTarget::new(texture.size().as_uvec2().max(UVec2::ONE));
        self.graphics.draw_into(&straight, |canvas| {
            canvas.set_blend(Blend::Replace);
            canvas.set_shader(&self.unpremultiply);
            canvas.sprite(texture, Vec2::ZERO);
        })?;
        let mut name = Err(failed("nothing can be drawn"));
        self.graphics.draw_overlay(|canvas| name = canvas.gl_texture(&straight))?;
        let id = self.renderer.register_external_texture(name?).map_err(failed)?;
        self.images.push((straight, id));
        Ok(id.texture_id())
    }

    pub fn paint(&mut self, context: &mut Context) -> Result {
        let frame = context.try_render(self.renderer.renderer_consumer().map_err(failed)?).map_err(failed)?;
        let mut painted = Ok(());
        self.graphics.draw_overlay(|canvas| painted = canvas.with_gl(|_| self.renderer.render(frame)))?;
        self.images.drain(..).for_each(|(_, id)| _ = self.renderer.unregister_external_texture(id));
        painted.map_err(failed)
    }

    pub fn shut_down(mut self, context: &mut Context) {
        let mut shut_down = Ok(());
        let lent = self.graphics.draw_overlay(|canvas| shut_down = canvas.with_gl(|_| self.renderer.shutdown(context)));
        if let Err(error) = lent.and(shut_down.map_err(failed)) {
            log::warn!("{error}");
        }
    }
}
