//! Rigs that follow, shake, zoom and split the screen.

use super::{characters::Avatar, common::*};
use engine::{audio::Listener, netplay::Players};

pub fn add(cx: &Context) -> Result {
    let main = cx.add_component(CameraRig::at(ROOM.center()).with_smoothing(0.3).with_dead_zone(vec2(16.0, 8.0)));
    let own = cx.add_component(CameraRig::default().with_area(Rect::new(0.75, 0.75, 0.25, 0.25)));
    cx.add_component(Operator { main, own, second: None });
    Ok(())
}

#[component]
pub struct Operator {
    pub main: Handle<CameraRig>,
    /// It follows this machine's player, so it differs between the machines of a match.
    own: Handle<CameraRig>,
    second: Option<Handle<CameraRig>>,
}

#[hooks]
impl Operator {
    fn late_update(&self, players: &Players<Action>, listener: &mut Listener, cx: &Context) -> Result {
        let is_local = |avatar: &Avatar| players.get(avatar.player).is_some_and(|player| player.is_local());
        let avatar = cx.handles::<Avatar>().find(|&it| cx.get(it).is_some_and(|avatar| is_local(&avatar)));
        listener.target = avatar.map(Into::into);
        cx.try_get_mut(self.own)?.target = listener.target;
        Ok(())
    }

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
