//! All that is done for one driver: Mesa's software rasteriser, which machines without a GPU have.
//!
//! It fills two triangles that form an upright rectangle several times as fast as any others, but only under the
//! conditions that the items here meet.

mod regrouping;

pub(super) use regrouping::Regrouping;

use super::{Needs, quads::Variant};
use crate::graphics::quad::{Extra, Quad, mode};
use bytemuck::cast_slice;
use glow::HasContext;
use std::ops::Range;

/// Textures must be stored as BGRA, which they are if made with these formats: the stored one and the given one.
pub(super) const TEXTURE_FORMATS: (u32, u32) = (glow::RGBA, glow::BGRA);

/// Mesa 22 miscolours tinted rectangles unless the tint is the first varying, so varyings get explicit locations.
pub(super) const VARYINGS: &str =
    "#extension GL_ARB_separate_shader_objects : require\n#define AT(n) layout(location = n)\n";

/// A call of more than 1,024 indices is split where it loses track of the rectangles.
const QUADS_IN_A_CALL: usize = 170;

/// In pixels. Filling this many with a dearer shader costs about what a change of shader does.
const WORTH_A_CHANGE: f32 = 4096.0;

pub(super) fn is_driver_of(gl: &glow::Context, renderer: &str) -> bool {
    renderer.starts_with("llvmpipe")
        && !gl.version().is_embedded
        && gl.supported_extensions().contains("GL_ARB_separate_shader_objects")
}

/// It runs instances one by one, so each quad is repeated for its four vertices instead.
#[derive(Default)]
pub(super) struct Vertices {
    quads: Vec<[Quad; 4]>,
    extras: Vec<[Extra; 4]>,
}

impl Vertices {
    pub fn repeat(&mut self, quads: &[Quad], extras: &[Extra]) -> (&[u8], &[u8]) {
        self.quads.clear();
        self.quads.extend(quads.iter().map(|&quad| [quad; 4]));
        self.extras.clear();
        self.extras.extend(extras.iter().map(|&extra| [extra; 4]));
        (cast_slice(&self.quads), cast_slice(&self.extras))
    }
}

/// Only a shader that does little more than read one texture is fast. So a batch is drawn in runs that have one texture
/// and one clip, and what needs a dearer shader is kept apart from what covers many pixels.
pub(super) fn runs<'a>(
    quads: &'a [Quad],
    needs: Needs<'a>,
    has_effect: bool,
) -> impl Iterator<Item = (Range<usize>, Needs<'a>)> {
    let is_dear = |modes| Variant::covering(modes) == Variant::General || modes & (mode::EXTRA | mode::TRIANGLE) != 0;
    let is_whole = has_effect || !(needs.is_mixed() || is_dear(needs.modes));
    let mut end = 0;
    std::iter::from_fn(move || {
        let (start, first) = (end, quads.get(end)?);
        if is_whole {
            end = quads.len();
            return Some((start..end, needs));
        }
        let (clip, mut modes, mut area) = (mode::clip(first.mode), first.mode, 0.0);
        for quad in &quads[start..] {
            let joined = modes | quad.mode;
            let own_area = quad.across.perp_dot(quad.down).abs();
            area += own_area;
            let slowed = if is_dear(modes) { own_area * f32::from(!is_dear(quad.mode)) } else { area };
            let is_apart = end > start && is_dear(joined) && slowed > WORTH_A_CHANGE;
            if is_apart || mode::has_several_slots(joined) || mode::clip(quad.mode) != clip {
                break;
            }
            (modes, end) = (joined, end + 1);
        }
        Some((start..end, Needs { modes, clips: &needs.clips[clip..=clip], ..needs }))
    })
}

/// # Safety
///
/// These quads must have been uploaded, and their vertex array have no divisors and indices for them.
pub(super) unsafe fn draw(gl: &glow::Context, quads: Range<usize>) {
    for first in quads.clone().step_by(QUADS_IN_A_CALL) {
        let count = QUADS_IN_A_CALL.min(quads.end - first);
        // SAFETY: the caller's promise.
        unsafe { gl.draw_elements(glow::TRIANGLES, count as i32 * 6, glow::UNSIGNED_SHORT, first as i32 * 12) };
    }
}
