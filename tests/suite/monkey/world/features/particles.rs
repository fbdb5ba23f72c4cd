//! Particles in a field and as a component, at times enough of them to stay on the GPU.

use super::common::*;

pub fn add(cx: &Context) -> Result {
    let sparks = Particles::new().lifetime(0.2..=0.9).speed(10.0..=60.0).size(2.0, 1.0).gravity(vec2(0.0, 40.0));
    let effect = cx.get_service::<Content>()?.load("smoke.json")?;
    let smoke = cx.add_component(Particles::from_effect(&effect).drag(1.0));
    cx.add_component(Fountain { sparks, smoke });
    Ok(())
}

#[component]
struct Fountain {
    sparks: Particles,
    smoke: Handle<Particles>,
}

#[hooks]
impl Fountain {
    fn update(&mut self, random: &Random, time: &GameTime, cx: &Context) -> Result {
        self.sparks.stream(vec2(60.0, 40.0), 25.0, time, random);
        self.sparks.advance(time);
        match next_change(random, 25, 20) {
            Some(0) => self.sparks.burst(anywhere(random), 1_200, random),
            Some(1 | 2) => self.sparks.clear(),
            Some(_) => cx.try_get_mut(self.smoke)?.burst(anywhere(random), 8, random),
            None => {}
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.sparks.draw(canvas);
    }
}
