//! `components` and `churn`.

use engine::prelude::*;
use scene::{Body, Run, Scene};
use std::collections::VecDeque;

#[service]
#[derive(Default)]
struct Room {
    limit: [f32; 2],
}

#[component]
#[derive(Clone)]
struct Ball {
    body: Body,
    texture: Texture,
}

#[hooks]
impl Ball {
    fn update(&mut self, room: &Room) {
        self.body.step(room.limit);
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.sprite(&self.texture, vec2(self.body.x, self.body.y));
    }
}

/// The balls, oldest first.
#[component(update_order = 1)]
struct Replacer(VecDeque<Handle<Ball>>);

#[hooks]
impl Replacer {
    fn update(&mut self, cx: &Context) {
        for _ in 0..self.0.len() / 100 {
            let Some(oldest) = self.0.pop_front() else { return };
            let successor = cx.get(oldest).map(|ball| ball.clone());
            cx.remove_component(oldest);
            self.0.extend(successor.map(|ball| cx.add_component(ball)));
        }
    }
}

pub fn add_all(run: &mut Run, texture: &Texture, cx: &Context) {
    cx.get_service_mut::<Room>().into_iter().for_each(|mut room| room.limit = run.limit);
    let balls = run.bodies.drain(..).map(|body| cx.add_component(Ball { body, texture: texture.clone() })).collect();
    if run.scene == Scene::Churn {
        cx.add_component(Replacer(balls));
    }
}
