//! Things in a place: where components are, and what sees, moves, lights and hears them.

mod bodies;
mod cameras;
mod characters;
mod crowds;
mod effects;
mod layers;
mod levels;
mod lights;
mod loading;
mod models;
mod navigation;
mod physics;
mod riding;
mod sequences;
mod snapshots;
mod sound;
mod tiles;
mod touches;
mod transforms;

use crate::support::*;
use engine::{physics::*, scene::*};

/// A coloured square that drifts by so much in each step.
#[component]
#[derive(Clone, Default)]
struct Square {
    #[transform]
    at: Transform,
    side: f32,
    color: Color,
    drift: Vec2,
}

#[hooks]
impl Square {
    fn update(&mut self) {
        self.at.position += self.drift;
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.rect(Rect::from_center(Vec2::ZERO, Vec2::splat(self.side)), self.color);
    }
}

fn square(x: f32, y: f32) -> Square {
    Square { at: vec2(x, y).into(), side: 4.0, color: Color::WHITE, drift: Vec2::ZERO }
}

fn drifting(x: f32, y: f32, drift: Vec2) -> Square {
    Square { drift, ..square(x, y) }
}

fn colored(x: f32, y: f32, color: Color) -> Square {
    Square { side: 20.0, color, ..square(x, y) }
}

/// Each step takes 100 ms, so that a frame can fall between two.
fn slow_game() -> TestGame<Empty> {
    setup(Empty).options(small().update_rate(10)).start()
}

/// The middle of what is drawn after a frame of that many milliseconds.
fn seen_after(test: &mut TestGame<Empty>, millis: u64) -> Vec2 {
    crate::drawing::ink(&test.frame(ms(millis)).screenshot()).center()
}

#[component]
#[derive(Default)]
struct Thing {
    #[transform]
    at: Transform,
    #[body]
    body: Body,
}

/// It notes every contact.
#[game]
#[derive(Default)]
struct Yard {
    #[transient]
    started: Vec<ContactStarted>,
    #[transient]
    ended: Vec<ContactEnded>,
}

#[hooks]
impl Yard {
    #[event]
    fn note_start(&mut self, contact: &ContactStarted) {
        self.started.push(*contact);
    }

    #[event]
    fn note_end(&mut self, contact: &ContactEnded) {
        self.ended.push(*contact);
    }
}

fn yard(gravity: f32) -> TestGame<Yard> {
    let test = setup(Yard::default()).without_drawing().start();
    test.service::<Physics>().set_gravity(Vec2::Y * gravity);
    test
}

trait Things {
    fn put(&self, x: f32, y: f32, body: Body) -> Handle<Thing>;
    fn thing(&self, handle: Handle<Thing>) -> engine::RefMut<'_, Thing>;

    fn at(&self, handle: Handle<Thing>) -> Vec2 {
        self.thing(handle).at.position
    }

    fn wall(&self, x: f32, y: f32, width: f32, height: f32) -> Handle<Thing> {
        self.put(x + width / 2.0, y + height / 2.0, Body::fixed(Shape::rect(vec2(width, height))))
    }
}

impl<G: Game> Things for TestGame<G> {
    fn put(&self, x: f32, y: f32, body: Body) -> Handle<Thing> {
        self.cx().add_component(Thing { at: vec2(x, y).into(), body })
    }

    fn thing(&self, handle: Handle<Thing>) -> engine::RefMut<'_, Thing> {
        self.cx().get_mut(handle).unwrap()
    }
}

fn ball() -> Body {
    Body::dynamic(Shape::circle(4.0))
}

fn block() -> Body {
    Body::dynamic(Shape::rect(Vec2::splat(10.0)))
}

#[track_caller]
fn assert_close(actual: Vec2, expected: Vec2, tolerance: f32) {
    assert!(actual.abs_diff_eq(expected, tolerance), "{actual}, not {expected}");
}
