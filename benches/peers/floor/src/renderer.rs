//! One mapped buffer: indexed in runs of 170 quads on llvmpipe, and instanced elsewhere.
#![allow(unsafe_op_in_unsafe_fn, reason = "each is an OpenGL call, or a write into the buffer that `new` sized")]

use crate::stamps::{self, Quad, Vertex};
use glow::*;
use scene::{Run, Scene, art};
use std::fmt::Write;

const QUADS_IN_A_CALL: usize = 170;

const VERTEX: &str = "
layout(location = 0) in vec2 position;
layout(location = 1) in vec4 tint;
layout(location = 2) in vec4 source;
layout(location = 3) in vec4 axes;
layout(location = 0) out vec4 color;
layout(location = 1) out vec2 uv;
void main() {
    vec2 corner = INSTANCED ? vec2((gl_VertexID ^ gl_VertexID >> 1) & 1, gl_VertexID >> 1) : vec2(0.0);
    vec2 point = INSTANCED ? position + corner.x * axes.xy + corner.y * axes.zw : position;
    uv = INSTANCED ? mix(source.xy, source.zw, corner) : source.xy;
    color = tint;
    gl_Position = vec4(point / vec2(640.0, -360.0) + vec2(-1.0, 1.0), 0.0, 1.0);
}";

const FRAGMENT: &str = "
layout(location = 0) in vec4 color;
layout(location = 1) in vec2 uv;
uniform sampler2D atlas;
out vec4 result;
void main() { result = TINTED ? texture(atlas, uv) * color : texture(atlas, uv); }";

pub struct Renderer {
    gl: Context,
    stamps: Vec<Quad>,
    instanced: bool,
    buffer_bytes: i32,
}

impl Renderer {
    pub unsafe fn new(gl: Context, run: &Run) -> Self {
        let (instanced, tinted) =
            (!gl.get_parameter_string(RENDERER).starts_with("llvmpipe"), run.scene == Scene::Shapes);
        let (mut atlas, stamps) = stamps::prepare(run.scene);
        for pixel in atlas.chunks_mut(4) {
            let alpha = if tinted { 255 } else { u32::from(pixel[3]) };
            pixel[..3].iter_mut().for_each(|part| *part = (u32::from(*part) * alpha / 255) as u8);
            pixel.swap(0, 2);
        }
        gl.bind_texture(TEXTURE_2D, gl.create_texture().ok());
        gl.tex_image_2d(
            TEXTURE_2D,
            0,
            RGBA as i32,
            256,
            256,
            0,
            BGRA,
            UNSIGNED_BYTE,
            PixelUnpackData::Slice(Some(&atlas)),
        );
        for name in [TEXTURE_MIN_FILTER, TEXTURE_MAG_FILTER] {
            gl.tex_parameter_i32(TEXTURE_2D, name, NEAREST as i32);
        }
        for name in [TEXTURE_WRAP_S, TEXTURE_WRAP_T] {
            gl.tex_parameter_i32(TEXTURE_2D, name, CLAMP_TO_EDGE as i32);
        }

        let program = gl.create_program().unwrap();
        for (stage, source) in [(VERTEX_SHADER, VERTEX), (FRAGMENT_SHADER, FRAGMENT)] {
            let shader = gl.create_shader(stage).unwrap();
            let header = "#version 330 core\n#extension GL_ARB_separate_shader_objects : require";
            gl.shader_source(
                shader,
                &format!("{header}\n#define INSTANCED {instanced}\n#define TINTED {tinted}{source}"),
            );
            gl.compile_shader(shader);
            gl.attach_shader(program, shader);
        }
        gl.link_program(program);
        assert!(gl.get_program_link_status(program), "{}", gl.get_program_info_log(program));
        gl.use_program(Some(program));

        let capacity = run.bodies.len().max(1) * if run.scene == Scene::Text { 40 } else { 1 };
        let buffer_bytes = (capacity * if instanced { size_of::<Quad>() } else { size_of::<[Vertex; 4]>() }) as i32;
        let indices = (0..capacity as u32).flat_map(|quad| [0, 1, 2, 2, 3, 0].map(|corner| quad * 4 + corner));
        gl.bind_vertex_array(gl.create_vertex_array().ok());
        gl.bind_buffer(ELEMENT_ARRAY_BUFFER, gl.create_buffer().ok());
        gl.buffer_data_u8_slice(ELEMENT_ARRAY_BUFFER, &Vec::from_iter(indices.flat_map(u32::to_ne_bytes)), STATIC_DRAW);
        gl.bind_buffer(ARRAY_BUFFER, gl.create_buffer().ok());
        gl.buffer_data_size(ARRAY_BUFFER, buffer_bytes, STREAM_DRAW);
        let (stride, rest): (_, &[_]) = if instanced {
            (size_of::<Quad>(), &[(4, FLOAT, 12), (4, FLOAT, 28)])
        } else {
            (size_of::<Vertex>(), &[(2, FLOAT, 12)])
        };
        for (index, &(size, kind, offset)) in (0..).zip([(2, FLOAT, 0), (4, UNSIGNED_BYTE, 8)].iter().chain(rest)) {
            gl.enable_vertex_attrib_array(index);
            gl.vertex_attrib_pointer_f32(index, size, kind, kind != FLOAT, stride as i32, offset);
            gl.vertex_attrib_divisor(index, instanced.into());
        }

        gl.viewport(0, 0, scene::WIDTH as i32, scene::HEIGHT as i32);
        gl.enable(BLEND);
        gl.blend_func(if tinted { SRC_ALPHA } else { ONE }, ONE_MINUS_SRC_ALPHA);
        let [r, g, b] = art::CLEAR.map(|part| f32::from(part) / 255.0);
        gl.clear_color(r, g, b, 1.0);
        assert_eq!(gl.get_error(), NO_ERROR);
        Self { gl, stamps, instanced, buffer_bytes }
    }

