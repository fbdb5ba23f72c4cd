//! Draws all the lights in one call, and lays them over the picture in another.

use super::{
    Light, Lighting, Painter,
    shadow_map::{DIRECTIONS, ShadowMap, WIDEST_PENUMBRA},
};
use crate::{
    Result,
    graphics::{
        Blend, Color, Mesh, Rect, Shader, Vertex, View,
        batch::Batch,
        gl::{Device, DrawState, FramebufferSpec, GpuTexture, MeshOptions, Surface},
        sampling::Sampling,
        view::PixelRect,
    },
};
use glam::{UVec2, Vec2, Vec4, uvec2, vec2, vec4};
use std::rc::Rc;

/// The byte 128 stands for full light, which leaves room for twice that.
const FULL_LIGHT: f32 = 128.0 / 255.0;
const TWO_TRIANGLES: [u32; 6] = [0, 1, 2, 2, 3, 0];
const SQUARE: [Vec2; 4] = [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)];

#[derive(Vertex)]
struct LightCorner {
    position: Vec2,
    /// From the light's centre, in its radii.
    offset: Vec2,
    /// Its colour, and its row of the shadow map or -1.
    color_and_row: Vec4,
    /// Where it faces, and the cosines of the angles at which it ends and starts to fade.
    cone: Vec4,
    /// Both in its radii.
    softness_and_height: Vec2,
}

#[derive(Vertex)]
struct ScreenCorner {
    position: Vec2,
}

pub(super) struct LightMap {
    shadows: ShadowMap,
    shadow_texture: Option<Rc<GpuTexture>>,
    corners: Vec<LightCorner>,
    indices: Vec<u32>,
    lights: Mesh,
    screen: Mesh,
    add_lights: Shader,
    multiply: Shader,
    copy_plane: Shader,
}

/// The vertex stage of a shader that covers the screen.
const WHOLE_SCREEN: &str = include_str!("whole_screen.glsl");

impl Default for LightMap {
    fn default() -> Self {
        let screen =
            || Mesh::new(&SQUARE.map(|position| ScreenCorner { position }), &TWO_TRIANGLES).expect("it is whole");
        let constants = format!(
            "const int DIRECTIONS = {DIRECTIONS};\nconst float FULL_LIGHT = {FULL_LIGHT:?}, WIDEST_PENUMBRA = {WIDEST_PENUMBRA:?};\n"
        );
        Self {
            shadows: ShadowMap::default(),
            shadow_texture: None,
            corners: Vec::new(),
            indices: Vec::new(),
            lights: screen(),
            screen: screen(),
            add_lights: Shader::named("lights.glsl", constants.clone() + include_str!("lights.glsl")),
            multiply: Shader::named("multiply.glsl", constants + WHOLE_SCREEN + include_str!("multiply.glsl")),
            copy_plane: Shader::named("plane.glsl", [WHOLE_SCREEN, include_str!("plane.glsl")].concat()),
        }
    }
}

impl LightMap {
    fn add_quad(&mut self, light: &Light, row: Option<usize>, surface: Vec2) {
        let (first, Light { facing, half_angle, .. }) = (self.corners.len() as u32, *light);
        let is_cone = half_angle < std::f32::consts::PI;
        let edges = if is_cone { vec2(half_angle.cos(), (half_angle * 0.7).cos() + 1e-6) } else { vec2(-3.0, -2.0) };
        self.indices.extend(TWO_TRIANGLES.map(|index| first + index));
        self.corners.extend(SQUARE.map(|corner| {
            // A light that is far larger than the screen keeps its precision.
            let pixel = (light.center + corner * light.radius).clamp(Vec2::ZERO, surface);
            LightCorner {
                position: (pixel / surface * 2.0 - 1.0) * vec2(1.0, -1.0),
                offset: (pixel - light.center) / light.radius,
                color_and_row: (light.color * FULL_LIGHT).extend(row.map_or(-1.0, |row| row as f32)),
                cone: vec4(facing.x, facing.y, edges.x, edges.y),
                softness_and_height: vec2(light.softness, light.height) / light.radius,
            }
        }));
    }

