//! Draws what stays on the GPU.

use super::Canvas;
use crate::graphics::{
    Color, Particle, ParticleFrame, Rect, RetainedBuffer, RetainedSprite, RetainedSprites, Texture,
    quad::{SLOTS, mode},
};
use glam::{Vec2, Vec2Swizzles, Vec4, Vec4Swizzles, vec4};

/// Fewer than this are cheaper in the batch than in a draw call of their own.
const WORTH_A_CALL: usize = 512;
/// Where the two vectors of each texture start among the uniforms. `gl/glsl/retained.vert` names them all.
const TEXTURES: usize = 7;

type Uniforms = [Vec4; TEXTURES + 2 * SLOTS];

impl Canvas {
    pub(crate) fn frame_number(&self) -> u64 {
        self.frames
    }

    pub(crate) fn would_retain(&self, count: usize) -> bool {
        count >= WORTH_A_CALL && self.batch.can_retain()
    }

    pub(crate) fn draw_retained(&mut self, all: &mut RetainedSprites, offset: Vec2) {
        let (mut uniforms, textures) = (self.placing_uniforms(), all.textures.iter().map(|(texture, _)| texture));
        let is_worth_it = self.would_retain(all.len());
        match is_worth_it.then(|| self.bind_all(textures, true, &mut uniforms)).flatten() {
            Some(modes) => {
                uniforms[3] = offset.xyxy();
                let modes = modes | if all.has_tints { mode::TINTED } else { 0 };
                let uniforms = &uniforms[..TEXTURES + 2 * all.textures.len()];
                self.batch.draw_retained(&mut all.buffer, &all.sprites, 0, modes, uniforms);
            }
            None => {
                let view = self.visible_area().translated(-offset).grown(2.0 / self.state.scale);
                for sprite in all.sprites.iter().filter(|sprite| may_show(sprite, view)) {
                    self.stream_retained(
                        &all.textures[sprite.texture()].0,
                        &RetainedSprite { position: sprite.position + offset, ..*sprite },
                    );
                }
            }
        }
    }

    pub(crate) fn draw_particles(
        &mut self,
        buffer: &mut RetainedBuffer,
        particles: &[Particle],
        first: usize,
        frame: &ParticleFrame,
    ) -> Option<()> {
        let mut uniforms = self.would_retain(particles.len() - first).then(|| self.placing_uniforms())?;
        let modes = self.bind_all(frame.texture.into_iter(), false, &mut uniforms)?;
        let modes = mode::TINTED | if frame.texture.is_some() { modes } else { mode::BOX };
        uniforms[3] = vec4(frame.shift.x, frame.shift.y, frame.travel, 0.0);
        uniforms[4] = vec4(frame.aged, frame.lead, frame.sizes.0, frame.sizes.1);
        [uniforms[5], uniforms[6]] = frame.colors.map(|Color { r, g, b, a }| vec4(r, g, b, a));
        self.batch.draw_retained(buffer, particles, first, modes, &uniforms[..TEXTURES + 2]);
        Some(())
    }

    fn placing_uniforms(&self) -> Uniforms {
        let (state, mut uniforms) = (&self.state, [Vec4::ZERO; _]);
        uniforms[0] = Vec4::from_array(state.matrix.matrix2.to_cols_array());
        uniforms[1] = (state.shifts[1].xy(), state.shifts[0].xy()).into();
        uniforms[2] = vec4(state.upright.into(), state.is_scrolled.into(), state.scale, 0.0);
        uniforms
    }

    /// Gives their modes, ORed. `None` unless one draw call can read them all.
    fn bind_all<'a>(
        &mut self,
        textures: impl ExactSizeIterator<Item = &'a Texture> + Clone,
        are_sheets: bool,
        uniforms: &mut Uniforms,
    ) -> Option<u32> {
        // Twice, since the slots are emptied when they run out.
        let mut twice = textures.clone().chain(textures.clone());
        let are_bound = textures.len() <= SLOTS
            && twice.all(|texture| self.batch.use_texture(texture))
            && textures.clone().all(|texture| self.batch.has_placed(texture));
        (are_bound && self.batch.can_retain()).then(|| {
            textures.zip(uniforms[TEXTURES..].as_chunks_mut().0).fold(0, |modes, (texture, pair)| {
                let (placement, size) = (texture.0.placement.get(), texture.size());
                let bleeds = are_sheets && placement.mode & mode::NEAREST == 0;
                let mode = placement.mode | if bleeds { mode::CLAMPED } else { 0 };
                *pair = [(placement.uv.xy(), placement.uv_per_unit).into(), vec4(size.x, size.y, mode as f32, 0.0)];
                modes | mode
            })
        })
    }
}

#[inline(always)]
fn may_show(sprite: &RetainedSprite, view: Rect) -> bool {
    let mut part = Vec4::from(sprite.part);
    if sprite.facing != Vec2::X {
        part = vec4(-1.5, -1.5, 1.5, 1.5) * part.abs().max_element();
    }
    let corners = part + sprite.position.xyxy();
    let (min, max) = (corners.min(corners.zwxy()), corners.max(corners.zwxy()));
    part.x != part.z && (min.cmplt(view.bottom_right().xyxy()) & max.cmpgt(view.top_left().xyxy())).all()
}