    pub unsafe fn draw(&self, run: &Run) {
        let gl = &self.gl;
        gl.clear(COLOR_BUFFER_BIT);
        if run.bodies.is_empty() {
            return;
        }
        let out = gl.map_buffer_range(ARRAY_BUFFER, 0, self.buffer_bytes, MAP_WRITE_BIT | MAP_INVALIDATE_BUFFER_BIT);
        assert!(!out.is_null());
        let quads = if self.instanced {
            self.fill(run, out.cast(), |quad| quad)
        } else {
            self.fill(run, out.cast(), Quad::corners)
        };
        gl.unmap_buffer(ARRAY_BUFFER);
        if self.instanced {
            return gl.draw_elements_instanced(TRIANGLES, 6, UNSIGNED_INT, 0, quads as i32);
        }
        for first in (0..quads).step_by(QUADS_IN_A_CALL) {
            gl.draw_elements(TRIANGLES, QUADS_IN_A_CALL.min(quads - first) as i32 * 6, UNSIGNED_INT, first as i32 * 24);
        }
    }

    /// Writes a `T` for each quad, and gives their number.
    unsafe fn fill<T>(&self, run: &Run, out: *mut T, encode: impl Fn(Quad) -> T) -> usize {
        let (mut count, mut line) = (0, String::new());
        let mut push = |quad| {
            out.add(count).write(encode(quad));
            count += 1;
        };
        if run.scene != Scene::Text {
            run.bodies.iter().zip(self.stamps.iter().cycle()).for_each(|(body, stamp)| push(stamp.at(body.x, body.y)));
            return count;
        }
        for (item, body) in run.bodies.iter().enumerate() {
            line.clear();
            write!(line, "{}", art::line(item, run.frame)).unwrap();
            for (column, code) in line.bytes().enumerate().take(40).filter(|&(_, code)| code != b' ') {
                push(self.stamps[usize::from(code)].at(body.x.floor() + column as f32 * 7.0, body.y.floor()));
            }
        }
        count
    }
}
