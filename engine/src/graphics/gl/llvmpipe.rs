//! All that is done for one driver: Mesa's software rasteriser, which machines without a GPU have.
//!
//! It fills two triangles that form an upright rectangle several times as fast as any others, but only under the
//! conditions that the items here meet.

use crate::graphics::quad::Quad;
use bytemuck::cast_slice;
use glow::HasContext;

/// Textures must be stored as BGRA, which they are if made with these formats: the stored one and the given one.
pub(super) const TEXTURE_FORMATS: (u32, u32) = (glow::RGBA, glow::BGRA);

/// Mesa 22 miscolours tinted rectangles unless the tint is the first varying, so varyings get explicit locations.
pub(super) const VARYINGS: &str =
    "#extension GL_ARB_separate_shader_objects : require\n#define AT(n) layout(location = n)\n";

/// A call of more than 1,024 indices is split where it loses track of the rectangles.
const QUADS_IN_A_CALL: usize = 170;

pub(super) fn is_driver_of(gl: &glow::Context, renderer: &str) -> bool {
    renderer.starts_with("llvmpipe")
        && !gl.version().is_embedded
        && gl.supported_extensions().contains("GL_ARB_separate_shader_objects")
}

/// It runs instances one by one, so each quad is repeated for its four vertices instead.
///
/// # Safety
///
/// The quads' vertex array must be bound, with no divisors and with indices for this many.
pub(super) unsafe fn draw_quads(gl: &glow::Context, quads: &[Quad], vertices: &mut Vec<[Quad; 4]>) {
    vertices.clear();
    vertices.extend(quads.iter().map(|&quad| [quad; 4]));
    // SAFETY: the caller's promise. The buffer holds each vertex that is named.
    unsafe {
        gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, cast_slice(vertices), glow::STREAM_DRAW);
        for first in (0..quads.len()).step_by(QUADS_IN_A_CALL) {
            let count = QUADS_IN_A_CALL.min(quads.len() - first);
            gl.draw_elements(glow::TRIANGLES, count as i32 * 6, glow::UNSIGNED_SHORT, first as i32 * 12);
        }
    }
}
