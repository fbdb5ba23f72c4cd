use super::gl::{Device, GpuMesh};
use crate::{Error, Result};
use std::{cell::RefCell, fmt, rc::Rc};

/// One corner of a [`Mesh`]. Derive it: each field feeds the vertex shader's `in` variable of the same name.
pub trait Vertex {
    /// The fields, in the order that [`write`](Self::write) gives them.
    const ATTRIBUTES: &'static [VertexAttribute];

    /// Appends the floats of every field.
    fn write(&self, out: &mut Vec<f32>);
}

/// One field of a [`Vertex`].
#[derive(Clone, Copy, Debug)]
pub struct VertexAttribute {
    pub(super) name: &'static str,
    pub(super) floats: usize,
}

impl VertexAttribute {
    /// A field of 1 to 4 floats.
    ///
    /// # Panics
    ///
    /// With any other number, which in [`Vertex::ATTRIBUTES`] is a compile error.
    pub const fn new(name: &'static str, floats: usize) -> Self {
        assert!(floats >= 1 && floats <= 4, "a field of a vertex must be 1 to 4 floats");
        Self { name, floats }
    }
}

/// Triangles with vertices of your own type, for [`Canvas::mesh`](super::Canvas::mesh). Clones share them.
///
/// ```
/// # use engine::prelude::*;
/// #[derive(Vertex)]
/// struct Corner {
///     position: Vec2,
/// }
///
/// let triangle = Mesh::new(&[Vec2::ZERO, Vec2::X, Vec2::Y].map(|position| Corner { position }), &[0, 1, 2])?;
/// # Ok::<(), engine::Error>(())
/// ```
#[derive(Clone)]
pub struct Mesh(Rc<RefCell<MeshState>>);

#[derive(Default)]
struct MeshState {
    attributes: &'static [VertexAttribute],
    floats: Vec<f32>,
    indices: Vec<u32>,
    uploaded: bool,
    on_gpu: Option<Rc<GpuMesh>>,
}

impl Mesh {
    /// A mesh in which every three indices make a triangle. A triangle's front is the side from which they run
    /// anticlockwise.
    ///
    /// # Errors
    ///
    /// If the number of indices is not a multiple of three, if an index names no vertex, or if [`Vertex::write`] gives
    /// a different number of floats than [`Vertex::ATTRIBUTES`] lists.
    pub fn new<V: Vertex>(vertices: &[V], indices: &[u32]) -> Result<Self> {
        let mesh = Self(Rc::default());
        mesh.update(vertices, indices)?;
        Ok(mesh)
    }

    /// Replaces the triangles.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new). After wrong indices the mesh keeps its old triangles, and after a wrong `Vertex` it
    /// draws nothing.
    pub fn update<V: Vertex>(&self, vertices: &[V], indices: &[u32]) -> Result {
        if !indices.len().is_multiple_of(3) {
            return Err(Error::invalid(format!("a mesh takes three indices a triangle, but got {}", indices.len())));
        }
        if let Some(index) = indices.iter().find(|&&index| index as usize >= vertices.len()) {
            return Err(Error::invalid(format!("a mesh of {} vertices has none at index {index}", vertices.len())));
        }
        let state = &mut *self.0.borrow_mut();
        (state.attributes, state.uploaded) = (V::ATTRIBUTES, false);
        state.floats.clear();
        state.indices.clear();
        vertices.iter().for_each(|vertex| vertex.write(&mut state.floats));
        // The driver would read past the buffer's end otherwise.
        if state.floats.len() != vertices.len() * V::ATTRIBUTES.iter().map(|field| field.floats).sum::<usize>() {
            return Err(Error::invalid("`Vertex::write` gives another number of floats than `ATTRIBUTES` lists"));
        }
        state.indices.extend(indices);
        Ok(())
    }

    #[cfg(feature = "storage")]
    pub(crate) fn address(&self) -> usize {
        Rc::as_ptr(&self.0).addr()
    }

    pub(super) fn on_gpu(&self, device: &Device) -> Result<Rc<GpuMesh>> {
        let state = &mut *self.0.borrow_mut();
        let (mesh, uploaded) = match state.on_gpu.take() {
            Some(mesh) if mesh.is_on(device) => (mesh, state.uploaded),
            _ => (Rc::new(device.create_mesh()?), false),
        };
        if !uploaded {
            device.write_mesh(&mesh, state.attributes, &state.floats, &state.indices)?;
        }
        state.uploaded = true;
        Ok(state.on_gpu.insert(mesh).clone())
    }
}

impl fmt::Debug for Mesh {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Mesh({} triangles)", self.0.borrow().indices.len() / 3)
    }
}
