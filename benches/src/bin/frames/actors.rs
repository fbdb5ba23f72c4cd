//! `sorted`, `unsorted` and `reordered`, and the actors of `rpg`.

use engine::{
    prelude::*,
    scene::{Layers, Transform},
};
use scene::{Body, Run, Scene, layout::rpg};

#[derive(Clone)]
enum Look {
    Still(Texture),
    Animated(SpriteSheet),
}

#[service]
#[derive(Default)]
pub struct Crowd {
    pub limit: [f32; 2],
    pub frame: u32,
}

#[component]
struct Actor<const KIND: usize> {
    #[transform]
    at: Transform,
    body: Body,
    look: Look,
    number: u32,
    cell: u32,
}

#[hooks]
impl<const KIND: usize> Actor<KIND> {
    fn update(&mut self, crowd: &Crowd) {
        self.body.step(crowd.limit);
        self.at.position = vec2(self.body.x, self.body.y);
        self.cell = rpg::cell(self.number as usize, crowd.frame) as u32;
    }

    fn draw(&self, canvas: &mut Canvas) {
        match &self.look {
            Look::Still(texture) => _ = canvas.sprite(texture, Vec2::ZERO),
            Look::Animated(sheet) => _ = sheet.draw(canvas, self.cell as usize, Vec2::ZERO),
        }
    }
}

fn add<const KIND: usize>(number: usize, body: Body, look: Look, cx: &Context) -> AnyHandle {
    let at = Transform::at(vec2(body.x, body.y));
    cx.add_component(Actor::<KIND> { at, body, look, number: number as u32, cell: 0 }).into()
}

/// Each actor, with a body that moves as its own does.
#[component]
struct Orderer(Vec<(AnyHandle, Body)>);

#[hooks]
impl Orderer {
    fn update(&mut self, cx: &Context, crowd: &Crowd) {
        for (actor, body) in &mut self.0 {
            body.step(crowd.limit);
            cx.set_draw_order(*actor, body.y as i32);
        }
    }
}

/// Unless the scene has an order of its own. It also tells the crowd how far it may go.
pub fn sort_by_y(run: &Run, cx: &Context) {
    cx.get_service_mut::<Crowd>().into_iter().for_each(|mut crowd| crowd.limit = run.limit);
    if let Some(world) = cx.get_service_mut::<Layers>().ok().as_mut().and_then(|layers| layers.get_mut("world")) {
        world.y_sort = !matches!(run.scene, Scene::Unsorted | Scene::Reordered);
    }
}

pub fn add_all(run: &mut Run, textures: &[Texture], sheet: &SpriteSheet, cx: &Context) {
    sort_by_y(run, cx);
    let mut handles = Vec::new();
    for (number, body) in run.bodies.drain(..).enumerate() {
        let look = if run.scene == Scene::Rpg {
            Look::Animated(sheet.clone())
        } else {
            Look::Still(textures[number % 4].clone())
        };
        handles.push(([add::<0>, add::<1>, add::<2>, add::<3>][number % 4](number, body, look, cx), body));
    }
    if run.scene == Scene::Reordered {
        cx.add_component(Orderer(handles));
    }
}
