//! The pictures and sounds that several components share.

use engine::{graphics::DrawSprite, prelude::*};

/// The cells of things.png, in order.
#[derive(Clone, Copy)]
pub enum Thing {
    Sword,
    Crate,
    Brazier,
    Gate,
    Plate,
    Ember,
    Heart,
    LostHeart,
}

#[service]
pub struct Art {
    things: Texture,
    pub swing: Sound,
    pub squeak: Sound,
    pub hurt: Sound,
    pub gate: Sound,
    pub chime: Sound,
    pub fire: Sound,
}

#[hooks]
impl Art {
    fn new(content: &Content) -> engine::Result<Self> {
        let sound = |name| content.load(format!("sounds/{name}.wav"));
        Ok(Self {
            things: content.load("things.png")?,
            swing: sound("swing")?,
            squeak: sound("squeak")?,
            hurt: sound("hurt")?,
            gate: sound("gate")?,
            chime: sound("chime")?,
            fire: sound("fire")?,
        })
    }
}

impl Art {
    /// Draws a thing with the middle of its foot at the origin.
    pub fn draw<'a>(&'a self, canvas: &'a mut Canvas, thing: Thing) -> DrawSprite<'a> {
        let cell = Rect::new(16.0 * f32::from(thing as u8), 0.0, 16.0, 24.0);
        canvas.sprite(&self.things, Vec2::ZERO).source(cell).origin(vec2(8.0, 16.0))
    }
}

/// A person who can stand or walk in four directions.
#[stored]
#[derive(Clone)]
pub struct Figure {
    animator: Animator,
    pub facing: Vec2,
}

impl Figure {
    pub fn load(file: &str, content: &Content) -> engine::Result<Self> {
        let mut sheet = SpriteSheet::from_grid(content.load(file)?, (16, 20))?;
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
        canvas.rect(Rect::new(-5.0, 1.0, 10.0, 4.0), Color::BLACK.with_alpha(0.25)).rounded(2.0);
        self.animator.draw(canvas, Vec2::ZERO).origin(vec2(8.0, 16.0)).flip_x(self.facing.x < 0.0).tint(tint);
    }
}
