//! Updates, queries, `send` and spatial queries, each beside what a game would otherwise use.

use engine::{prelude::*, scene::Transform, testing::TestGame};
use std::hint::black_box;
use timing::compare;

#[game(plugins = [])]
struct Field;

#[derive(Clone, Copy, Default)]
struct Position(Vec2);

#[derive(Clone, Copy)]
struct Velocity(Vec2);

const SPEED: Velocity = Velocity(vec2(0.001, 0.002));

#[component]
struct Mover {
    #[part]
    position: Position,
    #[part]
    velocity: Velocity,
}

#[component]
struct Placed {
    #[transform]
    at: Transform,
    #[part]
    velocity: Velocity,
}

#[component]
struct Bare;

fn game_with(count: usize, mut add: impl FnMut(&Context) -> AnyHandle) -> (TestGame<Field>, Vec<AnyHandle>) {
    let mut test = TestGame::setup(Field).without_drawing().start();
    let handles = Vec::from_iter((0..count).map(|_| add(test.cx())));
    test.step();
    (test, handles)
}

#[service]
#[derive(Default)]
struct Gravity(f32);

/// It owns memory, so the loop has to tell it which component is calling.
#[service]
#[derive(Default)]
struct Weather(f32, Vec<u8>);

macro_rules! fallers {
    ($($Faller:ident($($parameter:tt)*) => $pull:expr;)*) => {$(
        #[component]
        #[derive(Default)]
        struct $Faller(Vec2, Vec2);

        #[hooks]
        impl $Faller {
            fn update(&mut self, $($parameter)*) {
                fall(&mut self.0, &mut self.1, $pull);
            }
        }
    )*};
}

fallers! {
    Faller(gravity: &Gravity) => gravity.0;
    WeatherFaller(weather: &Weather) => weather.0;
    CuriousFaller(gravity: &Gravity, _cx: &Context) => gravity.0;
}

#[inline]
fn fall(position: &mut Vec2, velocity: &mut Vec2, pull: f32) {
    velocity.y += pull;
    *position += *velocity;
}

fn updates(count: usize) {
    let mut plain = vec![(Vec2::ZERO, Vec2::ZERO); count];
    let (mut dense, _) = game_with(count, |cx| cx.add_component(Faller::default()).into());
    let (mut told, _) = game_with(count, |cx| cx.add_component(WeatherFaller::default()).into());
    let (mut curious, _) = game_with(count, |cx| cx.add_component(CuriousFaller::default()).into());
    let mut plain_loop = || {
        let pull = black_box(0.0);
        for (position, velocity) in black_box(&mut plain) {
            fall(position, velocity, pull);
        }
    };
    compare(
        &format!("updating {count}"),
        5,
        &mut [
            ("a plain loop", &mut plain_loop),
            ("components", &mut || _ = dense.step()),
            ("with a service that owns memory", &mut || _ = told.step()),
            ("with the context", &mut || _ = curious.step()),
        ],
    );
}

fn queries(count: usize) {
    let mut world = hecs::World::new();
    world.spawn_batch((0..count).map(|_| (Position::default(), SPEED))).for_each(drop);
    let (fields, _) =
        game_with(count, |cx| cx.add_component(Mover { position: Position::default(), velocity: SPEED }).into());
    let (placed, _) =
        game_with(count, |cx| cx.add_component(Placed { at: Transform::default(), velocity: SPEED }).into());
    let (added, _) = game_with(count, |cx| {
        let handle = cx.add_component(Bare);
        cx.add_part(handle, Position::default());
        cx.add_part(handle, SPEED);
        handle.into()
    });
    let advance = |position: &mut Position, velocity: &Velocity| position.0 += velocity.0;
    let mut in_hecs = || {
        for (position, velocity) in world.query_mut::<(&mut Position, &Velocity)>() {
            advance(position, velocity);
        }
    };
    compare(
        &format!("a query over two parts of {count}"),
        5,
        &mut [
            ("hecs", &mut in_hecs),
            ("two fields", &mut || fields.cx().query(advance)),
            ("a transform and a field", &mut || {
                placed.cx().query(|at: &mut Transform, by: &Velocity| at.position += by.0)
            }),
            ("two added parts", &mut || added.cx().query(advance)),
        ],
    );
}

struct Hit(AnyHandle);

#[component]
struct Listener(u32);

#[hooks]
impl Listener {
    #[event]
    fn take_hit(&mut self, hit: &Hit, this: &This) {
        self.0 += u32::from(hit.0 == this.handle());
    }
}

fn sends() {
    let hits = |count: usize, deliver: fn(&Context, AnyHandle)| {
        let (mut test, handles) = game_with(count, |cx| cx.add_component(Listener(0)).into());
        move || {
            for number in 0..200 {
                deliver(test.cx(), handles[number * 7919 % count]);
            }
            test.step();
        }
    };
    let send = |cx: &Context, target| cx.send(target, Hit(target));
    compare(
        "a step with 200 hits",
        20,
        &mut [("sent, among 100 listeners", &mut hits(100, send)), ("sent, among 100,000", &mut hits(100_000, send))],
    );
    let emit = |cx: &Context, target| cx.emit(Hit(target));
    compare("the same among 10,000", 1, &mut [("sent", &mut hits(10_000, send)), ("emitted", &mut hits(10_000, emit))]);
}

fn searches(count: usize, askers: usize) {
    let random = Random::with_seed(1);
    let anywhere = || random.point_in(Rect::new(0.0, 0.0, 4000.0, 4000.0));
    let (test, _) =
        game_with(count, |cx| cx.add_component(Placed { at: Transform::at(anywhere()), velocity: SPEED }).into());
    let points = Vec::from_iter((0..askers).map(|_| anywhere()));
    let cx = test.cx();
    let move_all = || cx.query(|at: &mut Transform, by: &Velocity| at.position += by.0 * 1000.0);
    let mut by_hand = || {
        move_all();
        let positions = Vec::from_iter(cx.components::<Placed>().map(|it| it.at.position));
        for point in &points {
            black_box(
                positions.iter().map(|it| it.distance_squared(*point).to_bits()).enumerate().min_by_key(|it| it.1),
            );
        }
    };
    let mut indexed = || {
        move_all();
        for &point in &points {
            black_box(cx.nearest::<Velocity>(point));
        }
    };
    let title = format!("moving {count}, and finding the nearest to each of {askers} points");
    compare(&title, 1, &mut [("a loop over a list of their places", &mut by_hand), ("nearest", &mut indexed)]);
}

fn main() {
    for count in [1_000, 100_000] {
        updates(count);
        queries(count);
    }
    sends();
    for (count, askers) in [(200, 10), (10_000, 1), (10_000, 1_000)] {
        searches(count, askers);
    }
}
