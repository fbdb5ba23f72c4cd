use super::{Device, GpuTexture, object::Owned};
use crate::{Error, ErrorKind, Result, graphics::sampling::Sampling};
use glow::HasContext;
use std::{cell::RefCell, rc::Rc};

/// The least that OpenGL guarantees a fragment shader. Unit 0 is the canvas's.
pub(super) const TEXTURE_UNITS: u32 = 16;

pub struct Program {
    pub(super) object: Owned<glow::Program>,
    pub(super) name: String,
    for_meshes: bool,
    uniforms: Vec<Uniform>,
    /// The vertex shader's inputs, with their locations.
    pub(super) inputs: Vec<(String, u32)>,
    pub(super) projection: Option<glow::UniformLocation>,
    pub(super) texels: Option<glow::UniformLocation>,
    pub(super) samplers: Option<glow::UniformLocation>,
    /// The clips of a batch, or what places retained instances.
    pub(super) table: Option<glow::UniformLocation>,
    pub(super) slabs: Option<glow::UniformLocation>,
    pub(super) slab_count: Option<glow::UniformLocation>,
    warned_of: RefCell<Vec<String>>,
}

struct Uniform {
    name: String,
    location: glow::UniformLocation,
    kind: u32,
    unit: u32,
    texture: RefCell<Option<(Rc<GpuTexture>, Sampling)>>,
}

impl Device {
    /// The inner error is the driver's log.
    pub(super) fn link(&self, name: &str, stages: &[String; 2], for_meshes: bool) -> Result<Result<Program, String>> {
        let gl = self.gl()?;
        // SAFETY: see the module.
        unsafe {
            let object = self.tracker.adopt(gl.create_program(), 0)?;
            let raw = object.raw;
            for (stage, source) in [glow::VERTEX_SHADER, glow::FRAGMENT_SHADER].into_iter().zip(stages) {
                let shader = self.tracker.adopt(gl.create_shader(stage), 0)?;
                gl.shader_source(shader.raw, source);
                gl.compile_shader(shader.raw);
                if !gl.get_shader_compile_status(shader.raw) {
                    return Ok(Err(gl.get_shader_info_log(shader.raw)));
                }
                gl.attach_shader(raw, shader.raw);
            }
            gl.link_program(raw);
            if !gl.get_program_link_status(raw) {
                return Ok(Err(gl.get_program_info_log(raw)));
            }
            gl.use_program(Some(raw));
            let (mut uniforms, mut unit) = (Vec::new(), 0);
            for active in (0..gl.get_active_uniforms(raw)).filter_map(|index| gl.get_active_uniform(raw, index)) {
                let location = gl.get_uniform_location(raw, &active.name);
                let Some(location) = location.filter(|_| !active.name.starts_with("engine_")) else { continue };
                if active.utype == glow::SAMPLER_2D {
                    unit += 1;
                    if unit == TEXTURE_UNITS {
                        return Ok(Err(format!("it may read {} textures at most", TEXTURE_UNITS - 1)));
                    }
                    gl.uniform_1_i32(Some(&location), unit as i32);
                }
                let name = active.name.trim_end_matches("[0]").to_owned();
                uniforms.push(Uniform { name, location, kind: active.utype, unit, texture: RefCell::default() });
            }
            let inputs = (0..gl.get_active_attributes(raw))
                .filter_map(|index| gl.get_active_attribute(raw, index))
                .filter_map(|input| gl.get_attrib_location(raw, &input.name).map(|location| (input.name, location)))
                .collect();
            Ok(Ok(Program {
                object,
                name: name.to_owned(),
                for_meshes,
                uniforms,
                inputs,
                projection: gl.get_uniform_location(raw, "engine_projection"),
                texels: gl
                    .get_uniform_location(raw, "engine_texels")
                    .or_else(|| gl.get_uniform_location(raw, "engine_sizes")),
                samplers: gl.get_uniform_location(raw, "engine_textures"),
                table: gl.get_uniform_location(raw, "engine_table"),
                slabs: gl.get_uniform_location(raw, "engine_slabs"),
                slab_count: gl.get_uniform_location(raw, "engine_slab_count"),
                warned_of: RefCell::default(),
            }))
        }
    }
}

impl Program {
    pub(crate) fn is_on(&self, device: &Device) -> bool {
        self.object.is_in(&device.tracker)
    }

