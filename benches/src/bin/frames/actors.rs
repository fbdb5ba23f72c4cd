//! `sorted` and `unsorted`, and the actors of `rpg`.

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

fn add<const KIND: usize>(number: usize, body: Body, look: Look, cx: &Context) {
    cx.add_component(Actor::<KIND> {
        at: Transform::at(vec2(body.x, body.y)),
        body,
        look,
        number: number as u32,
        cell: 0,
    });
}

pub fn add_all(run: &mut Run, textures: &[Texture], sheet: &SpriteSheet, cx: &Context) {
    cx.get_service_mut::<Crowd>().into_iter().for_each(|mut crowd| crowd.limit = run.limit);
    if let Some(world) = cx.get_service_mut::<Layers>().ok().as_mut().and_then(|layers| layers.get_mut("world")) {
        world.y_sort = run.scene != Scene::Unsorted;
    }
    for (number, body) in run.bodies.drain(..).enumerate() {
        let look = if run.scene == Scene::Rpg {
            Look::Animated(sheet.clone())
        } else {
            Look::Still(textures[number % 4].clone())
        };
        [add::<0>, add::<1>, add::<2>, add::<3>][number % 4](number, body, look, cx);
    }
}