    fn upload_shadows(&mut self, device: &Device) -> Result<Rc<GpuTexture>> {
        let size = uvec2(DIRECTIONS as u32, self.shadows.rows() as u32);
        let texture = match self.shadow_texture.take().filter(|it| it.size().y >= size.y) {
            Some(texture) => texture,
            None => Rc::new(device.create_texture(size.with_y(size.y.next_power_of_two()))?),
        };
        device.write_texture(&texture, UVec2::ZERO, size, bytemuck::cast_slice(&self.shadows.texels))?;
        Ok(self.shadow_texture.insert(texture).clone())
    }

    fn light_up(&mut self, scene: &Lighting, batch: &Batch, view: View) -> Result {
        let (device, picture) = (&*batch.device, batch.state());
        let (pixels, clip) = (picture.surface.size().as_vec2(), picture.clip);
        let seen = Rect::from_corners(clip.min.as_vec2(), clip.max.as_vec2());
        self.corners.clear();
        self.indices.clear();
        self.shadows.texels.clear();
        for light in scene.lights.iter().filter(|light| light.bounds().overlaps(seen)) {
            let row = self.shadows.add(light, scene);
            self.add_quad(light, row, pixels);
        }
        self.lights.update(&self.corners, &self.indices)?;

        // Light changes smoothly, so one texel for each unit is enough, but for the detail of normal maps.
        let normals = batch.normals.texture();
        let coarseness = if normals.is_some() { 1.0 } else { view.scale().min_element().max(1.0) };
        let size = (pixels / coarseness).ceil().as_uvec2();
        let map = batch.targets.lease(device, FramebufferSpec::plain(size))?;
        let surface = Surface::Framebuffer(map.framebuffer.clone());
        let on_map = DrawState { blend: Blend::Add, ..DrawState::new(surface, PixelRect::whole(size)) };
        let Color { r, g, b, .. } = scene.ambient.unwrap_or(Color::WHITE);
        device.clear(&on_map, Color::rgb(r * FULL_LIGHT, g * FULL_LIGHT, b * FULL_LIGHT))?;

        let (program, shadows) = (self.add_lights.program(device)?, self.upload_shadows(device)?);
        program.set_integer(device, "has_normals", normals.is_some().into())?;
        program.set_texture("normals", (normals.unwrap_or(&shadows).clone(), Sampling::default()))?;
        program.set_texture("shadows", (shadows, Sampling::default()))?;
        device.draw_mesh(&on_map, &*self.lights.on_gpu(device)?, &program, MeshOptions::default())?;

        let program = self.multiply.program(device)?;
        program.set_texture("light_map", (map.framebuffer.texture().clone(), Sampling::default()))?;
        program.set_floats(device, "pixels", 2, &pixels.to_array())?;
        let ground = batch.planes.ground().unwrap_or(&picture.surface).clone();
        for surface in [ground].into_iter().chain(batch.planes.lit_planes()) {
            let on_picture = DrawState { surface, blend: Blend::Multiply, multiplies_twice: true, ..picture.clone() };
            device.draw_mesh(&on_picture, &*self.screen.on_gpu(device)?, &program, MeshOptions::default())?;
        }
        Ok(())
    }

    fn merge_planes(&self, batch: &Batch) -> Result {
        let Some(ground) = batch.planes.ground() else { return Ok(()) };
        let device = &*batch.device;
        let on_ground = DrawState::new(ground.clone(), batch.state().viewport);
        let program = self.copy_plane.program(device)?;
        for plane in batch.planes.framebuffers() {
            device.resolve(&Surface::Framebuffer(plane.clone()))?;
            program.set_texture("plane", (plane.texture().clone(), Sampling::default()))?;
            device.draw_mesh(&on_ground, &*self.screen.on_gpu(device)?, &program, MeshOptions::default())?;
        }
        Ok(())
    }
}

impl Painter for LightMap {
    fn paint(&mut self, scene: &Lighting, batch: &mut Batch, view: View) -> Result {
        if scene.has_light() {
            self.light_up(scene, batch, view)?;
        }
        self.merge_planes(batch)
    }
}
