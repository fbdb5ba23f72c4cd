//! Rigs that follow, shake, zoom and split the screen.

use super::{characters::Avatar, common::*};

pub fn add(cx: &Context) -> Result {
    let main = cx.add_component(CameraRig::at(ROOM.center()).with_smoothing(0.3).with_dead_zone(vec2(16.0, 8.0)));
    cx.add_component(Operator { main, second: None });
    Ok(())
}

#[component]
struct Operator {
    main: Handle<CameraRig>,
    second: Option<Handle<CameraRig>>,
}

#[hooks]
impl Operator {
    fn update(&mut self, random: &Random, cx: &Context) -> Result {
        let Some(change) = next_change(random, 30, 6) else { return Ok(()) };
        let mut rig = cx.try_get_mut(self.main)?;
        match change {
            0 => rig.target = any::<Avatar>(cx, random).map(Into::into),
            1 => rig.shake(4.0, 0.5),
            2 => rig.zoom = random.range(0.8..1.5),
            3 => rig.cut(),
            4 => rig.limits = random.chance(0.7).then_some(ROOM),
            _ => {
                drop(rig);
                let corner = CameraRig::at(anywhere(random)).with_area(Rect::new(0.0, 0.6, 0.4, 0.4));
                match self.second.take() {
                    Some(second) => _ = cx.remove_component(second),
                    None => self.second = Some(cx.add_component(corner)),
                }
            }
        }
        Ok(())
    }
}
