//! `horde`.

use crate::actors::{Crowd, sort_by_y};
use engine::{prelude::*, scene::Transform};
use scene::{
    Body, Run, Turn, art,
    layout::{horde, rpg},
};

#[component]
struct Enemy<const KIND: usize> {
    #[transform]
    at: Transform,
    body: Body,
    sheet: SpriteSheet,
    number: u32,
    cell: u32,
    flash: f32,
}

#[hooks]
impl<const KIND: usize> Enemy<KIND> {
    fn update(&mut self, crowd: &Crowd) {
        self.body.step(crowd.limit);
        self.at.position = vec2(self.body.x, self.body.y);
        self.cell = rpg::cell(self.number as usize, crowd.frame) as u32;
        self.flash = horde::is_flashing(self.number as usize, crowd.frame).into();
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.sheet.draw(canvas, self.cell as usize, Vec2::ZERO).centered().flash(Color::WHITE, self.flash);
    }
}

#[component(draw_order = 1)]
struct Bullet {
    body: Body,
    texture: Texture,
    number: u32,
    angle: f32,
}

#[hooks]
impl Bullet {
    fn update(&mut self, crowd: &Crowd) {
        self.body.step(crowd.limit);
        self.angle = Turn::of(self.number as usize, crowd.frame).angle;
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.sprite(&self.texture, vec2(self.body.x, self.body.y)).centered().scale(0.5).rotation(self.angle);
    }
}

#[component(draw_order = 2)]
struct Damage {
    /// It moves as its enemy does.
    body: Body,
    enemy: usize,
    font: Font,
}

#[hooks]
impl Damage {
    fn update(&mut self, crowd: &Crowd) {
        self.body.step(crowd.limit);
    }

    fn draw(&self, canvas: &mut Canvas, crowd: &Crowd) {
        let (value, scale) = horde::number(self.enemy, crowd.frame);
        canvas.text(value, vec2(self.body.x, self.body.y).floor()).font(&self.font).size(art::FONT_SIZE * scale);
    }
}

fn add_enemy<const KIND: usize>(number: u32, body: Body, sheet: SpriteSheet, cx: &Context) {
    let at = Transform::at(vec2(body.x, body.y));
    cx.add_component(Enemy::<KIND> { at, body, sheet, number, cell: 0, flash: 0.0 });
}

pub fn add_all(run: &mut Run, bullet: &Texture, sheet: &SpriteSheet, font: &Font, cx: &Context) {
    sort_by_y(run, cx);
    bullet.set_filter(Filter::Linear);
    let bodies = std::mem::take(&mut run.bodies);
    let (enemies, bullets) = bodies.split_at(run.count);
    for (&body, number) in enemies.iter().zip(0..) {
        let add = [add_enemy::<0>, add_enemy::<1>, add_enemy::<2>, add_enemy::<3>][number as usize % 4];
        add(number, body, sheet.clone(), cx);
    }
    for (&body, number) in bullets.iter().zip(0..) {
        cx.add_component(Bullet { body, texture: bullet.clone(), number, angle: 0.0 });
    }
    for (enemy, &body) in enemies.iter().enumerate().step_by(horde::NUMBERED) {
        cx.add_component(Damage { body, enemy, font: font.clone() });
    }
}
