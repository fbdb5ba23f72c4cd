//! Ownership of GL objects. They may be dropped when no context is current, so they are deleted later.

use crate::{Error, ErrorKind, Result};
use glow::HasContext;
use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

#[derive(Default)]
pub(super) struct ObjectTracker {
    dropped: RefCell<Vec<(Object, usize)>>,
    pub objects: Cell<usize>,
    pub bytes: Cell<usize>,
}

macro_rules! objects {
    ($($kind:ident($native:ident): $delete:ident,)*) => {
        #[derive(Clone, Copy)]
        pub(super) enum Object {
            $($kind(glow::$native),)*
        }

        $(impl From<glow::$native> for Object {
            fn from(raw: glow::$native) -> Self {
                Self::$kind(raw)
            }
        })*

        impl Object {
            fn delete(self, gl: &glow::Context) {
                match self {
                    // SAFETY: see the module. An object enters the tracker once, when its only owner is dropped.
                    $(Self::$kind(raw) => unsafe { gl.$delete(raw) },)*
                }
            }
        }
    };
}

#[cfg(target_family = "wasm")]
objects! {
    Buffer(WebBufferKey): delete_buffer,
    Framebuffer(WebFramebufferKey): delete_framebuffer,
    Program(WebProgramKey): delete_program,
    Renderbuffer(WebRenderbufferKey): delete_renderbuffer,
    Sampler(WebSamplerKey): delete_sampler,
    Shader(WebShaderKey): delete_shader,
    Texture(WebTextureKey): delete_texture,
    VertexArray(WebVertexArrayKey): delete_vertex_array,
}

#[cfg(not(target_family = "wasm"))]
objects! {
    Buffer(NativeBuffer): delete_buffer,
    Framebuffer(NativeFramebuffer): delete_framebuffer,
    Program(NativeProgram): delete_program,
    Renderbuffer(NativeRenderbuffer): delete_renderbuffer,
    Sampler(NativeSampler): delete_sampler,
    Shader(NativeShader): delete_shader,
    Texture(NativeTexture): delete_texture,
    VertexArray(NativeVertexArray): delete_vertex_array,
}

pub(super) struct Owned<T: Copy + Into<Object>> {
    pub raw: T,
    bytes: usize,
    tracker: Rc<ObjectTracker>,
}

impl ObjectTracker {
    /// Takes charge of what a `create_` call returned.
    pub fn adopt<T: Copy + Into<Object>>(self: &Rc<Self>, made: Result<T, String>, bytes: usize) -> Result<Owned<T>> {
        let raw = made.map_err(|cause| Error::new(ErrorKind::Graphics, format!("OpenGL is lost or full: {cause}")))?;
        self.objects.update(|count| count + 1);
        self.bytes.update(|total| total + bytes);
        Ok(Owned { raw, bytes, tracker: self.clone() })
    }

    pub fn delete_dropped(&self, gl: &glow::Context) {
        for (object, bytes) in self.dropped.borrow_mut().drain(..) {
            object.delete(gl);
            self.objects.update(|count| count - 1);
            self.bytes.update(|total| total - bytes);
        }
    }
}

impl<T: Copy + Into<Object>> Owned<T> {
    pub fn is_in(&self, tracker: &Rc<ObjectTracker>) -> bool {
        Rc::ptr_eq(&self.tracker, tracker)
    }
}

impl<T: Copy + Into<Object>> Drop for Owned<T> {
    fn drop(&mut self) {
        self.tracker.dropped.borrow_mut().push((self.raw.into(), self.bytes));
    }
}
