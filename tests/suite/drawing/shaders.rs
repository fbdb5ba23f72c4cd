use super::*;
use engine::{
    glam::{Mat4, Vec3, vec3},
    glow::{self, HasContext},
};

fn effect(body: &str) -> Shader {
    Shader::named(
        "test.glsl",
        format!("uniform float amount;\nuniform sampler2D other;\nvec4 effect(vec2 uv, vec4 tint) {{\n    {body}\n}}"),
    )
}

fn error_of(draw: impl FnMut(&mut Canvas) + 'static) -> engine::Error {
    sketch(small(), draw).try_steps(1).unwrap_err()
}

#[test]
fn an_effect_gets_uniforms_by_name_that_can_change_between_sprites() {
    let (shader, texture) = (effect("return source(uv) * tint * amount * source_size.x / 8.0;"), quarters(8));
    let image = picture(move |canvas| {
        canvas.scope(|canvas| {
            for (x, amount) in [(0.0, 1.0), (10.0, 0.4)] {
                canvas.set_shader(&shader).uniform("amount", amount);
                canvas.sprite(&texture, vec2(x, 0.0));
            }
        });
        canvas.sprite(&texture, vec2(20.0, 0.0));
    });
    assert_eq!([1, 11, 21].map(|x| pixel(&image, x, 6)), [BLUE, [0, 0, 102, 255], BLUE]);
}

#[test]
fn a_named_texture_lines_up_with_the_sprite_and_shapes_keep_their_outline() {
    let (shader, other) = (effect("return texture(other, uv);"), quarters(8));
    let image = picture(move |canvas| {
        canvas.set_shader(&shader).uniform("other", &other);
        canvas.circle(vec2(16.0, 16.0), 16.0, Color::WHITE);
    });
    assert_eq!([(1, 1), (12, 12), (20, 12), (12, 20)].map(|(x, y)| pixel(&image, x, y)), [BLACK, RED, GREEN, BLUE]);
}

#[test]
fn a_shader_error_shows_the_users_own_line() {
    let error = error_of(|canvas| _ = canvas.set_shader(&effect("return sorce(uv); // é")));
    assert_eq!(error.kind(), ErrorKind::Shader);
    assert_mentions(error, &["test.glsl", "line 4: ", "\n    return sorce(uv);"]);
    let early = start(Empty).service::<Graphics>().compile(&Shader::new("float nothing;")).unwrap_err();
    assert_mentions(early, &["shaders.rs:", "must define `vec4 effect"]);
}

#[test]
fn a_shader_saved_with_a_bom_crlf_and_a_version_line_compiles() {
    let shader =
        Shader::new("\u{feff}#version 330 core\r\nvec4 effect(vec2 uv, vec4 tint) {\r\n return tint.gbra;\r\n}");
    let image = picture(move |canvas| {
        canvas.set_shader(&shader);
        canvas.rect(Rect::new(0.0, 0.0, 4.0, 4.0), Color::RED);
    });
    assert_eq!(pixel(&image, 1, 1), BLUE);
}

#[test]
fn a_uniform_of_the_wrong_type_is_an_error_and_an_unknown_one_a_single_warning() {
    let shader = effect("return tint * amount;");
    let same = shader.clone();
    assert_mentions(
        error_of(move |canvas| _ = canvas.set_shader(&same).uniform("amount", Vec2::ONE)),
        &["`amount`", "give it an `f32`"],
    );
    sketch(small(), move |canvas| _ = canvas.set_shader(&shader).uniform("amuont", 1.0)).steps(3);
    assert_eq!(notes(), r#"WARN: the shader test.glsl uses no uniform `amuont`; it uses ["amount"]"#);
}

#[derive(Vertex)]
struct Corner {
    color: Color,
    position: Vec3,
}

const MESH_SHADER: &str = "
#ifdef VERTEX
in vec3 position; in vec4 color; out vec4 shade; uniform mat4 matrix;
void main() { shade = color; gl_Position = matrix * vec4(position, 1.0); }
#else
in vec4 shade; out vec4 result;
void main() { result = shade; }
#endif";

/// Red is near and drawn first; green is far, and faces away.
fn two_triangles() -> Mesh {
    let triangle =
        |color, z| [(-1.0, -1.0), (1.0, -1.0), (0.0, 1.0)].map(|(x, y)| Corner { color, position: vec3(x, y, z) });
    Mesh::new(
        &Vec::from_iter([triangle(Color::RED, -0.5), triangle(Color::GREEN, 0.5)].into_iter().flatten()),
        &[0, 1, 2, 5, 4, 3],
    )
    .unwrap()
}

#[test]
fn a_mesh_is_drawn_upright_with_depth_testing_or_culling() {
    for (depth, cull, middle) in [(false, false, GREEN), (true, false, RED), (false, true, RED)] {
        let (mesh, shader) = (two_triangles(), Shader::new(MESH_SHADER));
        let mut test = sketch(small().depth(true), move |canvas| {
            let call = canvas.mesh(&mesh, &shader).uniform("matrix", Mat4::IDENTITY);
            drop(if depth {
                call.depth_test()
            } else if cull {
                call.cull_back_faces()
            } else {
                call
            });
            canvas.rect(Rect::new(30.0, 50.0, 4.0, 4.0), Color::BLUE);
        });
        let image = test.steps(2).screenshot();
        assert_eq!(
            [(32, 32), (4, 62), (4, 2), (32, 52)].map(|(x, y)| pixel(&image, x, y)),
            [middle, middle, BLACK, BLUE]
        );
    }
}

#[test]
fn mistakes_with_meshes_are_errors() {
    assert_mentions(Mesh::new::<Corner>(&[], &[0, 1, 2]).unwrap_err(), &["none at index 0"]);
    assert_mentions(
        error_of(|canvas| _ = canvas.mesh(&two_triangles(), &Shader::new(MESH_SHADER.replace("color", "tone")))),
        &["`in tone`", "\"color\""],
    );
    assert_mentions(error_of(|canvas| _ = canvas.set_shader(&Shader::new(MESH_SHADER))), &["it is for `canvas.mesh`"]);
}

#[test]
fn the_canvas_works_after_raw_opengl_has_made_a_mess() {
    let image = picture(|canvas| {
        canvas.rect(Rect::new(0.0, 0.0, 9.0, 9.0), Color::RED);
        // SAFETY: these calls only set state, and clear.
        canvas.with_gl(|gl| unsafe {
            gl.enable(glow::SCISSOR_TEST);
            gl.scissor(0, 60, 4, 4);
            gl.clear_color(0.0, 0.0, 1.0, 1.0);
            gl.clear(glow::COLOR_BUFFER_BIT);
            [glow::CULL_FACE, glow::RASTERIZER_DISCARD].into_iter().for_each(|it| gl.enable(it));
            gl.color_mask(false, false, false, false);
            gl.pixel_store_i32(glow::UNPACK_ROW_LENGTH, 3);
            gl.active_texture(glow::TEXTURE5);
            gl.bind_framebuffer(glow::FRAMEBUFFER, None);
            gl.viewport(0, 0, 1, 1);
            gl.use_program(None);
        });
        canvas.sprite(&quarters(8), vec2(20.0, 20.0));
    });
    assert_eq!([(1, 1), (6, 6), (26, 21)].map(|(x, y)| pixel(&image, x, y)), [BLUE, RED, GREEN]);
}
