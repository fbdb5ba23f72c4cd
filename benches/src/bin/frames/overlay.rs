//! What `rpg` draws above its actors.

use crate::{actors::Crowd, fountain};
use engine::prelude::*;
use scene::{Body, Run, art, layout::rpg};

#[component(draw_order = 1)]
pub struct Overlay {
    particles: Particles,
    /// They move as the actors that have a number do.
    numbered: Vec<Body>,
    sheet: SpriteSheet,
    font: Font,
}

impl Overlay {
    pub fn over(run: &Run, particles: Particles, sheet: SpriteSheet, font: Font) -> Self {
        Self { particles, numbered: run.bodies.iter().copied().step_by(rpg::NUMBERED).collect(), sheet, font }
    }
}

#[hooks]
impl Overlay {
    fn update(&mut self, crowd: &Crowd, random: &Random) {
        fountain::step(&mut self.particles, rpg::PARTICLES, random);
        self.numbered.iter_mut().for_each(|body| body.step(crowd.limit));
    }

    fn draw(&self, canvas: &mut Canvas, crowd: &Crowd) {
        self.particles.draw(canvas);
        for (place, body) in self.numbered.iter().enumerate() {
            let at = vec2(body.x, body.y - rpg::NUMBER_RISE).floor();
            canvas.text(rpg::number(place * rpg::NUMBERED, crowd.frame), at).font(&self.font).size(art::FONT_SIZE);
        }
        canvas.reset_camera();
        for ([x, y, width, height], [r, g, b, a]) in rpg::BOXES {
            canvas.rect(Rect::new(x, y, width, height), Color::rgba8(r, g, b, a));
        }
        rpg::icons().for_each(|(cell, at)| _ = self.sheet.draw(canvas, cell, at.into()));
        canvas.text(art::line(0, crowd.frame), rpg::CAPTION.into()).font(&self.font).size(art::FONT_SIZE);
    }
}
