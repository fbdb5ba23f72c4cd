//! Draws a batch of quads with one instanced call.

use super::{Binding, Device, DrawState, Instance, Program, instances::InstanceBuffer, llvmpipe};
use crate::{
    Error, ErrorKind, Result,
    graphics::{
        Blend, Filter,
        quad::{BATCH_CAPACITY, Extra, MAX_CLIPS, Quad, SLOTS, mode},
        sampling::Sampling,
        view::PixelRect,
    },
};
use bytemuck::cast_slice;
use glam::{IVec2, Vec4};
use glow::HasContext;

/// The viewport reaches this far past each edge. A driver with no guard band clips what leaves it, which is slow, and
/// moves edges enough to open seams between tiles.
const VIEWPORT_MARGIN: i32 = 1024;

/// What the quads of one draw call refer to.
#[derive(Clone, Copy)]
pub(crate) struct Needs<'a> {
    /// Theirs, ORed.
    pub modes: u32,
    /// One for each quad, or none at all.
    pub extras: &'a [Extra],
    /// By slot.
    pub textures: &'a [Binding],
    /// They take the place of the state's clip. There is at least one.
    pub clips: &'a [PixelRect],
    /// Those of a turned clip.
    pub slabs: &'a [Vec4],
}

impl Needs<'_> {
    pub(super) fn is_mixed(&self) -> bool {
        mode::has_several_slots(self.modes) || self.clips.len() > 1
    }
}

/// The forms of the canvas's shader, cheapest first.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Variant {
    Plain,
    Tinted,
    Shapes,
    General,
    /// With several textures or clips.
    Mixed,
}

impl Variant {
    pub fn covering(modes: u32) -> Self {
        let both_filters = modes & mode::NEAREST != 0 && modes & mode::LINEAR != 0;
        if modes & mode::TEXTURED == 0 {
            Self::Shapes
        } else if modes & (mode::SHAPES | mode::CLAMPED) != 0 || both_filters {
            Self::General
        } else if modes & mode::TINTED != 0 {
            Self::Tinted
        } else {
            Self::Plain
        }
    }

    fn defines(self) -> &'static [&'static str] {
        &["TINT", "SHAPES", "GENERAL", "MIXED"][..self as usize]
    }
}

/// What tells one of the canvas's programs from another.
#[derive(Clone, Copy, PartialEq)]
struct ProgramKey {
    variant: Variant,
    instance_name: &'static str,
    has_turned_clip: bool,
    has_extras: bool,
    has_triangles: bool,
    has_gradients: bool,
    has_warps: bool,
    /// Whether a pixel that is left out must not be written, since a transparent one would show.
    discards: bool,
    /// Whether it has to choose among mipmaps by itself.
    mixes_mipmaps: bool,
}

pub(crate) struct QuadPipeline {
    /// Each is compiled when it is first needed.
    programs: Vec<(ProgramKey, Program)>,
    /// For batches that are not full, and for those that are. A driver recycles storage whose size stays the same.
    streams: [InstanceBuffer; 2],
    vertices: llvmpipe::Vertices,
    regrouping: llvmpipe::Regrouping,
    /// Two corners each, with x in the low half and y in the high one.
    clips: Vec<[u32; 2]>,
}

impl QuadPipeline {
    pub fn new(device: &Device) -> Result<Self> {
        let stream = || InstanceBuffer::new::<Quad>(device, device.is_llvmpipe.then_some(BATCH_CAPACITY as u16));
        let (streams, clips) = ([stream()?, stream()?], Vec::with_capacity(MAX_CLIPS));
        Ok(Self { programs: Vec::new(), streams, vertices: Default::default(), regrouping: Default::default(), clips })
    }

