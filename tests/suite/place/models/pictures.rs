//! What is in front, what is lit and what an effect changes.

use super::super::*;
use crate::drawing::*;
use engine::{
    effects::ScreenEffects,
    glam::{Vec3, vec3},
};

const SIZE: Vec2 = vec2(160.0, 96.0);

#[component(game = Empty)]
#[derive(Clone)]
struct Disc {
    #[transform]
    at: Transform,
    radius: f32,
    color: Color,
    blend: Option<Blend>,
}

#[hooks]
impl Disc {
    fn draw(&self, canvas: &mut Canvas) {
        canvas.set_blend(self.blend.unwrap_or(Blend::Alpha));
        canvas.circle(Vec2::ZERO, self.radius, self.color);
    }
}

#[component(game = Empty)]
struct Dusk(Color);

#[hooks]
impl Dusk {
    fn draw(&self, canvas: &mut Canvas) {
        canvas.ambient_light(self.0);
    }
}

fn rgb(color: Color) -> Vec3 {
    vec3(color.r, color.g, color.b)
}

/// A random stack of layers full of discs, under one camera or two.
struct World {
    layers: Vec<Layer>,
    /// In the order added, each with the number of its layer.
    discs: Vec<(usize, Disc)>,
    rigs: Vec<CameraRig>,
    ambient: Color,
    saturation: f32,
}

impl World {
    fn new(random: &Random) -> Self {
        let any_color = || Color::rgb(random.unit(), random.unit(), random.unit());
        let mut layers = Vec::from_iter((0..4).map(|number| match random.range(0..4) {
            0 => Layer::screen(number.to_string()),
            1 => Layer::world(number.to_string()).unlit().y_sorted(),
            _ => Layer::world(number.to_string()).y_sorted(),
        }));
        layers.insert(random.range(0..5), Layer::world("world"));
        let mut discs = Vec::new();
        for number in 0..150 {
            let layer = number % layers.len();
            let corner = if layers[layer].on_screen { Vec2::ZERO } else { -SIZE / 2.0 };
            let at = random.point_in(Rect::from_top_left(corner, SIZE)).into();
            let color = any_color().with_alpha(if random.chance(0.2) { 0.5 } else { 1.0 });
            let blend = random.chance(0.1).then_some(Blend::Multiply);
            discs.push((layer, Disc { at, radius: random.range(5.0..14.0), color, blend }));
        }
        let count = random.range(1..=2);
        let rigs = Vec::from_iter((0..count).map(|number| {
            let width = 1.0 / count as f32;
            let mut rig = CameraRig::at(Vec2::ZERO).with_area(Rect::new(number as f32 * width, 0.0, width, 1.0));
            rig.rotation = if random.chance(0.3) { 0.0 } else { random.range(-3.2..3.2) };
            rig
        }));
        Self { layers, discs, rigs, ambient: any_color(), saturation: if random.chance(0.5) { 0.0 } else { 1.0 } }
    }

    fn picture(&self, random: &Random) -> Image {
        let mut test = setup(Empty).options(small().size(SIZE.as_uvec2()).clear_color(Color::WHITE)).start();
        test.service_mut::<Layers>().set(self.layers.clone()).unwrap();
        test.service_mut::<ScreenEffects>().saturation = self.saturation;
        let put = |handle: AnyHandle, layer: usize| {
            test.service_mut::<Layers>().assign(handle, self.layers[layer].name()).unwrap();
        };
        for (layer, disc) in &self.discs {
            put(test.cx().add_component(disc.clone()).into(), *layer);
        }
        put(test.cx().add_component(Dusk(self.ambient)).into(), random.range(0..self.world_length()));
        for rig in &self.rigs {
            test.cx().add_component(rig.clone());
        }
        test.steps(2).screenshot()
    }

    fn world_length(&self) -> usize {
        self.layers.iter().rposition(|layer| !layer.on_screen).unwrap() + 1
    }

    /// `None` near the edge of a disc.
    fn color_at(&self, point: Vec2) -> Option<Vec3> {
        let rig = self.rigs.iter().find(|rig| rig.area.contains(point / SIZE)).unwrap();
        let mut color = rgb(self.ambient);
        for (number, layer) in self.layers.iter().enumerate() {
            let on_screen = |disc: &Disc| match layer.on_screen {
                true => disc.at.position,
                false => rig.area.center() * SIZE + Vec2::from_angle(-rig.rotation).rotate(disc.at.position),
            };
            let mut discs = Vec::from_iter(self.discs.iter().filter(|it| it.0 == number).map(|it| &it.1));
            if layer.y_sort {
                discs.sort_by(|one, other| on_screen(one).y.total_cmp(&on_screen(other).y));
            }
            for disc in discs {
                let outside = on_screen(disc).distance(point) - disc.radius;
                if outside.abs() < 0.9 {
                    return None;
                }
                let light = if layer.lit { rgb(self.ambient) } else { Vec3::ONE };
                let over = rgb(disc.color) * if disc.blend.is_some() { color } else { light };
                if outside < 0.0 {
                    color = color.lerp(over, disc.color.a);
                }
            }
            if number + 1 == self.world_length() {
                color = Vec3::splat(color.dot(vec3(0.2126, 0.7152, 0.0722))).lerp(color, self.saturation);
            }
        }
        Some(color)
    }
}