    pub(crate) fn is_for_meshes(&self) -> bool {
        self.for_meshes
    }

    pub(super) fn activate(&self, device: &Device) -> Result {
        // SAFETY: see the module.
        unsafe { device.gl()?.use_program(Some(self.object.raw)) };
        for uniform in &self.uniforms {
            if let Some((texture, sampling)) = &*uniform.texture.borrow() {
                device.bind_texture(uniform.unit, texture, *sampling)?;
            }
        }
        Ok(())
    }

    /// `values` holds one or more values of `each` floats.
    pub(crate) fn set_floats(&self, device: &Device, name: &str, each: usize, values: &[f32]) -> Result {
        let Some(uniform) = self.find(name) else { return Ok(()) };
        let (gl, at) = (device.gl()?, Some(&uniform.location));
        // SAFETY: see the module. glow derives the count from the slice's length.
        unsafe {
            gl.use_program(Some(self.object.raw));
            match (uniform.kind, each) {
                (glow::FLOAT, 1) => gl.uniform_1_f32_slice(at, values),
                (glow::FLOAT_VEC2, 2) => gl.uniform_2_f32_slice(at, values),
                (glow::FLOAT_VEC3, 3) => gl.uniform_3_f32_slice(at, values),
                (glow::FLOAT_VEC4, 4) => gl.uniform_4_f32_slice(at, values),
                (glow::FLOAT_MAT3, 9) => gl.uniform_matrix_3_f32_slice(at, false, values),
                (glow::FLOAT_MAT4, 16) => gl.uniform_matrix_4_f32_slice(at, false, values),
                _ => return Err(self.mismatch(uniform)),
            }
        }
        Ok(())
    }

    pub(crate) fn set_integer(&self, device: &Device, name: &str, value: i32) -> Result {
        let Some(uniform) = self.find(name) else { return Ok(()) };
        if !matches!(uniform.kind, glow::INT | glow::BOOL) {
            return Err(self.mismatch(uniform));
        }
        // SAFETY: see the module.
        unsafe {
            device.gl()?.use_program(Some(self.object.raw));
            device.gl()?.uniform_1_i32(Some(&uniform.location), value);
        }
        Ok(())
    }

    pub(crate) fn set_texture(&self, name: &str, texture: (Rc<GpuTexture>, Sampling)) -> Result {
        let Some(uniform) = self.find(name) else { return Ok(()) };
        if uniform.kind != glow::SAMPLER_2D {
            return Err(self.mismatch(uniform));
        }
        uniform.texture.replace(Some(texture));
        Ok(())
    }

    /// A name that is not there is only a warning, because the compiler removes every uniform that goes unused.
    fn find(&self, name: &str) -> Option<&Uniform> {
        let found = self.uniforms.iter().find(|uniform| uniform.name == name);
        if found.is_none() && !self.warned_of.borrow().iter().any(|warned| warned == name) {
            self.warned_of.borrow_mut().push(name.to_owned());
            let known: Vec<_> = self.uniforms.iter().map(|uniform| &uniform.name).collect();
            log::warn!("the shader {} uses no uniform `{name}`; it uses {known:?}", self.name);
        }
        found
    }

    fn mismatch(&self, uniform: &Uniform) -> Error {
        let advice = match uniform.kind {
            glow::FLOAT => "is a float: give it an `f32`",
            glow::FLOAT_VEC2 => "is a vec2: give it a `Vec2`",
            glow::FLOAT_VEC3 => "is a vec3: give it a `Vec3`",
            glow::FLOAT_VEC4 => "is a vec4: give it a `Vec4` or a `Color`",
            glow::FLOAT_MAT3 => "is a mat3: give it a `Mat3`",
            glow::FLOAT_MAT4 => "is a mat4: give it a `Mat4`",
            glow::INT => "is an int: give it an `i32`",
            glow::BOOL => "is a bool: give it a `bool`",
            glow::SAMPLER_2D => "is a sampler2D: give it a `&Texture`",
            _ => "has a type that cannot be set: use float, vec2 to vec4, mat3, mat4, int, bool or sampler2D",
        };
        Error::new(ErrorKind::Shader, format!("`{}` in the shader {} {advice}", uniform.name, self.name))
    }
}
