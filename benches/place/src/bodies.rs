//! Balls and boxes that a paddle keeps stirring, so that none falls asleep: in the engine, and in rapier alone.

use crate::Stage;
use engine::{physics::*, prelude::*, testing::TestGame};
use rapier2d::prelude::{ColliderBuilder, IntegrationParameters, PhysicsWorld, RigidBodyBuilder, Vector};

const GRAVITY: f32 = 500.0;
const RADIUS: f32 = 6.0;
/// Each a middle and a size. The last is the paddle.
const WALLS: [(Vec2, Vec2); 4] = [
    (vec2(0.0, 20.0), vec2(700.0, 40.0)),
    (vec2(-320.0, -1000.0), vec2(40.0, 2000.0)),
    (vec2(320.0, -1000.0), vec2(40.0, 2000.0)),
    (vec2(0.0, -130.0), vec2(200.0, 16.0)),
];
const PADDLE_SPEED: f32 = 1.0;
const SETTLING_STEPS: u64 = 300;

/// Where each starts, and whether it is round.
fn pile() -> impl Iterator<Item = (Vec2, bool)> {
    (0..1000).map(|index| {
        (ivec2(index % 40 * 14 - 280 + index / 40 % 2 * 5, -160 - index / 40 * 14).as_vec2(), index % 2 == 0)
    })
}

#[component]
struct Thing(#[transform] Transform, #[body] Body);

fn in_the_engine() -> impl FnMut() {
    let mut test = TestGame::setup(Stage).without_drawing().start();
    test.service::<Physics>().set_gravity(Vec2::Y * GRAVITY);
    for (index, (middle, size)) in WALLS.into_iter().enumerate() {
        let mut body = Body::fixed(Shape::rect(size));
        if index == 3 {
            (body.kind, body.angular_velocity) = (BodyKind::Kinematic, PADDLE_SPEED);
        }
        test.cx().add_component(Thing(middle.into(), body));
    }
    for (position, is_round) in pile() {
        let shape = if is_round { Shape::circle(RADIUS) } else { Shape::rect(Vec2::splat(2.0 * RADIUS)) };
        test.cx().add_component(Thing(position.into(), Body::dynamic(shape)));
    }
    test.steps(SETTLING_STEPS);
    move || _ = test.step()
}

fn alone() -> impl FnMut() {
    let integration_parameters = IntegrationParameters { length_unit: 32.0, ..Default::default() };
    let mut world = PhysicsWorld { gravity: Vector::Y * GRAVITY, integration_parameters, ..Default::default() };
    let mut add = |body: RigidBodyBuilder, at: Vec2, collider: ColliderBuilder| {
        let body = world.insert_body(body.translation(at.to_array().into()));
        world.insert_collider(collider.mass(1.0), Some(body));
    };
    for (index, (middle, size)) in WALLS.into_iter().enumerate() {
        let paddle = RigidBodyBuilder::kinematic_velocity_based().angvel(PADDLE_SPEED);
        let body = if index == 3 { paddle } else { RigidBodyBuilder::fixed() };
        add(body, middle, ColliderBuilder::cuboid(size.x / 2.0, size.y / 2.0));
    }
    for (position, is_round) in pile() {
        let shape = if is_round { ColliderBuilder::ball(RADIUS) } else { ColliderBuilder::cuboid(RADIUS, RADIUS) };
        add(RigidBodyBuilder::dynamic(), position, shape);
    }
    (0..SETTLING_STEPS).for_each(|_| world.step());
    move || world.step()
}

pub fn measure() {
    timing::compare(
        "A step of 1,000 bodies",
        5,
        &mut [("rapier alone", &mut alone()), ("as components", &mut in_the_engine())],
    );
}
