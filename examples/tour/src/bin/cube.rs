//! A lit, textured, spinning cube: a mesh with its own vertex type and shader, and depth testing.

use engine::{
    glam::{Mat4, Vec3, camera::rh::proj::opengl::perspective},
    prelude::*,
};

const LIT: &str = "
#ifdef VERTEX
in vec3 position;
in vec3 normal;
in vec2 uv;
out vec2 place;
out float light;
uniform mat4 model, lens;

void main() {
    place = uv;
    light = 0.25 + 0.75 * max(dot(mat3(model) * normal, normalize(vec3(0.4, 0.7, 0.6))), 0.0);
    gl_Position = lens * model * vec4(position, 1.0);
}
#else
in vec2 place;
in float light;
out vec4 color;
uniform sampler2D skin;

void main() {
    color = vec4(texture(skin, place).rgb * light, 1.0);
}
#endif";

#[derive(Vertex)]
struct Corner {
    position: Vec3,
    normal: Vec3,
    uv: Vec2,
}

#[game(size = (640, 360), depth, filter = Filter::Nearest, clear_color = Color::hex(0x181c28))]
struct Cube(Mesh, Shader, Texture);

#[hooks]
impl Cube {
    fn draw(&self, canvas: &mut Canvas, time: &GameTime) {
        let spin = Mat4::from_rotation_x(0.5) * Mat4::from_rotation_y(0.5 + time.total_seconds());
        let lens = perspective(0.7, canvas.size().x / canvas.size().y, 0.1, 20.0);
        let model = Mat4::from_translation(Vec3::NEG_Z * 6.0) * spin;
        canvas
            .mesh(&self.0, &self.1)
            .uniform("model", model)
            .uniform("lens", lens)
            .uniform("skin", &self.2)
            .depth_test();
        canvas.text("The canvas still works", vec2(12.0, 10.0));
    }
}

fn main() -> engine::Result {
    let face = |normal: Vec3| {
        let across = Vec3::new(normal.y, normal.z, normal.x);
        let corner = move |uv: Vec2| Corner {
            position: normal + across * (uv.x * 2.0 - 1.0) + normal.cross(across) * (uv.y * 2.0 - 1.0),
            normal,
            uv,
        };
        [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(corner)
    };
    let corners: Vec<_> = Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]).flat_map(face).collect();
    let indices: Vec<_> = (0..6).flat_map(|face| [0, 1, 2, 2, 3, 0].map(|corner| face * 4 + corner)).collect();
    let skin = Image::from_fn((6, 6), |x, y| if (x + y) % 2 == 0 { Color::ORANGE } else { Color::WHITE })?;
    Cube(Mesh::new(&corners, &indices)?, Shader::new(LIT), skin.into()).run()
}
