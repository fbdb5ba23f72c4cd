//! A skeleton that changes its animation and its skin, and carries a component.

use super::common::*;
use engine::{animation::Animated, skeletons::Skeleton};

pub fn add(cx: &Context) -> Result {
    let skeleton = Skeleton::new(cx.get_service::<Content>()?.load("strider_ske.json")?)?;
    cx.add_component(Wader { at: Transform::at(vec2(150.0, 100.0)).with_scale(Vec2::splat(0.2)), skeleton, events: 0 });
    Ok(())
}

#[component]
struct Wader {
    #[transform]
    at: Transform,
    skeleton: Skeleton,
    events: usize,
}

#[component]
struct Minnow(#[transform] Transform);

#[hooks]
impl Wader {
    fn update(&mut self, random: &Random, time: &GameTime, this: &This, cx: &Context) -> Result {
        self.events += self.skeleton.advance(time, cx).len();
        match next_change(random, 15, 6) {
            Some(0) => self.skeleton.set_skin(random.pick(&["default", "crested"]).unwrap()),
            Some(1) => self.skeleton.place_bone("near_foot", random.chance(0.5).then(|| anywhere(random))),
            Some(2) => {
                cx.remove_components::<Minnow>();
                self.skeleton.attach(cx.add_child(this.handle(), Minnow(Transform::default())), "beak")
            }
            Some(_) => self.skeleton.fade_to(random.pick(&["idle", "walk", "peck"]).unwrap(), 0.3),
            None => Ok(()),
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.skeleton.draw(canvas);
    }
}
