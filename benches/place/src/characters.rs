//! Characters that run and jump about a map of tiles: in the engine on two sizes of map, and with rapier's own controller.

use crate::Stage;
use engine::{physics::*, prelude::*, testing::TestGame};
use rapier2d::{
    control::{CharacterAutostep, CharacterLength, KinematicCharacterController},
    parry::shape::{Polyline, PolylineFlags},
    prelude::{
        ColliderBuilder, Group, IntegrationParameters, InteractionGroups, InteractionTestMode, PhysicsWorld,
        QueryFilter, RigidBodyBuilder, SharedShape, Vector,
    },
};

const COUNT: u32 = 1000;
const TILE: u32 = 16;
/// The map is made of rooms of so many tiles a side, each with a ledge.
const ROOM: u32 = 10;
const SIZE: Vec2 = vec2(12.0, 24.0);
const GRAVITY: f32 = 900.0;
const STEP: f32 = 1.0 / 60.0;
const SETTLING_STEPS: u64 = 120;

fn outlines(side: u32) -> engine::Result<Vec<Vec<Vec2>>> {
    let sheet = SpriteSheet::from_grid(Texture::new(Image::new((TILE, TILE), Color::RED)?), (TILE, TILE))?;
    let mut map = TileMap::new((side, side), (TILE, TILE))?.with_layer("walls").with_tileset("rock", &sheet)?;
    let rock = map.find_tile("rock", 0)?;
    for cell in (0..side * side).map(|index| uvec2(index % side, index / side)) {
        let inside = cell % ROOM;
        let is_wall = inside.x == 0 || cell.x == side - 1;
        if is_wall || inside.y == ROOM - 1 || (inside.y == ROOM - 2 && (4..6).contains(&inside.x)) {
            map.set_tile("walls", cell.as_ivec2(), Some(&rock))?;
        }
    }
    map.outlines("walls", |_| true)
}

/// Evenly over the rooms.
fn starts(side: u32) -> impl Iterator<Item = Vec2> {
    let rooms = side / ROOM;
    (0..COUNT).map(move |number| {
        let room = number * rooms * rooms / COUNT;
        (uvec2(room % rooms, room / rooms) * ROOM * TILE + uvec2(30 + number % 10 * 10, 80)).as_vec2()
    })
}

/// Each turns round and jumps at its own times.
fn steer(velocity: &mut Vec2, is_on_ground: bool, number: u32, step: u32) {
    let time = step + number * 7;
    velocity.x = if time % 140 < 70 { 120.0 } else { -120.0 };
    if is_on_ground && time.is_multiple_of(50) {
        velocity.y = -250.0;
    }
}

#[component]
struct Runner {
    #[transform]
    at: Transform,
    #[body]
    body: Body,
    number: u32,
    step: u32,
}

#[hooks]
impl Runner {
    fn update(&mut self) {
        let is_on_ground = self.body.ground().is_some();
        steer(&mut self.body.velocity, is_on_ground, self.number, self.step);
        self.step += 1;
    }
}

#[component]
struct Walls(#[transform] Transform, #[body] Body);

/// They pass through one another, or the small map would be the more crowded.
fn in_the_engine(side: u32) -> engine::Result<impl FnMut()> {
    let mut test = TestGame::setup(Stage).without_drawing().start();
    test.service::<Physics>().set_gravity(Vec2::Y * GRAVITY);
    test.cx().add_component(Walls(Transform::default(), Body::fixed(Shape::outlines(outlines(side)?))));
    for (position, number) in starts(side).zip(0..) {
        let body = Body::character(Shape::capsule(SIZE)).with_groups(2).with_mask(1);
        test.cx().add_component(Runner { at: position.into(), body, number, step: 0 });
    }
    test.steps(SETTLING_STEPS);
    Ok(move || _ = test.step())
}

fn with_rapiers_controller(side: u32) -> engine::Result<impl FnMut()> {
    let integration_parameters = IntegrationParameters { length_unit: 32.0, ..Default::default() };
    let mut world = PhysicsWorld { integration_parameters, ..Default::default() };
    let mut vertices = Vec::new();
    let mut edges = Vec::new();
    for outline in outlines(side)? {
        let first = vertices.len() as u32;
        let count = outline.len() as u32;
        edges.extend((0..count).map(|corner| [first + corner, first + (corner + 1) % count]));
        vertices.extend(outline.iter().map(|corner| Vector::new(corner.x, corner.y)));
    }
    let walls = SharedShape::new(Polyline::with_flags(vertices, Some(edges), PolylineFlags::ORIENTED));
    world.insert_collider(ColliderBuilder::new(walls), None);

    let shape = SharedShape::capsule_y((SIZE.y - SIZE.x) / 2.0, SIZE.x / 2.0);
    let groups = InteractionGroups::new(Group::GROUP_2, Group::GROUP_1, InteractionTestMode::And);
    let mut runners = Vec::from_iter(starts(side).map(|position| {
        let body =
            world.insert_body(RigidBodyBuilder::kinematic_position_based().translation(position.to_array().into()));
        world.insert_collider(ColliderBuilder::new(shape.clone()).collision_groups(groups), Some(body));
        (body, Vec2::ZERO, false)
    }));
    let four = CharacterLength::Absolute(4.0);
    let controller = KinematicCharacterController {
        up: Vector::NEG_Y,
        offset: CharacterLength::Absolute(0.05),
        autostep: Some(CharacterAutostep {
            max_height: four,
            min_width: CharacterLength::Absolute(1.0),
            include_dynamic_bodies: false,
        }),
        snap_to_ground: Some(four),
        ..Default::default()
    };
    let mut step = 0;
    let mut advance = move || {
        for ((body, velocity, is_on_ground), number) in runners.iter_mut().zip(0..) {
            steer(velocity, *is_on_ground, number, step);
            velocity.y += GRAVITY * STEP;
            let pose = *world.bodies[*body].position();
            let queries = world.query_pipeline_with_filter(QueryFilter::new().groups(groups));
            let moved =
                controller.move_shape(STEP, &queries, &*shape, &pose, (*velocity * STEP).to_array().into(), |_| ());
            *is_on_ground = moved.grounded && velocity.y >= 0.0;
            if *is_on_ground {
                velocity.y = 0.0;
            }
            world.bodies[*body].set_next_kinematic_translation(pose.translation + moved.translation);
        }
        world.step();
        step += 1;
    };
    (0..SETTLING_STEPS).for_each(|_| advance());
    Ok(advance)
}

pub fn measure() -> engine::Result {
    timing::compare(
        "A step of 1,000 characters",
        5,
        &mut [
            ("rapier's controller, 1,000 × 1,000 tiles", &mut with_rapiers_controller(1000)?),
            ("as components, 1,000 × 1,000 tiles", &mut in_the_engine(1000)?),
            ("as components, 100 × 100 tiles", &mut in_the_engine(100)?),
        ],
    );
    Ok(())
}