    pub fn draw(
        &mut self,
        device: &Device,
        state: &DrawState,
        quads: &[Quad],
        needs: Needs,
        effect: Option<&Program>,
    ) -> Result {
        let gl = device.gl()?;
        device.count_draw(quads.len(), quads.len());
        if device.is_llvmpipe {
            return self.draw_on_llvmpipe(device, state, quads, needs, effect);
        }
        self.clips.clear();
        let pack = |corner: IVec2| corner.x.clamp(0, 0xffff) as u32 | (corner.y.clamp(0, 0xffff) as u32) << 16;
        self.clips.extend(needs.clips.iter().map(|clip| [pack(clip.min), pack(clip.max)]));
        self.clips.resize(needs.clips.len().next_multiple_of(2), [0; 2]);
        let program = prepare::<Quad>(&mut self.programs, device, state, needs, effect)?;
        stream_for(&mut self.streams, quads).fill(device, cast_slice(quads), cast_slice(needs.extras))?;
        // SAFETY: see the module. The buffers hold as many quads and extras as are drawn.
        unsafe {
            gl.uniform_4_u32_slice(program.table.as_ref(), self.clips.as_flattened());
            gl.draw_elements_instanced(glow::TRIANGLES, 6, glow::UNSIGNED_SHORT, 0, quads.len() as i32);
        }
        Ok(())
    }

    fn draw_on_llvmpipe(
        &mut self,
        device: &Device,
        state: &DrawState,
        quads: &[Quad],
        needs: Needs,
        effect: Option<&Program>,
    ) -> Result {
        let (quads, extras) = self.regrouping.of(quads, needs);
        // There are indices for no more at once.
        let mut extras = extras.chunks(BATCH_CAPACITY);
        for quads in quads.chunks(BATCH_CAPACITY) {
            let (four_times, extras) = self.vertices.repeat(quads, extras.next().unwrap_or_default());
            stream_for(&mut self.streams, quads).fill(device, four_times, extras)?;
            for (run, needs) in llvmpipe::runs(quads, needs, effect.is_some()) {
                prepare::<Quad>(&mut self.programs, device, state, needs, effect)?;
                // SAFETY: these quads have been uploaded, to a buffer that repeats them.
                unsafe { llvmpipe::draw(device.gl()?, run) };
            }
        }
        Ok(())
    }

    /// Sets all that a [`RetainedBuffer`](super::RetainedBuffer) needs to be drawn.
    pub fn prepare_retained<T: Instance>(
        &mut self,
        device: &Device,
        state: &DrawState,
        needs: Needs,
        uniforms: &[Vec4],
    ) -> Result {
        let program = prepare::<T>(&mut self.programs, device, state, needs, None)?;
        // SAFETY: see the module.
        unsafe { device.gl()?.uniform_4_f32_slice(program.table.as_ref(), cast_slice(uniforms)) };
        Ok(())
    }
}

fn stream_for<'a>(streams: &'a mut [InstanceBuffer; 2], quads: &[Quad]) -> &'a mut InstanceBuffer {
    &mut streams[usize::from(quads.len() == BATCH_CAPACITY)]
}

/// Sets the program, the state and the textures.
fn prepare<'a, T: Instance>(
    programs: &'a mut Vec<(ProgramKey, Program)>,
    device: &Device,
    state: &DrawState,
    needs: Needs,
    effect: Option<&'a Program>,
) -> Result<&'a Program> {
    let variant = match effect {
        Some(_) => Variant::General,
        None if needs.is_mixed() => Variant::Mixed,
        None => Variant::covering(needs.modes),
    };
    let has_mipmaps = |binding: &Binding| binding.sampling.is_some_and(|sampling| sampling.mipmaps);
    let key = ProgramKey {
        variant,
        instance_name: T::NAME,
        has_turned_clip: !needs.slabs.is_empty(),
        has_extras: needs.modes & mode::EXTRA != 0,
        has_triangles: needs.modes & mode::TRIANGLE != 0,
        has_gradients: needs.modes & mode::GRADIENT != 0,
        has_warps: needs.modes & mode::WARPED != 0,
        discards: state.blend == Blend::Replace && (!needs.slabs.is_empty() || needs.modes & mode::GRADIENT != 0),
        mixes_mipmaps: variant == Variant::Mixed && needs.textures.iter().any(has_mipmaps),
    };
    let known = programs.iter().position(|known| known.0 == key);
    let program = match (effect, known) {
        (Some(program), _) => program,
        (None, Some(place)) => &programs[place].1,
        (None, None) => &programs.push_mut((key, compile(device, key, T::SHADER)?)).1,
    };
    program.activate(device)?;
    let around =
        |one: PixelRect, other: &PixelRect| PixelRect { min: one.min.min(other.min), max: one.max.max(other.max) };
    device.apply(&DrawState { clip: needs.clips.iter().fold(needs.clips[0], around), ..state.clone() })?;
    project(device, program, state)?;
    if program.slab_count.is_some() {
        // SAFETY: see the module.
        unsafe {
            device.gl()?.uniform_1_i32(program.slab_count.as_ref(), needs.slabs.len() as i32);
            if !needs.slabs.is_empty() {
                device.gl()?.uniform_4_f32_slice(program.slabs.as_ref(), cast_slice(needs.slabs));
            }
        }
    }
    bind_textures(device, program, variant, needs)?;
    Ok(program)
}