#[test]
fn each_pixel_is_what_its_layers_camera_lights_and_effects_say() {
    for seed in 0..24 {
        let random = Random::with_seed(seed);
        let world = World::new(&random);
        let shot = world.picture(&random);
        let mut compared = 0;
        for _ in 0..400 {
            let place = random.point_in(Rect::from_top_left(Vec2::ZERO, SIZE - 1.0)).floor();
            let Some(expected) = world.color_at(place + 0.5) else { continue };
            let seen = rgb(shot.pixel(place.x as u32, place.y as u32).unwrap());
            assert!(seen.abs_diff_eq(expected, 0.025), "{seed}: {seen} at {place}, not {expected}");
            compared += 1;
        }
        assert!(compared > 60, "{seed}: {compared}");
    }
}

#[test]
fn a_light_in_an_unlit_layer_falls_on_the_lit_ones_and_screen_blending_reaches_through() {
    #[component(game = Empty, layer = "glow")]
    struct Firefly;

    #[hooks]
    impl Firefly {
        fn draw(&self, canvas: &mut Canvas) {
            canvas.light(vec2(16.0, 16.0), 12.0, Color::GREEN).intensity(9.0);
            canvas.rect(Rect::new(18.0, 14.0, 4.0, 4.0), Color::GRAY);
            canvas.set_blend(Blend::Screen);
            canvas.rect(Rect::new(0.0, 0.0, 16.0, 64.0), Color::RED);
        }
    }

    let mut test = setup(Empty).options(small().clear_color(Color::WHITE)).start();
    test.service_mut::<Layers>().set([Layer::world("world"), Layer::world("glow").unlit()]).unwrap();
    test.cx().add_component(Dusk(Color::BLACK));
    test.cx().add_component(Firefly);
    let shot = test.step().screenshot();
    assert_eq!([(16, 16), (14, 16), (50, 50)].map(|(x, y)| pixel(&shot, x, y)), [GREEN, [255, 255, 0, 255], BLACK]);
    assert_near(pixel(&shot, 19, 16), [128, 128, 128, 255]);
}

#[test]
fn effects_spare_the_hud_between_bars() {
    let mut test = setup(Empty).options(small().resolution((32, 32))).start();
    test.resize((96, 64), 1.0);
    test.cx().add_component(Square { side: 99.0, ..colored(0.0, 0.0, Color::RED) });
    let hud = test.cx().add_component(Square { color: Color::BLUE, ..square(2.0, 2.0) });
    test.service_mut::<Layers>().assign(hud, "screen").unwrap();
    test.service_mut::<ScreenEffects>().saturation = 0.0;
    test.service_mut::<ScreenEffects>().vignette = 1.0;
    let shot = test.steps(2).screenshot();
    assert_eq!([15, 16, 23].map(|x| pixel(&shot, x, 1)), [BLACK, BLUE, BLUE]);
    assert_near(pixel(&shot, 48, 32), [54, 54, 54, 255]);
}

#[test]
fn a_scene_is_the_parent_of_what_it_adds_and_gives_it_its_layer() {
    #[component(game = Empty, layer = "screen")]
    struct Options;

    #[hooks]
    impl Options {
        fn initialize(&self, cx: &Context) {
            cx.add_component(Square { color: Color::RED, ..square(4.0, 4.0) });
        }
    }

    let mut test = start(Empty);
    test.cx().add_component(CameraRig::at(vec2(500.0, 500.0)));
    test.service::<Scenes>().push(Options);
    test.step().cx().add_component(Square { color: Color::GREEN, ..square(20.0, 4.0) });
    let shot = test.step().screenshot();
    assert_eq!([4, 20].map(|x| pixel(&shot, x, 4)), [RED, GREEN]);
    let scene = test.service::<Scenes>().top();
    assert_eq!(Vec::from_iter(test.cx().handles::<Square>().map(|it| test.cx().parent(it))), [scene; 2]);
}

#[test]
fn what_a_scene_owns_sorts_by_its_own_y_and_moves_with_the_scene() {
    let mut test = start(Empty);
    test.service_mut::<Layers>().set([Layer::world("world").y_sorted()]).unwrap();
    test.service::<Scenes>().push(Square { side: 0.0, ..square(0.0, 0.0) });
    test.step().cx().add_component(colored(20.0, 24.0, Color::RED));
    test.cx().add_component(colored(20.0, 20.0, Color::GREEN));
    assert_eq!(pixel(&test.step().screenshot(), 20, 20), RED);
    let scene = test.service::<Scenes>().top().unwrap();
    test.cx().set_transform(scene, vec2(30.0, 0.0).into());
    let shot = test.steps(2).screenshot();
    assert_eq!([20, 50].map(|x| pixel(&shot, x, 20)), [BLACK, RED]);
}
