//! A render target of the window's size, and a spatial hash.

use super::{bodies::Solid, common::*};
use engine::{graphics::RenderTarget, kit::collision::SpatialHash};

pub fn add(cx: &Context) -> Result {
    cx.add_component(Surveyor { screen: RenderTarget::following_window(), near: SpatialHash::new(24.0), found: None });
    Ok(())
}

#[component]
struct Surveyor {
    screen: RenderTarget,
    near: SpatialHash<Handle<Solid>>,
    found: Option<Handle<Solid>>,
}

#[hooks]
impl Surveyor {
    fn update(&mut self, random: &Random, cx: &Context) {
        self.found = self.near.query(Rect::from_center(anywhere(random), Vec2::splat(60.0))).next().copied();
        if next_change(random, 20, 1).is_some() {
            self.near.clear();
            cx.for_each(|solid: &Solid, handle| self.near.insert(Rect::from_center(solid.at.position, Vec2::ONE), handle));
        }
    }
}
