//! An animation, and a layer of sprites that stays on the GPU.

use super::common::*;
use engine::sheets::{LayerSprite, SpriteId, SpriteLayer};

pub fn add(cx: &Context) -> Result {
    let sheet = SpriteSheet::from_grid(cx.get_service::<Content>()?.load("tiles.png")?, (16, 16))?
        .with_animation(Animation::new("spin", 0..4, 9.0))?
        .with_animation(Animation::new("blink", [3, 0], 5.0).once())?;
    cx.add_component(Decorator { animator: Animator::new(sheet.clone()), layer: SpriteLayer::new(sheet), ids: vec![] });
    Ok(())
}

#[component(layer = "background")]
struct Decorator {
    animator: Animator,
    layer: SpriteLayer,
    ids: Vec<SpriteId>,
}

#[hooks]
impl Decorator {
    fn update(&mut self, random: &Random, time: &GameTime) -> Result {
        self.animator.advance(time);
        match (next_change(random, 10, 5), random.pick(&self.ids).copied()) {
            (Some(0), _) => self.animator.play(random.pick(&["spin", "blink"]).unwrap())?,
            (Some(1), Some(id)) => self.layer.set_position(id, anywhere(random)),
            (Some(2), Some(id)) => self.layer.set_frame(id, self.animator.frame()),
            (Some(_), _) if self.ids.len() < 6 => self.ids.push(self.layer.add(LayerSprite::new(2, anywhere(random)))),
            (Some(_), _) => _ = self.layer.remove(self.ids.swap_remove(random.range(0..6))),
            (None, _) => {}
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.layer.draw(canvas);
        self.animator.draw(canvas, vec2(100.0, 24.0));
    }
}