fn project(device: &Device, program: &Program, state: &DrawState) -> Result {
    let size = state.surface.size().as_ivec2();
    let room = (device.max_side as i32 - size.max_element()).max(0) / 2;
    let margin = VIEWPORT_MARGIN.min(room);
    device.set_viewport([-margin, -margin, size.x + 2 * margin, size.y + 2 * margin])?;
    let scale = 2.0 / (size + 2 * margin).as_vec2();
    let corner = scale * size.as_vec2() / 2.0;
    // SAFETY: see the module.
    unsafe { device.gl()?.uniform_4_f32(program.projection.as_ref(), scale.x, -scale.y, -corner.x, corner.y) };
    Ok(())
}

fn bind_textures(device: &Device, program: &Program, variant: Variant, needs: Needs) -> Result {
    let linear = matches!(variant, Variant::General | Variant::Mixed) || needs.modes & mode::LINEAR != 0;
    let of_pages = Sampling { filter: if linear { Filter::Linear } else { Filter::Nearest }, ..Sampling::default() };
    let (first, count) = if variant == Variant::Mixed { (0, SLOTS) } else { (mode::slot(needs.modes), 1) };
    // A sampler that is not needed reads unit 0, since its own may still hold the texture that is being drawn into.
    let (mut texels, mut units) = ([[1.0, 1.0, 0.0]; SLOTS], [0; SLOTS]);
    for (unit, Binding { texture, sampling }) in needs.textures.iter().skip(first).take(count).enumerate() {
        device.bind_texture(unit as u32, texture, sampling.unwrap_or(of_pages))?;
        texels[unit] = [texture.size().x as f32, texture.size().y as f32, f32::from(sampling.is_none())];
        units[unit] = unit as i32;
    }
    // SAFETY: see the module.
    unsafe {
        if needs.textures.is_empty() && variant != Variant::Shapes {
            device.gl()?.active_texture(glow::TEXTURE0);
            device.gl()?.bind_texture(glow::TEXTURE_2D, None);
        }
        device.gl()?.uniform_3_f32_slice(program.texels.as_ref(), texels[..count].as_flattened());
        device.gl()?.uniform_1_i32_slice(program.samplers.as_ref(), &units);
    }
    Ok(())
}

fn compile(device: &Device, key: ProgramKey, reader: &str) -> Result<Program> {
    let mut defines = [key.variant.defines(), &[key.instance_name]].concat();
    let options = [
        (key.has_turned_clip, "TURNED_CLIP"),
        (key.has_extras, "EXTRAS"),
        (key.has_triangles, "TRIANGLES"),
        (key.has_gradients, "GRADIENTS"),
        (key.has_warps, "WARPS"),
        (key.discards, "DISCARDS"),
        (key.mixes_mipmaps, "MIPMAPS"),
    ];
    defines.extend(options.into_iter().filter_map(|(is_on, name)| is_on.then_some(name)));
    let source = device.quad_source(&defines, reader);
    device.link("of the canvas", &source, false)?.map_err(|log| {
        let message = format!("the driver ({}) refuses the canvas's shader; update it: {log}", device.description());
        Error::new(ErrorKind::Graphics, message)
    })
}
