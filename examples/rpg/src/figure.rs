//! How the hero and the villagers look.

use crate::art::draw_shadow;
use engine::prelude::*;

/// A person who can stand or walk in four directions.
#[stored]
#[derive(Clone)]
pub struct Figure {
    animator: Animator,
    pub facing: Vec2,
}

impl Figure {
    /// Where the head is in each sheet.
    pub const PORTRAIT: Rect = Rect::new(0.0, 0.0, 16.0, 16.0);

    pub fn texture(name: &str, content: &Content) -> engine::Result<Texture> {
        content.load(format!("people/{name}.png"))
    }

    pub fn load(name: &str, content: &Content) -> engine::Result<Self> {
        let mut sheet = SpriteSheet::from_grid(Self::texture(name, content)?, (16, 20))?;
        for (row, view) in ["front", "back", "side"].into_iter().enumerate() {
            sheet = sheet.with_animation(Animation::new(view, 4 * row..4 * row + 4, 8.0))?;
        }
        Ok(Self { animator: Animator::new(sheet), facing: Vec2::Y })
    }

    /// Turns it the way that it goes. With no heading it stands still.
    pub fn walk(&mut self, heading: Vec2, time: &GameTime) -> engine::Result {
        self.facing = heading.normalize_or(self.facing);
        self.animator.play(match self.facing.y {
            0.75.. => "front",
            ..-0.75 => "back",
            _ => "side",
        })?;
        if heading == Vec2::ZERO {
            self.animator.restart()
        } else {
            self.animator.advance(time)
        }
        Ok(())
    }

    pub fn draw(&self, canvas: &mut Canvas, tint: Color) {
        draw_shadow(canvas, vec2(10.0, 4.0));
        self.animator.draw(canvas, Vec2::ZERO).origin(vec2(8.0, 16.0)).flip_x(self.facing.x < 0.0).tint(tint);
    }
}
